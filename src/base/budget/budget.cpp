#include "base/budget/budget.hpp"

#include <cassert>

#include <fmt/format.h>

#include "base/machine/heap.hpp"
#include "sylver/error.hpp"

namespace sylver {

MemoryAccount::MemoryAccount(std::uint64_t limit, Shelf* shelf)
    : limit_(limit), shelf_(shelf), resident_at_start_(resident_bytes()) {}

void MemoryAccount::count_as_held(std::uint64_t bytes) {
  if (held_before_) return;
  held_before_ = bytes;
  unreserved_ = bytes - std::min(bytes, kAllowance);
}

void MemoryAccount::enlist(Reclaimable& owner) {
  const std::lock_guard lock(mutex_);
  reclaimable_.push_back(&owner);
}

void MemoryAccount::dismiss(Reclaimable& owner) {
  const std::lock_guard lock(mutex_);
  std::erase(reclaimable_, &owner);
}

bool MemoryAccount::try_to_take(std::uint64_t bytes) {
  std::uint64_t used = used_;
  do {
    if (bytes > limit_ - std::min(used + unreserved_, limit_)) return false;
  } while (!used_.compare_exchange_weak(used, used + bytes));
  return true;
}

bool MemoryAccount::take_by_reclaiming(std::uint64_t bytes) {
  // Looking for what to free takes a while, so it frees this share of the limit more than is needed now.
  constexpr std::uint64_t kSpareShare = 32;
  // Other threads may take what is freed.
  constexpr int kMostTries = 4;
  const std::lock_guard lock(mutex_);
  for (int tries = 0; tries < kMostTries && bytes <= limit_ && !reclaimable_.empty(); ++tries) {
    for (Reclaimable* owner : reclaimable_) {
      if (try_to_take(bytes)) return true;
      const std::uint64_t wanted = used_ + unreserved_ + bytes + limit_ / kSpareShare;
      owner->reclaim(wanted - std::min(wanted, limit_));
    }
  }
  return try_to_take(bytes);
}

std::uint64_t MemoryAccount::make_free(std::uint64_t bytes) {
  // Enough to have the process measured.
  measure_now_and_then(std::max(bytes, kBytesBetweenMeasures));
  const auto free = [&] { return limit_ - std::min(used_ + unreserved_, limit_); };
  const std::lock_guard lock(mutex_);
  for (Reclaimable* owner : reclaimable_) {
    if (free() < bytes) owner->reclaim(bytes - free());
  }
  return free();
}

void MemoryAccount::measure_now_and_then(std::uint64_t new_bytes) {
  if ((asked_since_ += new_bytes) < kBytesBetweenMeasures) return;
  asked_since_ = 0;
  const auto measure = [&] {
    const std::uint64_t held = resident_bytes() + held_before_.value_or(0);
    unreserved_ = held - std::min(held, resident_at_start_ + used_ + kAllowance) +
                  (shelf_ != nullptr ? shelf_->bytes_in_memory() : 0);
  };
  measure();
  // What is freed stays with the process as holes in its heap, and a large block goes beside them.
  if (unreserved_ == 0 || used_ + unreserved_ + new_bytes + kBytesBetweenMeasures <= limit_) return;
  return_free_pages();
  measure();
}

void Reservation::add(std::uint64_t bytes) {
  account_.measure_now_and_then(bytes);
  if (bytes > 0 && !account_.try_to_take(bytes) && !account_.take_by_reclaiming(bytes))
    throw LimitReached(Limit::memory);
  bytes_ += bytes;
}

void Reservation::add_regardless(std::uint64_t bytes) {
  account_.used_ += bytes;
  bytes_ += bytes;
}

void Reservation::release(std::uint64_t bytes) {
  assert(bytes <= bytes_);
  account_.used_ -= bytes;
  bytes_ -= bytes;
}

Budget::Budget(const SearchContext& context, std::optional<std::chrono::milliseconds> time_limit)
    : context_(context), deadline_(time_limit ? Clock::now() + *time_limit : Clock::time_point::max()) {}

Budget Budget::extended(std::chrono::milliseconds grace) const {
  Budget longer = *this;
  longer.watch_.reset();
  if (deadline_ != Clock::time_point::max()) longer.deadline_ = std::max(deadline_, Clock::now()) + grace;
  return longer;
}

struct Budget::Watch {
  static constexpr std::chrono::seconds kInterval{1};
  std::function<bool()> is_needless;
  std::atomic<Clock::time_point> due = Clock::now() + kInterval;
  std::atomic<bool> has_ended = false;
};

Budget Budget::watched(std::function<bool()> is_needless) const {
  Budget copy = *this;
  copy.watch_ = std::make_shared<Watch>();
  copy.watch_->is_needless = std::move(is_needless);
  return copy;
}

Budget Budget::for_step(std::string subject) const {
  Budget copy = *this;
  copy.subject_ = std::move(subject);
  return copy;
}

bool Budget::is_time_up() const {
  const Clock::time_point now = Clock::now();
  if (now >= deadline_) return true;
  if (!watch_) return false;
  if (Clock::time_point due = watch_->due;
      now >= due && watch_->due.compare_exchange_strong(due, Clock::time_point::max())) {
    watch_->has_ended = watch_->is_needless();
    if (!watch_->has_ended) watch_->due = Clock::now() + Watch::kInterval;
  }
  return watch_->has_ended;
}

void Budget::check() const {
  if (context_.stop.stop_requested()) throw Stopped();
  if (is_time_up()) throw LimitReached(Limit::time);
}

void Budget::report(std::string_view activity, std::optional<double> share) const {
  if (!context_.progress) return;
  if (subject_.empty()) return context_.progress(activity, share);
  context_.progress(
      fmt::format("{}: {}{}", subject_, activity, share ? fmt::format(" ({:.0f}%)", 100 * *share) : ""),
      std::nullopt);
}

}  // namespace sylver
