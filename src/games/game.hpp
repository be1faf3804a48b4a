// The companion games. In all of them the player who cannot move loses.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "games/sprague_grundy.hpp"

namespace sylver::games {

inline constexpr Count kLargestArgument = 1'000'000'000'000'000'000;

struct Move {
  Count take;
  /// Where there are several heaps; the first is 1.
  Count heap = 1;
  /// Where a heap may be split: what remains before the part taken. It is at most what remains after it.
  Count offset = 0;

  bool operator==(const Move&) const = default;
};

/// In place of the most moves to list: only the one that takes least.
inline constexpr std::size_t kLeastMoveOnly = SIZE_MAX;

struct Analysis {
  /// Whether the player to move wins; absent where that is not known.
  std::optional<bool> is_won{};
  std::optional<NimValue> nim_value{};
  std::vector<Move> winning_moves{};
  bool moves_complete = true;

  /// Returns false, and marks the list incomplete, if it has `most` moves already.
  bool add(const Move& move, std::size_t most) {
    if (most == kLeastMoveOnly && !winning_moves.empty() && move.take < winning_moves.front().take)
      winning_moves.front() = move;
    moves_complete &= winning_moves.size() < (most == kLeastMoveOnly ? 1 : most);
    if (moves_complete) winning_moves.push_back(move);
    return moves_complete;
  }
};

using Arguments = std::span<const Count>;

class Game {
 public:
  virtual ~Game() = default;
  /// For arguments that check_arguments() has passed.
  virtual Analysis analyse(Arguments arguments, std::size_t most_moves) const = 0;
  /// Why the outcome is what it is, in a few sentences.
  virtual std::string explain(Arguments arguments) const = 0;
};

enum class Heaps : std::uint8_t { one_pair, several, several_that_split };
enum class Parameter : std::uint8_t { none, code, factor };

struct GameKind {
  std::string name;
  std::string operands;
  std::string rules;
  Heaps heaps;
  Parameter parameter;
  /// Throws InputError if the parameter is bad.
  std::unique_ptr<Game> (*make)(const std::string& parameter);

  /// Throws InputError.
  void check_arguments(Arguments arguments) const;
};

const std::vector<GameKind>& game_kinds();

std::unique_ptr<Game> make_nim();
std::unique_ptr<Game> make_static_nim();
std::unique_ptr<Game> make_dynamic_nim(Count factor);
std::unique_ptr<Game> make_euclid();
std::unique_ptr<Game> make_octal(const std::string& code);

inline constexpr Count kLargestFactor = 100'000;

}  // namespace sylver::games
