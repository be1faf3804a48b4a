#include "job/rows/tally.hpp"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/strings.hpp"
#include "facts/names.hpp"

namespace sylver {

void Tally::count(const Verdict& verdict) {
  ++(verdict.outcome == Outcome::P   ? summary.p_positions
     : verdict.outcome == Outcome::N ? summary.n_positions
                                     : summary.unknown);
  if (verdict.limit != Limit::none) ++summary.limited[verdict.limit];
}

void Tally::count_in_census(const Position& position, Outcome outcome, bool is_by_genus) {
  const Position finite = position.reduced();
  CensusCount& count = counts[(is_by_genus ? finite.genus() : finite.frobenius()).value_or(kMissing)];
  ++count.positions;
  count.p_positions += outcome == Outcome::P ? 1 : 0;
  count.quiet_ends += finite.is_quiet_end() == true ? 1 : 0;
  count.unknown += outcome == Outcome::unknown ? 1 : 0;
}

Attributes Tally::to_attributes() const {
  Attributes attributes{{"rows", summary.rows},
                        {"p_positions", summary.p_positions},
                        {"n_positions", summary.n_positions},
                        {"unknown", summary.unknown},
                        {"complete", summary.limited.empty() ? 1 : 0}};
  for (const auto& [limit, rows] : summary.limited)
    attributes[fmt::format("limited_by_{}", to_string(limit))] = rows;
  for (const auto& [name, count] : {std::pair{"confirmed", check.confirmed},
                                    {"unconfirmed", check.unconfirmed},
                                    {"unlisted", unlisted}}) {
    if (count > 0) attributes[name] = count;
  }
  if (const std::optional<Expectation>& expectation = summary.expectation) {
    attributes["expect"] = expectation->text;
    attributes["expect_holds"] = expectation->holds;
    attributes["expect_fails"] = expectation->fails;
    attributes["expect_undecided"] = expectation->undecided;
    attributes["counterexamples"] = fmt::format("{}", fmt::join(expectation->counterexamples, "\n"));
  }
  std::string lines;
  for (const auto& [value, count] : counts) {
    lines += fmt::format("{} {} {} {} {}\n", value, count.positions, count.p_positions, count.quiet_ends,
                         count.unknown);
  }
  if (!lines.empty()) attributes["counts"] = lines;
  return attributes;
}

Tally Tally::from_attributes(const std::string& name, const Attributes& attributes) {
  Tally tally{{name, attributes.integer("rows"), attributes.integer("p_positions"),
               attributes.integer("n_positions"), attributes.integer("unknown")}};
  tally.check = {attributes.integer("confirmed"), attributes.integer("unconfirmed")};
  tally.unlisted = attributes.integer("unlisted");
  for (std::size_t code = 1; code < limit_names().size(); ++code) {
    const std::int64_t rows = attributes.integer("limited_by_" + limit_names()[code]);
    if (rows > 0) tally.summary.limited[static_cast<Limit>(code)] = rows;
  }
  if (attributes.contains("expect")) {
    Expectation expectation{attributes.text("expect"), attributes.integer("expect_holds"),
                            attributes.integer("expect_fails"), attributes.integer("expect_undecided")};
    if (expectation.fails > 0) expectation.counterexamples = split(attributes.text("counterexamples"), '\n');
    tally.summary.expectation = expectation;
  }
  std::istringstream lines(attributes.text("counts"));
  Number value = 0;
  for (CensusCount count;
       lines >> value >> count.positions >> count.p_positions >> count.quiet_ends >> count.unknown;) {
    tally.counts[value] = count;
  }
  return tally;
}

}  // namespace sylver
