#include "api/stores/import_result.hpp"

#include <fmt/format.h>

#include "api/verifying.hpp"
#include "base/text/quantities.hpp"
#include "engine/theorems.hpp"
#include "job/rows/stored_facts.hpp"
#include "search/consult.hpp"
#include "search/search.hpp"

namespace sylver {
namespace {

struct StatedRow {
  Position position;
  SourcedFact said;
  Limit limit;
};

std::vector<StatedRow> rows_worth_storing(const TableFileReader& file, const TableInfo& table,
                                          const Intake& intake) {
  // A store is read whole by every search. Finite positions up to this genus take a few milliseconds.
  constexpr std::int64_t kLongTable = 50'000;
  constexpr Number kLargestCheapGenus = 40;
  const StoredFacts stored(file.path(), table, intake.sources, {});
  std::vector<StatedRow> rows;
  std::int64_t start = 0;
  std::int64_t cheap = 0;
  std::int64_t withdrawn = 0;
  file.for_each_batch(table, [&](const Batch& batch) {
    if (intake.context.stop.stop_requested()) throw Stopped();
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const std::span<const Number> generators = stored.generators(batch, row);
      Position position({generators.begin(), generators.end()});
      auto found = stored.fact(position, batch, start, row);
      if (!found) {
        ++withdrawn;
      } else if (table.rows > kLongTable && position.genus().value_or(kLargestNumber) <= kLargestCheapGenus) {
        ++cheap;
      } else if (is_worth_storing(position, found->first.fact)) {
        rows.push_back({std::move(position), std::move(found->first), found->second});
      }
    }
    start += static_cast<std::int64_t>(batch.rows);
  });
  for (const auto& [count, cause] :
       {std::pair{cheap, "quicker to solve than to look up"},
        {withdrawn,
         "resting on a source that is withdrawn or unconfirmed, or open to a fault of an earlier release"}}) {
    if (count > 0)
      intake.notice(fmt::format("{}: left out {} of the table {}, {}", file.path().string(),
                                format_count(count, "row"), table.name, cause));
  }
  return rows;
}

// What a search from no facts finds of each row. The rows tell it where to look.
std::vector<Fact> find_again(const std::vector<StatedRow>& rows, const TableInfo& table,
                             const Intake& intake) {
  FactBase facts;
  std::vector<Fact> found(rows.size());
  const auto search = [&](Moves moves, const std::function<bool(const StatedRow&)>& is_asked,
                          const std::vector<Position>& further) {
    std::vector<Position> positions = further;
    for (const StatedRow& row : rows) {
      if (is_asked(row)) positions.push_back(row.position);
    }
    const SearchOptions options{
        moves, std::min(table.attributes.integer("max_move", INT64_MAX), kLargestNumber), intake.time_limit,
        moves == Moves::all && find_column(table.schema, "nim_value").has_value()};
    Workload work(positions, all_rows(positions.size()), facts, options);
    Search(facts, options, intake.context).answer(work);
    for (const std::uint32_t row : work.rows) facts.add_own(positions[row], work.fact(row));
  };
  std::vector<Position> reached;
  for (const StatedRow& row : rows) {
    for (const Number move :
         row.said.fact.is_complete() ? std::vector<Number>() : row.said.fact.winning_moves)
      reached.push_back(row.position.play(move));
  }
  // A search that met its limit of time or memory is not repeated for the moves that it refuted.
  search(
      Moves::none,
      [](const StatedRow& row) {
        const Fact& said = row.said.fact;
        return said.winning_moves.empty() && (said.outcome != Outcome::unknown || row.limit == Limit::moves);
      },
      reached);
  search(Moves::all,
         [](const StatedRow& row) {
           return !row.said.fact.winning_moves.empty() &&
                  (row.said.fact.is_complete() || row.limit == Limit::moves);
         },
         {});
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (intake.context.stop.stop_requested()) throw Stopped();
    found[row] = consult(rows[row].position, facts, true).fact;
    if (const SourcedFact* own = facts.find(rows[row].position); own != nullptr && own->fact.is_complete())
      found[row].reason = own->fact.reason;
  }
  return found;
}

}  // namespace

FileSources::FileSources(const std::filesystem::path& path, const std::string& release,
                         const Intake& intake) {
  const std::string id = source_id_of_file(path);
  of_facts = {intake.sources.index_of({intake.sources.unwithdrawn(id), path.string(), release})};
  if (intake.sources.withdrawn().contains(id)) {
    intake.notice(path.string() + " was withdrawn, so only what is confirmed now comes in again");
    return;
  }
  of_claims = of_facts;
  add_sources(*of_claims, {intake.sources.index_of({source_id_of(id + " claims"), path.string(), "", true})});
}

bool is_worth_storing(const Position& position, const Fact& fact) {
  const Fact by_theorem = fact_without_search(position, true);
  return by_theorem.contradiction_with(fact) || !by_theorem.says_all_of(fact);
}

std::vector<FactRecord> import_result(const std::filesystem::path& path, const Intake& intake) {
  constexpr std::chrono::milliseconds kMostTimeForSample = std::chrono::seconds(10);
  const TableFileReader file(path, kResultFormat);
  require_no_fault(file, std::min(intake.time_limit.value_or(kMostTimeForSample), kMostTimeForSample),
                   intake.context);
  const FileSources sources(path, file.attributes().text("program_version"), intake);
  std::vector<FactRecord> records;
  std::int64_t unconfirmed = 0;
  for (const TableInfo& table : file.tables()) {
    if (!RowReader::can_read(table.schema)) continue;
    std::vector<StatedRow> rows = rows_worth_storing(file, table, intake);
    std::vector<Fact> found = find_again(rows, table, intake);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const auto& [position, said, limit] = rows[index];
      if (const std::optional<std::string> point = said.fact.contradiction_with(found[index])) {
        throw FileError(
            fmt::format("{} is refused, since it and a new search contradict each other on {}: {}",
                        path.string(), position.to_string(), *point));
      }
      const auto add = [&, &row = rows[index]](Fact fact, SourceSet of_file) {
        add_sources(of_file, row.said.sources);
        records.push_back({row.position.generators(), {std::move(fact), std::move(of_file)}});
      };
      const Fact asserted{said.fact.outcome, said.fact.reason, said.fact.winning_moves,
                          said.fact.is_complete() ? kEveryMove : 1};
      if (sources.of_claims && !found[index].says_all_of(asserted)) {
        ++unconfirmed;
        add(asserted, *sources.of_claims);
        // So that the search tries those moves first.
        for (const Number move : asserted.winning_moves) {
          records.push_back({position.play(move).generators(),
                             {Fact::with_all_moves({}, Reason::none), records.back().known.sources}});
        }
      }
      if (is_worth_storing(position, found[index])) add(std::move(found[index]), sources.of_facts);
    }
  }
  if (unconfirmed > 0) {
    intake.notice(fmt::format("{}: {} could not be confirmed within --time-limit, and come in as claims",
                              path.string(), format_count(unconfirmed, "row")));
  }
  return records;
}

}  // namespace sylver
