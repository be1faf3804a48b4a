#include "job/segment_search.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "engine/solver.hpp"
#include "engine/verdicts.hpp"
#include "job/store/group_checkpoints.hpp"

namespace sylver {

void TableProgress::start_segment(std::int64_t rows) {
  rows_before_ += segment_rows_;
  segment_rows_ = rows;
  set_span(0, 1);
}

void TableProgress::set_span(double from, double to) {
  from_ = from;
  to_ = to;
  callback()("searching", 0);
}

ProgressCallback TableProgress::callback() const {
  return [this](std::string_view activity, std::optional<double> share) {
    if (!options_.progress) return;
    const double within_segment = from_ + (to_ - from_) * share.value_or(0);
    const double rows =
        static_cast<double>(rows_before_) + static_cast<double>(segment_rows_) * within_segment;
    options_.progress(fmt::format("{}: {}", table_, activity),
                      rows / static_cast<double>(std::max<std::int64_t>(rows_, 1)));
  };
}

SegmentSearch::SegmentSearch(const Workspace& workspace, const TableDefinition& table, const Segment& segment,
                             std::string name)
    : workspace_(workspace),
      table_(table),
      segment_(segment),
      finder_(segment),
      name_(std::move(name)),
      verdicts_(segment.positions.size()),
      clock_(workspace.save_clock()) {}

void SegmentSearch::resume() {
  if (const std::unique_ptr<TableFileReader> file = workspace_.open_or_set_aside(name_, kCheckpointFormat)) {
    recall_from(*file, file->tables().at(0), Trust::own);
  }
}

void SegmentSearch::recall_from(const TableFileReader& file, const TableInfo& stored, Trust trust) {
  recall(file, stored, trust, table_.settings, finder_, verdicts_);
  if (trust != Trust::own || stored.attributes.integer("complete") != 0 ||
      !has_same_method(stored.attributes, table_.settings))
    return;
  superseded_.resize(verdicts_.size());
  recall(file, stored, Trust::everything, table_.settings, finder_, superseded_);
}

bool SegmentSearch::is_finished() const {
  return std::all_of(verdicts_.begin(), verdicts_.end(),
                     [](const auto& verdict) { return verdict.has_value(); });
}

void SegmentSearch::keep_to(const std::vector<WorkGroup>& groups) {
  Verdicts own(verdicts_.size());
  for (const WorkGroup& group : groups) {
    for (const std::uint32_t row : group.rows) own.at(row) = std::move(verdicts_.at(row));
  }
  verdicts_ = std::move(own);
  is_saved_ = false;
}

WorkGroup SegmentSearch::rest_of(WorkGroup group) const {
  std::erase_if(group.rows, [&](std::uint32_t row) { return verdicts_[row].has_value(); });
  return group;
}

void SegmentSearch::take(std::uint32_t row, Verdict verdict) {
  if (verdict.limit != Limit::none && !superseded_.empty() && superseded_[row]) {
    add_partial_findings(verdict, superseded_[row]->winning_moves, superseded_[row]->reason, verdict.limit,
                         moves_wanted(segment_.positions[row], table_.settings.search));
  }
  verdicts_[row] = std::move(verdict);
  is_saved_ = false;
}

void SegmentSearch::take(const WorkGroup& group, std::vector<Verdict>& found) {
  for (const std::uint32_t row : group.rows) take(row, std::move(found[row]));
  if (clock_.is_due()) save();
}

void SegmentSearch::write_to(TableFileWriter& file) const {
  write_verdicts(file, fmt::format("{}.{}", table_.name, segment_.index), table_.settings, segment_,
                 verdicts_);
}

void SegmentSearch::save() {
  if (is_saved_) return;
  clock_.time([&] {
    const std::unique_ptr<TableFileWriter> file = workspace_.create(name_, kCheckpointFormat);
    write_to(*file);
    file->commit();
  });
  is_saved_ = true;
}

std::string SegmentSearch::description_of(const WorkGroup& group) const {
  const SearchOptions& search = table_.settings.search;
  std::string description =
      fmt::format("{} {} {} ", table_.name, static_cast<int>(search.engine), search.theorems);
  for (const std::uint32_t row : group.rows) description += segment_.positions[row].to_string();
  return description;
}

// Release 1.0 grouped infinite rows as if all their moves were wanted, and may have left a state of such a
// group.
std::vector<WorkGroup> SegmentSearch::as_saved(const WorkGroup& group) const {
  if (group.method != Method::infinite || workspace_.names("state-").empty()) return {group};
  SearchOptions all_moves = table_.settings.search;
  all_moves.moves = Moves::all;
  std::vector<WorkGroup> parts = plan_rows(segment_.positions, group.rows, all_moves);
  const auto has_state = [&](const WorkGroup& part) {
    return GroupCheckpoints(workspace_, description_of(part)).has_files();
  };
  return std::any_of(parts.begin(), parts.end(), has_state) ? parts : std::vector{group};
}

void SegmentSearch::solve_large(const WorkGroup& whole, SearchContext context, std::vector<Verdict>& found) {
  const WorkGroup group = rest_of(whole);
  if (group.rows.empty()) return;
  const SearchOptions& search = table_.settings.search;
  GroupCheckpoints checkpoints(workspace_, description_of(whole), [&] { save(); });
  context.checkpoints = &checkpoints;
  const auto finished_early = [&](std::uint32_t row) { take(row, found[row]); };
  solve_groups({segment_.positions, found, search, context, checkpoints.spent_earlier(), finished_early},
               {&group, 1});
  take(group, found);
  if (checkpoints.has_files()) save();
  checkpoints.remove_files();
}

void SegmentSearch::solve(const std::vector<WorkGroup>& groups, MemoryAccount& memory,
                          TableProgress& progress) {
  const SearchContext context{memory, workspace_.options().stop, progress.callback()};
  const auto add_cost = [](double sum, const WorkGroup& group) { return sum + group.cost; };
  const double total = std::accumulate(groups.begin(), groups.end(), 1.0, add_cost);
  const std::span<const WorkGroup> small = small_groups(groups, memory);
  double done = std::accumulate(small.begin(), small.end(), 0.0, add_cost);
  std::vector<WorkGroup> small_left;
  for (const WorkGroup& group : small) small_left.push_back(rest_of(group));
  std::erase_if(small_left, [](const WorkGroup& group) { return group.rows.empty(); });
  std::vector<Verdict> found(verdicts_.size());
  try {
    progress.set_span(0, done / total);
    solve_groups({segment_.positions, found, table_.settings.search, context}, small_left,
                 [&](const WorkGroup& group) { take(group, found); });
    for (const WorkGroup& group : std::span(groups).subspan(small.size())) {
      progress.set_span(done / total, (done + group.cost) / total);
      for (const WorkGroup& part : as_saved(group)) solve_large(part, context, found);
      done += group.cost;
    }
  } catch (const Stopped&) {
    save();
    throw;
  }
}

}  // namespace sylver
