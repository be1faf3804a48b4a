// kind = "census": every numerical semigroup of some genera or Frobenius numbers, or the doubles of them.
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "job/kinds/kind.hpp"

namespace sylver {
namespace {

constexpr Number kLargestInvariant = 10'000;

Position read_root(const std::string& text, Number gcd) {
  std::vector<Number> numbers = Position::parse(text).generators();
  for (Number& number : numbers) {
    if (number % gcd != 0) throw InputError(fmt::format("no position with gcd 2 contains {}", number));
    number /= gcd;
  }
  return Position(numbers);
}

void check_size(const Census& census, const Item& place) {
  const TreeBounds& bounds = census.bounds;
  double positions = census_size(census).positions;
  if (bounds.root.generators().empty()) {
    // Samples fall short in so large a tree, but the counts are known to grow at least this fast.
    const bool by_genus = census.invariant == Invariant::genus;
    positions = std::max(positions, by_genus ? 9 * std::pow(std::numbers::phi, bounds.max_genus)
                                             : std::exp2(bounds.max_frobenius / 2.0));
  }
  const double most = census.gcd == 1 ? 1e11 : 1e6;
  if (positions > most) {
    place.fail(fmt::format("the census has more than {} positions, the limit for one table",
                           format_count(std::llround(most))));
  }
}

}  // namespace

RowSource read_census_kind(const Section& section) {
  section.require_one_of("genus", "frobenius");
  const bool by_genus = section.has("genus");
  const char* key = by_genus ? "genus" : "frobenius";
  Census census{{},
                by_genus ? Invariant::genus : Invariant::frobenius,
                read_progression(section, key, by_genus ? 0 : 1, kLargestInvariant)};
  const int last = static_cast<int>(census.values[census.values.size() - 1]);
  census.bounds.max_genus = last;
  census.bounds.max_frobenius = by_genus ? std::max(2 * last - 1, 0) : last;
  if (const auto gcd = section.item("gcd", Item::Type::integer)) {
    census.gcd = gcd->parse([](const std::string& text) { return parse_integer(text, 1, 2); });
  }
  if (const auto keep = section.item("keep")) {
    census.keep = static_cast<Keep>(keep->parse([](const std::string& text) {
      return choose(text, {"all", "P", "counts"}, "value");
    }));
  }
  if (section.has("contains")) {
    const Item contains = section.position_item("contains");
    census.bounds.root = contains.parse([&](const std::string& text) { return read_root(text, census.gcd); });
  }
  check_size(census, section.required_item(key, Item::Type::integer));

  const auto for_each = [census](const CandidateVisitor& visit) {
    for (Number index = 0; index < census.values.size(); ++index) {
      for_each_semigroup(census.bounds, census.invariant, static_cast<int>(census.values[index]),
                         [&](const Gaps& gaps) { visit({position_of(gaps).scaled(census.gcd)}); });
    }
  };
  return {.meaning = fmt::format("{} {} gcd {} contains {} keep {}", key, meaning_of(census.values),
                                 census.gcd, census.bounds.root.to_string(), static_cast<int>(census.keep)),
          .for_each = for_each,
          .columns = {.reduced_invariants = census.gcd > 1},
          .census = census};
}

}  // namespace sylver
