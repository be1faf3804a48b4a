#include "even_part.hpp"

#include <numeric>

#include "shapes.hpp"

namespace check {

Number row_of(const Position& cell) {
  return *std::ranges::find_if(cell.generators, [](Number n) { return n % 2 == 1; }) / 2;
}

Position even_part_of_cell(const Position& position) {
  // An even member is a sum of even generators and of pairs of odd ones.
  Vector<Number> halves;
  Vector<Number> odd;
  for (const Number n : position.generators) {
    if (n % 2 == 0) {
      halves.push_back(n / 2);
    } else {
      odd.push_back(n);
      for (const Number other : odd) halves.push_back((n + other) / 2);
    }
  }
  return Position::generated_by(halves);
}

EvenPart::EvenPart(Position position, const EvenPartTable& table, Number row, const EvenParts& earlier)
    : position_(std::move(position)),
      number_(row),
      rows_(table.rows[row]),
      period_(table.period[row]),
      period_start_(table.period_start[row]) {
  require(position_.gcd() == 1, "it is no numerical semigroup: its gcd is not 1");
  require(earlier.find(position_) == nullptr, "it is listed twice");
  require(rows_ >= 1, "it must have at least 1 row");
  require(period_ >= 0 && period_start_ >= 0, "its period or the start of its period is negative");
  require(period_ > 0 || period_start_ == 0, "it has the start of a period, but no period");
  // The gaps end at a run of members as long as the multiplicity. Each has a different child, so a huge
  // semigroup soon fails.
  for (Number n = 1; n <= frobenius_ + position_.generators[0]; ++n) {
    if (position_.contains(n)) continue;
    const Position child = position_.after(n);
    children_.push_back(earlier.find(child));
    require(children_.back() != nullptr, "its child ", child, " is not listed before it");
    gaps_.push_back(n);
    frobenius_ = n;
  }
  members_.resize(frobenius_ / 64 + 1);
  for (const Number gap : gaps_) insert(members_, gap);
  complement(members_);

  watch_shape(members_);
  if (!is_periodic()) return;
  const ShapeList shapes = shapes_of(members_);
  for (Number shape = 0; shape < shapes.size(); ++shape) watch_shape(shapes[shape]);
}

Bits EvenPart::shape_of(const Position& cell) const {
  const Semigroup semigroup(cell);
  const Number row = row_of(cell);
  Bits shape(members_.size());
  for (Number i = 0; i < bit_count(shape); ++i) {
    if (semigroup.contains(2 * (row + i) + 1)) insert(shape, i);
  }
  return shape;
}

const Bits& EvenPart::watch_shape(BitsView shape) {
  return record_.try_emplace(Bits(shape.begin(), shape.end()), ceiling(rows_, 64)).first->second;
}

void EvenPart::check_settling() {
  for (const EvenPart* child : children_) {
    require(child->is_settled() || child->rows_ >= rows_, "its child ", child->position_,
            " is not settled, and has fewer rows");
  }
  const Bits& winners = record_.at(members_);
  for (Number row = 1; row < rows_ && winner_ == 0; ++row) {
    if (has(winners, row)) winner_ = row;
  }
  if (is_periodic()) check_period();
}

void EvenPart::check_period() const {
  require(winner_ == 0, "it asserts a period, but has the winner ", winner_, ", the odd move ",
          2 * winner_ + 1);
  for (Number row = period_start_; row < rows_ - period_; ++row) {
    require(are_equal(row, row + period_), "rows ", row, " and ", row + period_, " differ, so ", period_,
            " is no period");
  }

  const std::string too_few = text("its ", rows_, " rows are too few to prove the period ", period_);
  require(period_start_ < rows_, too_few);
  Number start = std::max(period_start_ + frobenius_, frobenius_ + 1);
  Number common_period = period_;
  for (const EvenPart* child : children_) {
    require(child->is_settled(), "it asserts a period, but its child ", child->position_, " is not settled");
    start = std::max(start, child->settled_from());
    if (!child->is_periodic()) continue;
    const Number factor = child->period_ / std::gcd(child->period_, common_period);
    require(common_period <= rows_ / factor, too_few);  // So the product cannot overflow.
    common_period *= factor;
  }
  require(common_period <= rows_ - start, too_few);
}

// Beyond its rows, a settled part repeats or has no P-cell.
bool EvenPart::is_p_in(const Bits& p_rows, Number row) const {
  if (row < rows_) return has(p_rows, row);
  return is_periodic() && has(p_rows, period_start_ + (row - period_start_) % period_);
}

bool EvenPart::is_p(const Position& cell) const { return is_p(record_.at(shape_of(cell)), row_of(cell)); }

bool EvenPart::is_p(const Bits& p_rows, Number row) const {
  require(row < rows_ || is_settled(), "its row ", row, " is neither replayed nor settled");
  return is_p_in(p_rows, row);
}

bool EvenPart::are_equal(Number row, Number other) const {
  return std::ranges::all_of(record_, [&](const auto& shape_and_rows) {
    return is_p_in(shape_and_rows.second, row) == is_p_in(shape_and_rows.second, other);
  });
}

// From period_start_ on, one whole period stands for all later rows.
bool EvenPart::repeats(Number period, Number start) const {
  for (Number row = start; row < std::max(start, period_start_) + period_; ++row) {
    if (!are_equal(row, row + period)) return false;
  }
  return true;
}

// The least period divides every other.
Number EvenPart::least_period() const {
  Number period = 1;
  while (period_ % period != 0 || !repeats(period, period_start_)) ++period;
  return period;
}

EvenParts::EvenParts(const EvenPartTable& table) {
  listed_.reserve(table.position.size());  // So no part moves, and parents can point to their children.
  for (Number row = 0; row < table.position.size(); ++row) {
    try {
      EvenPart part(Position::from_file(table.position[row]), table, row, *this);
      require(listed_.empty() || listed_.back().genus() <= part.genus(),
              "it is not listed by ascending genus");
      numbers_.emplace(part.position(), row);
      listed_.push_back(std::move(part));
    } catch (const Invalid& failure) {
      throw Invalid(text("even part ", row, ", ", braces(table.position[row]), ": ", failure.what()));
    }
  }
}

EvenPart* EvenParts::find(const Position& position) {
  const auto found = numbers_.find(position);
  return found == numbers_.end() ? nullptr : &listed_[found->second];
}

const EvenPart* EvenParts::find(const Position& position) const {
  const auto found = numbers_.find(position);
  return found == numbers_.end() ? nullptr : &listed_[found->second];
}

void EvenParts::check_settling() {
  for (EvenPart& part : listed_) {
    try {
      part.check_settling();
    } catch (const Invalid& failure) {
      throw Invalid(text("even part ", part.number(), ", ", part.position(), ": ", failure.what()));
    }
  }
}

}  // namespace check
