#include "print/formats/web_page.hpp"

#include <fmt/format.h>

#include "base/text/strings.hpp"

namespace sylver {

// The empty icon keeps a browser from asking the server for one.
std::string web_page(std::string_view title, std::string_view body, std::string_view provenance) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<main class="sylver">
<h1>{0}</h1>
{2}<footer>{3}</footer>
</main>
</body>
</html>
)",
                     xml_text(title), kPageStyle, body, xml_text(provenance));
}

}  // namespace sylver
