#pragma once

#include <algorithm>

#include "table/seal.hpp"

namespace sylver {

/// A file that was found intact, and is opened again when it is needed: a job may have more than a process
/// can hold open.
struct StoredFile {
  /// A result is read through, since users may have edited it. Throws as TableFileReader does.
  StoredFile(const TableFileReader& file, const FileFormat& its_format)
      : path(file.path()),
        format(its_format),
        tables(file.table_names()),
        release(file.attributes().text("program_version")),
        names_sources(file.attributes().integer("format_version") >= 2) {
    if (format.name != kResultFormat.name) return;
    for (const TableInfo& table : file.tables()) is_edited |= has_broken_seal(file, table);
  }

  bool has(std::string_view table) const { return std::ranges::find(tables, table) != tables.end(); }
  TableFileReader open() const { return {path, format}; }

  std::filesystem::path path;
  FileFormat format;
  std::vector<std::string> tables;
  std::string release;
  /// Whether its format is new enough for its tables to say what their rows rest on.
  bool names_sources;
  bool is_edited = false;
};

}  // namespace sylver
