#include "job/reuse.hpp"

namespace sylver {

std::filesystem::path work_folder_of(const std::filesystem::path& reused) {
  std::error_code absent;
  return is_directory(reused, absent) ? reused : std::filesystem::path(reused.string() + ".work");
}

Reused::Reused(const std::filesystem::path& name, const Workspace& workspace)
    : source{.name = name.string()} {
  const std::filesystem::path folder = work_folder_of(name);
  std::error_code absent;
  if (is_regular_file(name, absent) || !is_directory(folder, absent)) {
    files.emplace_back(TableFileReader(name, kResultFormat), kResultFormat);
    source.id = source_id_of_file(name);
  }
  const bool is_ours = equivalent(folder, workspace.folder(), absent);
  for (const std::string& part : is_ours ? std::vector<std::string>() : names_in_folder(folder, "")) {
    if (!part.starts_with("rows-") && !part.starts_with("table-") && !part.starts_with("shard-")) continue;
    const FileFormat& format = part.starts_with("shard-") ? kShardFormat : kCheckpointFormat;
    try {
      const TableFileReader file(folder / (part + ".h5"), format);
      file.check();
      files.emplace_back(file, format);
      if (source.id.empty()) source.id = source_id_of("the work of " + file.attributes().text("job"));
    } catch (const std::runtime_error& error) {
      workspace.notice(error.what());
    }
  }
  if (!files.empty()) source.release = files.front().release;
}

}  // namespace sylver
