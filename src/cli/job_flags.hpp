// What the commands run, status and merge have in common.
#pragma once

#include "cli/command.hpp"
#include "cli/monitor.hpp"
#include "sylver/job.hpp"

namespace sylver {

/// `flags`, with --output and the search options, some of which are part of what a job is.
std::vector<Flag> with_job_flags(std::vector<Flag> flags);

/// Also checks that the one operand is CONFIG.
JobOptions job_options_of(const Arguments& arguments);

/// Runs `work` under a Monitor, and then prints the summary.
ExitStatus run_and_summarise(const Arguments& arguments, const Console& console, JobOptions options,
                             const std::function<JobSummary(const JobOptions&)>& work);

}  // namespace sylver
