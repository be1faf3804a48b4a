#include "reading/claims.hpp"

#include <algorithm>
#include <set>

#include "reading/marks.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

bool is_count(std::string_view name) { return name.ends_with("positions") || name == "quiet_ends"; }

/// Reads the rows under one header.
class ClaimReader {
 public:
  ClaimReader(const Header& header, const ClaimScope& scope)
      : header_(header), outcome_(use("outcome")), complete_(use("moves_complete")), long_(use("long")) {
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
    read_moves(row.cells, claim);
    for (const auto& [index, column] : numbers_) {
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

  void read_moves(const Cells& cells, Claim& claim) const {
    const bool is_called_complete = complete_ && read_truth_mark(cells[*complete_]);
    claim.moves_complete = is_called_complete && !moves_.empty();
    for (const std::size_t column : moves_) {
      const WrittenMoves written = read_moves_cell(cells[column]);
      const bool is_blank = says_nothing(cells[column]) && cells[column] != "?";
      claim.moves_complete &= !written.is_open_ended || is_blank;
      claim.winning_moves.insert(claim.winning_moves.end(), written.moves.begin(), written.moves.end());
      add_outcome(claim, written.moves.empty() ? written.outcome : Outcome::N);
      // In the literature [] marks a P-position. Beside an outcome, it may only mean that no move is named.
      const bool lists_all_moves =
          header_.names[column] != "least_odd_winner" && (!complete_ || is_called_complete);
      if (written.is_empty_list && !outcome_ && lists_all_moves) {
        add_outcome(claim, Outcome::P);
        claim.moves_complete = true;
      }
    }
  }

  Header header_;
  std::set<std::size_t> used_;
  std::optional<std::size_t> outcome_;
  std::optional<std::size_t> complete_;
  std::optional<std::size_t> long_;
  std::vector<std::size_t> moves_;
  std::vector<std::string> key_names_;
  std::vector<std::size_t> keys_;
  /// Indices into kClaimedNumbers, with their columns.
  std::vector<std::pair<std::size_t, std::size_t>> numbers_;
};

}  // namespace

Claims read_claims(const TextFile& file, const ClaimScope& scope,
                   const std::function<void(const Claim&)>& add) {
  Claims claims;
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
