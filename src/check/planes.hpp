// One round of the replay, a step at a time: its batches, its memory and its threads.
//
// A part needs the same row of its children, which have a lower genus. So in each step the batches go by
// ascending genus, and all compute the same row. That wastes most lanes if there are few parts. Then the
// round is staggered instead: in step t each part computes its row t - genus, so any can share a batch.
#pragma once

#include "checkpoint.hpp"
#include "history.hpp"
#include "recurrence.hpp"
#include "relay.hpp"
#include "rounds.hpp"

namespace check {

class Planes {
 public:
  // Without a scratch folder, all must fit into memory. Throws TooLittleMemory.
  Planes(const Round& round, bool is_staggered, int threads, const std::filesystem::path& scratch);
  // Whether to stagger the round, in the memory that is left.
  static bool should_stagger(const Round& round);

  bool is_staggered() const { return is_staggered_; }
  Number steps_done() const { return steps_done_; }
  Number steps() const { return steps_; }
  // Also adds the P-cells that it finds to the records of the round.
  void step();
  // All that later steps need.
  void transfer(const Transfer& transfer);

 private:
  struct Watch {
    Number place, lag, rows, shape;
    Bits* p_rows;
  };

  void form_batches(const Round& round);
  void drop_finished_batches();
  void take_memory(int threads, const std::filesystem::path& scratch);
  Number piece_of(Number batch, Number d, Number step) const;
  Number piece_words(Number batch, Number d) const;
  void compute_batch(Number turn, Word* entries, Relay* relay);

  ShapeTables tables_;
  bool is_staggered_;
  Number part_count_ = 0, rows_kept_, steps_ = 0, steps_done_ = 0;
  Vector<Batch> batches_;
  Vector<Number> running_;  // The batches that have steps left.
  Vector<Watch> watches_;
  Outcomes outcomes_;
  History history_;
  Vector<Bits> entries_;  // For each thread.
};

}  // namespace check
