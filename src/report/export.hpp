// Prints a stored table. A new format is one file and one line in export.cpp.
#pragma once

#include <ostream>

#include "report/selection.hpp"

namespace sylver {

struct Export {
  const Selection& rows;
  std::vector<std::size_t> columns;
};

struct ExportFormat {
  std::string name;
  void (*write)(const Export& table, std::ostream& out);
};

const std::vector<ExportFormat>& export_formats();

void write_csv(const Export& table, std::ostream& out);
void write_tsv(const Export& table, std::ostream& out);
void write_json(const Export& table, std::ostream& out);

/// One object, without a line end.
std::string json_row(const RowView& row, std::span<const std::size_t> columns);

/// Lines of cells, set in columns for a terminal.
void write_aligned(const std::vector<std::vector<std::string>>& lines, std::string_view indent,
                   std::ostream& out);

}  // namespace sylver
