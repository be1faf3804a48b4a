// What `--reuse` names: a result, a job that is stopped, or a result beside the work folder of its job.
#pragma once

#include "facts/sources.hpp"
#include "job/store/workspace.hpp"

namespace sylver {

/// It may be named itself, or by its result.
std::filesystem::path work_folder_of(const std::filesystem::path& reused);

struct Reused {
  /// The job's own work folder is left out, and so is a work file that cannot be read, which is named. Throws
  /// InputError if there is neither a result nor a work folder.
  Reused(const std::filesystem::path& name, const Workspace& workspace);

  Source source;
  /// Their checksums are sound.
  std::vector<StoredFile> files;
};

}  // namespace sylver
