#include "print/words/families.hpp"

#include <array>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "engine/large_n.hpp"
#include "print/export.hpp"
#include "print/words/verdicts.hpp"
#include "sylver/version.hpp"

namespace sylver {
namespace {

using Json = nlohmann::ordered_json;

// The n below `from` that the rule for their residue does not describe. The others need no mention.
std::vector<Number> true_exceptions(const FamilyVerdict& verdict) {
  std::vector<Number> exceptions;
  for (Number n = verdict.family.first(); n < verdict.from; ++n) {
    if (!verdict.residues[n % verdict.period()].describes(n, verdict.at(n))) exceptions.push_back(n);
  }
  return exceptions;
}

std::string text_of_move(Number move) { return std::to_string(move); }
std::string text_of_move(const Linear& move) { return move.to_string(); }

// Of a Verdict or a ResidueVerdict. Each move stands between two of `around`.
template <class Case>
std::string case_in_words(const Case& found, std::string_view around = "") {
  if (found.outcome != Outcome::N) return std::string(to_string(found.outcome));
  std::vector<std::string> moves;
  for (const auto& move : found.winning_moves)
    moves.push_back(fmt::format("{0}{1}{0}", around, text_of_move(move)));
  if (moves.empty()) return found.moves_complete ? "N, as the game is over" : "N, with no winning move named";
  return fmt::format("N, won by {}{}", fmt::join(moves, ", "),
                     found.moves_complete ? "" : " and perhaps others");
}

std::string grounds_of(const FamilyVerdict& verdict) {
  std::set<std::string_view> grounds;
  const LargeN large(verdict.family, true);
  const Number start = std::max(verdict.from, large.start());
  for (Number n = start; n < start + std::max(verdict.period(), large.modulus()); ++n) {
    const ResidueVerdict& residue = verdict.residues[n % verdict.period()];
    if (residue.outcome == Outcome::unknown) continue;
    grounds.insert(large.case_of(n) == LargeCase::fixed_part ? "the verdict on the fixed part"
                   : large.case_of(n) == LargeCase::cell && residue.reason != Reason::hutchings
                       ? "the periods of the sieve"
                   : residue.reason == Reason::pairing ? "Blok's pairing"
                                                       : "Hutchings' theorem");
  }
  return fmt::format("{}", fmt::join(grounds, ", and "));
}

bool lists_all_moves(const FamilyVerdict& verdict) {
  return std::ranges::all_of(verdict.residues, &ResidueVerdict::moves_complete) &&
         std::ranges::all_of(verdict.exceptions, &Verdict::moves_complete);
}

std::string family_in_json(const FamilyVerdict& verdict) {
  const auto name_or_null = [](auto code) {
    return code == decltype(code)::none ? Json() : Json(to_string(code));
  };
  Json residues = Json::array();
  for (const ResidueVerdict& residue : verdict.residues) {
    Json moves = Json::array();
    for (const Linear& move : residue.winning_moves)
      moves.push_back({{"n", move.slope}, {"plus", move.plus}});
    residues.push_back({{"residue", residues.size()},
                        {"outcome", to_string(residue.outcome)},
                        {"winning_moves", moves},
                        {"moves_complete", residue.moves_complete},
                        {"reason", name_or_null(residue.reason)},
                        {"limit", name_or_null(residue.limit)}});
  }
  const std::array layouts{RowLayout({.extras = {{"n"}}, .infinite = false}), RowLayout({.extras = {{"n"}}})};
  std::vector<std::string> exceptions;
  for (Number n = verdict.family.first(); n < verdict.from; ++n) {
    const Candidate row{verdict.family.at(n), {n}};
    const RowLayout& layout = layouts.at(row.position.is_finite() ? 0 : 1);
    Batch batch(layout.schema());
    layout.append(batch, row, verdict.at(n));
    exceptions.push_back(json_row({layout.schema(), batch, 0}, all_columns(layout.schema())));
  }
  return fmt::format(
      R"({{"family":"{}","first":{},"period":{},"from":{},"limit":{},"exceptions":[{}],"residues":{}}})"
      "\n",
      verdict.family.to_string(), verdict.family.first(), verdict.period(), verdict.from,
      name_or_null(verdict.limit()).dump(), fmt::join(exceptions, ","), residues.dump());
}

// "even $n$", or "$n \equiv 1$, $3$, $5 \pmod{16}$".
std::string latex_of_residues(const std::vector<Number>& residues, Number period) {
  const auto has_same_parity = [&](Number residue) { return (residue - residues.front()) % 2 == 0; };
  if (period == 1) return "every $n$";
  if (2 * std::ssize(residues) == period && std::ranges::all_of(residues, has_same_parity))
    return residues.front() == 0 ? "even $n$" : "odd $n$";
  return fmt::format("$n \\equiv {} \\pmod{{{}}}$", fmt::join(residues, "$, $"), period);
}

// An item for all residues with the same verdict. A proposition says nothing of the unknown ones.
std::string latex_of_rule(const FamilyVerdict& verdict) {
  std::vector<std::string> order;
  std::map<std::string, std::vector<Number>> residues;
  for (Number residue = 0; residue < verdict.period(); ++residue) {
    if (verdict.residues[residue].outcome == Outcome::unknown) continue;
    const std::string words = case_in_words(verdict.residues[residue], "$");
    if (!residues.contains(words)) order.push_back(words);
    residues[words].push_back(residue);
  }
  std::string items;
  for (const std::string& words : order)
    items += fmt::format("\\item For {}: {}.\n", latex_of_residues(residues[words], verdict.period()), words);
  return items.empty() ? "" : "\\begin{itemize}\\raggedright\n" + items + "\\end{itemize}\n";
}

// As the literature lists them: 6 [4,7,11], 22 P.
std::string latex_of_cases(const FamilyVerdict& verdict, const std::vector<Number>& cases) {
  // TeX holds a whole paragraph in its memory.
  constexpr std::size_t kMostInParagraph = 500;
  std::string text = "{\\par\\smallskip\\normalfont\\raggedright\\noindent\n";
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const Verdict found = verdict.at(cases[index]);
    const char* dots = found.moves_complete ? "" : found.winning_moves.empty() ? "\\ldots" : ",\\ldots";
    const std::string moves = fmt::format("$[{}{}]$", fmt::join(found.winning_moves, ",\\allowbreak "), dots);
    text += fmt::format("${}$~{}{}\n", cases[index],
                        found.outcome == Outcome::N && !found.winning_moves.empty()
                            ? moves
                            : std::string(to_string(found.outcome)),
                        index + 1 < cases.size() ? "," : ".");
    if ((index + 1) % kMostInParagraph == 0) text += "\\par\\noindent\n";
  }
  return text + "\\par}\n";
}

std::string family_in_latex(const FamilyVerdict& verdict, const std::optional<std::string>& label) {
  check_label(label);
  const std::vector<Number> exceptions = true_exceptions(verdict);
  const std::string family = verdict.family.to_string();
  const std::string position = "$\\{" + family.substr(1, family.size() - 2) + "\\}$";
  const std::string rule = latex_of_rule(verdict);
  std::string text =
      "\\ifcsname "
      "proposition\\endcsname\\else\\newtheorem{proposition}{Proposition}\\fi\n\\begin{proposition}";
  text += label ? "\\label{" + *label + "}\n" : "\n";
  if (!rule.empty())
    text += fmt::format("For $n \\ge {}$, the position {} is as follows.\n{}", verdict.from, position, rule);
  if (!exceptions.empty()) {
    text += rule.empty() ? "Here are some $n$ for " + position
                         : fmt::format("The same holds for ${} \\le n < {}$, but for these $n$",
                                       verdict.family.first(), verdict.from);
    text += ", each with its winning moves, or else its outcome:\n" + latex_of_cases(verdict, exceptions);
  }
  if (lists_all_moves(verdict)) text += "\\noindent No other move wins.\n";
  if (verdict.limit() != Limit::none)
    text += "\\noindent A limit cut the search short, so nothing more is claimed.\n";
  return text +
         fmt::format("\\end{{proposition}}\n% Made by sylver {} (commit {})\n", version(), source_commit());
}

}  // namespace

std::string describe(const FamilyVerdict& verdict) {
  std::ostringstream out;
  out << fmt::format("{}, for every n from {} on.\n", verdict.family.to_string(), verdict.family.first());
  const std::vector<Number> exceptions = true_exceptions(verdict);
  std::vector<std::vector<std::string>> lines;
  // A late odd winner leaves tens of thousands of them, which nobody reads.
  constexpr std::size_t kMostListed = 1000;
  constexpr std::size_t kListedOfMany = 20;
  for (const Number n :
       std::span(exceptions).first(exceptions.size() > kMostListed ? kListedOfMany : exceptions.size()))
    lines.push_back({fmt::format("n = {}", n), case_in_words(verdict.at(n))});
  if (!lines.empty())
    write_aligned(lines, "  ", out << format_count(std::ssize(exceptions), "exception") << ":\n");
  if (lines.size() < exceptions.size())
    out << "  and so on to n = " << exceptions.back() << "; --json lists them all\n";

  lines.clear();
  for (const ResidueVerdict& residue : verdict.residues)
    lines.push_back({fmt::format("n ≡ {} mod {}", lines.size(), verdict.period()), case_in_words(residue)});
  out << (exceptions.empty()
              ? "Every n"
              : fmt::format("All remaining n, which include every n from {} on", verdict.from));
  if (verdict.period() == 1) {
    out << ": " << lines.front().back() << ".\n";
  } else {
    write_aligned(lines, "  ", out << ":\n");
  }
  if (lists_all_moves(verdict)) out << "No other move wins.\n";
  if (const std::string grounds = grounds_of(verdict); !grounds.empty())
    out << "Proof for large n: " << grounds << ".\n";
  if (verdict.limit() != Limit::none) out << "Cut short by " << cause_of(verdict.limit()) << ".\n";
  return out.str();
}

const std::vector<std::string>& family_formats() {
  static const std::vector<std::string> kFormats{"text", "json", "latex"};
  return kFormats;
}

std::string formatted(const FamilyVerdict& verdict, const std::string& format,
                      const std::optional<std::string>& label) {
  const std::string& name = family_formats()[choose(format, family_formats(), "format")];
  return name == "text"   ? describe(verdict)
         : name == "json" ? family_in_json(verdict)
                          : family_in_latex(verdict, label);
}

}  // namespace sylver
