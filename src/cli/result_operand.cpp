#include "cli/result_operand.hpp"

#include <ostream>

#include "job/shards.hpp"

namespace sylver {

ResultOperand::ResultOperand(const std::filesystem::path& path, const Console& console)
    : file_(file_to_read(path, console), kResultFormat) {}

std::filesystem::path ResultOperand::file_to_read(const std::filesystem::path& path, const Console& console) {
  if (exists(path)) return path;
  const AtomicFile& so_far = so_far_.emplace(std::filesystem::temp_directory_path() / "rows.h5");
  if (!write_rows_so_far(path, so_far.temporary())) return path;
  console.error << "sylver: " << path.string() << " is not written yet; these are its job's rows so far\n";
  return so_far.temporary();
}

}  // namespace sylver
