#include "report/export.hpp"

#include "cli/command.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

ExitStatus export_table(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"FILE"});
  std::vector<std::string> names;
  for (const ExportFormat& format : export_formats()) names.push_back(format.name);
  const ExportFormat& format =
      export_formats()[choose(arguments.value("format").value_or("csv"), names, "format")];

  const TableFileReader file(arguments.operands.front(), kResultFormat);
  const Selection rows(file, choose_table(file, arguments.value("table")), arguments.value("where"));
  format.write({rows, choose_columns(rows.schema(), arguments.value("columns"))}, console.out);
  for (const std::string& caveat : rows.caveats()) console.error << "sylver: " << caveat << '\n';
  return ExitStatus::finished;
}

}  // namespace

Command export_command() {
  return {"export",
          "FILE",
          "Print a table of a result file",
          {{"table", "NAME", "the table, where the file has several"},
           {"format", "csv|tsv|json", "the format (csv)"},
           {"where", "EXPR", "only the rows for which this holds"},
           {"columns", "A,B", "only these columns, in this order"}},
          {"sylver export results/tour.h5 --table pairs",
           "sylver export results/tour.h5 --table triples --where 'outcome == P' --format json"},
          export_table};
}

}  // namespace sylver
