#include "budget/budget.hpp"

#include <cassert>

#include "sylver/error.hpp"

namespace sylver {

void Reservation::add(std::uint64_t bytes) {
  if (account_.used_.fetch_add(bytes) + bytes > account_.limit_) {
    account_.used_ -= bytes;
    throw LimitReached(Limit::memory);
  }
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
  if (deadline_ != Clock::time_point::max()) longer.deadline_ = std::max(deadline_, Clock::now()) + grace;
  return longer;
}

void Budget::check() const {
  if (context_.stop.stop_requested()) throw Stopped();
  check_time();
}

void Budget::check_time() const {
  if (Clock::now() >= deadline_) throw LimitReached(Limit::time);
}

void Budget::report(std::string_view activity, std::optional<double> share) const {
  if (context_.progress) context_.progress(activity, share);
}

}  // namespace sylver
