// A CSV or TSV file as people and spreadsheets save it: with commas, semicolons, tabs or bars, titles above
// the header, comments, empty rows and quotes.
#pragma once

#include <optional>

#include "text/text_file.hpp"

namespace sylver {

class DelimitedTable {
 public:
  struct Line {
    std::size_t number;
    std::vector<std::string> cells;
  };

  /// The header is the first line with a cell named as one of `key_names`. Absent if there is none among the
  /// first lines. Throws InputError for a row whose cells do not fit the header.
  static std::optional<DelimitedTable> read(const TextFile& file, const std::vector<std::string>& key_names);

  /// In lower case, with _ for spaces and hyphens.
  const std::vector<std::string>& header() const { return header_; }
  std::size_t header_line() const { return header_line_; }
  const std::vector<Line>& lines() const { return lines_; }
  /// The column with one of these names. Throws InputError if there are two.
  std::optional<std::size_t> column(const std::vector<std::string>& names) const;

 private:
  std::string file_name_;
  std::size_t header_line_ = 0;
  std::vector<std::string> header_;
  std::vector<Line> lines_;
};

/// The line without its comment, which starts at # or %. Empty if only separators are left, and for
/// Markdown's fences.
std::string content_of(std::string_view line);

}  // namespace sylver
