#include "print/comparison.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "facts/provenance.hpp"
#include "print/export.hpp"
#include "print/grid.hpp"

namespace sylver {
namespace {

class Judge {
 public:
  Judge(const Claim& claim, const RowView& row) : claim_(claim), row_(row) {
    if (claim.outcome != Outcome::unknown || claim.moves_complete || claim.listed_to > 0) judge_outcome();
    for (const auto& [index, theirs] : claim.numbers)
      judge_number(std::string(kClaimedNumbers[index]), theirs);
    if (claim.is_long) judge_star();
    if (!has_judged_) undecided_.emplace_back("they make no claim");
  }

  void write_to(Finding& finding, std::set<std::string>& details) const {
    const Finding::Kind kind = !wrong_.empty()       ? Finding::Kind::disagrees
                               : !undecided_.empty() ? Finding::Kind::undecided
                                                     : Finding::Kind::agrees;
    if (kind <= finding.kind) return;
    finding.kind = kind;
    finding.detail =
        *details.insert(fmt::format("{}", fmt::join(wrong_.empty() ? undecided_ : wrong_, "; "))).first;
  }

 private:
  std::span<const Number> list(const char* name) const {
    const std::optional<std::size_t> column = find_column(row_.schema, name);
    return column ? row_.list(*column) : std::span<const Number>();
  }
  static bool has(std::span<const Number> moves, Number move) {
    return std::find(moves.begin(), moves.end(), move) != moves.end();
  }

  Position position() const { return Position({list("position").begin(), list("position").end()}); }

  void judge_star() {
    has_judged_ = true;
    const std::optional<bool> is_short = position().reduced().is_quiet_end();
    if (position().is_finite() || is_short == true) {
      wrong_.push_back(
          fmt::format("their star calls it long, but it is {}", position().is_finite() ? "finite" : "short"));
    } else if (!is_short) {
      undecided_.emplace_back("we cannot tell whether it is long");
    }
  }

  void judge_outcome() {
    has_judged_ = true;
    // Once 1 is named there is no winning move, and [] says no more than that.
    if (claim_.moves_complete && claim_.winning_moves.empty() && has(list("position"), 1)) return;
    if (row_.scalar("outcome") == kMissing) return undecided_.push_back("our table has no outcomes");
    const auto ours = static_cast<Outcome>(row_.scalar("outcome"));
    const std::string our_moves = row_.text(find_column(row_.schema, "winning_moves").value());
    if (ours == Outcome::unknown) {
      undecided_.emplace_back("we have no outcome");
    } else if (claim_.outcome == Outcome::unknown && !claim_.moves_complete) {
      undecided_.emplace_back("they have no outcome");
    } else if (claim_.outcome != Outcome::unknown && claim_.outcome != ours) {
      return wrong_.push_back(fmt::format("they have {}, we have {}{}", to_string(claim_.outcome),
                                          to_string(ours), ours == Outcome::N ? " " + our_moves : ""));
    }

    const bool is_complete = row_.scalar("moves_complete") == 1;
    for (const Number move : claim_.winning_moves) {
      if (has(list("winning_moves"), move)) continue;
      const bool is_sylver = find_column(row_.schema, "position").has_value();
      if (is_sylver && (move == 1 || position().contains(move))) {
        wrong_.push_back(
            fmt::format("their move {} is {}", move, move == 1 ? "a loss by the rules" : "not legal"));
      } else if (is_complete || (move <= row_.scalar("searched_to") && !has(list("open_moves"), move))) {
        wrong_.push_back(fmt::format("their move {} does not win; we have {}", move, our_moves));
      } else {
        undecided_.push_back(fmt::format("their move {} is not in our incomplete list {}", move, our_moves));
      }
    }
    for (const Number move : list("winning_moves")) {
      if (has(claim_.winning_moves, move)) continue;
      if (claim_.moves_complete)
        wrong_.push_back(fmt::format("their complete list lacks the winning move {}", move));
      if (move <= claim_.listed_to) wrong_.push_back(fmt::format("they refute the winning move {}", move));
    }
    if (claim_.moves_complete && !is_complete)
      undecided_.emplace_back("their list is complete, and ours is not");
  }

  void judge_number(const std::string& name, Number theirs) {
    has_judged_ = true;
    const Number ours = row_.scalar(name);
    const Number unknown = name == "p_positions" ? row_.scalar("unknown") : 0;
    if (ours == kMissing || (unknown > 0 && theirs >= ours && theirs <= ours + unknown)) {
      undecided_.push_back("we have no " + name);
    } else if (ours != theirs) {
      wrong_.push_back(fmt::format("their {} is {}, ours is {}", name, theirs, ours));
    }
  }

  const Claim& claim_;
  const RowView& row_;
  bool has_judged_ = false;
  std::vector<std::string> wrong_;
  std::vector<std::string> undecided_;
};

// All that a Judge looks at.
std::string judged_content_of(const RowView& row) {
  std::string text;
  for (std::size_t column = 0; column < row.schema.size(); ++column) {
    const ColumnSpec& spec = row.schema[column];
    if (!spec.is_variable && spec.name != "move") text += row.text(column) + " ";
  }
  return text;
}

// A key names one row only if it has all of the table's variables.
bool is_keyed_by(const Schema& schema, const std::vector<std::string>& key_columns) {
  if (key_columns.empty()) return find_column(schema, "position").has_value();
  std::vector<std::string> names;
  for (const std::size_t column : variable_columns(schema)) names.push_back(schema[column].name);
  if (find_column(schema, "p_positions")) names.push_back(schema.front().name);
  return std::is_permutation(names.begin(), names.end(), key_columns.begin(), key_columns.end());
}

}  // namespace

ClaimScope scope_of(const std::vector<const TableInfo*>& tables, const Cells& given_names) {
  ClaimScope scope{.given_names = given_names};
  const auto add = [](std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
  std::set<Cells> b_files;
  for (const TableInfo* table : tables) {
    const Schema& schema = table->schema;
    for (const ColumnSpec& column : schema) add(scope.columns, column.name);
    for (const std::size_t column : variable_columns(schema)) add(scope.key_names, schema[column].name);
    if (const auto columns = usual_bfile_columns(schema))
      b_files.insert({schema[columns->first].name, schema[columns->second].name});
  }
  if (b_files.size() == 1) scope.b_file_names = *b_files.begin();
  return scope;
}

Comparison::Comparison(const TableFileReader& file, const std::vector<const TableInfo*>& tables,
                       const std::function<ClaimsFile(const ClaimVisitor&)>& read_theirs)
    : claims_(read_theirs([&](const Claim& claim) { rows_.add(claim); })), findings_(rows_.size()) {
  rows_.sort_by_key();
  for (const TableInfo* table : tables) {
    if (!is_keyed_by(table->schema, claims_.key_columns)) continue;
    require_none_withdrawn(file, *table);
    const std::optional<std::size_t> position = find_column(table->schema, "position");
    std::vector<Number> key;
    // A family may repeat a position thousands of times, in both tables. Each pair would take quadratic time.
    constexpr std::size_t kMostJudgedAgain = 8;
    std::set<std::pair<std::uint32_t, std::string>> repeated;
    Selection(file, *table).for_each([&](const RowView& row) {
      key.clear();
      if (claims_.key_columns.empty())
        key.assign(row.list(position.value()).begin(), row.list(position.value()).end());
      for (const std::string& name : claims_.key_columns) key.push_back(row.scalar(name));
      const std::span<const std::uint32_t> claims = rows_.with_key(key);
      if (claims.size() <= kMostJudgedAgain ||
          repeated.emplace(claims.front(), judged_content_of(row)).second)
        judge_by(row, claims);
    });
  }
}

void Comparison::judge_by(const RowView& row, std::span<const std::uint32_t> claims) {
  for (const std::uint32_t index : claims) Judge(rows_[index], row).write_to(findings_[index], details_);
}

std::string Comparison::subject_of(std::size_t row) const {
  const std::vector<Number> key = rows_[row].key;
  if (claims_.key_columns.empty()) return Position(key).to_string();
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < key.size(); ++index)
    parts.push_back(fmt::format("{} = {}", claims_.key_columns[index], key[index]));
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace sylver
