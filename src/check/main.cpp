// sylver-check: the command line, and the process in which a proof is checked. See docs/proofs.md.
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <optional>
#include <string_view>
#include <utility>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif
#ifdef _OPENMP
#include <omp.h>
#endif

#include "family_rule.hpp"
#include "moves.hpp"
#include "replay.hpp"

namespace check {
namespace {

constexpr const char* help = R"(Usage: sylver-check PROOF [OPTION...]

Checks a proof about a position of Sylver Coinage, or a table or a family of them, and names the
theorems and lemmas relied on.

  --threads N           Threads to use (default: all)
  --memory BYTES        Memory to allow, such as 512M or 8G (default: three quarters of the machine's)
  --scratch DIR         A folder for what does not fit into memory, and for the state from which the
                        same command resumes after a kill (default: none, and nothing is written)
  --save-every SECONDS  How often to save that state (default: 300)
  --method NAME         How to replay even parts: 'planes', many at once, or 'parts', one at a time
                        (default: whichever should be quicker)
  --list                Print every row that the proof of a table or a family states
  --progress            Say on standard error how far the check has got
  --winning-moves A,B   Also check that the proof shows these to be all the winning moves
  --up-to N             ... among the moves up to N
  --period N            Also check that this is the least period of the odd moves
  --period-start N      ... and that it holds from this odd move on
  --help                Print this

The exit status is 0 for a valid proof, 1 for one that is invalid or damaged, 2 for bad usage or a
file that is not a proof of this version, and 3 if it was not checked, as for want of memory or disk.
)";

enum Status : std::uint8_t { valid = 0, invalid = 1, bad_usage = 2, not_checked = 3 };

struct Options : ReplayOptions {
  std::string path;
  Number memory = Number{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE) / 4 * 3;
  std::optional<std::vector<Number>> winning_moves;
  Number last_move = every_move;
  Number period = 0, period_start = 0;
  bool wants_list = false, wants_progress = false, wants_help = false;
};

// A number from `least` to `most`. Each of the suffixes multiplies by 1024 once more than the last.
Number parse_number(std::string_view option, std::string_view value, std::string_view suffixes, Number most,
                    Number least = 1) {
  const std::size_t suffix = value.empty() ? std::string_view::npos : suffixes.find(value.back());
  const Number unit = suffix == std::string_view::npos ? 1 : Number{1024} << (10 * suffix);
  const char* end = value.data() + value.size() - (unit > 1 ? 1 : 0);
  Number number = -1;
  if (std::from_chars(value.data(), end, number).ptr != end || number < least || number > most / unit) {
    throw BadUsage(text("'", value, "' is not a valid value for ", option, "; see --help"));
  }
  return number * unit;
}

std::vector<Number> parse_moves(std::string_view option, const std::string& list) {
  std::vector<Number> moves;
  std::istringstream items(list);
  for (std::string item; std::getline(items, item, ',');)
    moves.push_back(parse_number(option, item, "", INT32_MAX));
  std::ranges::sort(moves);
  return moves;
}

Method parse_method(std::string_view value) {
  if (value == "planes") return Method::planes;
  if (value == "parts") return Method::single_parts;
  throw BadUsage(text("'", value, "' is not a valid value for --method; see --help"));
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
    } else if (argument == "--list") {
      options.wants_list = true;
    } else if (argument == "--progress") {
      options.wants_progress = true;
    } else if (argument == "--threads") {
      options.threads = parse_number(argument, value(), "", 4096);
    } else if (argument == "--memory") {
      options.memory = parse_number(argument, value(), "KMGT", Number{1} << 62);
    } else if (argument == "--method") {
      options.method = parse_method(value());
    } else if (argument == "--scratch") {
      options.scratch = value();
      if (options.scratch.empty()) throw BadUsage("--scratch needs a folder; see --help");
    } else if (argument == "--save-every") {
      options.save_every = std::chrono::seconds(parse_number(argument, value(), "", INT32_MAX, 0));
    } else if (argument == "--winning-moves") {
      options.winning_moves = parse_moves(argument, value());
    } else if (argument == "--up-to") {
      options.last_move = parse_number(argument, value(), "", INT32_MAX);
    } else if (argument == "--period" || argument == "--period-start") {
      (argument == "--period" ? options.period : options.period_start) =
          parse_number(argument, value(), "", INT32_MAX);
    } else if (argument.starts_with('-') || !options.path.empty()) {
      throw BadUsage(text("unexpected argument '", argument, "'; see --help"));
    } else {
      options.path = argument;
    }
  }
  if (options.path.empty() && !options.wants_help) throw BadUsage("no proof is named; see --help");
  if ((options.period == 0) != (options.period_start == 0) ||
      (options.last_move != every_move && !options.winning_moves)) {
    throw BadUsage("--period goes with --period-start, and --up-to with --winning-moves");
  }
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

void write_table(const StatementTable& table, bool wants_list) {
  std::cout << "Verified: the outcomes of " << table.position.size() << " positions, "
            << std::ranges::count(table.outcome, 1) << " of them P, and " << table.winning_moves.values.size()
            << " winning moves. Other moves may win too.\n";
  for (Number row = 0; row < table.position.size() && wants_list; ++row) {
    std::cout << "  " << braces(table.position[row]) << " is " << (table.outcome[row] == 1 ? "P" : "N");
    const char* before = ", won by ";
    for (const Number move : table.winning_moves[row]) std::cout << std::exchange(before, ", ") << move;
    std::cout << '\n';
  }
}

void verify(const Options& options) {
  bytes_left = memory_limit = options.memory;
  shows_progress = options.wants_progress;
  lower_limit(RLIMIT_CORE, 0);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files then acts as a full disk.
#ifndef CHECK_SANITIZED           // AddressSanitizer reserves terabytes of addresses.
  // This bounds HDF5 too. The margin is for the libraries, and for the stack and heap of each thread.
  lower_limit(RLIMIT_AS, options.memory + (Number{8} + options.threads) * (Number{160} << 20));
#endif
  const rlimit seconds = lower_limit(RLIMIT_CPU, 10 + std::filesystem::file_size(options.path) / 250'000);
  const Proof proof = read_proof(options.path);
  setrlimit(RLIMIT_CPU, &seconds);
  if (proof.statement.is_of_table && (options.winning_moves || options.period > 0))
    throw BadUsage("--winning-moves and --period are for the proof of one position, and this is of a table");

  report_progress("checking the strategy set");
  const Members members(proof.members, options.threads);
  EvenParts parts(proof.even_parts);
  watch_cells(proof.assertions, parts);
  const std::optional<Family> family = proof.family ? std::optional<Family>(*proof.family) : std::nullopt;
  if (family) watch_family(*family, parts);
  replay(parts, proof, options);
  parts.check_settling();
  report_progress("checking the assertions");
  Conclusion conclusion = check_assertions(proof, members, parts);
  if (family) check_family(*family, parts, conclusion);
  std::string more;
  if (options.winning_moves) {
    check_winning_moves(*options.winning_moves, options.last_move, parts, conclusion);
    more +=
        text("Its winning moves", options.last_move == every_move ? "" : text(" up to ", options.last_move),
             " are ", braces(*options.winning_moves), ".\n");
  }
  if (options.period > 0) {
    check_odd_period(options.period, options.period_start, parts, conclusion.statement().position);
    more += text("Its odd moves have the least period ", options.period, ", from ", options.period_start,
                 " on.\n");
  }

  std::string theorems;
  for (const std::string& theorem : conclusion.theorems)
    theorems += text(theorems.empty() ? "" : ", ", theorem);
  if (family) {
    family->write(std::cout, options.wants_list);
  } else if (proof.statement.is_of_table) {
    write_table(proof.statement, options.wants_list);
  } else {
    std::cout << "Verified: " << conclusion.statement() << ".\n";
  }
  std::cout << more << "Assertions: " << proof.assertions.position.size()
            << ", finite P-positions: " << proof.members.gaps.size()
            << ", even parts: " << parts.listed().size() << ".\n"
            << "Theorems relied on: " << (theorems.empty() ? "none" : theorems) << ".\n";
}

// Runs the work, reports any failure, and gives the exit status.
template <class Work>
int status_of(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc& failure) {
    const auto* known = dynamic_cast<const TooLittleMemory*>(&failure);
    std::cerr << "sylver-check: the proof was not checked: it needs more memory than --memory allows"
              << (known == nullptr ? "" : ": " + known->needed) << '\n';
    return not_checked;
  } catch (const std::exception& failure) {
    std::cerr << "sylver-check: " << failure.what() << '\n';
    if (dynamic_cast<const BadUsage*>(&failure) != nullptr) return bad_usage;
    return dynamic_cast<const Invalid*>(&failure) != nullptr ? invalid : not_checked;
  }
}

// HDF5 can crash or loop on a damaged file, so the work is done in a child process.
int verify_in_child(Options options) {
  // A library that ends the process itself gives a low status. The child adds this to its own, to be told
  // apart.
  constexpr int own_statuses = 100;
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw NotChecked("no process could be started");
  if (child == 0) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() != parent) std::_Exit(own_statuses + not_checked);
    std::signal(SIGXCPU, SIG_DFL);
    std::_Exit(own_statuses + status_of([&] {
                 verify(options);
                 if (!std::cout.flush()) throw NotChecked("the verdict could not be written");
                 return valid;
               }));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw NotChecked("the checking process was lost");
  }
  if (WIFEXITED(status) && WEXITSTATUS(status) >= own_statuses) return WEXITSTATUS(status) - own_statuses;
  if (WIFEXITED(status) && options.threads == 1) throw NotChecked("a library ended the check");
  if (WIFEXITED(status)) {
    // OpenMP does so where it cannot start a thread.
    options.threads /= 2;
    return verify_in_child(options);
  }
  if (WTERMSIG(status) == SIGKILL) throw NotChecked("the check was killed; try a lower --memory");
  throw NotChecked(text("the check ended with signal ", WTERMSIG(status), ", as it may on a damaged file"));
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
