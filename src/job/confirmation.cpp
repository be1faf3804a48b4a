#include "job/confirmation.hpp"

#include <fmt/format.h>

namespace sylver {

void Confirmation::add(std::uint32_t row, const SourcedFact& said, const std::filesystem::path& file,
                       bool keeps) {
  if (files_.empty() || files_.back() != file) files_.push_back(file);
  by_row_.emplace(row, Said{said, files_.size() - 1, keeps});
}

void Confirmation::require_agreement(const Workload& work) const {
  for (const auto& [row, said] : by_row_) {
    if (const std::optional<std::string> point = said.known.fact.contradiction_with(work.fact(row))) {
      throw Contradiction(fmt::format("{} and this run contradict each other on {}: {}. No result is written",
                                      files_[said.file].string(), work.positions[row].to_string(), *point));
    }
  }
}

void Confirmation::hold_against(Workload& work, CrossCheckCounts& counts) const {
  require_agreement(work);
  for (auto entry = by_row_.begin(); entry != by_row_.end();) {
    const std::uint32_t row = entry->first;
    const bool is_answered = work.is_answered(row);
    bool is_confirmed = false;
    bool is_kept = false;
    for (; entry != by_row_.end() && entry->first == row; ++entry) {
      const auto& [known, file, keeps] = entry->second;
      const bool falls_short = !is_answered && !work.fact(row).says_all_of(known.fact);
      is_confirmed |= !falls_short && known.fact.outcome != Outcome::unknown;
      is_kept |= falls_short && keeps;
      if (falls_short && keeps) work.recall(row, known, Limit::none);
    }
    if (is_kept || is_confirmed) ++(is_kept ? counts.unconfirmed : counts.confirmed);
  }
}

}  // namespace sylver
