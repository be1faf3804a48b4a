// The result file that a command is asked to read.
#pragma once

#include "cli/command.hpp"
#include "table/atomic_file.hpp"
#include "table/table_file.hpp"

namespace sylver {

/// The file itself or, if its job has not written it yet, that job's rows so far, which the console is told.
class ResultOperand {
 public:
  /// Throws InputError.
  ResultOperand(const std::filesystem::path& path, const Console& console);

  const TableFileReader& file() const { return file_; }

 private:
  std::filesystem::path file_to_read(const std::filesystem::path& path, const Console& console);

  /// Never committed, so it is removed in any case.
  std::optional<AtomicFile> so_far_;
  TableFileReader file_;
};

}  // namespace sylver
