#include <fmt/core.h>

#include "engine/solver.hpp"
#include "job/finite_census.hpp"
#include "job/segments.hpp"
#include "table/atomic_file.hpp"

namespace sylver {

namespace {

void check_output(const Job& job, const JobOptions& options) {
  const auto check = [&](const std::string&) { check_writable(job.output); };
  job.output_place ? job.output_place->parse(check) : check("");
  if (!exists(job.output) || options.overwrite) return;
  std::string identity;
  try {
    identity = TableFileReader(job.output, kResultFormat).attributes().text("job");
  } catch (const std::runtime_error& error) {
    throw InputError(std::string(error.what()) + "; choose another --output, or --overwrite it");
  }
  if (identity != job.identity) {
    throw InputError(job.output.string() +
                     " holds another job's result; choose another --output, or --overwrite it");
  }
}

}  // namespace

JobSummary run_job(const std::filesystem::path& configuration, const JobOptions& options) {
  const Job job = read_job(configuration, options);
  std::vector<Outline> outlines;
  for (const TableDefinition& table : job.tables) outlines.push_back(outline_of(table, options.stop));
  check_output(job, options);

  TableFileWriter writer(job.output, kResultFormat);
  writer.set_attributes({{"job", job.identity}, {"configuration", job.configuration.text}});
  JobSummary summary{job.output, {}};
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableDefinition& table = job.tables[index];
    TableSink sink(table, outlines[index].has_infinite_rows, writer);
    with_resources(table.settings.resources, [&](MemoryAccount& memory) {
      const SearchContext context{memory, options.stop,
                                  [&](std::string_view activity, std::optional<double> share) {
                                    if (options.progress) options.progress(activity, share.value_or(0));
                                  }};
      if (is_finite_census(table)) return run_finite_census(table, context, sink);
      for_each_segment(table, options.stop, [&](const Segment& segment) {
        const std::vector<Verdict> verdicts = solve_all(segment.positions, table.settings.search, context);
        for (std::size_t row = 0; row < verdicts.size(); ++row)
          sink.add(segment.candidate(row), verdicts[row]);
      });
    });
    summary.tables.push_back(sink.finish());
  }
  writer.commit();
  return summary;
}

}  // namespace sylver
