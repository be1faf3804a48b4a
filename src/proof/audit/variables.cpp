#include "proof/audit/variables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sylver {

std::optional<Job> job_of(const TableFileReader& result) {
  try {
    return stored_job({result.path().string(), result.attributes().text("configuration")});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Fault fault_in_variables(const TableFileReader& file, const TableInfo& table,
                         const TableDefinition& definition, const std::stop_token& stop) {
  constexpr std::int64_t kRowsPerRead = 1 << 14;
  const std::size_t positions = find_column(table.schema, "position").value();
  if (positions != definition.source.columns.extras.size())
    return ": its columns are not those of its configuration";
  Batch batch(table.schema);
  std::int64_t start = 0;
  std::int64_t next = 0;
  definition.source.for_each([&](const Candidate& candidate) {
    if (stop.stop_requested()) throw Stopped();
    if (next == table.rows) return;
    if (next == start + static_cast<std::int64_t>(batch.rows))
      batch = file.read(table, start = next, kRowsPerRead);
    bool is_same =
        std::ranges::equal(batch.columns[positions].list(next - start), candidate.position.generators());
    for (std::size_t column = 0; column < positions; ++column)
      is_same &= batch.columns[column].values[next - start] == candidate.extras[column];
    next += is_same ? 1 : 0;
  });
  if (next == table.rows) return std::nullopt;
  return fmt::format(", row {}: the configuration has no such position with these values of {}", next,
                     fmt::join(names_of(definition.source.columns.extras), ", "));
}

}  // namespace sylver
