#include "proof/strategy.hpp"

#include <map>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "engine/theorems.hpp"
#include "search/strategy_rules.hpp"

namespace sylver {
namespace {

// With each reply counted as often as a tree shows it.
constexpr std::int64_t kMostReplies = 200'000;

[[noreturn]] void refuse_as_too_many(int depth) {
  throw InputError(fmt::format("the strategy has over {} replies, which is too many to show{}",
                               format_count(kMostReplies), depth > 1 ? "; lower --depth" : ""));
}

/// The answers that a proof has.
class ProvedAnswers {
 public:
  explicit ProvedAnswers(const Proof& proof) {
    for (const Assertion& assertion : proof.assertions) assertions_[assertion.position] = &assertion;
    for (const StrategyEntry& entry : proof.members) entries_[narrowest(entry.gaps)] = &entry;
  }

  /// Fills in the replies that it has, and returns the others.
  std::vector<StrategyReply*> fill(const Position& position, std::vector<StrategyReply>& replies) const {
    const auto entry = entries_.empty() || !fits_bitset(position)
                           ? entries_.end()
                           : entries_.find(narrowest(gaps_of(position)));
    std::vector<StrategyReply*> left;
    for (std::size_t index = 0; index < replies.size(); ++index) {
      StrategyReply& reply = replies[index];
      const auto assertion = assertions_.find(position.play(reply.move));
      if (entry != entries_.end()) {
        reply.answer = entry->second->replies.at(index);
      } else if (assertion != assertions_.end() && assertion->second->rule == Rule::move) {
        reply.answer = assertion->second->move;
      } else if (assertion != assertions_.end() && !reply.answer) {
        reply.reason = assertion->second->rule == Rule::hutchings ? Reason::hutchings : Reason::search;
      } else if (!reply.answer) {
        left.push_back(&reply);
      }
    }
    return left;
  }

 private:
  std::map<Position, const Assertion*> assertions_;
  std::map<Gaps, const StrategyEntry*> entries_;
};

class StrategyFinder {
 public:
  StrategyFinder(const Proof& proof, int depth, FactBase& facts, const SearchOptions& options,
                 const SearchContext& context)
      : proved_(proof),
        depth_(depth),
        options_(options),
        context_(context),
        search_(facts, options_, context) {
    if (depth < 1 || depth > Strategy::kLargestDepth)
      throw InputError(fmt::format("the depth goes from 1 to {}", Strategy::kLargestDepth));
    options_.nim = false;
  }

  Verdict solve(const Position& position) {
    options_.moves = Moves::any;
    return search_.solve({&position, 1}).front();
  }

  // A level at a time, with the number of lines of play that lead to each position.
  Strategy complete(Strategy strategy) {
    strategy.depth = depth_;
    std::map<Position, std::int64_t> level;
    if (const std::optional<Position> start = strategy.start()) level[*start] = 1;
    std::int64_t shown = 0;
    for (int done = 0; done < depth_; ++done) {
      std::map<Position, std::int64_t> next;
      for (const auto& [position, lines] : level) {
        if (!strategy.answers.contains(position)) strategy.answers[position] = answers_in(position);
        const std::vector<StrategyReply>& replies = strategy.answers[position].replies;
        if ((shown += lines * std::ssize(replies)) > kMostReplies) refuse_as_too_many(depth_);
        for (const StrategyReply& reply : replies) {
          if (reply.answer) next[position.play(reply.move).play(*reply.answer)] += lines;
        }
      }
      level = std::move(next);
    }
    return strategy;
  }

 private:
  Answers answers_in(const Position& position) {
    const Position reduced = position.reduced();
    if (reduced.genus().value_or(kLargestNumber) > kMostReplies) refuse_as_too_many(1);
    if (options_.theorems && is_p_by_pairing(position)) return answers_by_pairing(position);
    if (is_p_as_a_prime(position)) return {.rest = Reason::hutchings};

    Answers answers = position.gcd() == 2 ? rules_of_even(position) : Answers();
    const bool is_left_to_theorem =
        !position.is_finite() && answers.rules.empty() && position.is_short() == true;
    if (is_left_to_theorem) answers = {.rest = Reason::hutchings};
    for (const Number gap : reduced.legal_moves()) {
      if (position.gcd() * gap > 1) answers.replies.push_back({position.gcd() * gap});
      if (is_left_to_theorem && gap > 1 && gap % position.gcd() != 0) answers.replies.push_back({gap});
    }
    std::ranges::sort(answers.replies, {}, &StrategyReply::move);
    if (position.is_finite())
      answer_low_odd_moves(position, answers.replies, search_.facts(), options_, context_);
    search_answers(position, proved_.fill(position, answers.replies));
    return answers;
  }

  // A short position has its theorem, so it gets rules only if they are quick to find and to read.
  Answers rules_of_even(const Position& position) {
    constexpr double kMostSeconds = 0.05;
    constexpr Number kLastMove = 500;
    constexpr std::size_t kMostLines = 64;
    SearchOptions options = options_;
    if (!uses_sieve(position, options.engine)) options.engine = Engine::automatic;
    if (position.is_short() != true)
      return answers_to_odd_moves(position, search_.facts(), options, context_);
    if (estimate_sieve(position.reduced()).core_seconds > kMostSeconds) return {};
    options.max_move = std::min(options.max_move.value_or(kLastMove), kLastMove);
    Answers answers = answers_to_odd_moves(position, search_.facts(), options, context_);
    return answers.replies.size() + answers.rules.size() <= kMostLines ? answers : Answers();
  }

  // One sweep gives all the answers in a finite position. They are chosen so that many moves pair off.
  void search_answers(const Position& position, const std::vector<StrategyReply*>& replies) {
    std::vector<Position> reached;
    for (const StrategyReply* reply : replies) reached.push_back(position.play(reply->move));
    options_.moves = position.is_finite() ? Moves::all : Moves::any;
    const std::vector<Verdict> verdicts = search_.solve_parts(reached);
    std::map<Number, Number> mates;
    for (std::size_t index = 0; index < replies.size(); ++index) {
      StrategyReply& reply = *replies[index];
      const Verdict& verdict = verdicts[index];
      if (verdict.outcome == Outcome::P)
        throw Contradiction(
            fmt::format("{} is said to be P, but {} wins it", position.to_string(), reply.move));
      if (mates.contains(reply.move) || verdict.winning_moves.empty()) {
        reply.reason = verdict.reason;
        reply.limit = verdict.limit;
        continue;
      }
      const auto unpaired =
          std::ranges::find_if(verdict.winning_moves, [&](Number move) { return !mates.contains(move); });
      const Number answer =
          unpaired == verdict.winning_moves.end() ? verdict.winning_moves.front() : *unpaired;
      mates.try_emplace(reply.move, answer);
      mates.try_emplace(answer, reply.move);
    }
    for (StrategyReply* reply : replies) {
      if (mates.contains(reply->move)) *reply = {reply->move, mates[reply->move]};
    }
  }

  ProvedAnswers proved_;
  int depth_;
  SearchOptions options_;
  const SearchContext& context_;
  Search search_;
};

}  // namespace

Strategy find_strategy(const Position& position, int depth, FactBase& facts, const SearchOptions& options,
                       const SearchContext& context) {
  const Proof none;
  StrategyFinder finder(none, depth, facts, options, context);
  const Verdict verdict = finder.solve(position);
  Strategy strategy{position, verdict.outcome};
  if (!verdict.winning_moves.empty()) strategy.winning_move = verdict.winning_moves.front();
  if (!strategy.start()) std::tie(strategy.reason, strategy.limit) = std::pair(verdict.reason, verdict.limit);
  return finder.complete(std::move(strategy));
}

Strategy find_strategy(const Proof& proof, int depth, FactBase& facts, const SearchOptions& options,
                       const SearchContext& context) {
  const Assertion& last = proof.assertions.back();
  Strategy strategy{last.position, outcome_under(last.rule)};
  if (last.rule == Rule::move) strategy.winning_move = last.move;
  if (!strategy.start())
    strategy.reason = last.rule == Rule::over        ? Reason::game_over
                      : last.rule == Rule::hutchings ? Reason::hutchings
                                                     : Reason::search;
  return StrategyFinder(proof, depth, facts, options, context).complete(std::move(strategy));
}

}  // namespace sylver
