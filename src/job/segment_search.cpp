#include "job/segment_search.hpp"

#include <fmt/format.h>

#include "engine/theorems.hpp"
#include "job/store/stamps.hpp"
#include "search/consult.hpp"

namespace sylver {

Verdict recalled_verdict(const Fact& fact, const Position& position, SearchOptions options, Limit limit) {
  if (fact.is_complete()) options.moves = Moves::all;
  return verdict_from(fact, position, options, limit);
}

SegmentSearch::SegmentSearch(JobProcess& process, const TableDefinition& table, const Segment& segment,
                             Rows rows, std::string name)
    : process_(process),
      table_(table),
      options_(table.settings.search),
      segment_(segment),
      rows_(std::move(rows)),
      name_(std::move(name)),
      recollection_(segment.positions, table.settings, process.workspace.options().stop),
      verdicts_(segment.positions.size()),
      clock_(process.workspace.save_clock()) {}

void SegmentSearch::resume() {
  if (const std::unique_ptr<TableFileReader> file =
          process_.workspace.open_or_set_aside(name_, kCheckpointFormat))
    recollection_.take_from(*file, file->tables().at(0), Origin::own);
}

Verdict SegmentSearch::verdict_by_facts(std::uint32_t row, Limit limit) const {
  const Position& position = segment_.positions[row];
  SourcedFact known{recollection_.proved(row)};
  if (trusts_facts(options_)) consult(position, process_.knowledge.facts(), true, known);
  known.fact.absorb(fact_without_search(position, options_.theorems));
  return verdict_from(known.fact, position, options_, limit);
}

void SegmentSearch::finish(std::uint32_t row, Verdict verdict) {
  const Fact& earlier = recollection_.proved(row);
  // A fact may decide every move but some open ones, and the row then names `max_move`, which may have been
  // lowered.
  const bool lists_all =
      verdict.winning_moves.empty() || moves_wanted(segment_.positions[row], options_) == Moves::all;
  if (verdict.searched_to && lists_all && earlier.decided_to != kEveryMove)
    verdict.searched_to = std::max(*verdict.searched_to, earlier.decided_to);
  verdicts_[row] = std::move(verdict);
}

Rows SegmentSearch::take_recalled() {
  Rows open;
  for (const std::uint32_t row : rows_) {
    const Fact& fact = recollection_.proved(row);
    if (answers(fact, segment_.positions[row], options_)) {
      verdicts_[row] = recalled_verdict(fact, segment_.positions[row], options_, Limit::none);
    } else if (const Limit limit = recollection_.standing_limit(row); limit != Limit::none) {
      finish(row, verdict_by_facts(row, limit));
    } else {
      open.push_back(row);
    }
  }
  return open;
}

void SegmentSearch::leave_pending() {
  for (const std::uint32_t row : take_recalled()) finish(row, verdict_by_facts(row, Limit::pending));
}

void SegmentSearch::solve(Search& search, TableProgress& progress, Team* team) {
  Questions questions{segment_.positions, take_recalled(), {}};
  std::size_t left = questions.rows.size();
  // A check uses no facts, so it would never hear of the others' results.
  questions.team = trusts_facts(options_) ? team : nullptr;
  questions.name = fmt::format("{}.{}", table_.name, segment_.index);
  questions.earlier = [&](std::uint32_t row) -> const Fact& { return recollection_.proved(row); };
  questions.finished = [&](std::uint32_t row, Verdict verdict) {
    --left;
    finish(row, std::move(verdict));
    is_saved_ = false;
  };
  questions.starts = [&](const WorkGroup& group) {
    const auto share = [&](std::size_t open) {
      return 1 - static_cast<double>(open) / static_cast<double>(rows_.size());
    };
    progress.set_span(share(left), share(left - group.rows.size()));
  };
  questions.pauses = [&] {
    if (clock_.is_due()) save();
  };

  const std::function<void()> save_facts = process_.checkpoints.save_results;
  process_.checkpoints.save_results = [&] {
    save();
    save_facts();
  };
  try {
    search.answer(questions);
  } catch (const Stopped&) {
    process_.checkpoints.save_results = save_facts;
    save();
    throw;
  }
  process_.checkpoints.save_results = save_facts;
}

Verdict SegmentSearch::final_verdict(std::uint32_t row, CheckCounts& counts) const {
  const Verdict& verdict = verdicts_[row].value();
  const Fact& earlier = recollection_.to_confirm(row);
  if (earlier.outcome == Outcome::unknown && earlier.decided_to == 1) return verdict;
  const Position& position = segment_.positions[row];
  Fact found = fact_in(verdict, moves_wanted(position, options_));
  if (const std::optional<std::string> point = earlier.contradiction_with(found)) {
    throw Contradiction(
        fmt::format("the earlier rows of the table {} and this check contradict each other on {}: {}. {} is "
                    "left as it was",
                    table_.name, position.to_string(), *point, process_.workspace.job().output.string()));
  }
  const bool adds_to_it = found.absorb(earlier);
  const bool falls_short = adds_to_it && verdict.limit != Limit::none;
  if (falls_short) ++counts.unconfirmed;
  if (!falls_short && earlier.outcome != Outcome::unknown) ++counts.confirmed;
  return falls_short || (adds_to_it && earlier.is_complete())
             ? recalled_verdict(found, position, options_, verdict.limit)
             : verdict;
}

void SegmentSearch::write(
    TableFileWriter& file,
    const std::function<std::optional<Verdict>(std::uint32_t, CheckCounts&)>& verdict_of) const {
  const RowLayout layout({.nim = options_.nim, .invariants = false});
  Batch batch(layout.schema());
  Tally tally;
  for (const std::uint32_t row : rows_) {
    const std::optional<Verdict> verdict = verdict_of(row, tally.check);
    if (!verdict) continue;
    layout.append(batch, {segment_.positions[row]}, *verdict);
    tally.count(*verdict);
    ++tally.summary.rows;
  }
  file.add_table(fmt::format("{}.{}", table_.name, segment_.index), layout.schema());
  file.append(batch);
  file.set_table_attributes(stamp_of(table_.settings));
  file.set_table_attributes(tally.to_attributes());
}

void SegmentSearch::write_to(TableFileWriter& file) const {
  write(file, [&](std::uint32_t row, CheckCounts& counts) { return final_verdict(row, counts); });
}

void SegmentSearch::save(bool forced) {
  if (is_saved_ && !forced) return;
  clock_.time([&] {
    const std::unique_ptr<TableFileWriter> file = process_.workspace.create(name_, kCheckpointFormat);
    // The file that this one replaces may be the only one to know something of a row that is being searched
    // again.
    write(*file, [&](std::uint32_t row, CheckCounts&) -> std::optional<Verdict> {
      if (verdicts_[row] || recollection_.proved(row) == Fact()) return verdicts_[row];
      return recalled_verdict(recollection_.proved(row), segment_.positions[row], options_, Limit::pending);
    });
    file->commit();
  });
  is_saved_ = true;
}

}  // namespace sylver
