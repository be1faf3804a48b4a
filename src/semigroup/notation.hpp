// What a reader of files needs of the notation of positions, beyond Position::parse.
#pragma once

#include <string>

#include "sylver/position.hpp"

namespace sylver {

/// The text with the spellings of LaTeX and Unicode replaced by plain ones: `$\langle 4,5 \rangle$` becomes
/// `< 4,5 >`, and every kind of ellipsis three dots.
std::string without_markup(std::string_view text);

/// The brackets that `plain`, which is without markup, opens, less those that it closes.
int open_brackets(std::string_view plain);

struct LeadingPosition {
  Position position;
  /// What follows it, without markup.
  std::string rest;
};

/// Reads the position with which a text starts, as in "{4,5} [11]". Throws InputError.
LeadingPosition parse_leading_position(std::string_view text);

}  // namespace sylver
