#include "job/saved_search.hpp"

#include <fmt/format.h>

#include "job/rows/stored_facts.hpp"
#include "job/store/stamps.hpp"
#include "search/consult.hpp"

namespace sylver {

SavedSearch::SavedSearch(JobProcess& process, const TableDefinition& table, const Segment& segment, Rows rows,
                         Search& search)
    : process_(process),
      table_(table),
      segment_(segment.index),
      search_(search),
      name_(fmt::format("rows-{}{}", name_of_part(table, segment.index),
                        process.role == "whole" ? "" : "." + process.role)),
      work_(segment.positions, std::move(rows), search.facts(), table.settings.search),
      clock_(process.workspace.options().save_every) {}

// Of the first open row, once there are so few that the share of the rows says little.
std::string SavedSearch::refutations_in_words() const {
  constexpr std::size_t kFewOpenRows = 20;
  if (work_.pending_rows() > kFewOpenRows) return "";
  for (const std::uint32_t row : work_.pending_among(work_.rows)) {
    if (const SourcedFact* known = work_.facts.find(work_.positions[row]))
      return (work_.pending_rows() > 1 ? fmt::format("{} rows are left. ", work_.pending_rows()) : "") +
             describe_refutations(work_.positions[row], known->fact);
  }
  return "";
}

void SavedSearch::run(TableProgress& progress, Team* team) {
  if (const std::unique_ptr<TableFileReader> file =
          process_.workspace.open_or_set_aside(name_, kCheckpointFormat))
    process_.earlier.add({*file, kCheckpointFormat});
  const Confirmation confirmation = process_.earlier.recall(table_, segment_, work_);
  process_.earlier.forget(process_.workspace.file(name_));
  work_.close_what_is_known();
  open_when_saved_ = work_.pending_rows();

  const auto save_news = [&] {
    if (work_.pending_rows() != open_when_saved_) save();
  };
  const auto starts = [&](const WorkGroup& group) {
    const auto share = [&](std::size_t open) {
      return 1 - static_cast<double>(open) / static_cast<double>(work_.rows.size());
    };
    progress.set_span(share(work_.pending_rows()), share(work_.pending_rows() - group.rows.size()));
  };
  const auto pauses = [&] {
    progress.set_news(refutations_in_words());
    if (clock_.is_due()) save_news();
  };
  process_.save_rows = save_news;
  try {
    // A cross-check uses no shared facts, so it would never hear of the others' results.
    search_.answer(work_, {starts, pauses, is_cross_check(work_.options) ? nullptr : team,
                           name_of_part(table_, segment_)});
  } catch (const Stopped&) {
    process_.save_rows = [] {};
    save_news();
    throw;
  }
  process_.save_rows = [] {};
  progress.set_news("");
  confirmation.hold_against(work_, counts_);
}

void SavedSearch::write_to(TableFileWriter& file) const {
  write_known_rows(file, name_of_part(table_, segment_), work_, counts_);
  file.set_table_attributes(stamp_of(table_.settings));
}

void SavedSearch::save() {
  clock_.time([&] {
    const std::unique_ptr<TableFileWriter> file = process_.workspace.create(name_, kCheckpointFormat);
    write_to(*file);
    file->commit();
  });
  open_when_saved_ = work_.pending_rows();
}

}  // namespace sylver
