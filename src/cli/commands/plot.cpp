#include <fstream>

#include "cli/result_operand.hpp"
#include "report/export.hpp"
#include "report/grid.hpp"
#include "report/plots/svg.hpp"
#include "table/atomic_file.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

std::string draw(const Selection& rows, const std::string& title) {
  const Schema& schema = rows.schema();
  if (const ColumnChoice& columns = rows.columns())
    return columns->size() == 1 ? plot_shares(rows, columns->front(), title) : plot_grid(rows, title);
  if (find_column(schema, "p_positions")) return plot_shares(rows, 0, title);
  if (variable_columns(schema).size() >= 2) return plot_grid(rows, title);
  return plot_shares(rows, find_column(schema, "genus").value_or(0), title);
}

// An empty file, as mktemp makes, holds nothing to lose.
void refuse_to_replace_foreign_file(const std::filesystem::path& output) {
  std::error_code error;
  if (is_regular_file(output, error) && file_size(output, error) > 0 && !is_our_figure(output)) {
    throw InputError(
        output.string() +
        " exists, and is not a figure as sylver draws them; choose another name, or give --overwrite");
  }
}

ExitStatus plot_table(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"FILE"});
  const std::filesystem::path output = arguments.required("output");
  if (lower_case(output.extension().string()) != ".svg")
    throw InputError("--output: plots are SVG, so the name ends in .svg");
  if (!arguments.has("overwrite")) refuse_to_replace_foreign_file(output);
  const ResultOperand result(arguments.operands.front(), console);
  const TableFileReader& file = result.file();
  const TableInfo& chosen = choose_table(file, arguments.value("table"));
  // A census is drawn from its counts, which cover the rows that it did not keep.
  const bool uses_counts = chosen.attributes.text("kind") == "census" && !arguments.has("columns") &&
                           file.find(chosen.name + "_counts") != nullptr;
  const Selection rows(file, uses_counts ? file.table(chosen.name + "_counts") : chosen,
                       {arguments.value("where"), arguments.value("columns")});
  const Warn warn = [&](std::string_view message) { console.error << "sylver: " << message << '\n'; };
  const std::string svg = draw(rows, clean_caption(arguments.value("caption").value_or(""), warn));

  check_writable(output);
  AtomicFile figure(output);
  if (!(std::ofstream(figure.temporary()) << svg << std::flush))
    throw FileError(output.string() + ": cannot be written");
  figure.commit();
  for (const std::string& caveat : rows.caveats()) warn(caveat);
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
          plot_table};
}

}  // namespace sylver
