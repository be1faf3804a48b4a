#include <ostream>

#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/monitor.hpp"
#include "exchange/import.hpp"
#include "exchange/store_changes.hpp"
#include "report/export.hpp"
#include "search/consult.hpp"
#include "search/solver.hpp"
#include "table/atomic_file.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

void write_store_summary(const std::filesystem::path& folder, const FactBase& facts, std::ostream& out) {
  std::map<Outcome, std::int64_t> outcomes;
  std::int64_t checked = 0;
  std::vector<std::pair<std::int64_t, std::int64_t>> by_source(facts.sources().size());
  facts.for_each([&](const Generators&, const SourcedFact& known) {
    ++outcomes[known.fact.outcome];
    checked += known.is_checked ? 1 : 0;
    for (const std::uint32_t source : known.sources) ++by_source[source].first;
  });
  for (const auto& [position, claim] : facts.claims()) ++by_source[claim.sources.front()].second;
  out << fmt::format(
      "{} has facts on {}: {} P, {} N, and {} open with some moves refuted. The checker has confirmed "
      "{}.\nIt has {}.\n",
      folder.string(), format_count(std::ssize(facts), "position"), format_count(outcomes[Outcome::P]),
      format_count(outcomes[Outcome::N]), format_count(outcomes[Outcome::unknown]), format_count(checked),
      format_count(std::ssize(facts.claims()), "claim"));
  std::vector<std::vector<std::string>> lines{
      {"source", "facts that rest on it", "claims", "release", "name"}};
  for (std::size_t index = FactBase::kThisRun + 1; index < by_source.size(); ++index) {
    const Source& source = facts.sources()[index];
    lines.push_back({source.id, format_count(by_source[index].first), format_count(by_source[index].second),
                     source.release, source.name});
  }
  if (lines.size() > 1) write_aligned(lines, "  ", out << '\n');
}

void add_files(const Arguments& arguments, const Console& console, FactStore& store, FactBase& facts) {
  const Settings settings = arguments.settings();
  Monitor monitor(console);
  const FactStore::Notice notice = [&](std::string_view message) { monitor.say(message); };
  std::vector<FactFile> files;
  with_resources(settings.resources, [&](MemoryAccount& memory) {
    const SearchContext context{memory, monitor.stop_token(), monitor.progress()};
    for (const std::string& path : arguments.values("add")) {
      context.progress("reading " + path, std::nullopt);
      std::ranges::move(import_file(path, Budget(context, settings.search.time_limit), notice),
                        std::back_inserter(files));
    }
  });
  const Added added = add_to_store(std::move(files), store, facts, notice);
  notice(fmt::format("added {} and {}", format_count(added.facts, "new fact"),
                     format_count(added.claims, "claim")));
}

void export_facts(const FactBase& facts, const ExportFormat& format, const Arguments& arguments,
                  std::ostream& out) {
  // Never committed, so it is removed in any case.
  const AtomicFile scratch(std::filesystem::temp_directory_path() / "facts.h5");
  write_as_result(facts, scratch.temporary());
  const TableFileReader file(scratch.temporary(), kResultFormat);
  const Selection rows(file, file.table("facts"), {arguments.value("where"), arguments.value("columns")});
  format.write({rows, layouts().front()}, out);
}

ExitStatus manage_facts(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"DIR"});
  const std::filesystem::path folder = arguments.operands.front();
  std::vector<std::string> format_names;
  for (const ExportFormat& format : export_formats()) format_names.push_back(format.name);
  const ExportFormat& format =
      export_formats()[choose(arguments.value("format").value_or("csv"), format_names, "format")];
  const std::optional<std::string> output = arguments.value("output");
  if (output && std::filesystem::exists(*output))
    throw InputError(*output + " exists; give another --output");
  if (arguments.has("add")) check_store(folder);
  if (!is_directory(folder))
    throw InputError(folder.string() +
                     " is no store of facts; --add makes one, and so does --facts on a search");

  const FactStore::Notice notice = [&](std::string_view message) {
    console.error << "sylver: " << message << '\n';
  };
  for (const std::string& name : arguments.values("withdraw")) {
    for (const Source& source : withdraw_source(folder, name, {}))
      notice(fmt::format("withdrew {} (source {}), and all that rests on it", source.name, source.id));
  }
  FactStore store(folder, notice);
  FactBase facts;
  store.read_into(facts);
  arguments.has("add") ? add_files(arguments, console, store, facts) : check_consistency(facts);
  if (arguments.has("compact"))
    notice(fmt::format("compacted {} into one",
                       format_count(static_cast<std::int64_t>(store.compact()), "file")));
  if (output) write_as_result(facts, *output);
  if (arguments.has("format") || arguments.has("where") || arguments.has("columns")) {
    export_facts(facts, format, arguments, console.out);
  } else {
    write_store_summary(folder, facts, console.out);
  }
  return ExitStatus::finished;
}

}  // namespace

Command facts_command() {
  return {"facts",
          "DIR",
          "Summarise, add to, export or compact a store of facts",
          with_search_flags(
              {{"add", "FILE", "add a result, a proof or a store as facts, or a text table as claims", true},
               {"withdraw", "SOURCE", "take out a source, by its id or name, and all that rests on it", true},
               {"compact", "", "replace the store's files by one"},
               {"format", "csv|tsv|json|markdown|latex", "print the facts themselves"},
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
