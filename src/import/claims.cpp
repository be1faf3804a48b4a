#include "import/claims.hpp"

#include <algorithm>
#include <set>

#include "base/text/strings.hpp"
#include "import/marks.hpp"

namespace sylver {
namespace {

bool is_count(std::string_view name) { return name.ends_with("positions") || name == "quiet_ends"; }

// Under a heading that promises one move, 49,337 is more likely one number than two.
void refuse_thousands_separator(const std::string& heading, const std::string& cell) {
  constexpr std::size_t kDigitsInGroup = 3;
  const std::size_t mark = cell.find_first_not_of("0123456789");
  if (heading.ends_with('s') || mark == 0 || mark > kDigitsInGroup ||
      (cell[mark] != ',' && cell[mark] != ' '))
    return;
  const std::string_view group = std::string_view(cell).substr(mark + 1);
  if (group.size() == kDigitsInGroup && std::ranges::all_of(group, is_digit)) {
    throw InputError(
        in_quotes(cell) +
        " is ambiguous: it may be two moves, or one with a thousands separator. Put several moves "
        "in square brackets, and write one with no separator");
  }
}

/// Reads the rows under one header.
class ClaimReader {
 public:
  ClaimReader(const Header& header, const ClaimScope& scope)
      : header_(header),
        outcome_(use("outcome")),
        complete_(use("moves_complete")),
        long_(use("long")),
        unknown_(header.column("unknown")) {
    for (const std::string_view name : kClaimedMoves) {
      if (const std::optional<std::size_t> column = use(name)) moves_.push_back(*column);
    }
    if (!use("position")) find_keys(scope);
    for (std::size_t index = 0; index < kClaimedNumbers.size(); ++index) {
      const std::string_view name = kClaimedNumbers[index];
      const std::optional<std::size_t> column = header.column(name);
      const bool is_wanted = is_count(name) || std::ranges::count(scope.columns, name) > 0;
      if (column && is_wanted && used_.insert(*column).second) numbers_.emplace_back(index, *column);
    }
  }

  const std::vector<std::string>& key_names() const { return key_names_; }
  bool can_claim() const { return outcome_ || long_ || !moves_.empty() || !numbers_.empty(); }

  void add_ignored_to(std::vector<std::string>& ignored) const {
    for (std::size_t column = 0; column < header_.names.size(); ++column) {
      const std::string& name = header_.names[column];
      if (!used_.contains(column) && !name.empty() && std::ranges::count(ignored, name) == 0)
        ignored.push_back(name);
    }
  }

  Claim read(const WrittenRow& row) const {
    Claim claim{row.line};
    if (row.position) claim.key = row.position->generators();
    for (const std::size_t column : keys_)
      claim.key.push_back(read_number_cell(row.cells[column], INT64_MIN + 1));
    if (outcome_) claim.outcome = read_outcome(row.cells[*outcome_]);
    claim.is_long = (long_ && read_truth_mark(row.cells[*long_])) || row.has_star;
    read_moves(row, claim);
    for (const auto& [index, column] : numbers_) {
      // Beside unknown positions, a count of P-positions is only that of those found so far.
      if (kClaimedNumbers[index] == "p_positions" && counts_unknown_positions(row.cells)) continue;
      if (!says_nothing(row.cells[column]))
        claim.numbers.emplace_back(index, read_number_cell(row.cells[column], -1));
    }
    return claim;
  }

 private:
  std::optional<std::size_t> use(std::string_view name) {
    const std::optional<std::size_t> column = header_.column(name);
    if (column) used_.insert(*column);
    return column;
  }

  void find_keys(const ClaimScope& scope) {
    for (const std::string& name : scope.key_names) {
      const std::optional<std::size_t> column =
          use(name == "move" && !header_.has(name) ? "reply" : lower_case(name));
      if (!column) continue;
      key_names_.push_back(name);
      keys_.push_back(*column);
    }
    // A table of counts has a row for each genus, or for each Frobenius number.
    for (const char* name : {"genus", "frobenius"}) {
      if (!keys_.empty() || !header_.has(name)) continue;
      key_names_.emplace_back(name);
      keys_.push_back(use(name).value());
    }
    if (keys_.empty()) throw InputError("no column says which position a row is about");
  }

  static Outcome read_outcome(const std::string& cell) {
    if (const std::optional<Outcome> outcome = read_outcome_mark(cell)) return *outcome;
    throw InputError(in_quotes(cell) + " is no outcome; write P, N or unknown");
  }

  static void add_outcome(Claim& claim, Outcome outcome) {
    if (outcome == Outcome::unknown) return;
    if (claim.outcome != Outcome::unknown && claim.outcome != outcome)
      throw InputError(claim.winning_moves.empty() ? "the row is both P and N"
                                                   : "the row is P, and yet has winning moves");
    claim.outcome = outcome;
  }

  bool counts_unknown_positions(const Cells& cells) const {
    return unknown_ && !says_nothing(cells[*unknown_]) && read_number_cell(cells[*unknown_], 0) > 0;
  }

  void read_moves(const WrittenRow& row, Claim& claim) const {
    const bool is_called_complete = complete_ && read_truth_mark(row.cells[*complete_]);
    bool has_whole_list = false;
    bool is_open_ended = false;
    for (const std::size_t column : moves_) {
      const std::string& cell = row.cells[column];
      const std::string& name = header_.names[column];
      refuse_thousands_separator(name, cell);
      const WrittenMoves written = read_moves_cell(cell);
      claim.winning_moves.insert(claim.winning_moves.end(), written.moves.begin(), written.moves.end());
      add_outcome(claim, written.moves.empty() ? written.outcome : Outcome::N);
      // These two columns name one move, however many win.
      has_whole_list |= name != "answer" && name != "least_odd_winner";
      is_open_ended |= written.is_open_ended && !is_blank(cell);
      // In the literature [] marks a P-position. Beside an outcome, it may only mean that no move is named.
      const bool denies_all_moves = written.is_empty_list && !outcome_ && name != "least_odd_winner";
      if (denies_all_moves && (!complete_ || is_called_complete)) claim_no_winner(row, cell, claim);
    }
    claim.moves_complete |= is_called_complete && has_whole_list && !is_open_ended;
  }

  void claim_no_winner(const WrittenRow& row, const std::string& cell, Claim& claim) const {
    if (cell == "None" && !complete_) {
      throw InputError(
          "'None' is ambiguous: it may say that no move wins, or be Python's mark for a value that is not "
          "known. Write [] for the first, and ? for the second");
    }
    // Once 1 is named no move wins, and yet the position counts as N.
    if (!row.position || !row.position->is_over()) add_outcome(claim, Outcome::P);
    claim.moves_complete = true;
  }

  Header header_;
  std::set<std::size_t> used_;
  std::optional<std::size_t> outcome_;
  std::optional<std::size_t> complete_;
  std::optional<std::size_t> long_;
  /// In a table of counts, the positions whose outcome is not known.
  std::optional<std::size_t> unknown_;
  std::vector<std::size_t> moves_;
  std::vector<std::string> key_names_;
  std::vector<std::size_t> keys_;
  /// Indices into kClaimedNumbers, with their columns.
  std::vector<std::pair<std::size_t, std::size_t>> numbers_;
};

}  // namespace

ClaimsFile read_claims(const TextFile& file, const ClaimScope& scope, const ClaimVisitor& add) {
  ClaimsFile claims;
  std::optional<ClaimReader> reader;
  TableConsumer consumer{{"reply", "genus", "frobenius"}, scope.given_names, scope.b_file_names};
  for (const std::string& name : scope.key_names) consumer.key_names.push_back(lower_case(name));
  consumer.start = [&](const Header& header) {
    const bool is_first = !reader;
    reader.emplace(header, scope);
    if (!is_first && reader->key_names() != claims.key_columns)
      throw InputError("this row is identified by other columns than those before it");
    // A bare list can still have stars.
    const auto is_of_list = [](const std::string& name) { return name == "position" || name.empty(); };
    if (!reader->can_claim() && !std::ranges::all_of(header.names, is_of_list)) {
      throw InputError(
          "no column can be compared; the headings that can are outcome, winning_moves, nim_value and those "
          "of a census");
    }
    claims.key_columns = reader->key_names();
    reader->add_ignored_to(claims.ignored);
  };
  consumer.add = [&](const WrittenRow& row) { add(reader.value().read(row)); };
  claims.report = read_written_table(file, consumer);
  if (claims.report.rows == 0)
    throw InputError(file.name + (reader ? ": no rows follow the header" : ": the file has no rows"));
  return claims;
}

}  // namespace sylver
