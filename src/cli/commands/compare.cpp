#include "api/results.hpp"
#include "cli/command.hpp"

namespace sylver {
namespace {

ExitStatus compare_tables(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"FILE", "TABLE"});
  const ComparisonSummary found = compare_table(arguments.operands[0], arguments.operands[1],
                                                arguments.table_query(), console.notice(), console.out);
  return status_of(!found.has_disagreement && !(arguments.has("strict") && found.has_unjudged));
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
