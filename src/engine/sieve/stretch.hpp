// One step of a sieve: the parts that have to be sieved toward some demands, for the same few blocks of rows.
//
// Its tasks are in tree order: by their gaps as strings of bits, the small numbers first. A part's large
// children differ from it only in large gaps, so they come just before it, and are soon needed no more. Under
// a third of all cells are then needed at once, and with a twentieth in memory each is read back about once.
#pragma once

#include "engine/sieve/even_part.hpp"

namespace sylver {

/// The rows of a part that a question needs.
struct Demand {
  EvenPart* part;
  /// The facts below this row must be known,
  Row end;
  /// and the cells from this row on must be readable.
  Row begin = kNoRow;
  /// Whether a period is all that the question lacks.
  bool awaits_period = false;

  bool has_facts() const { return part->searched >= std::min(end, part->proved_from()); }
};

class Stretch {
 public:
  struct Task {
    EvenPart* part;
    BlockIndex begin;
    BlockIndex end;
    /// Whether it starts again at its first dropped block.
    bool rewinds;
  };
  static constexpr std::uint32_t kNever = UINT32_MAX;

  /// `catch_up` is called for each part before its extent is looked at. Sets the parts' `use` for as long as
  /// it lives.
  Stretch(const std::vector<Demand>& demands, const std::function<void(EvenPart&)>& catch_up);
  Stretch(const Stretch&) = delete;
  Stretch& operator=(const Stretch&) = delete;
  ~Stretch();

  /// None if the demands are met.
  const std::vector<Task>& tasks() const { return tasks_; }
  /// No part needs a block before this one.
  BlockIndex cursor() const { return cursor_; }

  // Any thread may call these.
  void finish(std::size_t task) { is_done_[task] = true; }
  /// The first unfinished task that uses the cells of a part. It is the number of tasks if only a later
  /// stretch or a question will, and otherwise kNever.
  std::uint32_t next_use(const EvenPart& part) const;

 private:
  void pass_demands_down(const std::vector<Demand>& demands, const std::function<void(EvenPart&)>& catch_up);
  void keep_to_first_blocks();

  /// By genus.
  std::vector<std::vector<EvenPart*>> used_;
  std::vector<Task> tasks_;
  std::vector<std::atomic<bool>> is_done_;
  BlockIndex cursor_ = kNoRow;
  BlockIndex end_ = 0;
};

}  // namespace sylver
