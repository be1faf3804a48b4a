// The one reader of positions as people write them: plain, in LaTeX or for GAP, with numbers or with
// expressions. It alone knows the brackets, separators, ranges and ellipses that docs/positions.md lists.
// Position::parse is defined here too.
#pragma once

#include <string>

#include "semigroup/written_position.hpp"

namespace sylver {

/// The brackets that `plain`, which is without markup, opens, less those that it closes.
int open_brackets(std::string_view plain);

struct LeadingPosition {
  Position position;
  /// What follows it, without markup.
  std::string rest;
};

/// Reads the position with which a text starts, as in "{4,5} [11]". Throws InputError.
LeadingPosition parse_leading_position(std::string_view text);

/// Cuts a position such as "{m, n..2n-1}" into its items, and leaves their expressions unread. Throws
/// InputError.
WrittenPosition parse_position_with_expressions(std::string_view text);

/// The same for a list with no brackets around it, such as "3, 5, n..2n step 2".
std::vector<WrittenItem> parse_list_of_expressions(std::string_view text);

}  // namespace sylver
