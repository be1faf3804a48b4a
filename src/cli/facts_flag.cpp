#include "cli/facts_flag.hpp"

#include <ostream>

#include <fmt/format.h>

namespace sylver {

Flag facts_flag() {
  return {"facts", "DIR", "read from and add to this store of facts, making it if need be"};
}

ShelfOptions shelf_for(const Console& console) {
  return {.notice = [&console](std::string_view message) {
    console.error << fmt::format("sylver: {}\n", message) << std::flush;
  }};
}

void with_facts(const Arguments& arguments, const Console& console, const std::string& run,
                const std::function<void(FactBase&)>& work) {
  const std::optional<std::string> store = arguments.value("facts");
  if (!store && arguments.has("assume"))
    throw InputError(
        "--assume needs claims; give --facts DIR, and add them with sylver facts DIR --add TABLE");
  if (store) check_store(*store);
  Knowledge knowledge(run, store,
                      [&](std::string_view message) { console.error << "sylver: " << message << '\n'; });
  try {
    work(knowledge.facts());
  } catch (const Contradiction&) {
    throw;
  } catch (const std::exception&) {
    knowledge.save();
    throw;
  }
  knowledge.save();
}

}  // namespace sylver
