// A job that is not finished, in words: what it will take, and how far it has come.
#pragma once

#include <iosfwd>

#include "job/job_process.hpp"
#include "job/sizing.hpp"

namespace sylver {

struct DryRun {
  std::string configuration;
  std::filesystem::path output;
  Sizing sizing;
  /// Sentences on what will not fit, and on the best open moves of rows that cannot be estimated.
  std::vector<std::string> warnings;
  std::vector<std::string> candidates;
  /// The lines of a [slurm] section that would fit.
  std::string slurm_section;
};
void write_dry_run(const DryRun& plan, std::ostream& out);

/// Reads the work folder, and changes nothing.
void write_status(JobProcess& process, std::ostream& out);

}  // namespace sylver
