#include "api/results.hpp"
#include "cli/command.hpp"

namespace sylver {
namespace {

ExitStatus draw_table(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"FILE"});
  plot_table(
      arguments.operands.front(), arguments.table_query(),
      {arguments.required("output"), arguments.value("caption").value_or(""), arguments.has("overwrite")},
      console.notice());
  return ExitStatus::finished;
}

}  // namespace

Command plot_command() {
  return {"plot",
          "FILE --output X.svg",
          "Draw the N/P grid of a family, or the share of P-positions by genus",
          {{"output", "X.svg", "the figure to write"},
           {"table", "NAME", "the table, where the file has several"},
           {"columns", "X,Y", "the two axes, which may be expressions; with only one, the share of P by it"},
           {"where", "EXPR", "only the rows for which this holds"},
           {"caption", "TEXT", "a title above the figure"},
           {"overwrite", "", "replace the file even if it is not a figure of ours"}},
          {"sylver plot results/tour.h5 --table census_counts --output shares.svg",
           "sylver plot results/tour.h5 --table triples --where 'a == 4' --columns 'b,distance=c-b' --output "
           "grid.svg"},
          draw_table};
}

}  // namespace sylver
