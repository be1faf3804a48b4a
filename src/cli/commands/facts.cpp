#include <fmt/format.h>

#include "api/results.hpp"
#include "base/text/quantities.hpp"
#include "cli/monitor.hpp"
#include "print/words/stores.hpp"

namespace sylver {
namespace {

ExitStatus manage_facts(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"DIR"});
  const std::optional<std::string> output = arguments.value("output");
  if (output && std::filesystem::exists(*output))
    throw InputError(*output + " exists; give another --output");
  // A slip in the format must show before the store is changed.
  check_export_options(arguments.export_options());
  const Settings settings = arguments.settings();

  Store store(arguments.operands.front(), console.notice());
  for (const std::string& name : arguments.values("withdraw")) {
    for (const StoreSource& source : store.withdraw(name))
      console.say(fmt::format("withdrew {} (source {}), and all that rests on it", source.name, source.id));
  }
  if (arguments.has("add")) {
    Monitor monitor(console);
    const Additions added = store.add(arguments.paths("add"), monitor.request(settings));
    console.say(fmt::format("added {} and {}", format_count(added.facts, "new fact"),
                            format_count(added.claims, "claim")));
  }
  if (arguments.has("compact"))
    console.say(fmt::format("compacted {} into one",
                            format_count(static_cast<std::int64_t>(store.compact()), "file")));
  if (output) store.write_result(*output);
  if (arguments.has("format") || arguments.has("where") || arguments.has("columns")) {
    store.export_table(console.out, arguments.table_query(), arguments.export_options());
  } else {
    write_store_summary(arguments.operands.front(), store.summary(), console.out);
  }
  return ExitStatus::finished;
}

}  // namespace

Command facts_command() {
  return {
      "facts",
      "DIR",
      "Summarise, add to, export or compact a store of facts",
      with_search_flags(
          {{"add", "FILE",
            "add a store, or what is confirmed of a proof or a result; the rest, and a text table, as claims",
            true},
           {"withdraw", "SOURCE", "take out a source, by its id or name, and all that rests on it", true},
           {"compact", "", "replace the store's files by one"},
           {"format", names_of_formats(), "print the facts themselves"},
           {"where", "EXPR", "print only the facts for which this holds"},
           {"columns", "A,B", "print only these columns"},
           {"output", "FILE", "write the facts as a result, which verify and compare read"}},
          {"time_limit", "memory", "threads"}),
      {"sylver facts facts --add results/tour.h5 --add printed-table.tsv",
       "sylver facts facts --format csv --where 'outcome == P'",
       "sylver facts facts --withdraw results/tour.h5 --compact"},
      manage_facts};
}

}  // namespace sylver
