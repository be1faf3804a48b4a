#include "engine/planes/row_pass.hpp"

#include "machine/hash.hpp"
#include "machine/parallel.hpp"

namespace sylver::plane {

RowPass::Housing RowPass::housing(const Layout& layout, int kept_lag, std::size_t most_staged,
                                  bool holds_all_even_lines) const {
  Housing result{kept_lag, {{0, 0}}, holds_all_even_lines};
  std::size_t staged = 0;
  for (std::size_t level = 0; level < layout.size(); ++level) {
    const std::size_t words = sheets_.staged(layout, level, kept_lag);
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
  return sheets_.in_memory(layout, housing.kept_lag) + housing.stage + housing.slots;
}

RowPass::Housing RowPass::house(const Layout& layout) const {
  // Facts and the sieve's own lists grow meanwhile.
  const std::size_t spare = memory_.limit() / 32 / sizeof(Word);
  const std::size_t held = sheets_.held() + Pages::size_of(stage_) + Pages::size_of(slots_);
  Housing best = housing(layout, lines_.multiplicity(), SIZE_MAX, false);
  // Once the disk is in use, others are asked for no more than the last row took.
  const std::size_t wanted = (uses_disk_ ? held : words_of(best, layout)) + spare;
  const std::size_t at_hand =
      held + memory_.make_free((wanted - std::min(wanted, held)) * sizeof(Word)) / sizeof(Word);
  const std::size_t room = at_hand - std::min(at_hand, spare);
  if (words_of(best, layout) <= room) return best;
  if (drawer_ == nullptr) throw LimitReached(Limit::memory);

  while (best.kept_lag > 0 && words_of(best, layout) > room)
    best = housing(layout, best.kept_lag - 1, SIZE_MAX, false);
  for (const bool holds_all_even_lines : {true, false}) {
    if (words_of(best, layout) <= room) break;
    const std::size_t slots = housing(layout, 0, SIZE_MAX, holds_all_even_lines).slots;
    best = housing(layout, 0, room - std::min(room, slots), holds_all_even_lines);
  }
  const bool has_even_file = best.bands.size() > 1 && !best.holds_all_even_lines;
  const std::size_t on_disk = sheets_.on_disk(layout, best.kept_lag) +
                              (has_even_file ? lines_.blocks().size() * even_slot_words_ : 0);
  if (words_of(best, layout) > room || !drawer_->may_hold(on_disk * sizeof(Word)))
    throw LimitReached(Limit::memory);
  return best;
}

std::vector<PartIndex> RowPass::run(Row row, const std::shared_ptr<const Layout>& layout,
                                    std::size_t even_slots, const Prepare& prepare, const Budget& budget) {
  even_slot_words_ = even_slots * kChunksInBlock * kChunkWords;
  // A disk that has refused something says that it holds less, so the next try asks less of it.
  constexpr int kMostTries = 3;
  for (int tries = 0; tries < kMostTries; ++tries) {
    try {
      const Housing housed = house(*layout);
      // What shrinks goes first. Pages that are only a little too many stay, unless memory is short.
      uses_disk_ = housed.kept_lag < lines_.multiplicity();
      if (Pages::size_of(stage_) > (uses_disk_ ? housed.stage : 2 * housed.stage)) stage_.reset();
      if (Pages::size_of(slots_) > (uses_disk_ ? housed.slots : 2 * housed.slots)) slots_.reset();
      const auto grow = [&](std::unique_ptr<Pages>& pages, std::size_t words) {
        if (!pages || Pages::size_of(pages) < words) Pages::fit(pages, words, memory_);
      };
      if (limit_of([&] { sheets_.begin_row(layout, housed.kept_lag); }) != Limit::none) {
        stage_.reset();
        slots_.reset();
        sheets_.begin_row(layout, housed.kept_lag);
      }
      grow(stage_, housed.stage);
      grow(slots_, housed.slots);

      std::vector<PartIndex> winners;
      std::size_t count = 0;
      for (std::size_t band = 0; band < housed.bands.size(); ++band) {
        std::vector<BatchRow> batches = sheets_.open(housed.bands[band], stage_->words());
        if (band + 1 < housed.bands.size()) sheets_.will_open(housed.bands[band + 1]);
        for (BatchRow& batch : batches) prepare(count++, batch);
        run_band(row, batches, housed, band, budget);
        sheets_.close();
        for (const BatchRow& batch : batches) {
          for (std::size_t lane = 0; lane < batch.batch->parts.size(); ++lane) {
            if ((batch.winners[lane / kWordBits] >> lane % kWordBits & 1) != 0)
              winners.push_back(batch.batch->parts[lane]);
          }
        }
      }
      sheets_.finish_row();
      sheets_.will_open(housed.bands.front());
      return winners;
    } catch (const SheetsRefused&) {
      even_file_.reset();
    }
  }
  throw LimitReached(Limit::memory);
}

void RowPass::run_band(Row row, std::span<BatchRow> batches, const Housing& housing, std::size_t band,
                       const Budget& budget) {
  const bool uses_file = housing.bands.size() > 1 && !housing.holds_all_even_lines;
  if (uses_file && band == 0) even_checksums_.resize(lines_.blocks().size());
  if (uses_file != (even_file_ != nullptr)) even_file_ = uses_file ? drawer_->create() : nullptr;
  const std::span<Word> all_even_slots = slots_->words().subspan(worker_count() * odd_slot_words());
  parallel_wavefront(lines_.blocks().size(), batches.size(), [&](std::size_t block, std::size_t batch) {
    const auto thread = static_cast<std::size_t>(worker_index());
    const std::span<Word> even_slots = all_even_slots.subspan(
        (housing.holds_all_even_lines ? block : thread) * even_slot_words_, even_slot_words_);
    if (batch == 0) budget.check();
    if (batch == 0 && uses_file && band > 0 &&
        !(even_file_->read(block * even_slot_words_, even_slots) &&
          checksum_of(even_slots) == even_checksums_[block]))
      throw SheetsLost();
    sieve_tile({lines_, static_cast<ShapeIndex>(shapes_.size() - 1), row, block, batches[batch], even_slots,
                &slots_->words()[thread * odd_slot_words()]},
               width_);
    if (batch + 1 == batches.size() && uses_file && band + 1 < housing.bands.size()) {
      even_checksums_[block] = checksum_of(even_slots);
      if (!even_file_->write(block * even_slot_words_, even_slots)) throw SheetsRefused();
    }
  });
}

}  // namespace sylver::plane
