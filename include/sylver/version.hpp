#pragma once

#include <string_view>

namespace sylver {

/// The release, such as "1.0.0".
std::string_view version();

/// The git commit that was built, or "unknown" outside a checkout.
std::string_view source_commit();

}  // namespace sylver
