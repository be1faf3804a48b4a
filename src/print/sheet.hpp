// A table laid out for the page: a header and a stream of lines, which every format but JSON prints alike.
#pragma once

#include "print/selection.hpp"

namespace sylver {

struct SheetCell {
  enum class Kind : std::uint8_t { words, number, mathematics };
  std::string text;
  Kind kind = Kind::words;
};

using SheetLine = std::vector<SheetCell>;

struct Sheet {
  /// The kind of a heading is that of its column. In a running list, all are empty.
  SheetLine header;
  std::function<void(const std::function<void(const SheetLine&)>&)> for_each;
};

/// The first line is the header.
Sheet sheet_of(std::vector<SheetLine> lines);

/// A way to arrange rows as a sheet: "rows", "list", "grid" or "replies".
struct Layout {
  std::string name;
  /// `is_for_page` is on for what people read, as in LaTeX, which has fewer columns by default than CSV.
  Sheet (*arrange)(const Selection& rows, bool is_for_page);
};

const std::vector<Layout>& layouts();

/// The columns that a reader wants to see: the variables, the position and what is known of it.
std::vector<std::size_t> page_columns(const Schema& schema);

}  // namespace sylver
