#include "api/results.hpp"

#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/notices.hpp"
#include "base/machine/parallel.hpp"
#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "job/shards.hpp"
#include "print/counts.hpp"
#include "print/halves.hpp"
#include "print/plots/svg.hpp"
#include "sylver/version.hpp"
#include "table/write_apart.hpp"

namespace sylver {
namespace {

template <class Entry>
const Entry& entry_named(const std::vector<Entry>& entries, const std::string& name, const char* what) {
  std::vector<std::string> names;
  for (const Entry& entry : entries) names.push_back(entry.name);
  return entries[choose(name, names, what)];
}

std::string caption_for(const Selection& rows, std::size_t count) {
  if (count == 0) return fmt::format("No row of the table {} is left to explain.", rows.table().name);
  return fmt::format(
      "What is in the way in the table {}: {}, searched again, with the best open moves first. Costs are "
      "estimates for the next step.",
      rows.table().name, format_count(static_cast<std::int64_t>(count), "position"));
}

}  // namespace

ResultFile::ResultFile(const std::filesystem::path& path, const Notice& notice)
    : reader_(file_to_read(path, notice), kResultFormat) {}

std::filesystem::path ResultFile::file_to_read(const std::filesystem::path& path, const Notice& notice) {
  if (exists(path) || !is_under_way(path)) return path;
  const AtomicFile& so_far = so_far_.emplace(std::filesystem::temp_directory_path() / "rows.h5");
  // A child process has no other threads.
  write_apart([&] { with_threads(1, [&] { write_rows_so_far(path, so_far.temporary()); }); });
  notice(path.string() + " is not written yet; these are its job's rows so far");
  return so_far.temporary();
}

Selection ResultFile::select(const TableQuery& query) const {
  const TableInfo& table = choose_table(reader_, query.table);
  if (!query.count_by) return {reader_, table, {query.where, query.columns, query.sort}};
  const Selection rows(reader_, table, {query.where, query.count_by});
  return count_by(rows, rows.columns().value(), {std::nullopt, query.columns, query.sort});
}

void check_export_options(const ExportOptions& options) {
  const ExportFormat& format = entry_named(export_formats(), options.format, "format");
  entry_named(layouts(), options.layout, "layout");
  if (options.latex_caption && (format.name != "latex" || options.caption))
    throw InputError("--latex-caption goes with --format latex, in place of --caption");
}

void export_table(const std::filesystem::path& file, std::ostream& out, const TableQuery& query,
                  const ExportOptions& options, const Notice& notice) {
  check_export_options(options);
  const Notice warn = or_silent(notice);
  const ResultFile result(file, warn);
  const Selection rows = result.select(query);
  std::optional<std::string> caption = options.latex_caption ? options.latex_caption : options.caption;
  if (caption) caption = clean_caption(*caption, warn);
  const Layout& layout = entry_named(layouts(), options.layout, "layout");
  entry_named(export_formats(), options.format, "format")
      .write({rows, layout, caption, options.label, options.latex_caption.has_value(), warn}, out);
  for (const std::string& caveat : rows.caveats()) warn(caveat);
  // Data formats keep the stored names, and have no place for a key.
  if (rows.is_of_doubles()) warn(kKeyToHalves);
}

std::string plot_table(const std::filesystem::path& file, const TableQuery& query, const std::string& caption,
                       const Notice& notice) {
  const Notice warn = or_silent(notice);
  const ResultFile result(file, warn);
  const TableInfo& chosen = choose_table(result.reader(), query.table);
  // A census is drawn from its counts, which cover the rows that it did not keep.
  const bool uses_counts = chosen.attributes.text("kind") == "census" && !query.columns &&
                           result.reader().find(chosen.name + "_counts") != nullptr;
  const Selection rows = result.select(
      {chosen.name + (uses_counts ? "_counts" : ""), query.where, query.columns, query.count_by});
  std::string svg = plot(rows, clean_caption(caption, warn));
  for (const std::string& caveat : rows.caveats()) warn(caveat);
  return svg;
}

// An empty file, as mktemp makes, holds nothing to lose.
void save_figure(const std::filesystem::path& file, bool overwrite,
                 const std::function<std::string()>& draw) {
  if (lower_case(file.extension().string()) != ".svg")
    throw InputError("--output: plots are SVG, so the name ends in .svg");
  if (std::error_code error;
      !overwrite && is_regular_file(file, error) && file_size(file, error) > 0 && !is_our_figure(file))
    throw InputError(
        file.string() +
        " exists, and is not a figure as sylver draws them; choose another name, or give --overwrite");
  const std::string svg = draw();
  check_writable(file);
  AtomicFile output(file);
  if (!(std::ofstream(output.temporary()) << svg << std::flush))
    throw FileError(file.string() + ": cannot be written");
  output.commit();
}

OpenTable::OpenTable(const std::filesystem::path& file, const TableQuery& query, Moves wanted,
                     const Notice& notice)
    : file_(file, notice), rows_(file_.select(query)), open_(open_rows(rows_, wanted)) {}

std::vector<std::string> OpenTable::notes() const {
  std::vector<std::string> notes = rows_.caveats();
  if (open_.passed_over > 0) {
    notes.push_back(fmt::format("Left out: {} cut short after a winning move was found; see --moves all.",
                                format_count(open_.passed_over, "row")));
  }
  return notes;
}

Page OpenTable::page(std::span<const ExplainedRow> rows, const Settings& settings,
                     const Paths& stores) const {
  // The rows come from the job, and what is said of them from a search of its own.
  const std::vector<std::string> names(stores.begin(), stores.end());
  const std::string provenance = fmt::format(
      "{}. Searched again by sylver {} (commit {}), from {}; {}", rows_.provenance(), version(),
      source_commit(), stores.empty() ? "no facts" : fmt::format("the store {}", fmt::join(names, " and ")),
      replace_all(trimmed(describe(settings)), "\n", ", "));
  return {.sheet = sheet_of_open_moves(rows),
          .caption = caption_for(rows_, rows.size()),
          .notes = [this] { return notes(); },
          .provenance = with_plain_spaces(provenance)};
}

}  // namespace sylver
