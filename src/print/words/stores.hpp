#pragma once

#include <iosfwd>

#include "sylver/store.hpp"

namespace sylver {

void write_store_summary(const std::filesystem::path& folder, const StoreSummary& store, std::ostream& out);

}  // namespace sylver
