#include "print/stored_claims.hpp"

#include "print/grid.hpp"

namespace sylver {
namespace {

// The invariants are left out: they need no search, and a census of doubles stores those of the half.
void add_numbers(const RowView& row, Claim& claim) {
  for (std::size_t index = 0; index < kClaimedNumbers.size(); ++index) {
    const std::string_view name = kClaimedNumbers[index];
    const bool is_settled = name != "p_positions" || row.scalar("unknown") == 0;
    const bool is_found = name == "nim_value" || name.ends_with("positions") || name == "quiet_ends";
    if (is_found && is_settled && row.scalar(name) != kMissing)
      claim.numbers.emplace_back(index, row.scalar(name));
  }
}

}  // namespace

ClaimsFile read_stored_claims(const TableFileReader& file, const TableInfo& table, const ClaimVisitor& add) {
  const Schema& schema = table.schema;
  const std::optional<std::size_t> position = find_column(schema, "position");
  const std::optional<std::size_t> moves = find_column(schema, "winning_moves");
  ClaimsFile claims;
  for (const std::size_t column : position ? std::vector<std::size_t>() : variable_columns(schema))
    claims.key_columns.push_back(schema[column].name);
  if (find_column(schema, "p_positions")) claims.key_columns.push_back(schema.front().name);

  RowValues values = values_of(table);
  Selection(file, table).for_each([&](const RowView& row) {
    Claim claim{static_cast<std::size_t>(++claims.report.rows)};
    if (position) claim.key.assign(row.list(*position).begin(), row.list(*position).end());
    for (const std::string& name : claims.key_columns) claim.key.push_back(row.scalar(name));
    if (moves) {
      claim.outcome = static_cast<Outcome>(row.scalar("outcome"));
      claim.winning_moves.assign(row.list(*moves).begin(), row.list(*moves).end());
      claim.moves_complete = row.scalar("moves_complete") == 1;
      if (!claim.moves_complete) claim.listed_to = values.of(row.batch, row.row)[*moves].number;
    }
    add_numbers(row, claim);
    add(claim);
  });
  return claims;
}

}  // namespace sylver
