#include "cli/facts_flag.hpp"

#include <ostream>

#include <fmt/format.h>

#include "search/consult.hpp"

namespace sylver {

namespace {

Notice notice_on(const Console& console) {
  return [&console](std::string_view message) {
    console.error << fmt::format("sylver: {}\n", message) << std::flush;
  };
}

}  // namespace

Flag facts_flag() {
  return {"facts", "DIR",
          "read this store of facts; the last one given takes new facts, and is made if need be", true};
}

void with_search_resources(const Settings& settings, const Console& console,
                           const std::function<void(MemoryAccount&)>& work) {
  with_resources(settings.resources, work, {.notice = notice_on(console)}, is_check(settings.search));
}

void with_facts(const Arguments& arguments, const Console& console, const std::string& run,
                const std::function<void(FactBase&)>& work,
                const std::function<bool(const Position&)>& is_asked) {
  if (!arguments.has("facts") && arguments.has("assume"))
    throw InputError(
        "--assume needs claims; give --facts DIR, and add them with sylver facts DIR --add TABLE");
  Knowledge knowledge({.run = new_run(run),
                       .stores = arguments.paths("facts"),
                       .memory_bytes = resolved(arguments.settings().resources).memory_bytes,
                       .notice = notice_on(console)});
  try {
    work(knowledge.facts());
  } catch (const Contradiction&) {
    throw;
  } catch (const std::exception&) {
    knowledge.save();
    throw;
  }
  knowledge.save();
  knowledge.name_fallen_claims(is_asked);
}

}  // namespace sylver
