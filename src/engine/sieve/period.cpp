#include "engine/sieve/period.hpp"

#include <cassert>
#include <numeric>

#include "base/arithmetic/primes.hpp"

namespace sylver {
namespace {

// Five windows, at 1, 2, 3, 4, 6, 8, 12, 16, ... blocks, catch a period of up to four times its start.
constexpr std::size_t kMostWindows = 5;

bool is_scheduled(BlockIndex blocks) {
  return blocks >> std::countr_zero(static_cast<std::uint64_t>(blocks)) <= 3;
}

bool repeats_after(const Cycle& cycle, Row shift) {
  Block shifted;
  for (BlockIndex index = 0; index < blocks_for(cycle.period); ++index) {
    cycle.read(cycle.origin + index * kBlockRows + shift, shifted);
    if (shifted != cycle.blocks[index]) return false;
  }
  return true;
}

void shorten_to_least_period(Cycle& cycle) {
  for (const Row prime : prime_factors(cycle.period)) {
    while (cycle.period % prime == 0 && repeats_after(cycle, cycle.period / prime)) cycle.period /= prime;
  }
  cycle.blocks.resize(blocks_for(cycle.period) + 1);
}

// Goes back from `start` while the rows match the cycle, if they are among those that are always kept.
Row least_start(const RowStore& rows, const Cycle& cycle, Row start) {
  if (blocks_for(start) > rows.kept_blocks()) return start;
  Block repeated;
  for (BlockIndex index = blocks_for(start) - 1; index >= 0; --index) {
    cycle.read(index * kBlockRows, repeated);
    const Block& stored = rows.block(index);
    Word differing = 0;
    for (std::size_t shape = 0; shape < repeated.size(); ++shape)
      differing |= repeated[shape] ^ stored[shape];
    if (differing != 0) return index * kBlockRows + static_cast<Row>(std::bit_width(differing));
  }
  return 0;
}

}  // namespace

PeriodSearch::PeriodSearch(EvenPart& part) : part_(part), cells_(*part.cells) {
  for (const EvenPart::Child& child : part.children) {
    input_start_ = std::max(input_start_, child.part->settled_from());
    if (const std::optional<Period>& period = child.part->extent.period) {
      input_proved_at_ = std::max(input_proved_at_, period->proved_at);
      if (input_period_ <= kLargestNumber) input_period_ = std::lcm(input_period_, period->length);
    }
  }
}

void PeriodSearch::examine(BlockSieve& sieve, Row end, const Budget& budget) {
  const Row first = std::max(end - kBlockRows + 1, input_proved_at_);
  std::optional<std::pair<Row, Row>> repeat;
  for (const Window& window : cells_.windows) {
    if (window.row < input_start_) continue;
    const Row first_due =
        window.row + (first - window.row + input_period_ - 1) / input_period_ * input_period_;
    for (Row row = first_due; row <= end && !repeat; row += input_period_) {
      if (std::equal(window.cells.begin(), window.cells.end(), sieve.window_before(row).begin()))
        repeat = {window.row, row};
    }
  }
  if (repeat) return record(sieve, repeat->first, repeat->second, end, budget);
  if (end > part_.frobenius && is_scheduled(end / kBlockRows)) keep_window(sieve, end);
}

void PeriodSearch::keep_window(const BlockSieve& sieve, Row row) {
  const std::span<const Word> cells = sieve.window_before(row);
  if (cells_.windows.size() == kMostWindows) {
    cells_.windows.erase(cells_.windows.begin());
  } else {
    cells_.reservation.add(cells.size_bytes());
  }
  cells_.windows.push_back({row, {cells.begin(), cells.end()}});
}

void PeriodSearch::forget_windows() {
  for (const Window& window : cells_.windows) cells_.reservation.release(window.cells.size() * sizeof(Word));
  cells_.windows = std::vector<Window>();
}

// The rows of the period may have been dropped. But the children are all settled, so the part can run ahead.
void PeriodSearch::record(BlockSieve& sieve, Row earlier, Row repeat, Row end, const Budget& budget) {
  assert(part_.winners.empty() && earlier >= input_start_ && (repeat - earlier) % input_period_ == 0);
  Cycle cycle{{}, end, repeat - earlier};
  const Reservation while_recording(budget.memory(),
                                    (blocks_for(cycle.period) + 1) * cells_.rows.block_bytes());
  while (std::ssize(cycle.blocks) <= blocks_for(cycle.period)) {
    budget.check();
    cycle.blocks.push_back(sieve.next_block());
  }
  shorten_to_least_period(cycle);
  cells_.reservation.add(cycle.blocks.size() * cells_.rows.block_bytes());
  const Row start = least_start(cells_.rows, cycle, earlier - part_.frobenius);
  part_.extent.period = {cycle.period, start, repeat};
  cells_.cycle = std::move(cycle);
  forget_windows();
}

}  // namespace sylver
