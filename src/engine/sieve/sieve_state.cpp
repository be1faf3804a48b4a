// Saves and restores a sieve: for each even part that was sieved, its facts and its P-cells.
#include "engine/sieve/sieve.hpp"

namespace sylver {
namespace {

Block read_block(StateInput& in, std::size_t shapes) {
  Block block(shapes);
  unpack(in.get_counted(), block);
  return block;
}

void write_part(const EvenPart& part, StateOutput& out) {
  out.put_counted(part.gaps.words());
  out.put_numbers({part.searched, std::ssize(part.winners)});
  for (const Row winner : part.winners) out.put_numbers({winner});

  const RowStore& rows = part.rows.value();
  for (BlockIndex index = 0; index < rows.computed(); ++index) {
    if (rows.has_dropped(index, index + 1)) continue;
    out.put_numbers({index});
    out.put_counted(rows.packed_block(index));
  }
  out.put_numbers({-1, std::ssize(part.windows)});
  for (const Window& window : part.windows) {
    out.put_numbers({window.row});
    out.put_counted(window.cells);
  }
  out.put_numbers({part.period ? part.period->cycle.period : 0});
  if (!part.period) return;
  out.put_numbers({part.period->start, part.period->proved_at, part.period->cycle.origin});
  for (const Block& block : part.period->cycle.blocks) out.put_counted(pack(block));
}

bool is_finished(const EvenPart& part) { return part.computed() >= blocks_for(part.settled_from()); }

}  // namespace

void Sieve::read_part(StateInput& in, const Budget& budget) {
  const std::vector<Word> words = in.get_counted();
  Gaps gaps = Gaps::with_width(static_cast<int>(words.size()) * kWordBits);
  std::copy(words.begin(), words.end(), gaps.words().begin());
  EvenPart& part = add(gaps, budget);
  prepare(part, budget);
  const auto next_block = [&] { return read_block(in, part.shapes.size()); };

  part.searched = in.get_number();
  part.winners.resize(in.get_number());
  for (Row& winner : part.winners) winner = in.get_number();
  for (BlockIndex index = in.get_number(); index >= 0; index = in.get_number())
    part.rows->restore(index, next_block());
  part.windows.resize(in.get_number());
  for (Window& window : part.windows) {
    window = {in.get_number(), in.get_counted()};
    reservation_.add(window.cells.size() * sizeof(Word));
  }
  if (const Row length = in.get_number(); length > 0) {
    Period period{in.get_number(), in.get_number(), {{}, in.get_number(), length}};
    reservation_.add((blocks_for(length) + 1) * part.rows->block_bytes());
    while (std::ssize(period.cycle.blocks) <= blocks_for(length)) period.cycle.blocks.push_back(next_block());
    part.period = std::move(period);
  }
}

void Sieve::resume(const Budget& budget) {
  if (budget.context().checkpoints == nullptr) return;
  state_ = budget.context().checkpoints->open("sieve");
  const auto read_parts = [&](StateInput& in) {
    while (!in.at_end()) read_part(in, budget);
  };
  const auto read_finished = [&](StateInput& in) {
    read_parts(in);
    for (auto& [gaps, part] : parts_) part.is_saved = part.rows.has_value();
  };
  if (limit_of([&] { state_->load(read_finished, read_parts); }) == Limit::none) return;
  // What fitted then does not fit now.
  state_->discard();
  parts_.clear();
  reservation_.release(reservation_.bytes());
}

void Sieve::save() {
  if (!state_) return;
  const auto write_parts = [&](bool finished) {
    return [this, finished](StateOutput& out) {
      for (auto& [gaps, part] : parts_) {
        if (!part.rows || part.is_saved || is_finished(part) != finished) continue;
        write_part(part, out);
        part.is_saved = finished;
      }
    };
  };
  state_->save(write_parts(true), write_parts(false));
}

void Sieve::discard_saved_state() {
  if (state_) state_->discard();
}

}  // namespace sylver
