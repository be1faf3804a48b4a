// What `--reuse` names: a result, a job that is stopped, or a result beside the work folder of its job.
#pragma once

#include "facts/sources.hpp"
#include "job/store/workspace.hpp"

namespace sylver {

/// `reused` itself if it is a folder, and otherwise the work folder beside that result: x.h5.work for x.h5.
std::filesystem::path work_folder_of(const std::filesystem::path& reused);

struct Reused {
  /// The job's own work folder is left out, and so is a work file that cannot be read, with a notice. Throws
  /// InputError if there is neither a result nor a work folder.
  Reused(const std::filesystem::path& name, const Workspace& workspace);

  Source source;
  /// Their checksums are sound.
  std::vector<StoredFile> files;
};

}  // namespace sylver
