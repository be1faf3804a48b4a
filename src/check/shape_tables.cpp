#include "shape_tables.hpp"

namespace check {

ShapeTables::ShapeTables(BitsView root)
    : shapes_(shapes_of(root)),
      index_(shapes_),
      shape_count_(shapes_.size()),
      multiplicity_(least_positive(root)),
      shapes_below_(multiplicity_ + 2) {
  if (entry_count() > INT32_MAX)
    throw NotChecked("an even part has more shapes than this checker can number");
  for (Number n = 1; n < bit_count(root); ++n) {
    if (!has(root, n)) frobenius_ = n;
  }
  for (Number shape = 0; shape < shape_count_; ++shape) {
    for (Number d = least_positive(shapes_[shape]) + 1; d <= multiplicity_ + 1; ++d) ++shapes_below_[d];
  }
  list_reads(root);
  list_sums();
}

Number ShapeTables::find(BitsView shape) const {
  const Number found = std::ssize(shape) == shapes_.width
                           ? index_.find(shapes_, shape)
                           : index_.find(shapes_, widened(shape, shapes_.width));
  if (found == Index::absent) throw NotChecked("the checker has lost a shape");
  return found;
}

void ShapeTables::list_reads(BitsView root) {
  const Number m = multiplicity_;
  Bits set(shapes_.width);
  const auto united = [&](BitsView a, Number n, BitsView b) {  // A ∪ (n + B)
    std::ranges::copy(a, set.begin());
    unite_shifted(set, b, n);
    return find(set);
  };
  reads_.reserve(size_product(shape_count_, m));
  Vector<Number> least(m);  // w[j]
  Vector<Number> next(m);   // The shape of the next cell on each line.
  for (Number number = 0; number < shape_count_; ++number) {
    const BitsView shape = shapes_[number];
    for (Number j = 0; j < m; ++j) {
      least[j] = j;
      while (least[j] < bit_count(shape) && !has(shape, least[j])) least[j] += m;
      next[j] = least[j] > m ? united(shape, least[j] - m, root) : united(root, m - least[j], shape);
    }
    for (Number c = 0; c < m; ++c) {
      // Without an excess, the entry `same` is read but not used.
      Reads reads{least[c] > m ? line_entry(c, next[c]) : past_entry(next[c]), 0, past_entry(0)};
      for (Number j = 0; j < m; ++j) {
        const Number excess = least[j] - m - least[j >= c ? j - c : j - c + m];
        if (excess <= reads.excess) continue;
        reads.excess = excess;
        reads.same = outcome_entry(next[j]);
      }
      reads_.push_back(reads);
    }
  }
}

void ShapeTables::list_sums() {
  sums_.resize(sum_place(block_count(), -1));
  Bits sums(shapes_.width);
  for (Number number = 0; number < shape_count_; ++number) {
    const BitsView shape = shapes_[number];
    std::ranges::fill(sums, 0);
    for (Number n = 0; 2 * n <= frobenius_; ++n) {  // The smaller term of a sum.
      if (has(shape, n)) unite_shifted(sums, shape, n);
    }
    for (Number sum = 0; sum <= frobenius_; ++sum) {
      if (has(sums, sum)) insert(sums_, 64 * sum_place(number / block_shapes, sum) + number % block_shapes);
    }
  }
}

}  // namespace check
