// Holds our tables against someone else's.
#pragma once

#include <set>

#include "print/claim_list.hpp"
#include "print/selection.hpp"

namespace sylver {

struct Finding {
  /// In rising order of weight. Where several of our rows match one of theirs, the weightiest finding counts.
  enum class Kind : std::uint8_t { absent, undecided, agrees, disagrees };

  Kind kind = Kind::absent;
  std::string_view detail = "we have no such row";
};

class Comparison {
 public:
  /// Reads their table, and streams ours. `given_names` are the columns of a table that does not name them.
  Comparison(const TableFileReader& file, const std::vector<const TableInfo*>& tables, const TextFile& theirs,
             const Cells& given_names);

  const ClaimsFile& claims() const { return claims_; }
  /// One for each of their rows.
  const std::vector<Finding>& findings() const { return findings_; }
  std::size_t line_of(std::size_t row) const { return rows_[row].line; }
  /// "{4,5}", or "m = 4, n = 5".
  std::string subject_of(std::size_t row) const;

 private:
  void judge_by(const RowView& row, std::span<const std::uint32_t> claims);

  ClaimList rows_;
  ClaimsFile claims_;
  std::vector<Finding> findings_;
  /// The texts of the findings, which mostly repeat.
  std::set<std::string> details_;
};

}  // namespace sylver
