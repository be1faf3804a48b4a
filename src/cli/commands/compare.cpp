#include "cli/command.hpp"

namespace sylver {
namespace {

ExitStatus compare_files(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"FILE", "TABLE"});
  const ComparisonSummary found =
      compare_tables(arguments.operands[0], arguments.operands[1], arguments.table_query(), console.notice());
  console.out << found.report;
  return status_of(found.disagree == 0 && !(arguments.has("strict") && found.undecided + found.absent > 0));
}

}  // namespace

Command compare_command() {
  return {"compare",
          "FILE TABLE",
          "Compare a result file with someone else's table, or with another result",
          {{"table", "NAME", "only this table of the result file (all)"},
           {"columns", "A,B", "what their columns are, where a b-file, a grid or a bare table does not say"},
           {"strict", "", "exit with status 1 also if any row is undecided or absent"}},
          {"sylver compare results/tour.h5 published.tsv", "sylver compare ours.h5 theirs.h5"},
          compare_files};
}

}  // namespace sylver
