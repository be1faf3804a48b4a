#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "report/comparison.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

std::string reading_in_words(const TextFile& theirs, const ReadingReport& report) {
  const std::string read = fmt::format("Read {} of {}, and skipped {}", format_count(report.rows, "row"),
                                       theirs.name, format_count(report.skipped_lines, "line"));
  if (report.skipped_lines == 0) return read + ".";
  return fmt::format("{} of titles or comments: {}{}.", read, fmt::join(report.first_skipped, ", "),
                     report.skipped_lines > std::ssize(report.first_skipped) ? " and more" : "");
}

ExitStatus compare_tables(const Arguments& arguments, const Console& console) {
  using Kind = Finding::Kind;
  arguments.expect_operands({"FILE", "TABLE"});
  const TableFileReader file(arguments.operands[0], kResultFormat);
  std::vector<const TableInfo*> tables;
  for (const TableInfo& table : file.tables()) {
    if (!arguments.has("table") || &table == &file.table(arguments.required("table")))
      tables.push_back(&table);
  }
  const TextFile theirs = TextFile::read(arguments.operands[1], "a table in text");
  const Cells given_names = arguments.has("columns") ? split(arguments.required("columns"), ',') : Cells();
  const Comparison comparison(file, tables, theirs, given_names);
  const Claims& claims = comparison.claims();
  const std::vector<Finding>& findings = comparison.findings();
  for (const std::string& note : claims.report.notes) console.error << "sylver: " << note << '\n';
  if (!claims.ignored.empty())
    console.error << fmt::format("sylver: not compared: {}\n", fmt::join(claims.ignored, ", "));

  // Returns how many there are. Every disagreement is listed.
  const auto list = [&](Kind kind, const char* label, std::int64_t most) {
    std::int64_t count = 0;
    for (std::size_t index = 0; index < findings.size(); ++index) {
      if (findings[index].kind != kind || ++count > most) continue;
      console.out << fmt::format("{}:{}: {}: {}: {}\n", theirs.name, comparison.line_of(index), label,
                                 comparison.subject_of(index), findings[index].detail);
    }
    return count;
  };
  const std::int64_t disagreeing = list(Kind::disagrees, "disagrees", INT64_MAX);
  const std::int64_t undecided = list(Kind::undecided, "undecided", 20);
  const std::int64_t absent = list(Kind::absent, "absent", 5);
  console.out << reading_in_words(theirs, claims.report) << '\n';
  console.out << fmt::format("Of {}: {} agree, {} disagree, {} undecided, {} not in our results.\n",
                             format_count(std::ssize(findings), "row"),
                             format_count(list(Kind::agrees, "", 0)), format_count(disagreeing),
                             format_count(undecided), format_count(absent));
  return disagreeing > 0 || (arguments.has("strict") && undecided + absent > 0) ? ExitStatus::failed
                                                                                : ExitStatus::finished;
}

}  // namespace

Command compare_command() {
  return {"compare",
          "FILE TABLE",
          "Compare a result file with someone else's table",
          {{"table", "NAME", "only this table of the result file (all)"},
           {"columns", "A,B", "what their columns are, where a b-file, a grid or a bare table does not say"},
           {"strict", "", "exit with status 1 also if any row is undecided or absent"}},
          {"sylver compare results/tour.h5 published.tsv"},
          compare_tables};
}

}  // namespace sylver
