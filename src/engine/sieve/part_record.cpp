#include "engine/sieve/part_record.hpp"

#include <stdexcept>

namespace sylver {
namespace {

struct WordsOut final : StateOutput {
  void put(std::span<const Word> some) override { words.insert(words.end(), some.begin(), some.end()); }
  std::vector<Word> words;
};

struct WordsIn final : StateInput {
  explicit WordsIn(std::span<const Word> all) : rest(all) {}
  bool at_end() const override { return rest.empty(); }
  void get(std::span<Word> some) override {
    if (some.size() > rest.size()) throw std::out_of_range("a record of an even part is too short");
    std::ranges::copy(rest.first(some.size()), some.begin());
    rest = rest.subspan(some.size());
  }
  std::span<const Word> rest;
};

void put_period(const std::optional<Period>& period, StateOutput& out) {
  out.put_numbers({period ? period->length : 0});
  if (period) out.put_numbers({period->start, period->proved_at});
}

std::optional<Period> get_period(StateInput& in) {
  const Row length = in.get_number();
  return length > 0 ? std::optional(Period{length, in.get_number(), in.get_number()}) : std::nullopt;
}

void get_winners(StateInput& in, PartLabel& label) {
  label.searched = in.get_number();
  for (const Word row : in.get_counted()) label.winners.push_back(static_cast<Row>(row));
}

// Its blocks and windows are written as ours are.
void shelve_released_part(StateInput& in, Shelf& shelf) {
  const std::vector<Word> key = in.get_counted();
  PartLabel label;
  get_winners(in, label);
  Extent& extent = label.extent;
  extent.examined = label.searched;
  WordsOut body;
  for (BlockIndex index = in.get_number(); index >= 0; index = in.get_number()) {
    if (index > extent.computed)
      std::tie(extent.dropped_begin, extent.dropped_end) = std::pair(extent.computed, index);
    extent.computed = index + 1;
    body.put_numbers({index});
    body.put_counted(in.get_counted());
  }
  const std::int64_t windows = in.get_number();
  body.put_numbers({-1, windows});
  for (std::int64_t window = 0; window < windows; ++window) {
    body.put_numbers({in.get_number()});
    body.put_counted(in.get_counted());
  }
  label.period = extent.period = get_period(in);
  body.put_numbers({label.period ? label.period->length : 0});
  if (label.period) body.put_numbers({in.get_number()});
  for (BlockIndex block = 0; label.period && block <= blocks_for(label.period->length); ++block)
    body.put_counted(in.get_counted());

  const std::optional<Shelf::Record> known = shelf.find(key);
  if (!known || PartLabel::read(known->label).progress() < label.progress())
    shelf.put({key, label.words(), body.words, label.progress(), true}, [](Shelf::Key) { return true; });
}

}  // namespace

PartLabel PartLabel::read(std::span<const Word> words) {
  WordsIn in(words);
  PartLabel label{static_cast<std::size_t>(in.get_number())};
  get_winners(in, label);
  label.period = get_period(in);
  label.extent = {in.get_number(), in.get_number(), in.get_number(), in.get_number(), get_period(in)};
  return label;
}

std::vector<Word> PartLabel::words() const {
  WordsOut out;
  out.put_numbers({static_cast<std::int64_t>(shape_count), searched, std::ssize(winners)});
  for (const Row winner : winners) out.put_numbers({winner});
  put_period(period, out);
  out.put_numbers({extent.computed, extent.dropped_begin, extent.dropped_end, extent.examined});
  put_period(extent.period, out);
  return out.words;
}

std::vector<Word> pack_cells(const PartCells& cells) {
  WordsOut out;
  for (BlockIndex index = 0; index < cells.rows.computed(); ++index) {
    if (index == cells.rows.kept_blocks()) index = cells.rows.dropped_end();
    out.put_numbers({index});
    out.put_counted(pack(cells.rows.block(index)));
  }
  out.put_numbers({-1, std::ssize(cells.windows)});
  for (const Window& window : cells.windows) {
    out.put_numbers({window.row});
    out.put_counted(window.cells);
  }
  out.put_numbers({cells.cycle.blocks.empty() ? 0 : cells.cycle.period});
  if (!cells.cycle.blocks.empty()) out.put_numbers({cells.cycle.origin});
  for (const Block& block : cells.cycle.blocks) out.put_counted(pack(block));
  return {out.words.begin(), out.words.end()};
}

void unpack_cells(std::span<const Word> body, PartCells& cells) {
  WordsIn in(body);
  const auto next_block = [&] {
    Block block(cells.shapes.size());
    unpack(in.get_counted(), block);
    return block;
  };
  for (BlockIndex index = in.get_number(); index >= 0; index = in.get_number())
    cells.rows.restore(index, next_block());
  cells.windows.resize(in.get_number());
  for (Window& window : cells.windows) {
    window = {in.get_number(), in.get_counted()};
    cells.reservation.add(window.cells.size() * sizeof(Word));
  }
  const Row length = in.get_number();
  if (length == 0) return;
  cells.cycle = {{}, in.get_number(), length};
  cells.reservation.add((blocks_for(length) + 1) * cells.rows.block_bytes());
  while (std::ssize(cells.cycle.blocks) <= blocks_for(length)) cells.cycle.blocks.push_back(next_block());
}

void shelve_released_sieve(SavedState& state, Shelf& shelf) {
  const auto read = [&](StateInput& in) {
    while (!in.at_end()) shelve_released_part(in, shelf);
  };
  state.load(read, read);
}

}  // namespace sylver
