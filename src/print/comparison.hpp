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

/// For reading a text that is to be held against these tables. `given_names` are its columns, if it does not
/// name them.
ClaimScope scope_of(const std::vector<const TableInfo*>& tables, const Cells& given_names);

class Comparison {
 public:
  /// Reads their table, and streams ours.
  Comparison(const TableFileReader& file, const std::vector<const TableInfo*>& tables,
             const std::function<ClaimsFile(const ClaimVisitor&)>& read_theirs);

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
