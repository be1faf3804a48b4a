#include "report/claims.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/grid.hpp"
#include "semigroup/position_list.hpp"
#include "text/delimited_table.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

bool is_any_of(const std::string& text, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), lower_case(text)) != words.end();
}

bool says_nothing(const std::string& cell) {
  return is_any_of(cell, {"", "?", "-", "–", "—", "unknown", "open", "na", "n/a", "null", "nan"});
}

Outcome read_outcome(const std::string& cell) {
  if (says_nothing(cell)) return Outcome::unknown;
  if (is_any_of(cell, {"p", "p-position", "𝒫", "$\\mathcal{p}$"})) return Outcome::P;
  if (is_any_of(cell, {"n", "n-position", "𝒩", "$\\mathcal{n}$"})) return Outcome::N;
  throw InputError(in_quotes(cell) + " is no outcome; write P, N or unknown");
}

bool read_truth(const std::string& cell) {
  if (is_any_of(cell, {"true", "yes", "y", "1", "complete"})) return true;
  if (says_nothing(cell) || is_any_of(cell, {"false", "no", "n", "0", "partial"})) return false;
  throw InputError(in_quotes(cell) + " is neither true nor false");
}

// A spreadsheet may write 25 as 25.0. But 1.000 may be a thousand.
Number read_number(std::string cell, Number least) {
  if (cell.ends_with(".0") || cell.ends_with(".00")) cell.erase(cell.rfind('.'));
  return parse_integer(cell, least, INT64_MAX);
}

// Returns whether the list ends in dots.
bool read_moves(const std::string& cell, std::vector<Number>& moves) {
  if (says_nothing(cell) || is_any_of(cell, {"none"})) return false;
  std::string text = cell;
  for (const char* dots : {"\\ldots", "\\dots", "…", "..."}) text = replace_all(text, dots, " ");
  const bool has_dots = text != cell;
  std::replace_if(
      text.begin(), text.end(),
      [](char c) { return std::string_view("[]{}()$;,\\").find(c) != std::string_view::npos; }, ' ');
  for (const std::string& part : split(text, ' ')) {
    if (part.size() > 1 && part.front() == '0')
      throw InputError(in_quotes(cell) + " has a thousands separator, or a number that starts with 0");
    if (!part.empty()) moves.push_back(read_number(part, 1));
  }
  return has_dots;
}

class ClaimReader {
 public:
  ClaimReader(const DelimitedTable& table, const Schema& ours)
      : table_(table),
        position_(use({"position", "generators", "semigroup"})),
        outcome_(use({"outcome", "result", "n/p", "p/n"})),
        complete_(use({"moves_complete", "complete"})) {
    for (const char* name :
         {"winning_moves", "winning_move", "winners", "winner", "answer", "answers", "least_odd_winner"}) {
      if (const std::optional<std::size_t> column = use({name})) moves_.push_back(*column);
    }
    // "positions" is a count in a table of counts.
    if (!position_ && (outcome_ || !moves_.empty())) position_ = use({"positions"});
    for (const std::string& name : position_ ? std::vector<std::string>() : key_names(ours)) {
      const std::optional<std::size_t> column =
          use(name == "move" ? std::vector<std::string>{"move", "reply"} : std::vector{lower_case(name)});
      if (column) keys_.emplace_back(name, *column);
    }
    for (const char* name : {"nim_value", "gcd", "multiplicity", "frobenius", "genus", "period", "positions",
                             "p_positions", "quiet_ends"}) {
      const std::optional<std::size_t> column = table.column({name});
      if (column && find_column(ours, name) && used_.insert(*column).second)
        numbers_.emplace_back(name, *column);
    }
  }

  static std::vector<std::string> key_names(const Schema& ours) {
    std::vector<std::string> names;
    for (const std::size_t column : variable_columns(ours)) names.push_back(ours[column].name);
    if (find_column(ours, "p_positions")) names.insert(names.end(), {"genus", "frobenius"});
    return names;
  }

  Claims claims() const {
    if (!position_ && keys_.empty()) throw InputError("no column says which position a row is about");
    if (!outcome_ && moves_.empty() && numbers_.empty()) {
      throw InputError(
          "no column can be compared; the headings that can are outcome, winning_moves, nim_value and those "
          "of a census");
    }
    Claims result;
    for (const auto& key : keys_) result.key_columns.push_back(key.first);
    for (std::size_t column = 0; column < table_.header().size(); ++column) {
      if (!used_.contains(column) && !table_.header()[column].empty())
        result.ignored.push_back(table_.header()[column]);
    }
    return result;
  }

  Claim read(const DelimitedTable::Line& line) const {
    Claim claim{line.number};
    if (position_) claim.key = Position::parse(line.cells[*position_]).generators();
    for (const auto& key : keys_) claim.key.push_back(read_number(line.cells[key.second], kMissing + 1));
    if (outcome_) claim.outcome = read_outcome(line.cells[*outcome_]);
    claim.moves_complete = complete_ && !moves_.empty() && read_truth(line.cells[*complete_]);
    for (const std::size_t column : moves_)
      claim.moves_complete &= !read_moves(line.cells[column], claim.winning_moves);
    if (!claim.winning_moves.empty()) {
      if (claim.outcome == Outcome::P) throw InputError("the row is P, and yet has winning moves");
      claim.outcome = Outcome::N;
    }
    for (const auto& [name, column] : numbers_) {
      if (!says_nothing(line.cells[column])) claim.numbers[name] = read_number(line.cells[column], -1);
    }
    return claim;
  }

 private:
  std::optional<std::size_t> use(const std::vector<std::string>& names) {
    const std::optional<std::size_t> column = table_.column(names);
    if (column) used_.insert(*column);
    return column;
  }

  const DelimitedTable& table_;
  std::set<std::size_t> used_;
  std::optional<std::size_t> position_;
  std::optional<std::size_t> outcome_;
  std::optional<std::size_t> complete_;
  std::vector<std::size_t> moves_;
  std::vector<std::pair<std::string, std::size_t>> keys_;
  std::vector<std::pair<std::string, std::size_t>> numbers_;
};

}  // namespace

Claims read_claims(const TextFile& file, const Schema& ours) {
  std::vector<std::string> headings = position_headings();
  headings.emplace_back("reply");
  for (const std::string& name : ClaimReader::key_names(ours)) headings.push_back(lower_case(name));
  const std::optional<DelimitedTable> table = DelimitedTable::read(file, headings);
  if (!table)
    throw LocatedError(
        file.name, 1,
        fmt::format("there is no header line with one of the columns {}", fmt::join(headings, ", ")));
  if (table->lines().empty())
    throw LocatedError(file.name, table->header_line(), "no rows follow the header");
  const ClaimReader reader(*table, ours);
  Claims claims = at_line(file.name, table->header_line(), [&] { return reader.claims(); });
  for (const DelimitedTable::Line& line : table->lines())
    claims.rows.push_back(at_line(file.name, line.number, [&] { return reader.read(line); }));
  return claims;
}

}  // namespace sylver
