// What the commands that search have in common.
#pragma once

#include "api/session.hpp"
#include "cli/monitor.hpp"

namespace sylver {

/// On the stores that --facts names. `source` names the run there. Without the flag, the facts live in
/// memory.
Session open_session(const std::string& source, const Arguments& arguments, const Console& console);

/// Runs or merges a job under a Monitor, and then prints its summary.
ExitStatus run_and_summarise(const Arguments& arguments, const Console& console,
                             const std::function<JobSummary(const JobOptions&)>& work);

}  // namespace sylver
