#include "engine/infinite/inquiry.hpp"

#include <algorithm>

#include "engine/theorems.hpp"
#include "engine/verdicts.hpp"

namespace sylver {

Inquiry::Inquiry(Position position, Moves wanted, const SearchOptions& options)
    : position_(std::move(position)),
      wanted_(wanted),
      verdict_(verdict_without_search(position_, options.theorems)) {
  const std::optional<Number> last = options.theorems ? last_move_that_can_win(position_) : std::nullopt;
  last_candidate_ = last.value_or(kEveryMove);
  scan_limit_ = last.value_or(options.max_move.value_or(kLargestNumber));
}

Number Inquiry::last_move_that_matters() const {
  const bool has_bound = wanted_ == Moves::least && !verdict_.winning_moves.empty();
  return has_bound ? std::min(verdict_.winning_moves.front() - 1, last_candidate_) : last_candidate_;
}

bool Inquiry::is_answered() const { return answers(verdict_, wanted_) || all_moves_are_closed(); }

Limit Inquiry::dead_end() const {
  const auto is_blocked = [](const OpenMove& open) { return open.blocked != Limit::none; };
  const bool can_scan = scanned_ < std::min(scan_limit_, last_move_that_matters());
  if (is_answered() || can_scan || !std::all_of(open_.begin(), open_.end(), is_blocked)) return Limit::none;
  if (!open_.empty()) return open_.front().blocked;
  return scan_limit_ == kLargestNumber ? Limit::no_known_method : Limit::moves;
}

bool Inquiry::open_next_move() {
  while (scanned_ < std::min(scan_limit_, last_move_that_matters())) {
    if (position_.contains(++scanned_)) continue;
    open_.push_back({scanned_});
    return true;
  }
  return false;
}

void Inquiry::add_winners(const std::vector<Number>& moves, Reason reason) {
  add_partial_findings(verdict_, moves, reason, Limit::none, Moves::all);
  std::erase_if(open_, [&](const OpenMove& open) { return open.move > last_move_that_matters(); });
}

void Inquiry::close_moves(const std::map<Number, Outcome>& outcomes) {
  std::erase_if(open_, [&](const OpenMove& open) { return outcomes.contains(open.move); });
  std::vector<Number> winners;
  for (const auto& [move, outcome] : outcomes) {
    if (outcome == Outcome::P) winners.push_back(move);
  }
  add_winners(winners, Reason::search);
  // With no winner, the moves can all be closed only where a theorem bounds them.
  if (verdict_.outcome == Outcome::unknown && all_moves_are_closed())
    verdict_ = complete_verdict({}, Reason::short_position, wanted_);
}

void Inquiry::take(const EvenAnswer& answer, bool is_final) {
  open_.clear();
  for (const Number move : answer.open_moves) open_.push_back({move, is_final ? Limit::moves : Limit::none});
  scanned_ = answer.odd_moves_to ? std::min(*answer.odd_moves_to + 1, scan_limit_) : kEveryMove;
  if (is_final) scan_limit_ = std::min(scan_limit_, scanned_);
  add_winners(answer.winning_moves, answer.reason);
  if (answer.outcome == Outcome::P) verdict_ = complete_verdict({}, answer.reason, wanted_);
  // Otherwise it would be luck whether the period is known yet.
  if (answer.outcome == Outcome::P || wanted_ == Moves::all) {
    verdict_.period = answer.period;
    verdict_.period_start = answer.period_start;
  }
}

Verdict Inquiry::verdict(Limit interruption) const {
  Verdict result = verdict_;
  result.moves_complete |= wanted_ == Moves::all && all_moves_are_closed();
  keep_wanted(result, wanted_);
  if (is_answered()) return result;
  result.limit = dead_end() != Limit::none ? dead_end() : interruption;
  if (sieve_blocked != Limit::none) result.limit = sieve_blocked;
  result.searched_to = std::min(scanned_, scan_limit_);
  for (const OpenMove& open : open_) result.open_moves.push_back(open.move);
  std::sort(result.open_moves.begin(), result.open_moves.end());
  result.open_moves.erase(std::unique(result.open_moves.begin(), result.open_moves.end()),
                          result.open_moves.end());
  return result;
}

}  // namespace sylver
