// The rows under a header, whatever separates their cells. A grid, whose corner reads "m \ n", is unfolded
// into a row for each of its cells.
#pragma once

#include "import/reading.hpp"

namespace sylver {

class TableBody {
 public:
  static bool is_header(const Reading& reading, const Cells& headings);

  TableBody(Reading& reading, std::size_t line, const Cells& headings);

  const Header& header() const { return header_; }
  /// The first column that identifies a row.
  std::size_t key_column() const;
  /// Passes over blank rows and rules, and skips the header where it comes again.
  void add(std::size_t line, Cells cells);

 private:
  void add_line_of_grid(std::size_t line, const Cells& cells);
  std::string name_of_grid_value(std::size_t line, const std::string& cell) const;

  Reading& reading_;
  Cells headings_;
  Header header_;
  /// The two variables of a grid; otherwise empty.
  Cells axes_;
};

}  // namespace sylver
