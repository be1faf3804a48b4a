// How the search of infinite positions keeps in touch with other processes, which may be at work on the same
// rows.
#include <thread>
#include <utility>

#include "facts/verdicts.hpp"
#include "search/consult.hpp"
#include "search/effort.hpp"
#include "search/infinite.hpp"
namespace sylver {

void InfiniteSearch::run(std::span<const Root> roots, double most_effort, const Budget& budget,
                         const std::function<void(std::size_t, Limit)>& ended) {
  root_ = nullptr;
  const Limit limit = limit_of([&] { run_rounds(roots, most_effort, budget, ended); });
  if (contact_.team != nullptr) {
    contact_.team->exchange_facts();
    contact_.team->release_all();
  }
  if (limit != Limit::none) throw LimitReached(limit);
}

bool InfiniteSearch::is_ours(const Position& position, double seconds) {
  if (contact_.team == nullptr || seconds < effort::kLeastDealtSeconds) return true;
  if (!contact_.team->take(position)) {
    left_to_team_seconds_ = std::min(left_to_team_seconds_, seconds);
    return false;
  }
  // Another may have finished it, and let go of it.
  contact_.team->exchange_facts();
  has_news_for_team_ = true;
  return true;
}

bool InfiniteSearch::is_answered_by_facts(const Inquiry& inquiry, Moves wanted) const {
  return has_moves(consult(inquiry.position, facts_, options_.theorems).fact, wanted);
}

std::optional<Limit> InfiniteSearch::run_step(const Budget& budget, const std::function<bool()>& is_needless,
                                              const std::function<void(const Budget&)>& step) {
  const auto is_root_answered = [&] {
    return root_ != nullptr && is_answered_by_facts(inquiries_.at(root_->position), root_->wanted);
  };
  if (has_news_for_team_ && is_root_answered()) throw RootIsAnswered();
  budget.count(&WorkCounts::steps);
  bool has_given_up = false;
  const Limit limit = limit_of([&] {
    step(budget.watched([&] {
      contact_.pause();
      if (contact_.team != nullptr) contact_.team->keep_alive();
      return has_given_up = is_needless() || is_root_answered();
    }));
  });
  if (std::exchange(has_news_for_team_, false)) contact_.team->exchange_facts();
  if (limit != Limit::time) return limit;
  if (!has_given_up) throw LimitReached(limit);
  if (is_root_answered()) throw RootIsAnswered();
  return std::nullopt;
}

void InfiniteSearch::wait_for_team(const Budget& budget) {
  constexpr int kNaps = 20;
  budget.report("waiting for the other shards");
  // They may be waiting for a step of ours that can get no further.
  contact_.team->exchange_facts();
  contact_.team->release_all();
  for (int nap = 0; nap < kNaps; ++nap) {
    budget.check();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  contact_.team->exchange_facts();
  for (auto& [position, inquiry] : inquiries_) inquiry.effort = 0;
}

}  // namespace sylver
