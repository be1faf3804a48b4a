// A page in one file, which needs nothing else. Its style and script are in web/, and the build embeds them.
#pragma once

#include <string>
#include <string_view>

namespace sylver {

extern const std::string_view kPageStyle;
extern const std::string_view kTableScript;

/// `body` is HTML, and the others are plain text.
std::string web_page(std::string_view title, std::string_view body, std::string_view provenance);

}  // namespace sylver
