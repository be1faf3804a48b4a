// The set Q of finite positions, in which every move has a reply that leads back to Q.
#pragma once

#include "position.hpp"
#include "proof.hpp"

namespace check {

class Members {
 public:
  // Checks every member, so that all are P. The table must outlive this object.
  Members(const MemberTable& table, int threads);

  bool contains(const Position& position) const;

 private:
  void check_member(Number row) const;
  void check_replies(const Bits& semigroup, Number row) const;
  bool contains_gaps(BitsView gaps) const;

  const MemberTable& table_;
  Index index_;
};

}  // namespace check
