// What an engine may spend. It knows nothing of files, flags or signals: only this.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "base/budget/saved_state.hpp"
#include "base/budget/shelf.hpp"
#include "base/machine/running_clock.hpp"
#include "sylver/error.hpp"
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

/// An owner of memory that can give some back, at the cost of time.
class Reclaimable {
 public:
  virtual ~Reclaimable() = default;
  /// Tries to free this many bytes. It is called from whichever thread needs them, and must reserve none.
  virtual void reclaim(std::uint64_t bytes) = 0;
};

/// The bytes that all searches of a process may hold together, and where they may put more.
///
/// The limit is on resident memory, since that is what a cluster enforces. Not all of it is reserved here:
/// there are facts, rows, and holes in the heap. So the process is measured now and then, and what it has
/// gained beyond its reservations and a fixed allowance counts as used.
class MemoryAccount {
 public:
  static constexpr std::uint64_t kAllowance = 112 << 20;

  explicit MemoryAccount(std::uint64_t limit = UINT64_MAX, Shelf* shelf = nullptr);
  std::uint64_t limit() const { return limit_; }
  std::uint64_t used() const { return used_; }
  /// Null if nothing may go to the disk.
  Shelf* shelf() const { return shelf_; }

  /// For what the process had before the account, and counts all the same. Only the first call has an effect.
  void count_as_held(std::uint64_t bytes);

  /// Reclaims toward this many free bytes, and returns how many are free.
  std::uint64_t make_free(std::uint64_t bytes);

  /// While it is enlisted, it is asked before any reservation fails.
  void enlist(Reclaimable& owner);
  void dismiss(Reclaimable& owner);

 private:
  friend class Reservation;
  static constexpr std::uint64_t kBytesBetweenMeasures = 8 << 20;

  bool try_to_take(std::uint64_t bytes);
  bool take_by_reclaiming(std::uint64_t bytes);
  void measure_now_and_then(std::uint64_t new_bytes);

  std::uint64_t limit_;
  Shelf* shelf_;
  std::atomic<std::uint64_t> used_ = 0;
  std::uint64_t resident_at_start_;
  std::optional<std::uint64_t> held_before_;
  /// As last measured, and the bytes that have been asked for since.
  std::atomic<std::uint64_t> unreserved_ = 0;
  std::atomic<std::uint64_t> asked_since_ = 0;
  std::mutex mutex_;
  std::vector<Reclaimable*> reclaimable_;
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
  /// For bytes that take the place of more.
  void add_regardless(std::uint64_t bytes);
  void release(std::uint64_t bytes);
  std::uint64_t bytes() const { return bytes_; }
  MemoryAccount& account() const { return account_; }

 private:
  MemoryAccount& account_;
  std::atomic<std::uint64_t> bytes_ = 0;
};

/// The work of some searches. It does not depend on the threads or the instructions, so a test can pin it.
struct WorkCounts {
  std::atomic<std::uint64_t> sweeps = 0;
  std::atomic<std::uint64_t> swept_p_positions = 0;
  /// A row counts once for each even part.
  std::atomic<std::uint64_t> sieve_rows = 0;
  /// Those that the search of an infinite position hands to an engine.
  std::atomic<std::uint64_t> steps = 0;
};

/// What all searches of a process have in common.
struct SearchContext {
  MemoryAccount& memory;
  std::stop_token stop{};
  ProgressCallback progress{};
  /// Null where nothing is saved.
  Checkpoints* checkpoints = nullptr;
  /// Null where nothing is counted.
  WorkCounts* counts = nullptr;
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

  /// The same, but about once a second one of the threads that check it calls `is_needless`. Once that says
  /// so, the time is up.
  Budget watched(std::function<bool()> is_needless) const;

  /// The same, for one step of a search whose length is unknown. Its reports start with `subject`, and give
  /// the share of the step in words, so that it is not taken for that of the search.
  Budget for_step(std::string subject) const;

  /// Whether check() would throw. An engine that can save its work asks this first.
  bool is_over() const { return context_.stop.stop_requested() || is_time_up(); }
  /// Throws Stopped or LimitReached, if it is time to.
  void check() const;
  void report(std::string_view activity, std::optional<double> share = std::nullopt) const;
  void count(std::atomic<std::uint64_t> WorkCounts::*kind, std::uint64_t amount = 1) const {
    if (context_.counts != nullptr) context_.counts->*kind += amount;
  }

 private:
  struct Watch;
  bool is_time_up() const;

  const SearchContext& context_;
  Clock::time_point deadline_;
  std::shared_ptr<Watch> watch_;
  std::string subject_;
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
