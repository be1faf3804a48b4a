#include "print/halves.hpp"

#include <algorithm>
#include <array>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "job/config/section.hpp"

namespace sylver {

// A table of counts has no column `gcd`, so we ask the configuration, which files of every release store.
bool is_census_of_doubles(const TableFileReader& file, const TableInfo& table) {
  if (table.attributes.text("kind") != "census") return false;
  const Section top = Section::parse({file.path().string(), file.attributes().text("configuration")});
  const std::string_view suffix = find_column(table.schema, "position") ? "" : "_counts";
  return std::ranges::any_of(top.sections("table"), [&](const Section& section) {
    const std::optional<Item> gcd = section.item("gcd", Item::Type::integer);
    return gcd && std::string(trimmed(section.required_item("name").text)).append(suffix) == table.name &&
           parse_integer(gcd->text, 1, 2) == 2;
  });
}

std::string_view half_or_whole(std::string_view column) {
  constexpr auto kOfHalf = std::to_array<std::string_view>(
      {"genus", "frobenius", "ender", "quiet_end", "quiet_ends", "type", "conductor", "wilf"});
  if (std::ranges::count(kOfHalf, column) > 0) return " (half)";
  return column == "multiplicity" || column == "gcd" ? " (whole)" : "";
}

}  // namespace sylver
