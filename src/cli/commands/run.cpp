#include <ostream>

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/monitor.hpp"
#include "cli/wording.hpp"
#include "engine/planner.hpp"
#include "job/segments.hpp"
#include "text/quantities.hpp"

namespace sylver {
namespace {

void write_dry_run(const Job& job, std::ostream& out) {
  for (const TableDefinition& table : job.tables) {
    std::size_t groups = is_finite_census(table) ? 1 : 0;
    if (groups == 0) {
      for_each_segment(table, {}, [&](const Segment& segment) {
        groups += plan_groups(segment.positions, table.settings.search).size();
      });
    }
    out << fmt::format("{}: {} in {}\n", table.name, format_count(outline_of(table, {}).rows, "row"),
                       format_count(static_cast<Number>(groups), "work group"));
  }
}

ExitStatus run_configuration(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"CONFIG"});
  JobOptions options{arguments.value("output"), arguments.has("overwrite"), arguments.setting_flags()};
  if (arguments.has("dry-run")) {
    write_dry_run(read_job(arguments.operands.front(), options), console.out);
    return ExitStatus::finished;
  }
  JobSummary summary;
  {
    Monitor monitor(console);
    options.stop = monitor.stop_token();
    options.progress = monitor.progress();
    summary = run_job(arguments.operands.front(), options);
  }
  return write_summary(summary, console.out) ? ExitStatus::finished : ExitStatus::failed;
}

}  // namespace

Command run_command() {
  return {"run",
          "CONFIG",
          "Classify the tables of a configuration file into HDF5",
          with_search_flags({{"output", "FILE", "the result file (the configuration's, or results/NAME.h5)"},
                             {"dry-run", "", "check the configuration and show the plan, and write nothing"},
                             {"overwrite", "", "replace the files of another job"}}),
          {"sylver run configs/tour.toml"},
          run_configuration};
}

}  // namespace sylver
