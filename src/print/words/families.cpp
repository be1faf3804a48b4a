#include "print/words/families.hpp"

#include <array>
#include <map>
#include <numeric>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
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
  for (const ResidueVerdict& residue : verdict.residues) {
    if (residue.outcome == Outcome::unknown) continue;
    grounds.insert(residue.reason == Reason::hutchings || residue.reason == Reason::prime
                       ? "Hutchings' theorem"
                   : residue.reason == Reason::pairing ? "Blok's pairing"
                   : verdict.family.fixed().gcd() == 2 ? "the periods of the sieve"
                                                       : "a search of the fixed part");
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

// Numbers with the same words, in the order of their least.
using Groups = std::vector<std::pair<std::string, std::vector<Number>>>;

Groups grouped(const std::vector<Number>& numbers, const std::function<std::string(Number)>& words_for) {
  Groups groups;
  std::map<std::string, std::size_t> places;
  for (const Number number : numbers) {
    const auto [place, is_new] = places.try_emplace(words_for(number), groups.size());
    if (is_new) groups.push_back({place->first, {}});
    groups[place->second].second.push_back(number);
  }
  return groups;
}

std::string family_in_latex(const FamilyVerdict& verdict, const std::optional<std::string>& label) {
  // TeX holds a whole paragraph in its memory.
  constexpr std::size_t kMostInParagraph = 200;
  check_label(label);
  const std::vector<Number> exceptions = true_exceptions(verdict);
  const std::string family = verdict.family.to_string();
  std::string text = fmt::format(
      "\\ifcsname "
      "proposition\\endcsname\\else\\newtheorem{{proposition}}{{Proposition}}\\fi\n\\begin{{proposition}}{}\n"
      "Let $n \\ge {}$. {} position $\\{{{}\\}}$ is as follows{}.\n\\begin{{itemize}}\\raggedright\n",
      label ? "\\label{" + *label + "}" : "", verdict.family.first(),
      exceptions.empty() ? "The" : "But for the exceptions below, the", family.substr(1, family.size() - 2),
      lists_all_moves(verdict) ? ", and no other move wins" : "");
  std::vector<Number> residues(verdict.residues.size());
  std::iota(residues.begin(), residues.end(), 0);
  for (const auto& [words, some] :
       grouped(residues, [&](Number residue) { return case_in_words(verdict.residues[residue], "$"); })) {
    text += verdict.period() == 1 ? fmt::format("\\item For every $n$: {}.\n", words)
                                  : fmt::format("\\item For $n \\equiv {} \\pmod{{{}}}$: {}.\n",
                                                fmt::join(some, "$, $"), verdict.period(), words);
  }
  text += "\\end{itemize}\n";
  const Groups groups = grouped(exceptions, [&](Number n) { return case_in_words(verdict.at(n), "$"); });
  for (std::size_t index = 0; index < groups.size(); ++index) {
    if (index % kMostInParagraph == 0)
      text += index == 0 ? "{\\raggedright\\noindent The exceptions are\n" : "{\\raggedright\\noindent\n";
    const bool is_last = index + 1 == groups.size();
    text += fmt::format("$n = {}$ ({}){}\n", fmt::join(groups[index].second, "$, $"), groups[index].first,
                        is_last ? "." : ";");
    if (is_last || (index + 1) % kMostInParagraph == 0) text += "\\par}\n";
  }
  if (verdict.limit() != Limit::none)
    text += "A limit cut the search short, so this is not all that holds.\n";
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
  out << (exceptions.empty() ? "Every n" : fmt::format("Every other n, and so all from {} on", verdict.from));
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
