#include "report/comparison.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/grid.hpp"

namespace sylver {
namespace {

class Judge {
 public:
  Judge(const Claim& claim, const RowView& row) : claim_(claim), row_(row) {
    if (claim.outcome != Outcome::unknown || claim.moves_complete) judge_outcome();
    for (const auto& [name, theirs] : claim.numbers) judge_number(name, theirs);
    if (!has_judged_) undecided_.emplace_back("they make no claim");
  }

  void write_to(Finding& finding) const {
    const Finding::Kind kind = !wrong_.empty()       ? Finding::Kind::disagrees
                               : !undecided_.empty() ? Finding::Kind::undecided
                                                     : Finding::Kind::agrees;
    if (kind <= finding.kind) return;
    finding.kind = kind;
    finding.detail = fmt::format("{}", fmt::join(wrong_.empty() ? undecided_ : wrong_, "; "));
  }

 private:
  std::span<const Number> list(const char* name) const {
    const std::optional<std::size_t> column = find_column(row_.schema, name);
    return column ? row_.list(*column) : std::span<const Number>();
  }
  static bool has(std::span<const Number> moves, Number move) {
    return std::find(moves.begin(), moves.end(), move) != moves.end();
  }

  void judge_outcome() {
    has_judged_ = true;
    if (row_.scalar("outcome") == kMissing) return undecided_.push_back("our table has no outcomes");
    const auto ours = static_cast<Outcome>(row_.scalar("outcome"));
    const std::string our_moves = row_.text(find_column(row_.schema, "winning_moves").value());
    if (ours == Outcome::unknown) {
      undecided_.emplace_back("we have no outcome");
    } else if (claim_.outcome != Outcome::unknown && claim_.outcome != ours) {
      return wrong_.push_back(fmt::format("they have {}, we have {}{}", to_string(claim_.outcome),
                                          to_string(ours), ours == Outcome::N ? " " + our_moves : ""));
    }

    const bool is_complete = row_.scalar("moves_complete") == 1;
    for (const Number move : claim_.winning_moves) {
      if (has(list("winning_moves"), move)) continue;
      const bool is_sylver = find_column(row_.schema, "position").has_value();
      if (is_sylver &&
          (move == 1 || Position({list("position").begin(), list("position").end()}).contains(move))) {
        wrong_.push_back(
            fmt::format("their move {} is {}", move, move == 1 ? "a loss by the rules" : "not legal"));
      } else if (is_complete || (move <= row_.scalar("searched_to") && !has(list("open_moves"), move))) {
        wrong_.push_back(fmt::format("their move {} does not win; we have {}", move, our_moves));
      } else {
        undecided_.push_back(fmt::format("their move {} is not in our incomplete list {}", move, our_moves));
      }
    }
    if (!claim_.moves_complete) return;
    for (const Number move : list("winning_moves")) {
      if (!has(claim_.winning_moves, move))
        wrong_.push_back(fmt::format("their complete list lacks the winning move {}", move));
    }
    if (!is_complete) undecided_.emplace_back("their list is complete, and ours is not");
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

std::string subject_of(const Claims& claims, const Claim& claim) {
  if (claims.key_columns.empty()) return Position(claim.key).to_string();
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < claim.key.size(); ++index)
    parts.push_back(fmt::format("{} = {}", claims.key_columns[index], claim.key[index]));
  return fmt::format("{}", fmt::join(parts, ", "));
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

std::vector<Finding> compare_claims(const TableFileReader& file, const std::vector<const TableInfo*>& tables,
                                    const Claims& claims) {
  std::vector<Finding> findings;
  std::multimap<std::vector<Number>, std::size_t> by_key;
  for (const Claim& claim : claims.rows) {
    by_key.emplace(claim.key, findings.size());
    findings.push_back({Finding::Kind::absent, subject_of(claims, claim), "we have no such row"});
  }
  for (const TableInfo* table : tables) {
    if (!is_keyed_by(table->schema, claims.key_columns)) continue;
    const std::optional<std::size_t> position = find_column(table->schema, "position");
    std::vector<Number> key;
    Selection(file, *table, std::nullopt).for_each([&](const RowView& row) {
      key.clear();
      if (claims.key_columns.empty()) key.assign(row.list(*position).begin(), row.list(*position).end());
      for (const std::string& name : claims.key_columns) key.push_back(row.scalar(name));
      for (auto [match, end] = by_key.equal_range(key); match != end; ++match)
        Judge(claims.rows[match->second], row).write_to(findings[match->second]);
    });
  }
  return findings;
}

}  // namespace sylver
