#include <fmt/format.h>

#include "api/notices.hpp"
#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "job/definition/job.hpp"
#include "print/stored_claims.hpp"
#include "print/words/comparisons.hpp"
#include "sylver/result_file.hpp"

namespace sylver {
namespace {

using Tables = std::vector<const TableInfo*>;

Tables tables_of(const TableFileReader& file, const std::optional<std::string>& name) {
  if (name) return {&file.table(*name)};
  Tables tables;
  for (const TableInfo& table : file.tables()) tables.push_back(&table);
  return tables;
}

void compare_with_text(const TableFileReader& ours, const TextFile& text, const TableQuery& query,
                       const Notice& notice, ComparisonSummary& summary) {
  const Tables tables = tables_of(ours, query.table);
  const ClaimScope scope = scope_of(tables, query.columns ? split(*query.columns, ',') : Cells());
  const Comparison comparison(ours, tables,
                              [&](const ClaimVisitor& add) { return read_claims(text, scope, add); });
  const ClaimsFile& claims = comparison.claims();
  for (const std::string& note : claims.report.notes) notice(note);
  if (!claims.ignored.empty()) notice(fmt::format("not compared: {}", fmt::join(claims.ignored, ", ")));
  add_findings(comparison, text.name + ":", summary);
  summary.report += reading_in_words(text.name, claims.report) + "\n";
}

// What the rows of a table without positions are about. It is equal for two whose keys mean the same.
std::string subject_of_table(const TableFileReader& file, const TableInfo& table) {
  if (std::string census = table.attributes.text("census"); !census.empty()) return census;
  for (const TableDefinition& defined :
       stored_job({file.path().string(), stored_configuration(file.path())}).tables) {
    if (defined.name != table.name && defined.counts_name() != table.name) continue;
    std::string subject = defined.kind + " " + defined.source.meaning;
    for (const Condition& condition : defined.where)
      subject += " " + condition.expression.meaning(defined.schema());
    return subject;
  }
  return file.path().string() + table.name;
}

// A position means the same in any table. Counts and other games do so only in tables that are alike.
void compare_with_result(const TableFileReader& ours, const TableFileReader& theirs, const TableQuery& query,
                         ComparisonSummary& summary) {
  if (query.columns)
    throw InputError("--columns names the columns of a table in text, and a result has its own");
  const Tables own = tables_of(ours, query.table);
  for (const TableInfo* table :
       tables_of(theirs, query.table && theirs.find(*query.table) != nullptr ? query.table : std::nullopt)) {
    Tables matching = own;
    if (!find_column(table->schema, "position"))
      std::erase_if(matching, [&](const TableInfo* other) {
        return find_column(other->schema, "position") ||
               subject_of_table(ours, *other) != subject_of_table(theirs, *table);
      });
    const Comparison comparison(
        ours, matching, [&](const ClaimVisitor& add) { return read_stored_claims(theirs, *table, add); });
    add_findings(comparison, fmt::format("{}, table {}, row ", theirs.path().string(), table->name), summary);
  }
}

}  // namespace

ComparisonSummary compare_tables(const std::filesystem::path& file, const std::filesystem::path& theirs,
                                 const TableQuery& query, const Notice& notice) {
  const TableFileReader ours(file, kResultFormat);
  ComparisonSummary summary;
  if (holds_tables(theirs)) {
    compare_with_result(ours, TableFileReader(theirs, kResultFormat), query, summary);
  } else {
    compare_with_text(ours, TextFile::read(theirs, "a table in text"), query, or_silent(notice), summary);
  }
  summary.report += totals_in_words(summary) + "\n";
  return summary;
}

}  // namespace sylver
