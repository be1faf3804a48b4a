// What an engine may spend. It knows nothing of files, flags or signals: only this.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

#include "budget/saved_state.hpp"
#include "machine/running_clock.hpp"
#include "sylver/solve.hpp"

namespace sylver {

/// Unwinds a search that has met a limit. It never leaves the solver, which turns it into a verdict.
class LimitReached : public std::exception {
 public:
  explicit LimitReached(Limit limit) : limit_(limit) {}
  Limit limit() const { return limit_; }
  const char* what() const noexcept override { return "a limit was reached"; }

 private:
  Limit limit_;
};

/// The bytes that all searches of a process may hold together.
class MemoryAccount {
 public:
  explicit MemoryAccount(std::uint64_t limit = UINT64_MAX) : limit_(limit) {}
  std::uint64_t limit() const { return limit_; }
  std::uint64_t used() const { return used_; }

 private:
  friend class Reservation;
  std::uint64_t limit_;
  std::atomic<std::uint64_t> used_ = 0;
};

/// One owner's share of a MemoryAccount, given back when it dies. Safe to use from several threads.
class Reservation {
 public:
  explicit Reservation(MemoryAccount& account, std::uint64_t bytes = 0) : account_(account) { add(bytes); }
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { release(bytes_); }

  /// Throws LimitReached, and takes nothing, if the account has too little.
  void add(std::uint64_t bytes);
  void release(std::uint64_t bytes);
  std::uint64_t bytes() const { return bytes_; }
  const MemoryAccount& account() const { return account_; }

 private:
  MemoryAccount& account_;
  std::atomic<std::uint64_t> bytes_ = 0;
};

/// Tells what a long search is doing and, where that is known, which share of it is done. Any thread may
/// call.
using ProgressCallback = std::function<void(std::string_view activity, std::optional<double> share)>;

/// What all searches of a process have in common.
struct SearchContext {
  MemoryAccount& memory;
  std::stop_token stop{};
  ProgressCallback progress{};
  /// Null where nothing is saved.
  Checkpoints* checkpoints = nullptr;
};

/// A SearchContext with a clock, which starts at once.
class Budget {
 public:
  using Clock = RunningClock;

  Budget(const SearchContext& context, std::optional<std::chrono::milliseconds> time_limit);

  const SearchContext& context() const { return context_; }
  MemoryAccount& memory() const { return context_.memory; }

  /// The same, with `grace` more time.
  Budget extended(std::chrono::milliseconds grace) const;

  /// Whether check() would throw. An engine that can save its work asks this first.
  bool is_over() const { return context_.stop.stop_requested() || Clock::now() >= deadline_; }
  /// Throws Stopped or LimitReached, if it is time to.
  void check() const;
  /// For points at which a state cannot be saved: a stop request has to wait.
  void check_time() const;
  void report(std::string_view activity, std::optional<double> share = std::nullopt) const;

 private:
  const SearchContext& context_;
  Clock::time_point deadline_;
};

/// Runs `search`, and returns the limit that ended it, if one did.
template <class Search>
Limit limit_of(Search&& search) {
  try {
    search();
    return Limit::none;
  } catch (const LimitReached& reached) {
    return reached.limit();
  } catch (const std::bad_alloc&) {
    return Limit::memory;
  }
}

}  // namespace sylver
