// What the reader and the writer share. Nothing else sees HDF5.
#pragma once

#include <H5Cpp.h>

#include "table/table_file.hpp"

namespace sylver {

struct TableFileReader::State {
  std::filesystem::path path;
  H5::H5File file;
  Attributes attributes;
  /// Opening the columns of a table takes time, so each has only its name until it is asked for.
  std::vector<TableInfo> tables;
  std::vector<bool> is_described;
};

/// Also sets the library up, so it comes before any other use of it.
H5::FileAccPropList file_access();

struct Failure {
  std::string cause;
  /// Set if a call to the system failed, as with a full disk or too many open files. That says nothing about
  /// what the file holds.
  std::error_code of_system;
  /// Whether the file is marked as open for writing. The mark outlives a crash, and is no damage.
  bool is_marked_open = false;
};

/// Runs `action`, and returns how HDF5 failed, if it did.
std::optional<Failure> failure_of(const std::function<void()>& action);

Attributes read_attributes(const H5::H5Object& object);
void write_attributes(H5::H5Object& object, const Attributes& attributes);

/// Within its table's group. A list column is a group of two datasets there.
inline std::string path_of(const ColumnSpec& column) {
  return (column.is_variable ? "variables/" : "") + column.name;
}

/// One dataset for a scalar column; the values and the offsets for a list.
inline std::vector<H5::DataSet> open_column(const H5::H5File& file, const std::string& table,
                                            const ColumnSpec& column) {
  const std::string path = table + "/" + path_of(column);
  if (column.type != ColumnType::list) return {file.openDataSet(path)};
  return {file.openDataSet(path + "/values"), file.openDataSet(path + "/offsets")};
}

/// What stands for null on the disk. Integers take eight bytes there, and booleans and labels one.
inline std::int64_t stored_missing(const ColumnSpec& column) {
  if (column.type == ColumnType::integer) return kMissing;
  return column.type == ColumnType::boolean ? -1 : 0;
}

inline hsize_t length_of(const H5::DataSet& dataset) { return dataset.getSpace().getSimpleExtentNpoints(); }

}  // namespace sylver
