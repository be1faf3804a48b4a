#pragma once

#include "print/comparison.hpp"
#include "sylver/result_file.hpp"

namespace sylver {

/// Counts their rows, and adds to the report every one that disagrees, and a few of those that we cannot
/// judge. `place` stands before the number of each line.
void add_findings(const Comparison& comparison, const std::string& place, ComparisonSummary& summary);

std::string reading_in_words(const std::string& file, const ReadingReport& report);
std::string totals_in_words(const ComparisonSummary& summary);

}  // namespace sylver
