// sylver-check: the command line, and the process in which a proof is checked. See docs/proofs.md.
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <string_view>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif
#ifdef _OPENMP
#include <omp.h>
#endif

#include "claims.hpp"

// AddressSanitizer reserves terabytes of addresses, so their number cannot be limited.
#if defined(__SANITIZE_ADDRESS__)
#define CHECK_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CHECK_SANITIZED
#endif
#endif

namespace check {
namespace {

constexpr const char* help = R"(Usage: sylver-check PROOF [--threads N] [--memory BYTES]

Checks a proof about a position of Sylver Coinage, and lists the theorems relied on.

  --threads N     Threads to use (default: all)
  --memory BYTES  Memory to allow, such as 512M or 8G (default: three quarters of the machine's)
  --help          Print this

The exit status is 0 for a valid proof, 1 for one that is invalid, damaged or too large to check,
and 2 for bad usage or a file that is not a proof of this version.
)";

struct Options {
  std::string path;
  int threads = 1;
  Number memory = Number{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE) / 4 * 3;
  bool wants_help = false;
};

// A number from 1 to `most`. Each of the suffixes multiplies by 1024 once more than the last.
Number parse_number(std::string_view option, std::string_view value, std::string_view suffixes, Number most) {
  const std::size_t suffix = value.empty() ? std::string_view::npos : suffixes.find(value.back());
  const Number unit = suffix == std::string_view::npos ? 1 : Number{1024} << (10 * suffix);
  const char* end = value.data() + value.size() - (unit > 1 ? 1 : 0);
  Number number = 0;
  if (std::from_chars(value.data(), end, number).ptr != end || number < 1 || number > most / unit) {
    throw BadUsage(text("'", value, "' is not a valid value for ", option, "; see --help"));
  }
  return number * unit;
}

Options parse_options(int count, char** arguments) {
  Options options;
#ifdef _OPENMP
  options.threads = omp_get_max_threads();
#endif
  for (int i = 1; i < count; ++i) {
    const std::string_view argument = arguments[i];
    const auto value = [&] { return ++i < count ? arguments[i] : ""; };
    if (argument == "--help" || argument == "-h") {
      options.wants_help = true;
    } else if (argument == "--threads") {
      options.threads = parse_number(argument, value(), "", 4096);
    } else if (argument == "--memory") {
      options.memory = parse_number(argument, value(), "KMGT", Number{1} << 62);
    } else if (argument.starts_with('-') || !options.path.empty()) {
      throw BadUsage(text("unexpected argument '", argument, "'; see --help"));
    } else {
      options.path = argument;
    }
  }
  if (options.path.empty() && !options.wants_help) throw BadUsage("no proof is named; see --help");
  return options;
}

// Lowers a limit of this process, and returns what it was.
rlimit lower_limit(decltype(RLIMIT_CPU) resource, rlim_t most) {
  rlimit before{};
  getrlimit(resource, &before);
  const rlimit after{std::min(before.rlim_cur, most), before.rlim_max};
  setrlimit(resource, &after);
  return before;
}

void verify(const Options& options) {
  bytes_left = options.memory;
  lower_limit(RLIMIT_CORE, 0);
#ifndef CHECK_SANITIZED
  // This bounds HDF5 too. The margin is for the libraries, and for the stack and heap of each thread.
  lower_limit(RLIMIT_AS, options.memory + (Number{8} + options.threads) * (Number{160} << 20));
#endif
  const rlimit seconds = lower_limit(RLIMIT_CPU, 10 + std::filesystem::file_size(options.path) / 250'000);
  const Proof proof = read_proof(options.path);
  setrlimit(RLIMIT_CPU, &seconds);

  const Members members(proof.members, options.threads);
  const EvenParts parts = replay_even_parts(proof.even_parts, options.threads);
  const Conclusion conclusion = check_claims(proof, members, parts);

  std::string theorems;
  for (const std::string& theorem : conclusion.theorems)
    theorems += text(theorems.empty() ? "" : ", ", theorem);
  std::cout << "Verified: " << conclusion.statement << ".\n"
            << "Claims: " << proof.claims.position.size() << ", members: " << proof.members.gaps.size()
            << ", even parts: " << parts.size() << ".\n"
            << "Theorems relied on: " << (theorems.empty() ? "none" : theorems) << ".\n";
}

// Runs the work, reports any failure, and gives the exit status.
template <class Work>
int status_of(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    std::cerr << "sylver-check: the proof was not checked: it needs more memory than --memory allows\n";
    return 1;
  } catch (const std::exception& failure) {
    std::cerr << "sylver-check: " << failure.what() << '\n';
    return dynamic_cast<const BadUsage*>(&failure) != nullptr ? 2 : 1;
  }
}

// HDF5 can crash or loop on a damaged file, so the work is done in a child process.
int verify_in_child(const Options& options) {
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t parent = getpid();
  const pid_t child = fork();
  require(child >= 0, "the proof was not checked: no process could be started");
  if (child == 0) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() != parent) std::_Exit(1);
    std::signal(SIGXCPU, SIG_DFL);
    std::_Exit(status_of([&] {
      verify(options);
      require(std::cout.flush().good(), "the verdict could not be written");
      return 0;
    }));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) require(errno == EINTR, "the checking process was lost");
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  require(WTERMSIG(status) != SIGKILL,
          "the proof was not checked: the check was killed; try a lower --memory");
  throw Invalid(text("the file is damaged: the check ended with signal ", WTERMSIG(status)));
}

}  // namespace
}  // namespace check

int main(int count, char** arguments) {
  return check::status_of([&] {
    const check::Options options = check::parse_options(count, arguments);
    if (options.wants_help) {
      std::cout << check::help;
      return 0;
    }
    std::error_code error;
    if (!std::filesystem::is_regular_file(options.path, error)) {
      throw check::BadUsage(check::text(options.path, ": no such file"));
    }
    return check::verify_in_child(options);
  });
}
