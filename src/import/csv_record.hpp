#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sylver {

struct CsvField {
  std::string text;
  bool is_quoted = false;
};

/// The fields of the record with which `text` starts, as RFC 4180 has them: one in quotes may hold
/// separators, line breaks and doubled quotes. Moves `text` to the end of the record's last line. Absent if a
/// quoted field is not closed, or has more text after its closing quote. Between tabs such a field is plain
/// text, since many programs write TSV without quoting.
std::optional<std::vector<CsvField>> read_csv_record(std::string_view& text, char separator);

/// The fields of a line in which quotes are text.
std::vector<CsvField> split_at(std::string_view line, char separator);

}  // namespace sylver
