// The door to result files, beside the public functions of sylver/result_file.hpp. All throw as those do.
#pragma once

#include "job/config/options.hpp"
#include "print/export.hpp"
#include "print/words/open_rows.hpp"
#include "sylver/result_file.hpp"
#include "table/atomic_file.hpp"

namespace sylver {

/// A result, open for reading. If its job has not written it yet, this is that job's rows so far, and
/// `notice` hears of that.
class ResultFile {
 public:
  ResultFile(const std::filesystem::path& path, const Notice& notice);

  const TableFileReader& reader() const { return reader_; }
  Selection select(const TableQuery& query) const;

 private:
  std::filesystem::path file_to_read(const std::filesystem::path& path, const Notice& notice);

  /// Never committed, so it is removed in any case.
  std::optional<AtomicFile> so_far_;
  TableFileReader reader_;
};

/// Throws InputError if export_table() would refuse them.
void check_export_options(const ExportOptions& options);

/// The rows of a table that lack their outcome or the wanted moves, so that `explain` can search them again.
class OpenTable {
 public:
  OpenTable(const std::filesystem::path& file, const TableQuery& query, Moves wanted, const Notice& notice);

  const std::vector<Position>& positions() const { return open_.positions; }
  /// What a reader must know of the choice of rows.
  std::vector<std::string> notes() const;
  /// For the rows as they were searched with these settings and stores.
  Page page(std::span<const ExplainedRow> rows, const Settings& settings, const Paths& stores) const;

 private:
  ResultFile file_;
  Selection rows_;
  OpenRows open_;
};

}  // namespace sylver
