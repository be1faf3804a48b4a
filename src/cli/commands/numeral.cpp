#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "games/numerals.hpp"

namespace sylver {
namespace {

ExitStatus convert_numeral(const Arguments& arguments, const Console& console) {
  if (arguments.operands.empty()) throw InputError("VALUE is missing; --help shows the usage");
  const std::string text = fmt::format("{}", fmt::join(arguments.operands, " "));
  console.out << (arguments.has("parse") ? games::read_numeral : games::write_numeral)(
                     text, arguments.required("system"))
              << '\n';
  return ExitStatus::finished;
}

}  // namespace

Command numeral_command() {
  return {"numeral",
          "VALUE --system NAME",
          "Write a number in another number system, or read one back",
          {{"system", "base:B|fibonacci|factorial|balanced-ternary|prime", "the system; B may be negative"},
           {"parse", "", "read a numeral of the system, and print its value"}},
          {"sylver numeral 100 --system fibonacci", "sylver numeral 7/20 --system base:-4",
           "sylver numeral 1 1 -1 0 --system balanced-ternary --parse"},
          convert_numeral};
}

}  // namespace sylver
