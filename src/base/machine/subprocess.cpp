#include "base/machine/subprocess.hpp"

#include <array>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sylver {
namespace {

class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close(ends_[0]);
    close_inlet();
  }

  int outlet() const { return ends_[0]; }
  int inlet() const { return ends_[1]; }
  void close_inlet() {
    if (ends_[1] >= 0) close(ends_[1]);
    ends_[1] = -1;
  }

 private:
  std::array<int, 2> ends_{};
};

pid_t spawn(std::vector<std::string>& words, const Pipe& out, const Pipe& error) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out.inlet(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, error.inlet(), STDERR_FILENO);
  pid_t process = 0;
  const int failure = posix_spawnp(&process, pointers.front(), &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0)
    throw std::system_error(failure, std::generic_category(), words.front() + " cannot be started");
  return process;
}

// At the end of the stream, turns the source off.
void read_some(pollfd& source, std::string& text) {
  if (source.revents == 0) return;
  std::array<char, 4096> buffer{};
  const ssize_t count = read(source.fd, buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), count);
  if (count == 0 || (count < 0 && errno != EINTR)) source.fd = -1;
}

// Absent if the process did not exit by itself.
std::optional<int> wait_for(pid_t process) {
  int status = 0;
  pid_t ended = 0;
  do {
    ended = waitpid(process, &status, 0);
  } while (ended < 0 && errno == EINTR);
  return ended == process && WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

std::filesystem::path& program_folder() {
  static std::filesystem::path folder = [] {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
  }();
  return folder;
}

}  // namespace

void set_program_folder(const std::filesystem::path& folder) { program_folder() = folder; }

std::filesystem::path sibling_program(const std::string& name) {
  std::error_code unknown;
  const std::filesystem::path sibling = program_folder() / name;
  return exists(sibling, unknown) ? sibling : std::filesystem::path(name);
}

ProgramResult run_subprocess(std::vector<std::string> words,
                             const std::function<bool(ProgramResult& so_far)>& gives_up) {
  // A parent may leave SIGCHLD ignored, and then the kernel keeps no exit status for us.
  if (struct sigaction action{}; sigaction(SIGCHLD, nullptr, &action) == 0 && action.sa_handler == SIG_IGN)
    std::signal(SIGCHLD, SIG_DFL);
  Pipe out;
  Pipe error;
  const pid_t process = spawn(words, out, error);
  out.close_inlet();
  error.close_inlet();

  ProgramResult result;
  std::array<pollfd, 2> sources{{{out.outlet(), POLLIN, 0}, {error.outlet(), POLLIN, 0}}};
  while (sources[0].fd >= 0 || sources[1].fd >= 0) {
    if (gives_up(result)) {
      kill(process, SIGKILL);
      break;
    }
    if (poll(sources.data(), sources.size(), 100) <= 0) continue;
    read_some(sources[0], result.out);
    read_some(sources[1], result.error);
  }
  result.status = wait_for(process);
  return result;
}

std::optional<std::string> failure_in_child(const std::function<void()>& work) {
  // The child reports through a pipe, since a host that ignores SIGCHLD would lose its exit status.
  constexpr std::string_view kSuccess = "\n";
  Pipe pipe;
  const pid_t process = fork();
  if (process < 0) throw std::system_error(errno, std::generic_category(), "no process can be started");
  if (process == 0) {
    std::string report(kSuccess);
    try {
      work();
    } catch (const std::exception& error) {
      report = error.what();
    } catch (...) {
      report.clear();
    }
    _exit(write(pipe.inlet(), report.data(), report.size()) < 0 ? 1 : 0);
  }
  pipe.close_inlet();
  std::string report;
  for (pollfd source{pipe.outlet(), POLLIN, POLLIN}; source.fd >= 0;) read_some(source, report);
  wait_for(process);
  if (report == kSuccess) return std::nullopt;
  return report.empty() ? "the process that was to do it ended abnormally" : report;
}

}  // namespace sylver
