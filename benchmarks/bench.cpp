#include "bench.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text/strings.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

Measurement measure(Words command, const std::string& log) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  const int error = posix_spawn(&child, words.front(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw InputError(command.front() + ": " + std::generic_category().message(error));
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::ifstream stream(log);
  const std::string output(std::istreambuf_iterator<char>(stream), {});
  const bool has_stopped_as_asked =
      WEXITSTATUS(status) == 75 && std::ranges::count(command, "--stop-after") > 0;
  if (status != 0 && !has_stopped_as_asked)
    throw std::runtime_error(fmt::format("{} failed:\n{}", fmt::join(command, " "), output));
  return {time.count(), static_cast<double>(usage.ru_maxrss) / 1024, output,
          seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime), WEXITSTATUS(status)};
}

}  // namespace

Bench::Bench(std::filesystem::path baseline, std::optional<std::filesystem::path> known_values,
             std::optional<std::filesystem::path> release, int repeats)
    : baseline_(std::move(baseline)),
      known_values_(std::move(known_values)),
      release_(std::move(release)),
      repeats_(repeats),
      folder_(std::filesystem::temp_directory_path() / fmt::format("sylver-benchmark-{}", getpid())) {
  std::filesystem::create_directory(folder_);
}

Bench::~Bench() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Measurement Bench::best_of(const Words& command, const std::string& expected) const {
  Measurement best;
  for (int repeat = 0; repeat < repeats_; ++repeat) {
    const Measurement one = measure(command, scratch("log"));
    if (one.output.find(expected) == std::string::npos) {
      throw std::runtime_error(
          fmt::format("{} did not print '{}':\n{}", fmt::join(command, " "), expected, one.output));
    }
    best = {repeat == 0 ? one.seconds : std::min(best.seconds, one.seconds),
            std::max(best.mebibytes, one.mebibytes), one.output,
            repeat == 0 ? one.core_seconds : std::min(best.core_seconds, one.core_seconds), one.exit_status};
  }
  return best;
}

Measurement Bench::sylver(Words arguments, const std::string& expected) const {
  arguments.insert(arguments.begin(), program_);
  return best_of(arguments, expected);
}

Measurement Bench::solve(const std::string& position, int threads, const std::string& expected,
                         Words flags) const {
  flags.insert(flags.begin(),
               {"solve", position, "--threads", std::to_string(threads), "--time-limit", "none"});
  return sylver(flags, expected);
}

Measurement Bench::run(const std::string& configuration, int threads, const std::string& expected) const {
  return sylver({"run", write("job.toml", configuration), "--output", scratch("job.h5"), "--overwrite",
                 "--threads", std::to_string(threads)},
                expected);
}

std::optional<Measurement> Bench::with_release(const std::function<Measurement()>& measure) {
  if (!release_) return std::nullopt;
  std::swap(program_, *release_);
  const Measurement measured = measure();
  std::swap(program_, *release_);
  return measured;
}

std::pair<Measurement, std::optional<Measurement>> Bench::beside_release(
    const std::string& work, const std::function<Measurement()>& measure) {
  const Measurement now = measure();
  const std::optional<Measurement> then = with_release(measure);
  report(work, now,
         then ? fmt::format("{:.2f} times as fast as the release, in {:.2f} of its memory",
                            then->seconds / now.seconds, now.mebibytes / then->mebibytes)
              : "");
  return {now, then};
}

Measurement Bench::baseline(const std::string& position) const {
  Words command = split(position, ',');
  command.insert(command.begin(), baseline_);
  return measure(command, scratch("log"));
}

std::string Bench::write(const std::string& name, const std::string& text) const {
  std::ofstream(scratch(name)) << text;
  return scratch(name);
}

void Bench::report_one_and_two(const std::string& work, const std::string& position,
                               const std::string& expected, const Words& flags) {
  const Measurement one = solve(position, 1, expected, flags);
  report(work, one);
  const Measurement two = solve(position, 2, expected, flags);
  report(work + ", two threads", two, fmt::format("{:.2f} times one thread", one.seconds / two.seconds));
}

void Bench::report(const std::string& work, const Measurement& measured, const std::string& note) {
  if (!unit_) {
    unit_ = std::min(baseline("16,20,28,86,105").seconds, baseline("16,20,28,86,105").seconds);
    fmt::print("One unit is {:.2f} s.\n\n| Work | Seconds | Units | MiB | |\n|---|---:|---:|---:|---|\n",
               *unit_);
  }
  fmt::print("| {} | {:.3f} | {:.3f} | {:.0f} | {} |\n", work, measured.seconds, measured.seconds / *unit_,
             measured.mebibytes, note);
  std::fflush(stdout);
}

}  // namespace sylver
