#include "support/process.hpp"

#include <array>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sylver {

Process::Process(Words words, std::optional<long> largest_file, const std::string& command) {
  words.insert(words.begin(), command);
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0 || (id_ = fork()) < 0)
    throw std::runtime_error("no process can be started");
  if (id_ == 0) {
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    const rlimit limit{static_cast<rlim_t>(largest_file.value_or(0)), RLIM_INFINITY};
    if (largest_file) setrlimit(RLIMIT_FSIZE, &limit);
    execvp(arguments.front(), arguments.data());
    _exit(127);
  }
  close(ends[1]);
  pipe_ = ends[0];
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  wait();
}

void Process::signal_after(std::chrono::milliseconds delay, int signal) const {
  std::this_thread::sleep_for(delay);
  kill(id_, signal);
}

Finished Process::wait() {
  Finished finished;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = read(pipe_, block.data(), block.size())) > 0;)
    finished.out.append(block.data(), count);
  close(pipe_);
  int status = 0;
  waitpid(id_, &status, 0);
  id_ = 0;
  finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return finished;
}

Process in_shell(const std::string& line) {
  return Process(
      {std::string("SYLVER=") + SYLVER_PROGRAM, std::string("FAULTY=env LD_PRELOAD=") + SYLVER_SYSTEM_FAULTS,
       std::string("SOURCE=") + SYLVER_SOURCE, "bash", "-c", line},
      {}, "env");
}

}  // namespace sylver
