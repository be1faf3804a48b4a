#include "games/game.hpp"

#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "cli/yahtzee.hpp"

namespace sylver {
namespace {

using games::Count;
using games::GameKind;
using games::Heaps;

/// One position, and what is known of it.
struct Played {
  const GameKind& kind;
  /// The code or the factor, if the game has one.
  std::string parameter;
  std::vector<Count> numbers;
  games::Analysis analysis;
  std::string explanation;

  const char* outcome() const { return !analysis.is_won ? "unknown" : *analysis.is_won ? "N" : "P"; }

  /// The heaps that a move leaves of the one that it takes from.
  std::vector<Count> left_by(const games::Move& move) const {
    std::vector<Count> heaps{move.offset, numbers[move.heap - 1] - move.take - move.offset};
    std::erase(heaps, 0);
    return heaps;
  }
};

void write_as_json(const Played& played, std::ostream& out) {
  using Object = nlohmann::ordered_json;
  Object moves = Object::array();
  for (const games::Move& move : played.analysis.winning_moves) {
    moves.push_back(played.kind.heaps == Heaps::one_pair
                        ? Object(move.take)
                        : Object{{"heap", move.heap}, {"take", move.take}, {"leaves", played.left_by(move)}});
  }
  out << Object{{"game", played.kind.name},
                {"arguments", played.numbers},
                {"outcome", played.outcome()},
                {"nim_value", played.analysis.nim_value ? Object(*played.analysis.nim_value) : Object()},
                {"winning_moves", moves},
                {"moves_complete", played.analysis.moves_complete},
                {"explanation", played.explanation}}
      << '\n';
}

void write_in_words(const Played& played, std::ostream& out) {
  const games::Analysis& analysis = played.analysis;
  out << fmt::format("{}{} {} is {}: {}.\n", played.kind.name,
                     played.parameter.empty() ? "" : " (" + played.parameter + ")",
                     fmt::join(played.numbers, " "), played.outcome(),
                     !analysis.is_won   ? "it is not proved who wins"
                     : *analysis.is_won ? "the player to move wins"
                                        : "the player to move loses");
  if (analysis.nim_value) out << "Nim value: " << *analysis.nim_value << ".\n";
  out << played.explanation << '\n';
  if (analysis.winning_moves.empty()) return;
  out << (analysis.moves_complete ? "Winning moves:\n" : "Winning moves (an incomplete list):\n");
  for (const games::Move& move : analysis.winning_moves) {
    out << "  take " << move.take;
    if (played.kind.heaps != Heaps::one_pair) {
      const std::vector<Count> left = played.left_by(move);
      out << fmt::format(" from heap {}, leaving {}", move.heap,
                         left.empty() ? "nothing" : fmt::format("{}", fmt::join(left, " and ")));
    }
    out << '\n';
  }
}

void allow_flags(const Arguments& arguments, const std::vector<Flag>& allowed) {
  for (const auto& [name, value] : arguments.flags) {
    if (name != "json" && std::ranges::find(allowed, name, &Flag::name) == allowed.end())
      throw InputError("this game has no flag --" + name);
  }
}

Flag factor_flag() { return {"factor", "F", "dynamic-nim: a move may take up to F times the last"}; }

void analyse_game(const GameKind& kind, const Arguments& arguments, std::ostream& out) {
  constexpr std::size_t kMostMoves = 100;
  const bool has_factor = kind.parameter == games::Parameter::factor;
  allow_flags(arguments, has_factor ? std::vector{factor_flag()} : std::vector<Flag>());
  std::span<const std::string> words = std::span(arguments.operands).subspan(1);
  std::string parameter = has_factor ? arguments.required("factor") : "";
  if (kind.parameter == games::Parameter::code) {
    if (words.empty()) throw InputError("CODE is missing");
    parameter = words.front();
    words = words.subspan(1);
  }
  const std::unique_ptr<games::Game> game = kind.make(parameter);
  std::vector<Count> numbers;
  for (const std::string& word : words) numbers.push_back(parse_integer(word, 0, games::kLargestArgument));
  kind.check_arguments(numbers);
  const Played played{kind, parameter, numbers, game->analyse(numbers, kMostMoves), game->explain(numbers)};
  (arguments.has("json") ? write_as_json : write_in_words)(played, out);
}

std::vector<std::string> game_names() {
  std::vector<std::string> names;
  for (const GameKind& kind : games::game_kinds()) names.push_back(kind.name);
  names.emplace_back("yahtzee");
  return names;
}

ExitStatus play_companion(const Arguments& arguments, const Console& console) {
  if (arguments.operands.empty())
    throw InputError(fmt::format("NAME is missing; the games are {}", fmt::join(game_names(), ", ")));
  const std::size_t index = choose(replace_all(arguments.operands.front(), "_", "-"), game_names(), "game");
  const GameKind* kind = index < games::game_kinds().size() ? &games::game_kinds()[index] : nullptr;
  try {
    if (kind != nullptr) {
      analyse_game(*kind, arguments, console.out);
    } else {
      allow_flags(arguments, yahtzee_flags());
      write_yahtzee_advice(arguments, console);
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\n{}", error.what(),
                                 kind == nullptr ? yahtzee_usage()
                                                 : fmt::format("Usage: sylver game {} {} [--json]\n{}",
                                                               kind->name, kind->operands, kind->rules)));
  }
  return ExitStatus::finished;
}

}  // namespace

Command game_command() {
  std::vector<Flag> flags = yahtzee_flags();
  flags.insert(flags.begin(), {{"json", "", "print one JSON object"}, factor_flag()});
  return {"game",
          "NAME ARG...",
          "Solve a companion game: Nim, Kayles, dynamic Nim, Euclid or solitaire Yahtzee",
          flags,
          {"sylver game nim 2 3 6", "sylver game kayles 7 5 4", "sylver game octal 0.137 100",
           "sylver game static-nim 100 10", "sylver game identity-nim 100 10",
           "sylver game fibonacci-nim 100 10", "sylver game dynamic-nim 100 10 --factor 3",
           "sylver game euclid 34 21 --json", "sylver game yahtzee --dice 1,1,3,5,6"},
          play_companion};
}

}  // namespace sylver
