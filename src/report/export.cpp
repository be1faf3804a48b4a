#include "report/export.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sylver/error.hpp"
#include "text/strings.hpp"

namespace sylver {

const std::vector<ExportFormat>& export_formats() {
  static const std::vector<ExportFormat> kFormats{
      {"csv", write_csv},           {"tsv", write_tsv},     {"json", write_json},
      {"markdown", write_markdown}, {"latex", write_latex}, {"bfile", write_bfile},
  };
  return kFormats;
}

Page Export::page() const {
  return {
      sheet(true), caption, label, rows.schema(), layout.name == "grid", [this] { return rows.caveats(); }};
}

void Export::require_list() const {
  if (layout.name != "list") throw InputError("this format has only the layout list");
}

std::string heading_of(const std::string& name, const Schema& schema) {
  const std::optional<std::size_t> column = find_column(schema, name);
  if (!column || schema[*column].is_variable) return name;
  if (name == "p_positions") return "P-positions";
  return name == "frobenius" ? "Frobenius number" : replace_all(name, "_", " ");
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
