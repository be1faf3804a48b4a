#pragma once

#include <string>
#include <string_view>

namespace sylver {

/// A name for a text, the same in every release: its UUID of version 5.
std::string digest_of(std::string_view text);

}  // namespace sylver
