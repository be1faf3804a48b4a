#include "print/words/comparisons.hpp"

#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/quantities.hpp"

namespace sylver {
namespace {

std::string reading_in_words(const TextFile& theirs, const ReadingReport& report) {
  const std::string read = fmt::format("Read {} of {}, and skipped {}", format_count(report.rows, "row"),
                                       theirs.name, format_count(report.skipped_lines, "line"));
  if (report.skipped_lines == 0) return read + ".";
  return fmt::format("{} of titles or comments: {}{}.", read, fmt::join(report.first_skipped, ", "),
                     report.skipped_lines > std::ssize(report.first_skipped) ? " and more" : "");
}

}  // namespace

void write_findings(const Comparison& comparison, const TextFile& theirs, std::ostream& out) {
  using Kind = Finding::Kind;
  const std::vector<Finding>& findings = comparison.findings();
  // Returns how many there are. Every disagreement is listed.
  const auto list = [&](Kind kind, const char* label, std::int64_t most) {
    std::int64_t count = 0;
    for (std::size_t index = 0; index < findings.size(); ++index) {
      if (findings[index].kind != kind || ++count > most) continue;
      out << fmt::format("{}:{}: {}: {}: {}\n", theirs.name, comparison.line_of(index), label,
                         comparison.subject_of(index), findings[index].detail);
    }
    return count;
  };
  const std::int64_t disagreeing = list(Kind::disagrees, "disagrees", INT64_MAX);
  const std::int64_t undecided = list(Kind::undecided, "undecided", 20);
  const std::int64_t absent = list(Kind::absent, "absent", 5);
  out << reading_in_words(theirs, comparison.claims().report) << '\n';
  out << fmt::format("Of {}: {} agree, {} disagree, {} undecided, {} not in our results.\n",
                     format_count(std::ssize(findings), "row"), format_count(list(Kind::agrees, "", 0)),
                     format_count(disagreeing), format_count(undecided), format_count(absent));
}

}  // namespace sylver
