// Verdicts and jobs in words.
#pragma once

#include <string>

#include "job/config/settings.hpp"
#include "job/rows/row_layout.hpp"
#include "sylver/job.hpp"

namespace sylver {

/// A few lines: who wins, how, why that is certain, and what is left open.
std::string explain(const Position& position, const Verdict& verdict);

/// The same in one line.
std::string explain_briefly(const Position& position, const Verdict& verdict);

/// What would follow from claims, and whose they are.
std::string explain_conditional(const ConditionalOutcome& conditional, const FactBase& facts);
/// One result row, as JSON.
std::string json_of(const Candidate& row, const Verdict& verdict, const Settings& settings);

/// Each table's tally and first rows. Returns whether every expectation, and strictness, is met.
bool write_summary(const JobSummary& summary, std::ostream& out);

bool write_shard_summary(const JobSummary& summary, std::ostream& out);

/// `word` as a shell would need it.
std::string shell_word(const std::string& word);

}  // namespace sylver
