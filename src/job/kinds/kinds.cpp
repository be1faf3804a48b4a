#include <fmt/format.h>

#include "job/kinds/kind.hpp"

namespace sylver {

// Each is in the file of its name.
RowSource read_list_kind(const Section& section);
RowSource read_family_kind(const Section& section);
RowSource read_census_kind(const Section& section);
RowSource read_quiet_end_kind(const Section& section);
RowSource read_replies_kind(const Section& section);
RowSource read_game_kind(const Section& section);

const std::vector<TableKind>& table_kinds() {
  static const std::vector<TableKind> kKinds{
      {"list", {"positions", "file"}, read_list_kind},
      {"family", {"position", "for", "distinct"}, read_family_kind},
      {"census", {"genus", "frobenius", "contains", "gcd", "keep"}, read_census_kind},
      {"quiet-end", {"base", "a", "b", "frobenius"}, read_quiet_end_kind},
      {"replies", {"position", "range"}, read_replies_kind},
      {"game", {"game", "for", "arguments", "code", "factor"}, read_game_kind},
  };
  return kKinds;
}

Progression read_progression(const Section& section, std::string_view key, Number least, Number most) {
  return section.required_item(key, Item::Type::integer).parse([&](const std::string& text) {
    return parse_progression(text, least, most);
  });
}

Loops read_loops(const Section& section, const std::vector<std::string>& reserved) {
  const std::vector<Item> items = section.items("for");
  if (items.empty())
    section.heading().fail("the key 'for' is missing or empty; write it like for = [\"n = 5..99\"]");
  Loops loops;
  for (const Item& item : items) item.parse([&](const std::string& text) { loops.add(text, reserved); });
  items.back().parse([&](const std::string&) { loops.check_size(); });
  return loops;
}

std::string meaning_of(const Progression& range) {
  return fmt::format("{}..{}/{}", range.first, range.last, range.step);
}

}  // namespace sylver
