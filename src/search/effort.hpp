// How the search shares its time. Effort is estimated core-seconds, never the clock, so that the order of the
// work is the same on every machine. The figures were tuned on the benchmark suite `answers`.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sylver::effort {

/// The effort of the first round. Each round doubles it.
inline constexpr double kFirstRound = 1e-3;

// A move is tried once its cost is at most the round's effort times its chance of winning, relative to a move
// that reaches a short position. Of the 2,314 even positions that contain 16 and whose half has genus 10 to
// 17, 38 of the 144 short ones are P, and 5 of the 2,170 long ones.
inline constexpr double kLongEvenChance = 1.0 / 32;
/// So a move that reaches a short position wins with about this probability.
inline constexpr double kProbabilityOfShortP = 1.0 / 4;
/// The chance of a move whose position lacks only the refutations of long even moves (is_probably_p).
inline constexpr double kProbablyPChance = 1 / kProbabilityOfShortP;
/// A finite position is seldom P too, and unlike a sieve its sweep is of no use to any later step.
inline constexpr double kFiniteChance = 1.0 / 16;
/// The same where no sieve will ever decide the odd moves.
inline constexpr double kFiniteChanceWithoutSieve = 1.0 / 4;
/// And where the sieve is due in any case, since all moves are wanted.
inline constexpr double kFiniteChanceBeforeWholeSieve = 1.0 / 128;
/// By which a claim that a move wins raises its chance, and a claim that it loses lowers it.
inline constexpr double kClaimFactor = 64;
/// The share of the effort for moves that can only be refuted at present, where the question does not need
/// every move refuted.
inline constexpr double kUnneededRefutations = 1.0 / 64;

/// A sieve that takes less is run at once, without first looking for a cheaper way.
inline constexpr double kSmallSieveSeconds = 0.03;
/// Before a larger sieve, cheaper ways are tried in stages of rising effort, so that a quick refutation does
/// not wait for slow ones. The first stage has about this effort, and each has kStageFactor times the last's.
inline constexpr double kLeastStageSeconds = 1;
inline constexpr double kStageFactor = 4;
/// Before a sieve that takes more, its even moves are looked up in the facts, so that it can skip those that
/// are decided.
inline constexpr double kLeastSecondsToSpare = 0.5;
/// After the first sieve rows of a position, later ones get this share of the time that those took.
inline constexpr double kLaterRowsShare = 0.25;
/// The same if the first rows have left it probably P, so that one late winner may end the whole search.
inline constexpr double kLaterRowsShareIfProbablyP = kProbablyPChance - 1;
/// In a team, a step that costs less is taken by every shard, and is not dealt to one of them.
inline constexpr double kLeastDealtSeconds = 0.25;
/// A shard waits for its team once the round's effort is above this factor, times the size of the team, times
/// the cost of the cheapest step that it has left to another shard.
inline constexpr double kLeadOverTeam = 16;
/// Where all moves are wanted, a sieve may run this many times the round's effort ahead.
inline constexpr double kWholeSieveLead = 64;
/// But while other rows lack their outcomes, only a sieve up to this size.
inline constexpr double kLargestEarlySieveSeconds = 0.25;

/// A finite row tries its small moves, for this share of the cost of its whole sweep, where one winning move
/// is enough.
inline constexpr double kSmallMovesShare = 1.0 / 4;
/// Where all moves are wanted, the whole sweep is needed anyway, and small moves serve only to have the
/// outcome if it meets a limit. If it seems to fit, they get this share of what it costs beyond
/// kLeastInsuredSeconds.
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

// How rows are cut into groups, and which engine takes each.

/// One sweep of a union never costs more than its parts do. So rows are parted only to keep a group within a
/// few seconds, and a hundred megabytes or so.
inline constexpr double kMostSharedPositions = 1e9;
/// In the queue, a search whose cost cannot be estimated comes after the groups that take less than this.
inline constexpr double kPlaceOfUnknownCost = 0.5;
/// A sieve that takes longer is a group by itself, with a time limit of its own.
inline constexpr double kLargestSharedSieveSeconds = 300;
/// A plan for shards prices a larger sieve only if all moves are wanted, since one winning move may spare it.
inline constexpr double kLargestSieveForOneMove = 1;
/// A shorter sweep is run without asking what a sieve would take.
inline constexpr double kLeastSecondsWorthASieve = 0.03;
/// Both estimates are good to a factor of two only. In a near tie the sweep wins, for it needs far less
/// memory.
inline constexpr double kClearlyCheaper = 1.5;
/// Groups up to this size run side by side, each on one thread.
inline constexpr double kLargestSideBySideSeconds = 0.15;
/// A short position gets a try at its whole list of moves if no move above this one can win.
inline constexpr std::int64_t kLastMoveOfCheapList = 100;
/// Of the small moves of a finite row.
inline constexpr std::size_t kMostMovesInOneSweep = 32;
/// A finite row tries no larger move before its whole sweep.
inline constexpr std::int64_t kLargestSmallMove = 400;
/// How many sieve rows are asked for at first.
inline constexpr std::int64_t kFirstHorizon = 256;
/// A group is cut for shards only if its parts together cost at most this many times what it does.
inline constexpr double kMostTotalGrowth = 1.7;
/// And only if the largest part costs at most this share of the whole.
inline constexpr double kLeastUsefulShrinkage = 0.9;
/// After moves in a row that the effort does not pay for, the rest of their kind are not even estimated. This
/// is how many, where a move counts once more for each factor of ten by which it is too costly.
inline constexpr double kEnoughMisses = 8;
/// How many moves of a position are open in the first round, and how many more in each later one.
inline constexpr double kFirstOpenMoves = 24;
inline constexpr double kOpenMovesPerRound = 10;
/// Of the rows of one table, since estimating a sieve takes some milliseconds.
inline constexpr std::size_t kMostEstimatedSieves = 300;
/// How many small groups are gathered before they run.
inline constexpr std::size_t kMostSideBySide = 64;
/// How many places are tried for the cut of a group.
inline constexpr int kMostCutsTried = 5;

// The sweeps of all moves coprime to a gcd from 3 up (coprime_moves.hpp).

/// Beyond these, even the first sweep is hopeless.
inline constexpr std::int64_t kLargestSweptGcd = 9;
inline constexpr std::int64_t kLargestSweptMultiplicity = 48;
/// With a composite gcd, every move up to the bound that has a factor in common with it is listed as open.
inline constexpr std::int64_t kLastBoundIfComposite = 400;
/// Each sweep has about this many times the positions of the last.
inline constexpr double kSweepGrowth = 3;
/// Beyond this bound the regions are not estimated, and the bound simply doubles.
inline constexpr std::int64_t kLargestEstimatedBound = 256;
/// Beyond this bound each node grows dearer, so counts say too little.
inline constexpr std::int64_t kLargestCountedBound = 1500;
/// The time then grows about as this power of the bound, as measured on {12,15,21}.
inline constexpr double kLateSweepExponent = 2.3;

}  // namespace sylver::effort
