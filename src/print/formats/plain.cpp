#include "base/text/strings.hpp"
#include "print/export.hpp"

namespace sylver {

void write_plain_page(const Page& page, std::ostream& out) {
  std::vector<std::vector<std::string>> lines;
  const auto add = [&](const SheetLine& line) {
    lines.emplace_back();
    for (const SheetCell& cell : line) lines.back().push_back(cell.text);
  };
  add(page.sheet.header);
  page.sheet.for_each(add);
  out << page.caption.value_or("") << '\n';
  if (lines.size() > 1) write_aligned(lines, "  ", out << '\n');
  for (const std::string& note : page.notes()) out << '\n' << note << '\n';
}

}  // namespace sylver
