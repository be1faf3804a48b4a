// The division of the replay into rounds. Each round takes a root T and a number of rows, and computes those
// rows of all the parts that contain T, on the shapes of T. It starts from nothing, so the division affects
// only the time: a few parts with very many rows get a root with few shapes.
#pragma once

#include "even_part.hpp"

namespace check {

struct Round {
  const EvenPart* root;
  Number shapes;  // Of the root.
  Number rows;
  // The parts whose records it fills. Each contains the root and has at most `rows` rows.
  Vector<EvenPart*> recorded{};
  // An estimate, in nanoseconds of one core. It serves only to choose among plans.
  double cost = 0;

  // The parts that contain the root, by ascending genus.
  Vector<const EvenPart*> parts() const;
  // The rows of a part that it computes. A periodic part simply goes on, as others may need it.
  Number rows_of(const EvenPart& part) const {
    return part.is_periodic() ? rows : std::min(rows, part.rows());
  }
  // Staggering keeps genus + 1 rows of outcomes in place of one. This says whether that is affordable.
  bool can_stagger(Number part_count) const;
};

// Every part is recorded by exactly one round.
Vector<Round> plan_rounds(EvenParts& parts);

}  // namespace check
