// What earlier files say of some rows, where the search has to find it again by itself: because it is a
// cross-check (see is_cross_check()), because the job's method has changed, or because the file was edited.
// The two are compared afterwards.
#pragma once

#include <map>

#include "job/rows/tally.hpp"
#include "search/workload.hpp"

namespace sylver {

class Confirmation {
 public:
  /// `keeps` marks a row of the job's own, which must not be lost if the new search does not get as far.
  void add(std::uint32_t row, const SourcedFact& said, const std::filesystem::path& file, bool keeps);

  // These come after the search, and throw Contradiction.
  void require_agreement(const Workload& work) const;
  /// Calls require_agreement(), and counts the rows that the search has confirmed. Where it did not get as
  /// far as a row with `keeps`, that row goes into `work`, and counts as unconfirmed.
  void hold_against(Workload& work, CrossCheckCounts& counts) const;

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
