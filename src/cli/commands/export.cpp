#include "report/export.hpp"

#include "cli/command.hpp"
#include "job/shards.hpp"
#include "table/atomic_file.hpp"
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

ExitStatus export_table(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"FILE"});
  const ExportFormat& format = entry_named(export_formats(), arguments, "format");
  const Layout& layout = entry_named(layouts(), arguments, "layout");
  std::filesystem::path path = arguments.operands.front();
  // Never committed, so it is removed in any case.
  std::optional<AtomicFile> so_far;
  if (!exists(path) &&
      write_rows_so_far(path,
                        so_far.emplace(std::filesystem::temp_directory_path() / "rows.h5").temporary())) {
    console.error << "sylver: " << path.string() << " is not written yet; these are its job's rows so far\n";
    path = so_far->temporary();
  }
  const TableFileReader file(path, kResultFormat);
  const Selection rows(file, choose_table(file, arguments.value("table")), arguments.value("where"));
  format.write(
      {rows, layout, arguments.value("columns"), arguments.value("caption"), arguments.value("label")},
      console.out);
  for (const std::string& caveat : rows.caveats()) console.error << "sylver: " << caveat << '\n';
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
           {"columns", "A,B", "only these columns; for a grid, its two variables and perhaps its value"},
           {"caption", "TEXT", "a caption for Markdown, LaTeX or a b-file, as plain text"},
           {"label", "TEXT", "a label for LaTeX"}},
          {"sylver export results/tour.h5 --table pairs",
           "sylver export results/tour.h5 --table triples --where 'a == 4' --format json",
           "sylver export results/tour.h5 --table pairs --format latex --layout grid --columns "
           "m,n,winning_moves"},
          export_table};
}

}  // namespace sylver
