// The rule of families: finitely many n are checked, and the lemma of families gives all the others.
#pragma once

#include "family.hpp"

namespace check {

// Has the replay keep the outcomes that the rule will read.
void watch_family(const Family& family, EvenParts& parts);

// After the assertions. Adds the theorems that it uses to the conclusion.
void check_family(const Family& family, EvenParts& parts, Conclusion& conclusion);

}  // namespace check
