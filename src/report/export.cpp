#include "report/export.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace sylver {

const std::vector<ExportFormat>& export_formats() {
  static const std::vector<ExportFormat> kFormats{
      {"csv", write_csv},
      {"tsv", write_tsv},
      {"json", write_json},
  };
  return kFormats;
}

void write_aligned(const std::vector<std::vector<std::string>>& lines, std::string_view indent,
                   std::ostream& out) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& cells : lines) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t column = 0; column < cells.size(); ++column)
      widths[column] = std::max(widths[column], cells[column].size());
  }
  for (const std::vector<std::string>& cells : lines) {
    std::string line;
    for (std::size_t column = 0; column < cells.size(); ++column)
      line += fmt::format("{:{}}  ", cells[column], widths[column]);
    out << indent << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
}

}  // namespace sylver
