// Rows and jobs in words.
#pragma once

#include <string>

#include "job/config/settings.hpp"
#include "job/rows/row_layout.hpp"
#include "sylver/job.hpp"
#include "wording/verdicts.hpp"

namespace sylver {

/// What would follow from claims, and whose they are.
std::string explain_conditional(const ConditionalOutcome& conditional, const FactBase& facts);
/// One result row, as JSON.
std::string json_of(const Candidate& row, const Verdict& verdict, const Settings& settings);

/// Each table's tally and first rows. Returns whether every expectation, and strictness, is met.
bool write_summary(const JobSummary& summary, std::ostream& out);

/// The same as one JSON object.
bool write_json_summary(const JobSummary& summary, std::ostream& out);

bool write_shard_summary(const JobSummary& summary, std::ostream& out);

/// `word` as a shell would need it.
std::string shell_word(const std::string& word);

}  // namespace sylver
