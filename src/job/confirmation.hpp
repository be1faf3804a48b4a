// What earlier files say of some rows, where that is not believed: a check has to find it again by itself.
#pragma once

#include <map>

#include "job/rows/tally.hpp"
#include "search/workload.hpp"

namespace sylver {

class Confirmation {
 public:
  /// With `keeps`, it is a row of the job's own, which must not be lost if the check falls short of it.
  void add(std::uint32_t row, const SourcedFact& said, const std::filesystem::path& file, bool keeps);

  // These come after the search, and throw Contradiction.
  void require_agreement(const Workload& work) const;
  /// That, and rows that are kept go into `work`, and are counted as unconfirmed.
  void hold_against(Workload& work, CheckCounts& counts) const;

 private:
  struct Said {
    SourcedFact known;
    /// An index into `files_`.
    std::size_t file;
    bool keeps;
  };

  std::multimap<std::uint32_t, Said> by_row_;
  std::vector<std::filesystem::path> files_;
};

}  // namespace sylver
