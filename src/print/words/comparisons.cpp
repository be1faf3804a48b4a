#include "print/words/comparisons.hpp"

#include <fmt/format.h>

#include "base/text/quantities.hpp"

namespace sylver {

void add_findings(const Comparison& comparison, const std::string& place, ComparisonSummary& summary) {
  using Kind = Finding::Kind;
  const std::vector<Finding>& findings = comparison.findings();
  const auto list = [&](Kind kind, const char* label, std::int64_t& count, std::int64_t most_listed) {
    for (std::size_t index = 0; index < findings.size(); ++index) {
      if (findings[index].kind != kind || ++count > most_listed) continue;
      summary.report += fmt::format("{}{}: {}: {}: {}\n", place, comparison.line_of(index), label,
                                    comparison.subject_of(index), findings[index].detail);
    }
  };
  list(Kind::disagrees, "disagrees", summary.disagree, INT64_MAX);
  list(Kind::undecided, "undecided", summary.undecided, 20);
  list(Kind::absent, "absent", summary.absent, 5);
  list(Kind::agrees, "", summary.agree, 0);
}

std::string reading_in_words(const std::string& file, const ReadingReport& report) {
  const std::string read = fmt::format("Read {} of {}, and skipped {}", format_count(report.rows, "row"),
                                       file, format_count(report.skipped_lines, "line"));
  if (report.skipped_lines == 0) return read + ".";
  return fmt::format("{} of titles or comments: {}{}.", read, fmt::join(report.first_skipped, ", "),
                     report.skipped_lines > std::ssize(report.first_skipped) ? " and more" : "");
}

std::string totals_in_words(const ComparisonSummary& summary) {
  return fmt::format(
      "Of {}: {} agree, {} disagree, {} undecided, {} not in our results.",
      format_count(summary.agree + summary.disagree + summary.undecided + summary.absent, "row"),
      format_count(summary.agree), format_count(summary.disagree), format_count(summary.undecided),
      format_count(summary.absent));
}

}  // namespace sylver
