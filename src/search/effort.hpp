// How the search shares its time. Effort is estimated core-seconds, never the clock, so that the order of the
// work is the same on every machine. The figures were tuned on the benchmark suite `answers`.
#pragma once

namespace sylver::effort {

/// The effort of the first round. Each round doubles it.
inline constexpr double kFirstRound = 1e-3;

// A move is tried once its cost is at most the round's effort times its chance of winning, relative to a move
// that reaches a short position. Of the 2,314 even positions that contain 16 and whose half has genus 10 to
// 17, 38 of the 144 short ones are P, and 5 of the 2,170 long ones.
inline constexpr double kLongEvenChance = 1.0 / 32;
/// A finite position is seldom P too, and unlike a sieve its sweep is of no use to any later step.
inline constexpr double kFiniteChance = 1.0 / 16;
/// The same where no sieve will ever decide the odd moves.
inline constexpr double kFiniteChanceWithoutSieve = 1.0 / 4;
/// And where the sieve is due in any case, since all moves are wanted.
inline constexpr double kFiniteChanceBeforeWholeSieve = 1.0 / 128;
/// By which a claim that a move wins raises its chance, and a claim that it loses lowers it.
inline constexpr double kClaimFactor = 64;
/// The share of the effort for refuting moves, where an answer does not need them refuted.
inline constexpr double kUnneededRefutations = 1.0 / 64;

/// A sieve that takes less is run at once, without first looking for a cheaper way.
inline constexpr double kSmallSieveSeconds = 0.03;
/// That look goes in stages, from about this effort up, each with this many times that of the last.
inline constexpr double kLeastStageSeconds = 1;
inline constexpr double kStageFactor = 4;
/// Before a sieve that takes more, the facts are asked about each of its even moves.
inline constexpr double kLeastSecondsToSpare = 0.5;
/// After the first rows of a sieve, later ones get this share of what those took.
inline constexpr double kLaterRowsShare = 0.25;
/// Shards that search the same rows all take the steps that cost less.
inline constexpr double kLeastDealtSeconds = 0.25;
/// A shard goes on to costlier steps while the others have the cheaper ones, up to this factor for each
/// shard.
inline constexpr double kLeadOverTeam = 16;
/// Where all moves are wanted, a sieve may run this many times the round's effort ahead.
inline constexpr double kWholeSieveLead = 64;
/// But while other rows lack their outcomes, only a sieve up to this size.
inline constexpr double kLargestEarlySieveSeconds = 0.25;

/// A finite row tries its small moves, for this share of the cost of its whole sweep, where one winning move
/// is enough.
inline constexpr double kSmallMovesShare = 1.0 / 4;
/// Where all moves are wanted they only insure its outcome against a limit, and only in a sweep this long.
inline constexpr double kInsuranceShare = 1.0 / 100;
inline constexpr double kLeastInsuredSeconds = 2.5;
/// For the small moves of each row that is too large for any sweep.
inline constexpr double kTooLargeSeconds = 0.25;

/// By default a short position gets its whole list of moves, if that takes no more effort than this.
inline constexpr double kWholeListForFree = 0.1;
/// Where a cost decides whether work fits a limit, it is taken to be this many times its estimate.
inline constexpr double kCaution = 3;

/// Work that takes less is not worth a fact of its own in a large table, nor the search for a cheaper way.
inline constexpr double kSmallSeconds = 0.003;

}  // namespace sylver::effort
