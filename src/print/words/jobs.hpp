// A finished job, in words.
#pragma once

#include <iosfwd>

#include "sylver/job.hpp"

namespace sylver {

/// Each table's tally and first rows, which it reads from the result.
void write_summary(const JobSummary& summary, std::ostream& out);
/// The tallies as one JSON object.
void write_json_summary(const JobSummary& summary, std::ostream& out);
void write_shard_summary(const JobSummary& summary, std::ostream& out);

}  // namespace sylver
