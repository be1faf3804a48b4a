#include "print/export.hpp"

#include "cli/command.hpp"

namespace sylver {
namespace {

ExitStatus print_table(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"FILE"});
  export_table(arguments.operands.front(), console.out, arguments.table_query(), arguments.export_options(),
               console.notice());
  return ExitStatus::finished;
}

}  // namespace

Command export_command() {
  return {
      "export",
      "FILE",
      "Print a table of a result file, or of a stopped job, as data or for a paper",
      {{"table", "NAME", "the table, where the file has several"},
       {"format", names_of_formats(), "the format (csv)"},
       {"layout", "rows|list|grid|replies",
        "a line a row, a running list in columns, one variable against another, or moves and answers (rows)"},
       {"where", "EXPR", "only the rows for which this holds"},
       {"columns", "A,NAME=EXPR",
        "these columns, stored or computed; for a grid, its two axes and perhaps its value"},
       {"count-by", "A,NAME=EXPR",
        "in place of the rows, count the positions and P-positions for each value of these"},
       {"sort", "A,-B",
        "order the rows by these columns or expressions; a minus sign puts the largest first"},
       {"caption", "TEXT", "a caption for Markdown, LaTeX, HTML or a b-file, as plain text"},
       {"latex-caption", "LATEX", "a caption that is written in LaTeX, and is passed on as it is"},
       {"label", "TEXT", "a label for LaTeX"}},
      {"sylver export results/tour.h5 --table pairs",
       "sylver export results/tour.h5 --table triples --where 'a == 4' --format json",
       "sylver export results/tour.h5 --table pairs --columns 'm,n,least=min(winning_moves)'",
       "sylver export results/tour.h5 --table triples --count-by 'parity=genus%2,type'",
       "sylver export results/tour.h5 --table pairs --format latex --layout grid",
       "sylver export results/tour.h5 --table triples --sort position --format latex --layout list",
       "sylver export results/tour.h5 --table triples --format html > triples.html"},
      print_table};
}

}  // namespace sylver
