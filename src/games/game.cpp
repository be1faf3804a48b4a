#include "games/game.hpp"

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "sylver/error.hpp"

namespace sylver::games {

const std::vector<GameKind>& game_kinds() {
  using Text = const std::string&;
  static const std::vector<GameKind> kKinds{
      {"nim", "A B ...", "Take any number from one heap.", Heaps::several, Parameter::none,
       [](Text) { return make_nim(); }},
      {"kayles", "A B ...", "Remove one pin, or two neighbours, from a row.", Heaps::several_that_split,
       Parameter::none, [](Text) { return make_octal("0.77"); }},
      {"octal", "CODE A B ...",
       "Digit k of the code, such as 0.137, says whether taking k may leave no heap (1), one (2) or two (4).",
       Heaps::several_that_split, Parameter::code, make_octal},
      {"static-nim", "N K", "Take 1 to K from a heap of N.", Heaps::one_pair, Parameter::none,
       [](Text) { return make_static_nim(); }},
      {"identity-nim", "N K",
       "Take 1 to K from a heap of N; the next player may take up to as many as you did.", Heaps::one_pair,
       Parameter::none, [](Text) { return make_dynamic_nim(1); }},
      {"fibonacci-nim", "N K",
       "Take 1 to K from a heap of N; the next player may take up to twice as many as you did.",
       Heaps::one_pair, Parameter::none, [](Text) { return make_dynamic_nim(2); }},
      {"dynamic-nim", "N K --factor F",
       "Take 1 to K from a heap of N; the next player may take up to F times as many as you did.",
       Heaps::one_pair, Parameter::factor,
       [](Text factor) { return make_dynamic_nim(parse_integer(factor, 1, kLargestFactor)); }},
      {"euclid", "A B",
       "Subtract a positive multiple of the smaller number from the larger, staying at or above 0.",
       Heaps::one_pair, Parameter::none, [](Text) { return make_euclid(); }},
  };
  return kKinds;
}

void GameKind::check_arguments(Arguments arguments) const {
  if (heaps == Heaps::one_pair && arguments.size() != 2)
    throw InputError(fmt::format("{} takes two numbers, not {}", name, arguments.size()));
  if (arguments.empty()) throw InputError(name + " needs at least one heap");
  for (const Count argument : arguments) {
    if (argument < 0 || argument > kLargestArgument)
      throw InputError(fmt::format("{} is not from 0 to 10^18", argument));
  }
}

}  // namespace sylver::games
