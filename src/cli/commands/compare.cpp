#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "report/comparison.hpp"
#include "text/quantities.hpp"

namespace sylver {
namespace {

ExitStatus compare_tables(const Arguments& arguments, const Console& console) {
  using Kind = Finding::Kind;
  arguments.expect_operands({"FILE", "TABLE"});
  const TableFileReader file(arguments.operands[0], kResultFormat);
  std::vector<const TableInfo*> tables;
  Schema columns;
  for (const TableInfo& table : file.tables()) {
    if (arguments.has("table") && &table != &file.table(arguments.required("table"))) continue;
    tables.push_back(&table);
    std::copy_if(table.schema.begin(), table.schema.end(), std::back_inserter(columns),
                 [&](const ColumnSpec& column) { return !find_column(columns, column.name); });
  }
  const TextFile theirs = TextFile::read(arguments.operands[1]);
  const Claims claims = read_claims(theirs, columns);
  const std::vector<Finding> findings = compare_claims(file, tables, claims);
  if (!claims.ignored.empty())
    console.error << fmt::format("sylver: not compared: {}\n", fmt::join(claims.ignored, ", "));

  // Returns how many there are. Every disagreement is listed.
  const auto list = [&](Kind kind, const char* label, std::int64_t most) {
    std::int64_t count = 0;
    for (std::size_t index = 0; index < findings.size(); ++index) {
      if (findings[index].kind != kind || ++count > most) continue;
      console.out << fmt::format("{}:{}: {}: {}: {}\n", theirs.name, claims.rows[index].line, label,
                                 findings[index].subject, findings[index].detail);
    }
    return count;
  };
  const std::int64_t disagreeing = list(Kind::disagrees, "disagrees", INT64_MAX);
  const std::int64_t undecided = list(Kind::undecided, "undecided", 20);
  const std::int64_t absent = list(Kind::absent, "absent", 5);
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
          "Hold a result file against someone else's CSV or TSV table",
          {{"table", "NAME", "only this table of the result file (all)"},
           {"strict", "", "exit with status 1 also if any row is undecided or absent"}},
          {"sylver compare results/tour.h5 published.tsv"},
          compare_tables};
}

}  // namespace sylver
