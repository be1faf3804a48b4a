#include "engine/sieve/packed_cells.hpp"

namespace sylver {

std::vector<Word> pack_cells(const PartCells& cells) {
  WordsOutput out;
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
  WordsInput in(body);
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

}  // namespace sylver
