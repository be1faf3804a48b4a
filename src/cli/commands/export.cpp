#include "report/export.hpp"

#include "cli/result_operand.hpp"
#include "report/counts.hpp"
#include "report/halves.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

template <class Entry>
const Entry& entry_named(const std::vector<Entry>& entries, const Arguments& arguments,
                         const std::string& flag) {
  std::vector<std::string> names;
  for (const Entry& entry : entries) names.push_back(entry.name);
  return entries[choose(arguments.value(flag).value_or(names.front()), names, flag)];
}

Selection select(const TableFileReader& file, const Arguments& arguments) {
  const TableInfo& table = choose_table(file, arguments.value("table"));
  if (!arguments.has("count-by"))
    return {file, table, {arguments.value("where"), arguments.value("columns")}};
  const Selection rows(file, table, {arguments.value("where"), arguments.value("count-by")});
  return count_by(rows, rows.columns().value(), arguments.value("columns"));
}

ExitStatus export_table(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"FILE"});
  const ExportFormat& format = entry_named(export_formats(), arguments, "format");
  const Layout& layout = entry_named(layouts(), arguments, "layout");
  const bool has_latex_caption = arguments.has("latex-caption");
  if (has_latex_caption && (format.name != "latex" || arguments.has("caption")))
    throw InputError("--latex-caption goes with --format latex, in place of --caption");
  const ResultOperand result(arguments.operands.front(), console);
  const Selection rows = select(result.file(), arguments);
  const Warn warn = [&](std::string_view message) { console.error << "sylver: " << message << '\n'; };
  std::optional<std::string> caption = arguments.value(has_latex_caption ? "latex-caption" : "caption");
  if (caption) caption = clean_caption(*caption, warn);
  format.write({rows, layout, caption, arguments.value("label"), has_latex_caption, warn}, console.out);
  for (const std::string& caveat : rows.caveats()) warn(caveat);
  // Data formats keep the stored names, and have no place for a key.
  if (rows.is_of_doubles()) warn(kKeyToHalves);
  return ExitStatus::finished;
}

}  // namespace

Command export_command() {
  return {"export",
          "FILE",
          "Print a table of a result file, or of a stopped job, as data or for a paper",
          {{"table", "NAME", "the table, where the file has several"},
           {"format", "csv|tsv|json|markdown|latex|bfile", "the format (csv)"},
           {"layout", "list|grid|replies",
            "a line a row, one variable against another, or moves and answers (list)"},
           {"where", "EXPR", "only the rows for which this holds"},
           {"columns", "A,NAME=EXPR",
            "these columns, stored or computed; for a grid, its two axes and perhaps its value"},
           {"count-by", "A,NAME=EXPR",
            "in place of the rows, count the positions and P-positions for each value of these"},
           {"caption", "TEXT", "a caption for Markdown, LaTeX or a b-file, as plain text"},
           {"latex-caption", "LATEX", "a caption that is written in LaTeX, and is passed on as it is"},
           {"label", "TEXT", "a label for LaTeX"}},
          {"sylver export results/tour.h5 --table pairs",
           "sylver export results/tour.h5 --table triples --where 'a == 4' --format json",
           "sylver export results/tour.h5 --table pairs --columns 'm,n,least=min(winning_moves)'",
           "sylver export results/tour.h5 --table triples --count-by 'parity=genus%2,type'",
           "sylver export results/tour.h5 --table pairs --format latex --layout grid"},
          export_table};
}

}  // namespace sylver
