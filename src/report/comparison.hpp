// Holds our tables against someone else's.
#pragma once

#include "report/claims.hpp"
#include "report/selection.hpp"

namespace sylver {

struct Finding {
  /// Where several of our rows match, the last of these that any gives is the finding.
  enum class Kind : std::uint8_t { absent, undecided, agrees, disagrees };

  Kind kind = Kind::absent;
  std::string subject{};
  std::string detail{};
};

/// One finding for each claim. Our tables are streamed.
std::vector<Finding> compare_claims(const TableFileReader& file, const std::vector<const TableInfo*>& tables,
                                    const Claims& claims);

}  // namespace sylver
