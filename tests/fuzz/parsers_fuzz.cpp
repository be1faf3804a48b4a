// Any text is either read or refused with an InputError; and a position that is read prints as itself.
#include <cstdlib>

#include "sylver/error.hpp"
#include "sylver/position.hpp"
#include "table/expression/ranges.hpp"

namespace {

template <class Read>
void read_or_refuse(Read&& read) {
  try {
    read();
  } catch (const sylver::InputError&) {
    return;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace sylver;
  const std::string_view text(data, size);
  read_or_refuse([&] {
    const Position position = Position::parse(text);
    if (Position(position.generators()) != position || position.to_string().empty()) std::abort();
  });
  read_or_refuse([&] { parse_progression(text, 1, kLargestNumber); });
  read_or_refuse([&] {
    Loops loops;
    loops.add("m = 1..3", {});
    loops.add("n = " + std::string(text), {});
    loops.check_size();
  });
  read_or_refuse([&] {
    const Schema scope{{"n"}, {"genus"}, {"outcome", ColumnType::label, false, {"unknown", "P", "N"}}};
    Expression::parse_condition(text, scope)
        .test(std::vector{Value{-7}, Value::of(kMissing), Value::unknown_outcome()});
  });
  return 0;
}
