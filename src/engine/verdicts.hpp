// How the findings of an engine become a verdict.
#pragma once

#include <string>
#include <vector>

#include "sylver/solve.hpp"

namespace sylver {

/// Element c names the code c.
const std::vector<std::string>& outcome_names();
const std::vector<std::string>& reason_names();
const std::vector<std::string>& limit_names();

/// `options.moves`, or its default for this position.
Moves moves_wanted(const Position& position, const SearchOptions& options);

/// Whether the verdict says all that was asked, judging by its content. It cannot tell that a move is the
/// least.
bool answers(const Verdict& verdict, Moves wanted);

/// Whether it is fit to be a row: only N has winning moves, which ascend, and an unknown outcome names its
/// limit.
bool is_coherent(const Verdict& verdict);

/// Drops the moves that were not asked for, so that a row does not depend on what a method finds for free.
void keep_wanted(Verdict& verdict, Moves wanted);

/// From all the winning moves of a position that is not over.
Verdict complete_verdict(std::vector<Number> winning_moves, Reason reason, Moves wanted);

/// Adds the winning moves that a search had found when `limit` ended it. Finding none proves nothing.
void add_partial_findings(Verdict& verdict, const std::vector<Number>& winning_moves, Reason reason,
                          Limit limit, Moves wanted);

}  // namespace sylver
