#include "text/delimited_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/strings.hpp"

namespace sylver {
namespace {

constexpr std::size_t kLatestHeaderLine = 100;

// Separators count only outside quotes, braces and square brackets, so {9,11} needs no quotes.
std::vector<std::string> cells_of(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool is_quoted = false;
  int depth = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if (c == '"' && is_quoted && line.substr(at + 1).starts_with('"')) {
      cells.back() += line[at++];
    } else if (c == '"' && (is_quoted || trimmed(cells.back()).empty())) {
      is_quoted = !is_quoted;
    } else if (c == separator && !is_quoted && (depth <= 0 || c == '\t')) {
      cells.emplace_back();
      depth = 0;
    } else {
      depth += is_quoted ? 0 : (c == '{' || c == '[' ? 1 : 0) - (c == '}' || c == ']' ? 1 : 0);
      cells.back() += c;
    }
  }
  if (is_quoted) throw InputError("a quote is not closed on this line");
  for (std::string& cell : cells) cell = trimmed(with_plain_spaces(cell));
  return cells;
}

std::vector<std::string> names_in_line(std::string_view line, char separator) {
  if (std::count(line.begin(), line.end(), '"') % 2 == 1) return {};
  std::vector<std::string> names = cells_of(line, separator);
  for (std::string& name : names) name = replace_all(replace_all(lower_case(name), " ", "_"), "-", "_");
  return names;
}

}  // namespace

std::string content_of(std::string_view line) {
  if (line.starts_with("```")) return "";
  bool is_quoted = false;
  std::size_t end = 0;
  for (; end < line.size() && (is_quoted || (line[end] != '#' && line[end] != '%')); ++end)
    is_quoted ^= line[end] == '"';
  // Within a cell these are text, as in "50%" or "run#2".
  if (end > 0 && end < line.size() && is_name_character(line[end - 1]) &&
      line.find_first_of(",;\t", end) != std::string_view::npos)
    end = line.size();
  const std::string content(line.substr(0, end));
  return with_plain_spaces(content).find_first_not_of(" ,;|\"") == std::string::npos ? "" : content;
}

std::optional<DelimitedTable> DelimitedTable::read(const TextFile& file,
                                                   const std::vector<std::string>& key_names) {
  const auto is_key = [&](const std::string& name) {
    return std::find(key_names.begin(), key_names.end(), name) != key_names.end();
  };
  DelimitedTable table;
  table.file_name_ = file.name;
  char separator = 0;
  std::size_t number = 0;
  for (const std::string_view raw : file.lines()) {
    const std::string line = content_of(raw);
    if (++number > kLatestHeaderLine && table.header_.empty()) break;
    if (line.empty()) continue;
    at_line(file.name, number, [&] {
      if (table.header_.empty()) {
        // With one column, no separator splits the rows.
        for (const char candidate : {'\n', '\t', ';', ',', '|'}) {
          std::vector<std::string> names = names_in_line(line, candidate);
          if (std::none_of(names.begin(), names.end(), is_key)) continue;
          table.header_ = std::move(names);
          table.header_line_ = number;
          separator = candidate;
          return;
        }
        return;
      }
      if (names_in_line(line, separator) == table.header_) return;
      std::vector<std::string> cells = cells_of(line, separator);
      for (std::size_t column = 0; column < cells.size(); ++column) {
        const bool is_named =
            column < table.header_.size() && (column == 0 || !table.header_[column].empty());
        if (!is_named && !cells[column].empty()) {
          throw InputError(
              fmt::format("the cell {} has no heading; put a position with commas in quotes or braces",
                          in_quotes(cells[column])));
        }
      }
      cells.resize(table.header_.size());
      table.lines_.push_back({number, std::move(cells)});
    });
  }
  return table.header_.empty() ? std::nullopt : std::optional(std::move(table));
}

std::optional<std::size_t> DelimitedTable::column(const std::vector<std::string>& names) const {
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < header_.size(); ++index) {
    if (std::find(names.begin(), names.end(), header_[index]) == names.end()) continue;
    if (found) {
      throw LocatedError(
          file_name_, header_line_,
          fmt::format("the columns '{}' and '{}' mean the same; keep one", header_[*found], header_[index]));
    }
    found = index;
  }
  return found;
}

}  // namespace sylver
