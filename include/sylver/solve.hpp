#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "sylver/position.hpp"

namespace sylver {

// The codes of Outcome, Reason and Limit are stored in result files, and never change.

/// P: the player to move loses. N: that player wins. Both are given only by proof.
enum class Outcome : std::uint8_t { unknown = 0, P = 1, N = 2 };

/// The method or theorem behind an outcome.
enum class Reason : std::uint8_t {
  none = 0,
  game_over = 1,       ///< The other player has named 1.
  reference = 2,       ///< Plain minimax.
  sweep = 3,           ///< The sweep of all positions that can follow.
  hutchings = 4,       ///< Every ender but {2,3} is N.
  sieve = 5,           ///< The sieve of an even position.
  prime = 6,           ///< A prime from 5 up is P.
  short_position = 7,  ///< Finitely many moves could win, and each is refuted.
  period = 8,          ///< The odd moves lose periodically, and each even move is refuted.
  pairing = 9,         ///< Blok's pairing of the moves in {8,12}.
  search = 10,         ///< A move reaches a P-position: one that was found, or some one by strategy stealing.
};

/// What cut a search short.
enum class Limit : std::uint8_t {
  none = 0,
  moves = 1,
  time = 2,
  memory = 3,
  size = 4,  ///< Too large to attempt with any time and memory that a machine has.
  no_known_method = 5,
  pending = 6,  ///< Not computed yet: a row of a partial merge.
};

std::string_view to_string(Outcome outcome);
std::string_view to_string(Reason reason);
std::string_view to_string(Limit limit);

/// Which winning moves to look for, once the outcome is known.
enum class Moves : std::uint8_t { all, least, any, none };

enum class Engine : std::uint8_t { automatic, reference, sweep, sieve };

/// How to search one position. An empty limit is no limit.
struct SearchOptions {
  /// By default all, but any where the gcd is above 2.
  std::optional<Moves> moves{};
  /// The largest move tried in an infinite position.
  std::optional<Number> max_move = 100'000;
  std::optional<std::chrono::milliseconds> time_limit = std::chrono::minutes(1);
  /// Whether to compute the nim values of finite positions.
  bool nim = false;
  Engine engine = Engine::automatic;
  bool theorems = true;
  /// Whether to keep to the instructions that every processor has. Results are the same.
  bool portable = false;
};

/// What a search may use. The defaults are what the process was given: affinity, SLURM and cgroup.
struct Resources {
  std::optional<int> threads{};
  std::optional<std::uint64_t> memory_bytes{};
  /// A folder for what a sweep or a sieve cannot keep in memory. A sieve that is cut short leaves its
  /// checkpoint there. A job has its work folder; any other search uses no disk unless it is given one.
  std::optional<std::filesystem::path> scratch{};
  /// The most that it puts there. By default, half of the room that the disk has.
  std::optional<std::uint64_t> disk_bytes{};
};

/// What is proved about a position.
struct Verdict {
  Outcome outcome = Outcome::unknown;
  /// Ascending.
  std::vector<Number> winning_moves{};
  /// Whether it is proved that no other move wins.
  bool moves_complete = false;
  Reason reason = Reason::none;
  Limit limit = Limit::none;
  std::optional<Number> nim_value{};
  /// In an infinite position: every move up to this one is decided, but for `open_moves`.
  std::optional<Number> searched_to{};
  /// Moves that could be neither proved to win nor refuted, ascending.
  std::vector<Number> open_moves{};
  /// With gcd 2: the least period of the odd moves' positions, and the odd move from which it holds.
  std::optional<Number> period{};
  std::optional<Number> period_start{};

  bool operator==(const Verdict&) const = default;
};

/// Classifies a position. A limit that is reached shows in the verdict; a stop request throws Stopped.
Verdict solve(const Position& position, const SearchOptions& options = {}, const Resources& resources = {},
              const std::stop_token& stop = {});

/// Classifies many positions, as a new Solver would.
std::vector<Verdict> solve(const std::vector<Position>& positions, const SearchOptions& options = {},
                           const Resources& resources = {}, const std::stop_token& stop = {});

}  // namespace sylver
