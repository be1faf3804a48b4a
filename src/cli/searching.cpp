#include "cli/searching.hpp"

#include "print/words/jobs.hpp"

namespace sylver {

Session open_session(const std::string& source, const Arguments& arguments, const Console& console) {
  if (!arguments.has("facts") && arguments.has("assume"))
    throw InputError(
        "--assume needs claims; give --facts DIR, and add them with sylver facts DIR --add TABLE");
  return {source, arguments.paths("facts"), console.notice(), arguments.settings().resources};
}

ExitStatus run_and_summarise(const Arguments& arguments, const Console& console,
                             const std::function<JobSummary(const JobOptions&)>& work) {
  const JobOptions options = arguments.job_options();
  JobSummary summary;
  try {
    Monitor monitor(console);
    summary = work(monitor.watching(options));
  } catch (const Stopped&) {
    throw Stopped("stopped, with the work so far saved; the same command resumes");
  }
  (arguments.has("json") ? write_json_summary
   : options.shard       ? write_shard_summary
                         : write_summary)(summary, console.out);
  return status_of(summary.has_passed());
}

}  // namespace sylver
