#include "even_part.hpp"

#include <numeric>

namespace check {

// The shapes that odd moves lead to. They are the same in every row.
struct EvenPart::OddMoves {
  ListColumn<Shape> in_row;  // For each I, the shapes I ∪ (i + E).
  Vector<Shape> down;        // For each I, the F shapes E ∪ (d + I), from d = 1.
};

EvenPart::EvenPart(const Position& position, const EvenPartTable& table, Number row, const EvenParts& earlier)
    : position_(position),
      rows_(table.rows[row]),
      period_(table.period[row]),
      period_start_(table.period_start[row]) {
  require(position.gcd() == 1, "it is no numerical semigroup: its gcd is not 1");
  require(!earlier.contains(position), "it is listed twice");
  require(rows_ >= 1, "it must have at least 1 row");
  require(period_ >= 0 && period_start_ >= 0, "its period or the start of its period is negative");
  require(period_ > 0 || period_start_ == 0, "it has the start of a period, but no period");
  // The gaps end at a run of members as long as the multiplicity. Each has a different child, so a huge
  // semigroup soon fails.
  for (Number n = 1; n <= frobenius_ + position.generators[0]; ++n) {
    if (position.contains(n)) continue;
    const Position child = position.after(n);
    const auto listed = earlier.find(child);
    require(listed != earlier.end(), "its child ", child, " is not listed before it");
    gaps_.push_back(n);
    children_.push_back(&listed->second);
    frobenius_ = n;
  }
}

void EvenPart::replay() {
  for (const EvenPart* child : children_) {
    require(child->is_settled() || child->rows_ >= rows_, "its child ", child->position_,
            " is not settled, and has fewer rows");
  }
  winner_ = 0;  // An attempt may have run out of memory.
  list_shapes();
  const Number blocks = (rows_ - 1) / 64 + 1;
  CellBits decided(shapes_.size(), blocks);
  is_p_ = CellBits(shapes_.size(), is_periodic() ? blocks + 1 : blocks);
  consult_children(decided);
  replay_rows(decided, list_odd_moves());
  if (is_periodic()) check_period();
  replayed_ = true;
}

void EvenPart::forget_cells() {
  shapes_ = {};
  index_ = {};
  is_p_ = {};
}

// Decides on the gaps from the largest down: a gap may join a shape that has its sum with every generator.
// So each shape is listed once, and before any that contains it.
void EvenPart::list_shapes() {
  Bits shape(frobenius_ / 64 + 1);
  for (const Number gap : gaps_) insert(shape, gap);
  complement(shape);
  shapes_ = {std::ssize(shape), shape};
  for (Number k = genus() - 1; k >= 0; --k) {
    const Number gap = gaps_[k];
    for (Number i = 0, count = shapes_.size(); i < count; ++i) {
      const auto has_sum = [&](Number n) { return gap + n > frobenius_ || has(shapes_[i], gap + n); };
      if (!std::ranges::all_of(position_.generators, has_sum)) continue;
      std::ranges::copy(shapes_[i], shape.begin());
      insert(shape, gap);
      shapes_.words.insert(shapes_.words.end(), shape.begin(), shape.end());
    }
  }
  shapes_.words.shrink_to_fit();
  index_ = Index(shapes_);
}

// The set may have more words than this part needs, as when it comes from a parent.
Shape EvenPart::find(BitsView shape) const {
  if (shapes_.words.empty()) throw NotChecked("the checker has forgotten cells that it needs");
  const Shape found = index_.find(shapes_, shape.first(shapes_.width));
  if (found == Index::absent) throw Invalid("the checker has lost a shape");
  return found;
}

// Decides the cells that an even move wins, and the aliases.
void EvenPart::consult_children(CellBits& decided) {
  Bits set(shapes_.width);
  const auto in_child = [&](Shape shape, Number k) {  // I + ℕe, for the gap e of number k
    std::ranges::copy(shapes_[shape], set.begin());
    add_multiples(set, gaps_[k]);
    return children_[k]->find(set);
  };
  // One child at a time, so that it stays in the cache.
  for (Number k = 0; k < genus(); ++k) {
    for (Shape shape = 0, count = shapes_.size(); shape < count; ++shape) {
      const Shape reached = in_child(shape, k);
      for (Number row = 0; row < rows_; row += 64) {
        decided.block(shape, row) |= children_[k]->outcomes_from(reached, row);
      }
    }
  }
  Bits sums(shapes_.width);
  Vector<Shape> aliases;  // Of one shape, in each child where it was needed.
  for (Shape shape = 0, count = shapes_.size(); shape < count; ++shape) {
    // Form I + I. The members of E add nothing to I.
    const BitsView members = shapes_[shape];
    std::ranges::copy(members, sums.begin());
    for (const Number gap : gaps_) {
      if (has(members, gap)) unite_shifted(sums, members, gap);
    }
    aliases.assign(genus(), Index::absent);
    for (Number row = 1; row < rows_ && 2 * row + 1 <= frobenius_; ++row) {
      const Number gap = least_outside(sums, 2 * row + 1, shapes_[0]);
      if (gap < 0) continue;
      const Number k = std::ranges::lower_bound(gaps_, gap) - gaps_.begin();
      decided.set(shape, row);
      if (aliases[k] == Index::absent) aliases[k] = in_child(shape, k);
      if ((children_[k]->outcomes_from(aliases[k], row) & 1) != 0) is_p_.set(shape, row);
    }
  }
}

EvenPart::OddMoves EvenPart::list_odd_moves() const {
  OddMoves moves;
  Number shape_gaps = 0;
  for (const Word word : shapes_.words) shape_gaps += std::popcount(~word);
  moves.in_row.values.reserve(shape_gaps);
  moves.in_row.offsets.push_back(0);
  moves.down.reserve(size_product(shapes_.size(), frobenius_));

  Bits set(shapes_.width);
  const auto unite = [&](Shape a, Number n, Shape b) {  // A ∪ (n + B)
    std::ranges::copy(shapes_[a], set.begin());
    unite_shifted(set, shapes_[b], n);
    return find(set);
  };
  for (Shape shape = 0, count = shapes_.size(); shape < count; ++shape) {
    for (const Number i : gaps_) {
      if (!has(shapes_[shape], i)) moves.in_row.values.push_back(unite(shape, i, 0));
    }
    moves.in_row.offsets.push_back(std::ssize(moves.in_row.values));
    for (Number d = 1; d <= frobenius_; ++d) moves.down.push_back(unite(0, d, shape));
  }
  return moves;
}

// Row 0 is N. A move down by more than F reaches (E, E), so it wins only in the rows from winner + F + 1.
// Those are all N, and before them such moves need no attention.
void EvenPart::replay_rows(const CellBits& decided, const OddMoves& moves) {
  const auto has_odd_win = [&](Shape shape, Number row) {
    for (const Shape larger : moves.in_row[shape]) {
      if (is_p_.get(larger, row)) return true;
    }
    for (Number d = std::min(row, frobenius_); d >= 1; --d) {
      if (is_p_.get(moves.down[shape * frobenius_ + d - 1], row - d)) return true;
    }
    return false;
  };
  const Shape last = shapes_.size() - 1;
  for (Number row = 1; row < rows_ && (winner_ == 0 || row <= winner_ + frobenius_); ++row) {
    for (Shape shape = last; shape >= 0; --shape) {
      if (!decided.get(shape, row) && !has_odd_win(shape, row)) is_p_.set(shape, row);
    }
    if (winner_ == 0 && is_p_.get(0, row)) winner_ = row;
  }
}

void EvenPart::check_period() {
  require(winner_ == 0, "it claims a period, but has the winner ", winner_, ", the odd move ",
          2 * winner_ + 1);
  const Shape count = shapes_.size();
  for (Number row = period_start_; row < rows_ - period_; ++row) {
    bool equal = true;
    for (Shape shape = 0; shape < count; ++shape) {
      equal &= is_p_.get(shape, row) == is_p_.get(shape, row + period_);
    }
    require(equal, "rows ", row, " and ", row + period_, " differ, so ", period_, " is no period");
  }

  const std::string too_few = text("its ", rows_, " rows are too few to prove the period ", period_);
  require(period_start_ < rows_, too_few);
  Number start = std::max(period_start_ + frobenius_, frobenius_ + 1);
  Number common_period = period_;
  for (const EvenPart* child : children_) {
    require(child->is_settled(), "it claims a period, but its child ", child->position_, " is not settled");
    start = std::max(start, child->settled_from());
    if (!child->is_periodic()) continue;
    const Number factor = child->period_ / std::gcd(child->period_, common_period);
    require(common_period <= rows_ / factor, too_few);  // So the product cannot overflow.
    common_period *= factor;
  }
  require(common_period <= rows_ - start, too_few);

  // Continue the period, so that outcomes_from() can read 64 rows from any replayed row.
  for (Number row = rows_; row < rows_ + 63; ++row) {
    for (Shape shape = 0; shape < count; ++shape) {
      if (is_p_.get(shape, row - period_)) is_p_.set(shape, row);
    }
  }
}

// Bit k tells whether the cell in row + k is P, provided that it is replayed or settled.
Word EvenPart::outcomes_from(Shape shape, Number row) const {
  if (row >= rows_) {
    if (!is_periodic()) return 0;
    row = period_start_ + (row - period_start_) % period_;
  }
  const Word low = is_p_.block(shape, row) >> (row % 64);
  if (row % 64 == 0 || (!is_periodic() && row / 64 == (rows_ - 1) / 64)) return low;
  return low | is_p_.block(shape, row + 64) << (64 - row % 64);
}

// From period_start_ on, one whole period stands for all later rows.
bool EvenPart::repeats(Number period, Number start) const {
  for (Number row = start; row < std::max(start, period_start_) + period_; ++row) {
    for (Shape shape = 0; shape < shapes_.size(); ++shape) {
      if (((outcomes_from(shape, row) ^ outcomes_from(shape, row + period)) & 1) != 0) return false;
    }
  }
  return true;
}

// The least period divides every other.
Number EvenPart::least_period() const {
  Number period = 1;
  while (period_ % period != 0 || !repeats(period, period_start_)) ++period;
  return period;
}

bool EvenPart::is_p(const Semigroup& position, Number row) const {
  require(row < rows_ || is_settled(), "its row ", row, " is neither replayed nor settled");
  Bits shape(shapes_.width);
  for (Number i = 0; i < bit_count(shape); ++i) {
    if (position.contains(2 * (row + i) + 1)) insert(shape, i);
  }
  return (outcomes_from(find(shape), row) & 1) != 0;
}

EvenParts replay_even_parts(const EvenPartTable& table, const std::set<Position>& asked, int threads) {
  EvenParts parts;
  Vector<EvenPart*> listed;
  const auto failure_at = [&](Number row, const Invalid& failure) {
    return Invalid(text("even part ", row, ", ", braces(table.position[row]), ": ", failure.what()));
  };

  // A fault in the listing waits until the parts before it are replayed, since one of those may fail first.
  std::exception_ptr listing_failure;
  for (Number row = 0; row < table.position.size() && !listing_failure; ++row) {
    try {
      const Position position = Position::from_file(table.position[row]);
      EvenPart part(position, table, row, parts);
      require(listed.empty() || listed.back()->genus() <= part.genus(),
              "it is not listed by ascending genus");
      listed.push_back(&parts.emplace(position, std::move(part)).first->second);
    } catch (const Invalid& failure) {
      listing_failure = std::make_exception_ptr(failure_at(row, failure));
    }
  }

  // For each part, how many have yet to use its cells: itself, its parents, and the claims.
  std::map<const EvenPart*, std::pair<EvenPart*, std::atomic<Number>>> users;
  for (EvenPart* part : listed) {
    users[part].first = part;
    users[part].second = asked.contains(part->position()) ? 2 : 1;
    for (const EvenPart* child : part->children()) ++users.at(child).second;
  }
  const auto stop_using = [&](const EvenPart* part) {
    if (auto& [same, count] = users.at(part); --count == 0) same->forget_cells();
  };

  const auto replay = [&](Number row) {
    if (listed[row]->is_replayed()) return;
    try {
      listed[row]->replay();
    } catch (const Invalid& failure) {
      throw failure_at(row, failure);
    }
    for (const EvenPart* child : listed[row]->children()) stop_using(child);
    stop_using(listed[row]);
  };
  // Children have smaller genus, so the parts of one genus are independent.
  for (Number begin = 0, end = 0; begin < std::ssize(listed); begin = end) {
    while (end < std::ssize(listed) && listed[end]->genus() == listed[begin]->genus()) ++end;
    report_progress("replaying the even parts of genus ", listed[begin]->genus(), " of ",
                    listed.back()->genus(), "; ", begin, " of ", listed.size(), " are done");
    try {
      for_each_row(begin, end, threads, replay);
    } catch (const std::bad_alloc&) {
      if (threads == 1) throw;
      for_each_row(begin, end, 1, replay);  // They may fit one at a time.
    }
  }
  if (listing_failure) std::rethrow_exception(listing_failure);
  return parts;
}

}  // namespace check
