// Saves and restores a sieve: for each even part that was sieved, its facts and its P-cells.
//
// The record of a part depends on that part alone. So a search may take the parts that it needs from any
// saved sieve, and the name of a state only has to be unique.
#include <random>

#include <fmt/format.h>

#include "engine/sieve/sieve.hpp"

namespace sylver {
namespace {

constexpr const char* kSieveState = "sieve ";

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

// The rest of a part's record, after the rows that were searched.
void skip_part(StateInput& in) {
  in.get_counted();
  while (in.get_number() >= 0) in.get_counted();
  for (std::int64_t windows = in.get_number(); windows > 0; --windows) {
    in.get_number();
    in.get_counted();
  }
  const Row period = in.get_number();
  for (int number = 0; period > 0 && number < 3; ++number) in.get_number();
  for (BlockIndex block = 0; period > 0 && block <= blocks_for(period); ++block) in.get_counted();
}

}  // namespace

bool Sieve::read_part(StateInput& in, const std::function<bool(const Gaps&)>& is_wanted,
                      const Budget& budget) {
  const std::vector<Word> words = in.get_counted();
  Gaps gaps = Gaps::with_width(static_cast<int>(words.size()) * kWordBits);
  std::copy(words.begin(), words.end(), gaps.words().begin());
  const Row searched = in.get_number();
  const auto known = parts_.find(gaps);
  if (!is_wanted(gaps) ||
      (known != parts_.end() && known->second.rows && known->second.searched >= searched)) {
    skip_part(in);
    return false;
  }
  EvenPart& part = add(gaps, budget);
  part.rows.reset();
  part.period.reset();
  prepare(part, budget);
  const auto next_block = [&] { return read_block(in, part.shapes.size()); };

  part.searched = searched;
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
  part.is_saved = is_finished(part);
  return true;
}

void Sieve::load_parts_above(std::span<const Position> positions, const Budget& budget) {
  const auto is_wanted = [&](const Gaps& gaps) {
    const auto is_member = [&](Number number) {
      return number % 2 == 1 || number / 2 >= gaps.width() || !gaps.test(static_cast<int>(number / 2));
    };
    return std::ranges::any_of(positions, [&](const Position& position) {
      return std::ranges::all_of(position.generators(), is_member);
    });
  };
  // Loading is no search, so it is not timed.
  const Budget untimed(budget.context(), std::nullopt);
  for (const std::string& name :
       checkpoints_ != nullptr ? checkpoints_->stored(kSieveState) : std::vector<std::string>()) {
    bool is_whole = true;
    const auto read_parts = [&](StateInput& in) {
      while (!in.at_end()) is_whole &= read_part(in, is_wanted, untimed);
    };
    std::unique_ptr<SavedState> saved = checkpoints_->open(name);
    saved->load(read_parts, read_parts);
    // Going on in a state that we hold whole spares a second copy of its unfinished parts.
    if (is_whole && !state_) state_ = std::move(saved);
  }
}

SavedState* Sieve::state() {
  if (!state_ && checkpoints_ != nullptr) {
    std::random_device random;
    state_ = checkpoints_->open(fmt::format("{}{:08x}{:08x}", kSieveState, random(), random()));
  }
  return state_.get();
}

void Sieve::save() {
  if (state() == nullptr || !has_news_.exchange(false)) return;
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
