#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "cli/monitor.hpp"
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
  for (const auto& [position, claim] : facts.claims()) {
    for (const std::uint32_t source : claim.sources) ++by_source[source].second;
  }
  out << fmt::format(
      "{} has facts on {}: {} P, {} N, and {} open with some moves refuted. The checker has confirmed "
      "{}.\nIt has {}.\n",
      folder.string(), format_count(std::ssize(facts), "position"), format_count(outcomes[Outcome::P]),
      format_count(outcomes[Outcome::N]), format_count(outcomes[Outcome::unknown]), format_count(checked),
      format_count(std::ssize(facts.claims()), "claim"));
  if (const std::set<std::string>& withdrawn = facts.sources().withdrawn(); !withdrawn.empty())
    out << fmt::format("Withdrawn: {}.\n", fmt::join(withdrawn, ", "));
  std::vector<std::vector<std::string>> lines{
      {"source", "facts that rest on it", "claims", "release", "name"}};
  for (std::uint32_t index = Sources::kThisRun + 1; index < by_source.size(); ++index) {
    if (facts.sources().has_withdrawn({index})) continue;
    const Source& source = facts.sources()[index];
    lines.push_back({source.id, format_count(by_source[index].first), format_count(by_source[index].second),
                     source.release, source.name});
  }
  if (lines.size() > 1) write_aligned(lines, "  ", out << '\n');
}

void add_files(const std::filesystem::path& folder, const Arguments& arguments, const Console& console) {
  const Settings settings = arguments.settings();
  Monitor monitor(console);
  with_resources(settings.resources, [&](MemoryAccount& memory) {
    add_to_store(folder, arguments.paths("add"), settings.search.time_limit,
                 {memory, monitor.stop_token(), monitor.progress()},
                 [&](std::string_view message) { monitor.say(message); });
  });
}

void export_facts(const OpenStore& store, const ExportFormat& format, const Arguments& arguments,
                  std::ostream& out) {
  // Never committed, so it is removed in any case.
  const AtomicFile scratch(std::filesystem::temp_directory_path() / "facts.h5");
  store.write_as_result(scratch.temporary());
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
  const bool changes = arguments.has("add") || arguments.has("withdraw") || arguments.has("compact");
  if (changes && (arguments.has("add") || is_directory(folder)) && !open_for_writing(folder))
    throw InputError(folder.string() + " cannot be written");
  if (!is_directory(folder))
    throw InputError(folder.string() +
                     " is no store of facts; --add makes one, and so does --facts on a search");

  const Notice notice = [&](std::string_view message) { console.error << "sylver: " << message << '\n'; };
  for (const std::string& name : arguments.values("withdraw")) {
    for (const Source& source : withdraw_source(folder, name))
      notice(fmt::format("withdrew {} (source {}), and all that rests on it", source.name, source.id));
  }
  if (arguments.has("add")) add_files(folder, arguments, console);
  OpenStore store(folder, notice);
  const FactBase& facts = store.facts();
  if (!arguments.has("add")) check_consistency(facts);
  for (const FallenClaim& claim : fallen_claims(facts)) notice(claim.message);
  if (arguments.has("compact"))
    notice(fmt::format("compacted {} into one",
                       format_count(static_cast<std::int64_t>(store.compact()), "file")));
  if (output) store.write_as_result(*output);
  if (arguments.has("format") || arguments.has("where") || arguments.has("columns")) {
    export_facts(store, format, arguments, console.out);
  } else {
    write_store_summary(folder, facts, console.out);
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
