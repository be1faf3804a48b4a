#include "single_parts.hpp"

namespace check {

SingleParts::Cells::Cells(const EvenPart& part, Number rows)
    : shapes(shapes_of(part.members())), index(shapes), count(shapes.size()), is_p(count, rows) {}

// The set may have more words than this part needs, as when it comes from a parent.
Number SingleParts::Cells::find(BitsView shape) const {
  const Number found = index.find(shapes, shape.first(shapes.width));
  if (found == Index::absent) throw NotChecked("the checker has lost a shape");
  return found;
}

// As in a round, a periodic part simply goes on for as long as a parent needs it.
SingleParts::SingleParts(EvenParts& parts, int threads)
    : parts_(parts.listed()),
      threads_(threads),
      rows_(parts_.size()),
      last_use_(parts_.size()),
      cells_(parts_.size()) {
  for (Number number = std::ssize(parts_) - 1; number >= 0; --number) {
    const EvenPart& part = parts_[number];
    rows_[number] = part.is_periodic() ? std::max(rows_[number], part.rows()) : part.rows();
    for (const EvenPart* child : part.children()) {
      rows_[child->number()] = std::max(rows_[child->number()], rows_[number]);
      last_use_[child->number()] = std::max(last_use_[child->number()], part.genus());
    }
  }
}

bool SingleParts::costs_less_than(double cost) const {
  // Measured, in nanoseconds: following the moves of a cell, and finding where one move of a shape leads.
  constexpr double cost_of_cell = 20, cost_of_move = 30;
  // The largest parts come first, so that few are counted where the answer is no.
  for (Number number = std::ssize(parts_) - 1; number >= 0 && cost > 0; --number) {
    const EvenPart& part = parts_[number];
    cost -= (cost_of_cell * rows_[number] + cost_of_move * (part.genus() + part.frobenius())) *
            shapes_of(part.members()).size();
  }
  return cost > 0;
}

// Decides the cells that an even move wins, and the aliases, and gives the set of both.
SingleParts::CellBits SingleParts::consult_children(const EvenPart& part, Cells& cells) const {
  const Number rows = rows_[part.number()];
  CellBits decided(cells.count, rows);
  Bits set(cells.shapes.width);
  const auto child = [&](Number k) -> const Cells& { return *cells_[part.children()[k]->number()]; };
  const auto in_child = [&](Number shape, Number k) {  // I + ℕe, for the gap e of number k
    std::ranges::copy(cells.shapes[shape], set.begin());
    add_multiples(set, part.gaps()[k]);
    return child(k).find(set);
  };
  // One child at a time, so that it stays in the cache. Beyond its rows it has no P-cell.
  for (Number k = 0; k < part.genus(); ++k) {
    const Number end = std::min(rows, rows_[part.children()[k]->number()]);
    for (Number shape = 0; shape < cells.count; ++shape) {
      const Number reached = in_child(shape, k);
      for (Number row = 0; row < end; row += 64) decided.word(shape, row) |= child(k).is_p.word(reached, row);
    }
  }
  Bits sums(cells.shapes.width);
  Vector<Number> aliases;  // Of one shape, in each child where it was needed.
  for (Number shape = 0; shape < cells.count; ++shape) {
    // Form I + I. The members of E add nothing to I.
    const BitsView members = cells.shapes[shape];
    std::ranges::copy(members, sums.begin());
    for (const Number gap : part.gaps()) {
      if (has(members, gap)) unite_shifted(sums, members, gap);
    }
    aliases.assign(part.genus(), Index::absent);
    for (Number row = 1; row < rows && 2 * row + 1 <= part.frobenius(); ++row) {
      const Number gap = least_outside(sums, 2 * row + 1, part.members());
      if (gap < 0) continue;
      const Number k = std::ranges::lower_bound(part.gaps(), gap) - part.gaps().begin();
      decided.set(shape, row);
      if (aliases[k] == Index::absent) aliases[k] = in_child(shape, k);
      if (row < rows_[part.children()[k]->number()] && child(k).is_p.get(aliases[k], row))
        cells.is_p.set(shape, row);
    }
  }
  return decided;
}

void SingleParts::follow_odd_moves(const EvenPart& part, const CellBits& decided, Cells& cells) const {
  const Number frobenius = part.frobenius();
  ListColumn<std::int32_t> in_row{{0}, {}};  // For each I, the shapes I ∪ (i + E).
  Vector<std::int32_t> down;                 // For each I, the F shapes E ∪ (d + I), from d = 1.
  Number shape_gaps = 0;
  for (const Word word : cells.shapes.words) shape_gaps += std::popcount(~word);
  in_row.values.reserve(shape_gaps);
  down.reserve(size_product(cells.count, frobenius));
  Bits set(cells.shapes.width);
  const auto united = [&](BitsView a, Number n, BitsView b) {  // A ∪ (n + B)
    std::ranges::copy(a, set.begin());
    unite_shifted(set, b, n);
    return cells.find(set);
  };
  for (Number shape = 0; shape < cells.count; ++shape) {
    const BitsView members = cells.shapes[shape];
    for (const Number i : part.gaps()) {
      if (!has(members, i)) in_row.values.push_back(united(members, i, part.members()));
    }
    in_row.offsets.push_back(std::ssize(in_row.values));
    for (Number d = 1; d <= frobenius; ++d) down.push_back(united(part.members(), d, members));
  }

  CellBits& is_p = cells.is_p;
  const auto has_odd_win = [&](Number shape, Number row) {
    for (const Number larger : in_row[shape]) {
      if (is_p.get(larger, row)) return true;
    }
    for (Number d = std::min(row, frobenius); d >= 1; --d) {
      if (is_p.get(down[shape * frobenius + d - 1], row - d)) return true;
    }
    return false;
  };
  // Row 0 is N. A move down by more than F reaches (E, E), so it wins only in the rows from winner + F + 1.
  // Those are all N, and before them such moves need no attention.
  for (Number row = 1, end = rows_[part.number()]; row < end; ++row) {
    for (Number shape = 0; shape < cells.count; ++shape) {
      if (!decided.get(shape, row) && !has_odd_win(shape, row)) is_p.set(shape, row);
    }
    if (is_p.get(cells.count - 1, row)) end = std::min(end, row + frobenius + 1);
  }
}

void SingleParts::replay(EvenPart& part) {
  auto cells = std::make_unique<Cells>(part, rows_[part.number()]);
  follow_odd_moves(part, consult_children(part, *cells), *cells);
  for (auto& [members, p_rows] : part.record()) {
    const Number shape = cells->find(members);
    for (Number row = 1; row < part.rows(); ++row) {
      if (cells->is_p.get(shape, row)) insert(p_rows, row);
    }
  }
  if (last_use_[part.number()] > part.genus()) cells_[part.number()] = std::move(cells);
}

// Children have smaller genus, so the parts of one genus are independent.
void SingleParts::step() {
  const auto first_of = [&](Number genus) {
    return std::ranges::lower_bound(parts_, genus, {}, &EvenPart::genus) - parts_.begin();
  };
  const auto replay_all = [&](int threads) {
    for_each_row(first_of(steps_done_), first_of(steps_done_ + 1), threads, [&](Number number) {
      if (cells_[number] == nullptr) replay(parts_[number]);
    });
  };
  try {
    replay_all(threads_);
  } catch (const std::bad_alloc&) {
    if (threads_ == 1) throw;
    replay_all(1);  // They may fit one at a time.
  }
  for (const EvenPart& part : parts_) {
    if (last_use_[part.number()] == steps_done_) cells_[part.number()].reset();
  }
  ++steps_done_;
}

void SingleParts::transfer(const Transfer& transfer) {
  steps_done_ = transfer.number(steps_done_, steps());
  for (const EvenPart& part : parts_) {
    if (part.genus() >= steps_done_ || last_use_[part.number()] < steps_done_) continue;
    std::unique_ptr<Cells>& cells = cells_[part.number()];
    if (transfer.is_loading) cells = std::make_unique<Cells>(part, rows_[part.number()]);
    transfer(cells->is_p.words);
  }
}

}  // namespace check
