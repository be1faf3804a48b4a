// Prints a stored table. A new format is one file in formats/, and an entry in export.cpp.
#pragma once

#include <ostream>

#include "print/sheet.hpp"
#include "sylver/error.hpp"

namespace sylver {

/// A table for a reader, with what stands around it.
struct Page {
  Sheet sheet;
  std::optional<std::string> caption{};
  std::optional<std::string> label{};
  /// Of the stored table whose columns the headings name, if there is one.
  Schema schema{};
  bool is_grid = false;
  /// Asked once the lines are written.
  std::function<std::vector<std::string>()> notes = [] { return std::vector<std::string>(); };
  /// For a comment, unless it is empty.
  std::string provenance{};
  bool is_caption_latex = false;
  Notice warn = [](std::string_view) {};
  /// See Selection::is_of_doubles.
  bool is_of_doubles = false;
};

/// The rows that a format is asked to write, and how the user wants them.
struct Export {
  const Selection& rows;
  const Layout& layout;
  /// Valid UTF-8.
  std::optional<std::string> caption{};
  std::optional<std::string> label{};
  bool is_caption_latex = false;
  Notice warn = [](std::string_view) {};

  Sheet sheet(bool is_for_page) const { return layout.arrange(rows, is_for_page); }
  Page page() const;
  /// For a format that has no layouts. Throws InputError.
  void require_rows() const;
};

struct ExportFormat {
  std::string name;
  void (*write)(const Export& table, std::ostream& out);
};

const std::vector<ExportFormat>& export_formats();
/// "csv|tsv|...", for the help.
std::string names_of_formats();

/// The index and the value of a table's b-file, where the user names none and the table suggests them.
std::optional<std::pair<std::size_t, std::size_t>> usual_bfile_columns(const Schema& schema);

using PageWriter = void (*)(const Page& page, std::ostream& out);
/// For the value of --format: text, which is the default, latex or markdown. Throws InputError.
PageWriter page_writer(const std::optional<std::string>& format);
void write_plain_page(const Page& page, std::ostream& out);
void write_markdown_page(const Page& page, std::ostream& out);
void write_latex_page(const Page& page, std::ostream& out);
/// Throws InputError unless LaTeX can take it.
void check_label(const std::optional<std::string>& label);

/// One object, without a line end.
std::string json_row(const RowView& row, std::span<const std::size_t> columns);

/// A column's name as a reader would write it: "winning moves", "P-positions", "genus (half)".
std::string heading_of(const std::string& name, const Schema& schema, bool is_of_doubles);
/// The same for a heading of a page. The corner of a grid names two columns, as "m \ n" does.
std::vector<std::string> headings_in(const SheetCell& heading, const Page& page);

/// A user's caption as one line of valid UTF-8. `warn` hears if that took anything away.
std::string clean_caption(std::string_view text, const Notice& warn);

}  // namespace sylver
