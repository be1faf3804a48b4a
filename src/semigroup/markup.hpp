#pragma once

#include <string>
#include <string_view>

namespace sylver {

/// The text with the spellings of LaTeX and Unicode replaced by plain ones: `$\langle 4,5 \rangle$` becomes
/// `< 4,5 >`, and every kind of ellipsis three dots.
std::string without_markup(std::string_view text);

}  // namespace sylver
