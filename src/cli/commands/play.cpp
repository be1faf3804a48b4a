#include <algorithm>
#include <istream>
#include <numeric>
#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/arithmetic/primes.hpp"
#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "cli/searching.hpp"
#include "print/words/residue_grid.hpp"
#include "print/words/verdicts.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

constexpr Number kLargestPlayedNumber = 1'000'000;

constexpr const char* kPlayHelp =
    "We take turns to name a positive whole number that is no sum of numbers already named; a number\n"
    "may be used many times in a sum. Whoever names 1 loses. The grid shows the legal moves, in a column\n"
    "for each remainder by the least number named. Type:\n"
    "  a number   to name it\n"
    "  hint       to hear who wins, with a star on each winning move\n"
    "  undo       to take back your last move, and my answer\n"
    "  quit       to end the game\n";

// "5+7+7", or "40*5+7" where a number is needed often.
std::string sum_in_words(const Position& position, Number member) {
  std::map<Number, Number> copies;
  for (const Number part : summands(position, member)) ++copies[part];
  std::vector<std::string> terms;
  for (const auto& [part, count] : copies) {
    terms.insert(terms.end(), count > 4 ? 1 : count,
                 count > 4 ? fmt::format("{}*{}", count, part) : std::to_string(part));
  }
  return fmt::format("{}", fmt::join(terms, "+"));
}

class Game {
 public:
  Game(Position start, Session& session, const Settings& settings, const Console& console)
      : position_(std::move(start)), session_(session), settings_(settings), console_(console) {}

  void play(bool engine_starts) {
    console_.out << "Name a number that is no sum of numbers already named. Whoever names 1 loses.\nYou can "
                    "also type hint, undo, help or quit.\n";
    if (engine_starts && !answer()) return;
    show({});
    for (std::string line; console_.out << "Your move: " << std::flush && std::getline(console_.in, line);) {
      const std::string word = lower_case(trimmed(with_plain_spaces(line)));
      if (word == "quit" || word == "q" || word == "exit") return;
      if (word == "hint" || word == "h" || word == "?") {
        hint();
      } else if (word == "help") {
        console_.out << kPlayHelp;
      } else if (word == "undo" || word == "u") {
        undo();
      } else if (!word.empty() && !take_turn(word)) {
        return;
      }
    }
    console_.out << '\n';
  }

 private:
  Verdict judge(const Position& position, std::optional<Moves> moves) const {
    Request request{settings_.search, settings_.resources};
    request.search.moves = moves;
    return session_.solve({&position, 1}, request).front();
  }

  void show(std::span<const Number> starred) const {
    console_.out << "\nThe position is " << position_.to_string() << ".\n"
                 << residue_grid(position_, starred);
  }

  void hint() const {
    const Verdict verdict = judge(position_, settings_.search.moves);
    console_.out << describe_briefly(position_, verdict);
    if (!verdict.winning_moves.empty()) show(verdict.winning_moves);
  }

  void undo() {
    if (history_.empty()) {
      console_.out << "There is nothing to undo.\n";
      return;
    }
    position_ = history_.back();
    history_.pop_back();
    show({});
  }

  // Both return whether the game goes on.
  bool take_turn(const std::string& word) {
    Number move = 0;
    try {
      move = parse_integer(word, 1, kLargestPlayedNumber);
    } catch (const InputError& error) {
      console_.out << error.what() << ". You can also type hint, undo, help or quit.\n";
      return true;
    }
    if (position_.contains(move)) {
      const bool is_named =
          std::binary_search(position_.generators().begin(), position_.generators().end(), move);
      console_.out << (is_named ? fmt::format("{} has been named already.\n", move)
                                : fmt::format("That is not legal: {} = {}.\n", move,
                                              sum_in_words(position_, move)));
      return true;
    }
    if (move == 1) {
      console_.out << "You named 1, so you lose.\n";
      return false;
    }
    history_.push_back(position_);
    position_ = position_.play(move);
    if (!answer()) return false;
    show({});
    return true;
  }

  bool answer() {
    if (position_.genus() == 1) {
      console_.out << "I have to name 1. You win!\n";
      return false;
    }
    const Verdict verdict = judge(position_, Moves::any);
    const Number move =
        verdict.winning_moves.empty() ? stalling_move(verdict) : verdict.winning_moves.front();
    console_.out << fmt::format("I name {}.\n", move);
    position_ = position_.play(move);
    return true;
  }

  // With no win in sight, the best move is one that has not been refuted. Where all have, a move that changes
  // little leaves most room for a mistake.
  Number stalling_move(const Verdict& verdict) const {
    if (verdict.outcome != Outcome::P && !verdict.open_moves.empty()) return verdict.open_moves.front();
    if (position_.frobenius().value_or(kLargestNumber) < kLargestNumber) return *position_.frobenius();
    const Number tried =
        verdict.outcome == Outcome::P ? 0 : std::min(verdict.searched_to.value_or(0), kLargestPlayedNumber);
    Number move = position_.generators().empty() ? 16 : std::max(position_.generators().back(), tried) + 1;
    // After a single number, a coprime one makes an ender.
    const auto makes_ender = [&] {
      return verdict.outcome != Outcome::P && position_.embedding_dimension() == 1 &&
             !is_prime(position_.gcd()) && std::gcd(move, position_.gcd()) == 1;
    };
    while (position_.contains(move) || makes_ender()) ++move;
    return move;
  }

  Position position_;
  Session& session_;
  const Settings& settings_;
  const Console& console_;
  /// The positions before each of the user's moves.
  std::vector<Position> history_;
};

Settings defaults_of_play() { return {.search = {.time_limit = std::chrono::seconds(3)}}; }

ExitStatus play_game(const Arguments& arguments, const Console& console) {
  const Position start = arguments.operands.empty() ? Position() : arguments.position();
  if (start.is_over()) throw InputError("that game is over: 1 has been named");
  if (!start.generators().empty() && start.generators().back() > kLargestPlayedNumber)
    throw InputError("a game takes numbers up to 1,000,000");
  const Settings settings = arguments.settings(defaults_of_play());
  Session session = open_session("play", arguments, console);
  Game(start, session, settings, console).play(arguments.has("second"));
  session.save();
  return ExitStatus::finished;
}

}  // namespace

Command play_command() {
  return {"play",
          "[POSITION]",
          "Play against the engine, which thinks for up to 3 seconds a move",
          with_search_flags({{"second", "", "let the engine move first"}, facts_flag()},
                            {"moves", "max_move", "time_limit", "memory", "scratch", "disk", "threads", "nim",
                             "engine", "no_theorems", "portable", "strict"},
                            defaults_of_play()),
          {"sylver play", "sylver play 5 7"},
          play_game};
}

}  // namespace sylver
