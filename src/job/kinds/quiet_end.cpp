// kind = "quiet-end": the candidates of the Quiet End Theorem, or all quiet end positions of some sizes.
//
// The theorem: if a is coprime to b and to b', then {a, b c1, ..., b ck} is a quiet end position exactly
// when {a, b' c1, ..., b' ck} is. Each row tests that directly, beside the prediction from b' = 1.
#include <numeric>

#include <fmt/format.h>

#include "job/kinds/kind.hpp"

namespace sylver {
namespace {

constexpr Number kLargestQuietFrobenius = 149;

RowSource all_quiet_ends(const Section& section) {
  for (const char* key : {"a", "b"}) section.refuse(key, "this key goes with base, not with frobenius");
  const Progression range = read_progression(section, "frobenius", 1, kLargestQuietFrobenius);
  return {"frobenius " + meaning_of(range), [range](const CandidateVisitor& visit) {
            for (Number index = 0; index < range.size(); ++index) {
              for_each_quiet_end(static_cast<int>(range[index]),
                                 [&](const Gaps& gaps) { visit({position_of(gaps)}); });
            }
          }};
}

}  // namespace

RowSource read_quiet_end_kind(const Section& section) {
  section.require_one_of("base", "frobenius");
  if (section.has("frobenius")) return all_quiet_ends(section);

  const Progression as = read_progression(section, "a", 1, kLargestNumber);
  const Progression bs = read_progression(section, "b", 1, kLargestNumber);
  std::string meaning = fmt::format("a {} b {} base ", meaning_of(as), meaning_of(bs));
  std::vector<Position> bases;
  for (const Item& item : section.items("base", Item::Type::integers)) {
    bases.push_back(item.parse(Position::parse));
    item.parse([&](const std::string&) {
      bases.back().scaled(bs[bs.size() - 1]);
      check_row_count(std::ssize(bases) * as.size() * bs.size());
    });
    meaning += bases.back().to_string();
  }

  const auto for_each = [=](const CandidateVisitor& visit) {
    for (Number base = 0; base < std::ssize(bases); ++base) {
      for (Number i = 0; i < as.size(); ++i) {
        const std::optional<bool> predicted = bases[base].play(as[i]).is_quiet_end();
        for (Number j = 0; j < bs.size(); ++j) {
          if (std::gcd(as[i], bs[j]) != 1) continue;
          visit({bases[base].scaled(bs[j]).play(as[i]),
                 {base, as[i], bs[j], predicted ? Number{*predicted} : kMissing}});
        }
      }
    }
  };
  return {meaning, for_each, {{{"base"}, {"a"}, {"b"}, {"predicted", ColumnType::boolean, true}}}};
}

}  // namespace sylver
