#include "rounds.hpp"

#include "shapes.hpp"

namespace check {
namespace {

// Measured: one line of one triple takes this long. A step takes as long as if each batch had 64 more parts,
// and the root 64 more shapes.
constexpr double nanoseconds_per_line = 0.05;
constexpr double overhead = 64;

double cost_of(const Round& round) {
  const Vector<const EvenPart*> parts = round.parts();
  Vector<Number> rows_by_genus(round.root->genus() + 1);
  double part_rows = 0;
  for (const EvenPart* part : parts) {
    part_rows += round.rows_of(*part);
    rows_by_genus[part->genus()] = std::max(rows_by_genus[part->genus()], round.rows_of(*part));
  }
  double batch_rows = 0;
  for (const Number rows : rows_by_genus) batch_rows += rows;
  if (round.can_stagger(std::ssize(parts))) batch_rows = round.rows + round.root->genus();
  const double triples = (part_rows + overhead * batch_rows) * (round.shapes + overhead);
  return nanoseconds_per_line * least_positive(round.root->members()) * triples;
}

}  // namespace

// A semigroup that contains T is reached from it by adding one gap at a time.
Vector<const EvenPart*> Round::parts() const {
  Vector<const EvenPart*> found{root};
  Bits is_found(root->number() / 64 + 1);
  for (std::size_t k = 0; k < found.size(); ++k) {
    for (const EvenPart* child : found[k]->children()) {
      if (has(is_found, child->number())) continue;
      insert(is_found, child->number());
      found.push_back(child);
    }
  }
  std::ranges::sort(found, {}, &EvenPart::number);
  return found;
}

// With very many rows, time matters more than memory: two bits are allowed for each cell of the root.
bool Round::can_stagger(Number part_count) const {
  constexpr double always_affordable = 16 * mebibyte;
  const double bytes_per_shape = static_cast<double>(part_count) * (root->genus() + 1) / 8;
  return bytes_per_shape * shapes <= always_affordable || bytes_per_shape <= rows / 4.0;
}

// From the largest genus down, a part joins the longest round that computes it. If that has too few rows, it
// is lengthened, or the part becomes the root of a new round, whichever costs less.
Vector<Round> plan_rounds(EvenParts& parts) {
  constexpr Number none = -1;
  Vector<Round> rounds;
  Vector<Number> longest(parts.listed().size(), none);
  for (Number number = std::ssize(longest) - 1; number >= 0; --number) {
    EvenPart& part = parts.listed()[number];
    Number chosen = longest[number];
    if (chosen == none || rounds[chosen].rows < part.rows()) {
      Round own{&part, shapes_of(part.members()).size(), part.rows()};
      own.cost = cost_of(own);
      const double longer_cost =
          chosen == none ? 0 : cost_of({rounds[chosen].root, rounds[chosen].shapes, part.rows()});
      if (chosen != none && longer_cost - rounds[chosen].cost < own.cost) {
        rounds[chosen].rows = part.rows();
        rounds[chosen].cost = longer_cost;
      } else {
        chosen = std::ssize(rounds);
        rounds.push_back(own);
      }
      for (const EvenPart* other : rounds[chosen].parts()) {
        Number& round = longest[other->number()];
        if (round == none || rounds[round].rows < part.rows()) round = chosen;
      }
    }
    rounds[chosen].recorded.push_back(&part);
  }
  return rounds;
}

}  // namespace check
