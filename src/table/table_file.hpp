// Tables in HDF5 files; docs/results.md gives the layout. HDF5 is not thread-safe, so callers use it from one
// thread at a time. Every failure is a FileError that names the file.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <variant>

#include "sylver/error.hpp"
#include "table/columns.hpp"

namespace sylver {

/// The file could be read, and what it holds is wrong. Any other FileError may be temporary, and says nothing
/// about the contents.
class DamagedFile : public FileError {
 public:
  using FileError::FileError;
};

/// The file holds text, where HDF5 was expected.
class TextInPlaceOfTables : public InputError {
 public:
  using InputError::InputError;
};

using Attribute = std::variant<std::int64_t, std::string>;

class Attributes : public std::map<std::string, Attribute, std::less<>> {
 public:
  using map::map;
  /// Empty, or `otherwise`, if there is no such attribute of that type.
  std::string text(std::string_view name) const;
  std::int64_t integer(std::string_view name, std::int64_t otherwise = 0) const;
};

/// What a file is for. Its root says so, with the version of its format.
struct FileFormat {
  std::string_view name;
  std::int64_t version;
};

inline constexpr FileFormat kResultFormat{"sylver result", 2};

struct TableInfo {
  std::string name;
  Schema schema;
  std::int64_t rows = 0;
  Attributes attributes;
};

class TableFileReader {
 public:
  /// Throws InputError if the file is missing, or is intact but of another format or a later version.
  TableFileReader(const std::filesystem::path& path, const FileFormat& format);
  TableFileReader(TableFileReader&& other) noexcept;
  ~TableFileReader();

  const std::filesystem::path& path() const;
  const Attributes& attributes() const;
  /// In the order of writing.
  std::vector<std::string> table_names() const;
  const std::vector<TableInfo>& tables() const;
  const TableInfo* find(std::string_view name) const;
  /// Throws InputError, with the names that there are.
  const TableInfo& table(std::string_view name) const;

  /// Reads the table in batches of bounded size, verifying every checksum.
  void for_each_batch(const TableInfo& table, const std::function<void(const Batch&)>& visit) const;
  /// Up to `most_rows` rows, from `start`.
  Batch read(const TableInfo& table, std::int64_t start, std::int64_t most_rows) const;
  /// Reads every table, for the checksums alone.
  void check() const;

 private:
  const TableInfo& described(std::size_t index) const;

  friend class TableFileWriter;
  struct State;
  std::unique_ptr<State> state_;
};

/// The name of the format of a file that sylver wrote. Throws as TableFileReader does. `expected`, such as
/// "result or proof", is for the message if the file holds text.
std::string format_of(const std::filesystem::path& path, std::string_view expected);

/// Whether it is a file, and holds neither text nor nothing.
bool holds_tables(const std::filesystem::path& path);

/// In this process.
bool has_any_write_failed();

enum class Compression : std::uint8_t { off, on };

/// Writes an AtomicFile. Tables are added one after another, and rows go to the last.
class TableFileWriter {
 public:
  TableFileWriter(const std::filesystem::path& path, const FileFormat& format,
                  const std::filesystem::path& scratch_folder = {});
  /// Starts from a copy of `start`, whose last table takes more rows.
  TableFileWriter(const std::filesystem::path& path, const TableFileReader& start,
                  const std::filesystem::path& scratch_folder = {});
  ~TableFileWriter();

  void set_attributes(const Attributes& attributes);
  void add_table(const std::string& name, const Schema& schema, Compression compression = Compression::on);
  void set_table_attributes(const Attributes& attributes);
  void append(const Batch& batch);
  /// Copies the chunks as they are, without verifying their checksums.
  void copy_table(const TableFileReader& source, const TableInfo& table);

  /// Puts a copy of the file so far under its real name. Writing can go on.
  void publish_copy();
  /// Closes the file and gives it its real name.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sylver
