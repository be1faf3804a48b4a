#include "engine/planes/row_pass.hpp"

#include <bit>

#include "base/machine/hash.hpp"
#include "base/machine/parallel.hpp"

namespace sylver::plane {
namespace {

void add_winners(std::span<const BatchRow> batches, RowPass::Winners& winners) {
  for (const BatchRow& batch : batches) {
    for (std::size_t word = 0; word < batch.batch->words; ++word) {
      for (Word rest = batch.winners[word]; rest != 0; rest &= rest - 1) {
        const std::size_t lane = word * kWordBits + std::countr_zero(rest);
        if (lane < batch.batch->parts.size()) winners.push_back(batch.batch->parts[lane]);
      }
    }
  }
}

}  // namespace

RowPass::Housing RowPass::housing(const Layout& layout, int kept_lag, std::size_t most_staged,
                                  bool holds_all_even_lines) const {
  Housing result{kept_lag, {{0, 0}}, holds_all_even_lines};
  std::size_t staged = 0;
  for (std::size_t level = 0; level < layout.size(); ++level) {
    const std::size_t words = sheets_.staged(layout, level, kept_lag, 0);
    if (staged > 0 && words > 0 && staged + words > most_staged) {
      result.bands.push_back({level, level});
      staged = 0;
    }
    ++result.bands.back().end;
    staged += words;
    result.stage = std::max(result.stage, staged);
  }
  const auto threads = static_cast<std::size_t>(worker_count());
  result.slots = threads * odd_slot_words() +
                 (holds_all_even_lines ? lines_.blocks().size() : threads) * even_slot_words_;
  return result;
}

std::size_t RowPass::words_of(const Housing& housing, const Layout& layout) const {
  return sheets_.in_memory(layout, housing.kept_lag, housing.rows) + housing.stage + housing.slots;
}

// At the start and at the end of a pass most threads wait. With four blocks each, that is a fifth of the
// time.
int RowPass::rows_to_overlap(Row rows_in_sight) const {
  constexpr std::size_t kBlocksPerThread = 4;
  const std::size_t wanted = kBlocksPerThread * (worker_count() - 1) / lines_.blocks().size() + 1;
  return static_cast<int>(std::min(static_cast<Row>(std::bit_ceil(wanted)), rows_in_sight));
}

RowPass::Housing RowPass::overlapped(Housing one_row, const Layout& layout, int most_rows) const {
  const std::size_t room = held() + unused_words() / 2;
  Housing best = std::move(one_row);
  for (Housing more = best; more.rows < most_rows; best = more) {
    for (std::size_t level = 0; level < layout.size(); ++level)
      more.stage += sheets_.staged(layout, level, more.kept_lag, more.rows);
    ++more.rows;
    if (words_of(more, layout) > room) break;
  }
  return best;
}

RowPass::Housing RowPass::house(const Layout& layout, int most_rows) const {
  // Facts and the sieve's own lists grow meanwhile.
  const std::size_t spare = memory_.limit() / 32 / sizeof(Word);
  const std::size_t held = this->held();
  Housing best = housing(layout, lines_.multiplicity(), SIZE_MAX, false);
  // Once the disk is in use, others are asked for no more than the last row took.
  const std::size_t wanted = (uses_disk_ ? held : words_of(best, layout)) + spare;
  const std::size_t at_hand =
      held + memory_.make_free((wanted - std::min(wanted, held)) * sizeof(Word)) / sizeof(Word);
  const std::size_t room = at_hand - std::min(at_hand, spare);
  if (words_of(best, layout) <= room) return overlapped(std::move(best), layout, most_rows);
  if (drawer_ == nullptr) throw LimitReached(Limit::memory);

  while (best.kept_lag > 0 && words_of(best, layout) > room)
    best = housing(layout, best.kept_lag - 1, SIZE_MAX, false);
  for (const bool holds_all_even_lines : {true, false}) {
    if (words_of(best, layout) <= room) break;
    const std::size_t slots = housing(layout, 0, SIZE_MAX, holds_all_even_lines).slots;
    best = housing(layout, 0, room - std::min(room, slots), holds_all_even_lines);
  }
  const std::size_t on_disk = sheets_.on_disk(layout, best.kept_lag) +
                              (best.has_even_file() ? lines_.blocks().size() * even_slot_words_ : 0);
  if (words_of(best, layout) > room || !drawer_->may_hold(on_disk * sizeof(Word)))
    throw LimitReached(Limit::memory);
  return best;
}

std::vector<RowPass::Winners> RowPass::run(Row row, int most_rows,
                                           const std::shared_ptr<const Layout>& layout,
                                           std::size_t even_slots, const Prepare& prepare,
                                           const Budget& budget) {
  even_slot_words_ = even_slots * kChunksInBlock * kChunkWords;
  // A disk that has refused something says that it holds less, so the next try asks less of it.
  constexpr int kMostTries = 3;
  for (int tries = 0; tries < kMostTries; ++tries) {
    try {
      const Housing housed = house(*layout, most_rows);
      move_in(housed, layout);
      return run_bands(row, housed, prepare, budget);
    } catch (const SheetsRefused&) {
      even_file_.reset();
    }
  }
  throw LimitReached(Limit::memory);
}

// What shrinks goes first. The stage is larger in some rows than in others, so it shrinks only if memory is
// short.
void RowPass::move_in(const Housing& housing, const std::shared_ptr<const Layout>& layout) {
  uses_disk_ = housing.kept_lag < lines_.multiplicity();
  first_band_ = housing.bands.front();
  if (uses_disk_ ||
      words_of(housing, *layout) + stage_.size() + slots_.size() > held() + unused_words() / 2) {
    stage_.shrink_to(housing.stage);
    slots_.shrink_to(housing.slots);
  }
  FreshPages fresh;
  sheets_.begin_rows(layout, housing.kept_lag, housing.rows, fresh);
  stage_.hold_at_least(housing.stage, memory_, fresh);
  slots_.hold_at_least(housing.slots, memory_, fresh);
  fresh.touch();
}

std::vector<RowPass::Winners> RowPass::run_bands(Row row, const Housing& housing, const Prepare& prepare,
                                                 const Budget& budget) {
  std::vector<Winners> winners(housing.rows);
  std::size_t earlier_batches = 0;
  for (std::size_t band = 0; band < housing.bands.size(); ++band) {
    std::span<Word> stage = stage_.words();
    std::vector<std::vector<BatchRow>> batches;
    for (int ahead = 0; ahead < housing.rows; ++ahead) {
      std::size_t index = earlier_batches;
      for (BatchRow& batch : batches.emplace_back(sheets_.open(housing.bands[band], ahead, stage)))
        prepare(ahead, index++, batch);
    }
    earlier_batches += batches.front().size();
    if (band + 1 < housing.bands.size()) sheets_.will_open(housing.bands[band + 1]);
    run_band(row, batches, housing, band, budget);
    sheets_.close();
    for (int ahead = 0; ahead < housing.rows; ++ahead) add_winners(batches[ahead], winners[ahead]);
  }
  return winners;
}

void RowPass::finish_row() {
  sheets_.finish_row();
  sheets_.will_open(first_band_);
}

// A batch needs no more of the row before than its own entries, so one wavefront serves all rows.
void RowPass::run_band(Row row, std::span<std::vector<BatchRow>> batches, const Housing& housing,
                       std::size_t band, const Budget& budget) {
  const bool uses_file = housing.has_even_file();
  if (uses_file && band == 0) even_checksums_.resize(lines_.blocks().size());
  if (uses_file != (even_file_ != nullptr)) even_file_ = uses_file ? drawer_->create() : nullptr;
  const std::span<Word> all_even_slots = slots_.words().subspan(worker_count() * odd_slot_words());
  const std::size_t blocks = lines_.blocks().size();
  parallel_wavefront(
      batches.size() * blocks, batches.front().size(), [&](std::size_t column, std::size_t batch) {
        const std::size_t ahead = column / blocks;
        const std::size_t block = column % blocks;
        const auto thread = static_cast<std::size_t>(worker_index());
        const std::span<Word> even_slots = all_even_slots.subspan(
            (housing.holds_all_even_lines ? block : thread) * even_slot_words_, even_slot_words_);
        if (batch == 0) budget.check();
        if (batch == 0 && uses_file && band > 0 &&
            !(even_file_->read(block * even_slot_words_, even_slots) &&
              checksum_of(even_slots) == even_checksums_[block]))
          throw SheetsLost();
        sieve_tile({lines_, static_cast<ShapeIndex>(shapes_.size() - 1), row + static_cast<Row>(ahead), block,
                    batches[ahead][batch], even_slots, &slots_.words()[thread * odd_slot_words()]},
                   width_);
        if (batch + 1 == batches.front().size() && uses_file && band + 1 < housing.bands.size()) {
          even_checksums_[block] = checksum_of(even_slots);
          if (!even_file_->write(block * even_slot_words_, even_slots)) throw SheetsRefused();
        }
      });
}

}  // namespace sylver::plane
