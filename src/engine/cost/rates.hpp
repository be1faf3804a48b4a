// What the engines take, for every estimate in the program. Estimates order the work and size jobs, and never
// decide an outcome. The rates are for one core. The benchmark suite `estimates` prints each estimate beside
// the run that it predicts.
#pragma once

#include "sylver/explanation.hpp"

namespace sylver {

/// Nothing that would take longer is attempted: about twelve days.
inline constexpr double kHopelessSeconds = 1e6;
inline constexpr Cost kHopeless{2 * kHopelessSeconds, 1e15};

namespace rate {

/// For each position of a region, with the multiplicity 16 and the dimension 4; sweep_cost.cpp has the rest
/// of the model. It was fitted on an AMD Zen 5, to 700 random regions that take from 0.02 to 10 seconds.
inline constexpr Cost kSweep{3.6e-9, 0.072};
/// For the work that a sweep has counted.
inline constexpr double kSecondsPerNode = 2.5e-7;
inline constexpr double kSecondsPerCube = 1.8e-8;
/// A table of nim values, and plain minimax, keep every position.
inline constexpr Cost kNimValues{7e-7, 60};
inline constexpr Cost kMinimax{1e-5, 150};

/// No sieve takes less. engine/sieve/work_model.cpp has its other rates.
inline constexpr double kSecondsPerEvenPart = 4e-5;
/// The cells that a sieve keeps ready for use: this many times its packed ones, up to a bound.
inline constexpr double kLoadedFactor = 6;
inline constexpr double kMostLoadedBytes = 55e6;
/// The later rows of a sieve that take as long as its start.
inline constexpr double kRowsPerSieveStart = 3000;

/// Of a disk in long runs, shared by all threads.
inline constexpr double kDiskBytesPerSecond = 1e9;

/// Writing a row that needs no search.
inline constexpr double kSecondsPerRow = 2e-6;
/// For each position of a census: counting it, and asking the sweep whether it is P.
inline constexpr double kSecondsPerCount = 2e-9;
inline constexpr double kSecondsPerWalk = 3e-7;

}  // namespace rate
}  // namespace sylver
