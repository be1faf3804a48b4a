#include "planes.hpp"

namespace check {
namespace {

Number outcome_bytes(Number parts, Number shapes, Number rows_kept) {
  return size_product(size_product(parts, ceiling(shapes, block_shapes)), rows_kept * block_shapes / 8);
}

}  // namespace

bool Planes::should_stagger(const Round& round) {
  const Number parts = std::ssize(round.parts());
  // Most of the memory stays for what the round cannot do without.
  return round.can_stagger(parts) &&
         outcome_bytes(parts, round.shapes, round.root->genus() + 1) <= bytes_left / 4;
}

Planes::Planes(const Round& round, bool is_staggered, int threads, const std::filesystem::path& scratch)
    : tables_(round.root->members()),
      is_staggered_(is_staggered),
      rows_kept_(is_staggered ? round.root->genus() + 1 : 1) {
  form_batches(round);
  take_memory(threads, scratch);
  drop_finished_batches();
}

// Within a level the parts go by descending last step, so those of a batch finish at about the same time.
void Planes::form_batches(const Round& round) {
  const auto level_of = [&](const EvenPart* part) { return is_staggered_ ? 0 : part->genus(); };
  const auto lag_of = [&](const EvenPart* part) { return is_staggered_ ? part->genus() : 0; };
  const auto last_step_of = [&](const EvenPart* part) { return lag_of(part) + round.rows_of(*part) - 1; };
  Vector<const EvenPart*> parts = round.parts();
  std::ranges::stable_sort(
      parts, {}, [&](const EvenPart* part) { return std::pair(level_of(part), -last_step_of(part)); });
  part_count_ = std::ssize(parts);
  Vector<Number> place_of(round.root->number() + 1);
  for (Number place = 0; place < part_count_; ++place) place_of[parts[place]->number()] = place;

  for (Number place = 0; place < part_count_;) {
    const Number level = level_of(parts[place]);
    const Number last_step = last_step_of(parts[place]);
    const auto is_in_level = [&](Number other) {
      return other < part_count_ && level_of(parts[other]) == level;
    };
    // A wide batch takes about as long as two narrow ones, so it must do more for most of its steps.
    const Number middle = place + 2 * 64;
    const Number words =
        is_in_level(middle) && last_step_of(parts[middle]) > last_step / 2 ? wide_batch_words : 1;
    Batch batch{{}, words, level, last_step, Bits((tables_.frobenius() + 1) * words)};
    for (Number number = 0; number < 64 * words && is_in_level(place); ++number, ++place) {
      const EvenPart& part = *parts[place];
      Lane lane{place, lag_of(&part), round.rows_of(part)};
      lane.children.reserve(part.genus());
      for (Number k = 0; k < part.genus(); ++k) {
        const EvenPart& child = *part.children()[k];
        lane.children.push_back({part.gaps()[k], place_of[child.number()], round.rows_of(child)});
      }
      std::ranges::sort(lane.children, std::greater(), &Lane::Child::rows);
      batch.lanes.push_back(std::move(lane));
      for (Number y = 1; y <= tables_.frobenius(); ++y) {
        if (y > part.frobenius() || has(part.members(), y)) insert(batch.containing, 64 * words * y + number);
      }
    }
    running_.push_back(std::ssize(batches_));
    batches_.push_back(std::move(batch));
    steps_ = std::max(steps_, last_step);
  }

  for (EvenPart* part : round.recorded) {
    for (auto& [shape, p_rows] : part->record())
      watches_.push_back(
          {place_of[part->number()], lag_of(part), part->rows(), tables_.find(shape), &p_rows});
  }
}

void Planes::drop_finished_batches() {
  std::erase_if(running_, [&](Number batch) { return batches_[batch].last_step <= steps_done_; });
}

// R_0 of the shapes whose least positive member is d is read d steps after it is written. So a batch has d
// pieces for them, which it uses in turn. Those of small d are used most often, and come first.
Number Planes::piece_of(Number batch, Number d, Number step) const {
  return (d * (d - 1) / 2 + step % d) * std::ssize(batches_) + batch;
}

Number Planes::piece_words(Number batch, Number d) const {
  return (tables_.shapes_below(d + 1) - tables_.shapes_below(d)) * batches_[batch].words;
}

void Planes::take_memory(int threads, const std::filesystem::path& scratch) {
  Vector<Number> sizes;
  Number history_bytes = 0;
  for (Number d = 1; d <= tables_.multiplicity(); ++d) {
    for (Number turn = 0; turn < d * std::ssize(batches_); ++turn) {
      sizes.push_back(piece_words(turn % std::ssize(batches_), d));
      history_bytes += size_product(sizes.back(), sizeof(Word));
    }
  }
  const Number entry_words = tables_.entry_count() * std::ranges::max(batches_, {}, &Batch::words).words;
  const Number entry_bytes = size_product(entry_words, sizeof(Word));
  constexpr Number bytes_per_listing = 64;  // Enough to keep track of a piece or a thread.
  const Number least_bytes = outcome_bytes(part_count_, tables_.shape_count(), rows_kept_) + entry_bytes +
                             bytes_per_listing * (std::ssize(sizes) + threads);
  Number spare_bytes = bytes_left - least_bytes - (scratch.empty() ? history_bytes : 0);
  if (spare_bytes < 0) {
    const auto size = [](Number bytes) { return text(ceiling(bytes, mebibyte), "M"); };
    const Number least_limit = memory_limit - bytes_left + least_bytes;
    throw TooLittleMemory(text("at least ", size(least_limit + history_bytes), ", or ", size(least_limit),
                               " with --scratch DIR and ", size(history_bytes), " of disk"));
  }
  // The limit does not count the program itself, or the bookkeeping of small arrays. So some is left unused.
  spare_bytes = std::max<Number>(0, spare_bytes - 32 * mebibyte - memory_limit / 64);

  outcomes_ = Outcomes(part_count_, tables_.block_count(), rows_kept_);
  // A step of a few blocks is over before other threads could start.
  constexpr Number blocks_per_thread = 4;
  const Number useful = std::min(std::ssize(batches_), ceiling(tables_.block_count(), blocks_per_thread));
  entries_.resize(std::min({Number{threads}, useful, 1 + spare_bytes / entry_bytes}));
  for (Bits& entries : entries_) entries.resize(entry_words);
  spare_bytes -= (std::ssize(entries_) - 1) * entry_bytes;
  history_ = History(sizes, scratch.empty() ? history_bytes : spare_bytes, scratch);
}

// Computes the batch that has this turn among those running. With a relay, it keeps behind the level below
// its own, which in turn keeps behind the lower ones.
void Planes::compute_batch(Number turn, Word* entries, Relay* relay) {
  const Number number = running_[turn];
  const Batch& batch = batches_[number];
  const Number step = steps_done_ + 1;
  const auto level_start = [&](Number of_turn) {
    const auto level_of = [&](Number other) { return batches_[other].level; };
    return std::ranges::lower_bound(running_, level_of(running_[of_turn]), {}, level_of) - running_.begin();
  };
  const Number below_end = level_start(turn);
  const Number below_begin = below_end == 0 ? 0 : level_start(below_end - 1);

  for (Number d = 1; d <= tables_.multiplicity(); ++d)
    history_.read(piece_of(number, d, step),
                  entries + tables_.past_entry(tables_.shapes_below(d)) * batch.words);
  for (Number block = 0; block < tables_.block_count(); ++block) {
    if (relay != nullptr) relay->wait_for(below_begin, below_end, block);
    compute_block(tables_, batch, step, block, outcomes_, entries);
    if (relay != nullptr) relay->set_done(turn, block + 1);
  }
  for (Number d = 1; d <= tables_.multiplicity(); ++d) {
    history_.write(piece_of(number, d, step),
                   entries + tables_.line_entry(0, tables_.shapes_below(d)) * batch.words);
  }
}

void Planes::step() {
  const Number turns = std::ssize(running_);
  const Number threads = std::min(turns, std::ssize(entries_));
  if (threads == 1) {
    for (Number turn = 0; turn < turns; ++turn) compute_batch(turn, entries_[0].data(), nullptr);
  } else {
    // The turns are taken in order, so whatever a thread waits for has been begun.
    Relay relay(turns);
    std::atomic<Number> next_turn = 0;
    for_each_row(0, threads, threads, [&](Number thread) {
      for (Number turn = next_turn++; turn < turns; turn = next_turn++) {
        try {
          compute_batch(turn, entries_[thread].data(), &relay);
        } catch (...) {
          // The step has failed, and no thread may wait for ever.
          relay.set_done(turn, tables_.block_count());
          throw;
        }
      }
    });
  }
  ++steps_done_;
  drop_finished_batches();

  for (const Watch& watch : watches_) {
    const Number row = steps_done_ - watch.lag;
    if (row < 1 || row >= watch.rows) continue;
    const Word* is_p = outcomes_.of(row, watch.shape / block_shapes) + watch.place * block_words;
    if (has({is_p, block_words}, watch.shape % block_shapes)) insert(*watch.p_rows, row);
  }
}

void Planes::transfer(const Transfer& transfer) {
  steps_done_ = transfer.number(steps_done_, steps_);
  drop_finished_batches();
  if (is_staggered_) transfer(outcomes_.words());
  Word* buffer = entries_[0].data();
  for (const Number batch : running_) {
    for (Number d = 1; d <= tables_.multiplicity(); ++d) {
      for (Number step = 0; step < d; ++step) {
        if (!transfer.is_loading) history_.read(piece_of(batch, d, step), buffer);
        transfer({buffer, static_cast<std::size_t>(piece_words(batch, d))});
        if (transfer.is_loading) history_.write(piece_of(batch, d, step), buffer);
      }
    }
  }
}

}  // namespace check
