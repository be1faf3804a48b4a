#include "cli/job_flags.hpp"

#include <ostream>

#include "cli/facts_flag.hpp"
#include "cli/wording.hpp"
#include "job/definition/job.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {

std::vector<Flag> with_job_flags(std::vector<Flag> flags) {
  flags.insert(flags.begin(),
               {"output", "FILE", "the result file (the configuration's, or results/NAME.h5)"});
  flags.push_back({"reuse", "OLD.h5", "take over the rows of an earlier result or a stopped job", true});
  flags.push_back(facts_flag());
  return with_search_flags(std::move(flags));
}

JobOptions job_options_of(const Arguments& arguments) {
  arguments.expect_operands({"CONFIG"});
  JobOptions options{arguments.value("output"), arguments.has("overwrite"), arguments.setting_flags()};
  options.facts = arguments.paths("facts");
  options.reuse = arguments.paths("reuse");
  options.save_every = arguments.parsed("save-every", parse_duration).value_or(options.save_every);
  options.shard = arguments.parsed("shard", [](const std::string& text) {
    const std::vector<std::string> parts = split(text, '/');
    if (parts.size() != 2) throw InputError(in_quotes(text) + " is not of the form I/N, such as 0/8");
    const Shard shard{static_cast<int>(parse_integer(parts[0], 0, kMostShards)),
                      static_cast<int>(parse_integer(parts[1], 1, kMostShards))};
    check_shard(shard);
    return shard;
  });
  return options;
}

ExitStatus run_and_summarise(const Arguments& arguments, const Console& console, JobOptions options,
                             const std::function<JobSummary(const JobOptions&)>& work) {
  JobSummary summary;
  {
    Monitor monitor(console, arguments.parsed("stop-after", parse_duration));
    options.stop = monitor.stop_token();
    options.progress = monitor.progress();
    options.notice = [&](std::string_view message) { monitor.say(message); };
    try {
      summary = work(options);
    } catch (const Stopped&) {
      monitor.say("stopped, with the work so far saved; the same command resumes");
      return ExitStatus::stopped;
    }
  }
  const bool all_met = (arguments.has("json") ? write_json_summary
                        : options.shard       ? write_shard_summary
                                              : write_summary)(summary, console.out);
  return all_met ? ExitStatus::finished : ExitStatus::failed;
}

}  // namespace sylver
