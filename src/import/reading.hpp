// What the readers of the formats share. A new format is one file, and one line in written_table.cpp.
#pragma once

#include "import/written_table.hpp"

namespace sylver {

/// One file on its way to a consumer.
class Reading {
 public:
  Reading(const TextFile& file, const TableConsumer& consumer) : file_(file), consumer_(consumer) {}

  const TextFile& file() const { return file_; }
  const TableConsumer& consumer() const { return consumer_; }
  const ReadingReport& report() const { return report_; }

  /// Whether a column with this heading identifies the rows.
  bool is_key(const std::string& name) const;

  /// The rows that follow have these columns.
  void set_header(std::size_t line, const Cells& names);
  /// `position` spares reading it from its cell.
  void add_row(std::size_t line, const Cells& cells, std::optional<Position> position = std::nullopt);
  void skip(std::size_t line);
  /// Skips a title or a note. Refuses one that has a position for a cell, since it may be a row. `where`
  /// completes the message "a position stands ...".
  void skip_prose(std::size_t line, std::string_view text, std::string_view where);
  void note(std::size_t line, std::string_view text);

  [[noreturn]] void fail(std::size_t line, std::string_view cause) const;
  /// `first` and `second` are its two readings, and `remedy` how to say which is meant.
  [[noreturn]] void refuse_as_ambiguous(std::size_t line, std::string_view text, std::string_view first,
                                        std::string_view second, std::string_view remedy) const;

 private:
  const TextFile& file_;
  const TableConsumer& consumer_;
  std::optional<Header> header_;
  std::optional<std::size_t> position_column_;
  ReadingReport report_;
};

// Each reads the file and returns true if it is in that format, and otherwise does nothing.
bool read_json_rows(Reading& reading);
bool read_latex_table(Reading& reading);
bool read_delimited_table(Reading& reading);
bool read_b_file(Reading& reading);
/// For whatever is in no other format: positions in the notation of the field or of GAP.
void read_notation_lines(Reading& reading, LineCursor lines);

/// The headings as Header::names has them.
Cells names_of_headings(const Cells& headings);

/// Whether a line or a cell starts with # or %, spaces aside.
bool starts_comment(std::string_view text);
/// The line up to its comment, trimmed. Empty if only separators are left, and for Markdown's fences.
std::string content_of(std::string_view line);
/// Such as #N/A and #REF!, which are cells and no comments.
bool is_spreadsheet_error(std::string_view text);
/// Whether a cell is numbers and nothing else, as "4" and "4, 6..9" are.
bool is_bare_numbers(std::string_view cell);
/// Whether a cell starts as a position with brackets does, such as {4,5}, U = (4,5) or
/// NumericalSemigroup(4,5). It need not be a valid one: a misprint must not turn a row into prose.
bool starts_bracketed_position(std::string_view cell);

}  // namespace sylver
