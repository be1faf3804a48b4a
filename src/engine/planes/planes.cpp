#include "engine/planes/planes.hpp"

#include <cassert>

#include "base/machine/parallel.hpp"

namespace sylver {

using namespace plane;

Planes::Planes(std::span<const Gaps> tops, VectorWidth width, Drawer* drawer, const Budget& budget)
    : drawer_(drawer),
      shapes_(root_of(tops), budget),
      parts_(tops, shapes_.multiplicity(), budget),
      odd_lines_(shapes_, budget),
      sheets_(std::in_place, odd_lines_, budget.memory(), drawer, width),
      pass_(std::in_place, shapes_, odd_lines_, *sheets_, budget.memory(), drawer, width),
      is_living_(parts_.size(), true),
      left_at_(parts_.size()),
      winners_(parts_.size()) {
  if (const std::optional<Drawer::Checkpoint> saved = drawer != nullptr ? drawer->load() : std::nullopt)
    load(*saved);
  lay_out();
}

// The order of the entries in a sheet is part of the version.
std::string Planes::name_of(std::span<const Gaps> tops) {
  std::string name = "planes 1 ";
  for (const Gaps& top : tops) name += position_of(top).to_string();
  return name;
}

Gaps Planes::root_of(std::span<const Gaps> tops) {
  const int width = std::ranges::max(tops, {}, &Gaps::highest).highest() + 1;
  Gaps root = Gaps::with_width(width);
  for (const Gaps& top : tops) root |= Gaps::copy_of(top, width);
  return root;
}

std::optional<Row> Planes::end_of_life(PartIndex part) const {
  if (winners_[part].empty()) return std::nullopt;
  return winners_[part].front() + parts_[part].frobenius + 1;
}

// A part reads the next living part on each even line. A part that has died stands for those after it.
void Planes::thin_out(const std::optional<std::vector<PartIndex>>& wanted) {
  rows_ahead_.clear();
  const int m = shapes_.multiplicity();
  // Bit j says that line j is read, and bit 0 that the part is wanted for itself.
  std::vector<std::uint32_t> needs(parts_.size(), wanted ? 0 : 1);
  for (const PartIndex part : wanted.value_or(std::vector<PartIndex>())) needs[part] = 1;
  for (auto part = static_cast<PartIndex>(parts_.size()); part-- > 0;) {
    if (is_living_[part] && (needs[part] == 0 || end_of_life(part).value_or(row_ + 1) <= row_)) {
      is_living_[part] = false;
      left_at_[part] = row_;
    }
    for (int line = 1; line < m; ++line) {
      const PartIndex child = parts_.child(part, line);
      if (child != kNoPart && (is_living_[part] || (needs[part] >> line & 1) != 0))
        needs[child] |= 1U << line;
    }
  }
  lay_out();
}

// Regrouping a level costs about as much as three of its rows, so it waits until a quarter can be saved.
void Planes::lay_out() {
  std::vector<std::vector<PartIndex>> lanes(parts_[static_cast<PartIndex>(parts_.size() - 1)].genus + 1);
  for (PartIndex part = 0; part < parts_.size(); ++part) {
    if (is_living_[part]) lanes[parts_[part].genus].push_back(part);
  }
  living_parts_ = std::ranges::count(is_living_, true);
  living_genera_ = std::ranges::count_if(lanes, [](const auto& some) { return !some.empty(); });
  const std::size_t widest = best_batch_words(lanes, worker_count());
  Layout layout = layout_ ? *layout_ : Layout(lanes.size());
  parallel_for(layout.size(), [&](std::size_t genus) {
    std::shared_ptr<const Level>& level = layout[genus];
    const bool is_good = level && (level->batches.empty() || level->batches.front().words <= widest) &&
                         4 * Level::effort(lanes[genus].size(), widest) >=
                             3 * Level::effort(level->lanes.size(), level->widest);
    if (!is_good) level = std::make_shared<Level>(lanes[genus], widest, parts_, shapes_);
  });
  layout_ = std::make_shared<Layout>(std::move(layout));
  even_lines_ = EvenLines(parts_, shapes_.multiplicity(), is_living_, *layout_, row_);
}

std::optional<bool> Planes::is_p(const Cell& cell) const {
  if (cell.row < 1 || cell.row >= end_of_life(cell.part).value_or(cell.row + 1)) return false;
  const auto asked = asked_.find(cell);
  return asked == asked_.end() ? std::nullopt : asked->second;
}

void Planes::ask(const Cell& cell) {
  if (asked_.try_emplace(cell).second) rows_ahead_.clear();
}

void Planes::sieve_row(Row rows_in_sight, const Budget& budget) {
  if (rows_ahead_.empty()) compute_rows(pass_->rows_to_overlap(rows_in_sight), {}, budget);
  take_row();
}

void Planes::sieve_row(std::span<const PartIndex> watched, const Recorder& record, const Budget& budget) {
  compute_rows(1, watched, budget);
  const ComputedRow row = take_row();
  parallel_for(watched.size(), [&](std::size_t index) { record(index, row.outcomes.at(watched[index])); });
}

void Planes::compute_rows(int count, std::span<const PartIndex> watched, const Budget& budget) {
  rows_ahead_.clear();
  const std::size_t words = odd_lines_.blocks().size() * kBlockShapes / kWordBits;
  std::vector<ComputedRow> rows;
  for (Row row = row_; row < row_ + count; ++row) {
    ComputedRow& own = rows.emplace_back();
    for (const PartIndex part : watched) own.outcomes.try_emplace(part);
    for (const auto& [cell, is_p] : asked_in(row)) {
      if (is_living_[cell.part]) own.outcomes.try_emplace(cell.part);
    }
    own.reservation =
        std::make_unique<Reservation>(budget.memory(), own.outcomes.size() * words * sizeof(Word));
    for (auto& [part, bits] : own.outcomes) bits.resize(words);
  }
  const auto prepare = [&](int ahead, std::size_t index, BatchRow& batch) {
    batch.even = &even_lines_.of_batch(index);
    auto& outcomes = rows[ahead].outcomes;
    for (std::size_t lane = 0; lane < batch.batch->parts.size() && !outcomes.empty(); ++lane) {
      if (const auto bits = outcomes.find(batch.batch->parts[lane]); bits != outcomes.end())
        batch.watches.push_back({lane, bits->second.data()});
    }
  };
  std::vector<RowPass::Winners> winners =
      pass_->run(row_, count, layout_, even_lines_.slots(), prepare, budget);
  for (std::size_t ahead = 0; ahead < winners.size(); ++ahead) {
    rows[ahead].winners = std::move(winners[ahead]);
    rows_ahead_.push_back(std::move(rows[ahead]));
  }
}

Planes::ComputedRow Planes::take_row() {
  ComputedRow row = std::move(rows_ahead_.front());
  rows_ahead_.pop_front();
  for (const PartIndex part : row.winners) {
    if (is_living_[part]) winners_[part].push_back(row_);
  }
  for (auto& [cell, is_p] : asked_in(row_)) {
    if (is_living_[cell.part])
      is_p = (row.outcomes.at(cell.part)[cell.shape / kWordBits] >> cell.shape % kWordBits & 1) != 0;
  }
  pass_->finish_row();
  ++row_;
  return row;
}

bool Planes::save() {
  WordsOutput out;
  out.put_numbers({row_});
  for (PartIndex part = 0; part < parts_.size(); ++part) {
    out.put_numbers({is_living_[part] ? 0 : left_at_[part]});
    out.put_counted(std::vector<Word>(winners_[part].begin(), winners_[part].end()));
  }
  for (const auto& [cell, is_p] : asked_) {
    if (is_p) out.put_numbers({cell.row, cell.part, cell.shape, *is_p ? 1 : 0});
  }
  out.put_numbers({0});
  std::vector<std::shared_ptr<DrawerFile>> files;
  try {
    sheets_->save(out, files);
  } catch (const SheetsRefused&) {
    return false;
  }
  return drawer_->save({std::move(out.words), std::move(files)});
}

void Planes::end() {
  rows_ahead_.clear();
  pass_.reset();
  sheets_.reset();
}

void Planes::load(const Drawer::Checkpoint& checkpoint) {
  WordsInput in(checkpoint.words);
  row_ = in.get_number();
  for (PartIndex part = 0; part < parts_.size(); ++part) {
    left_at_[part] = in.get_number();
    is_living_[part] = left_at_[part] == 0;
    for (const Word winner : in.get_counted()) winners_[part].push_back(static_cast<Row>(winner));
  }
  for (Row row = in.get_number(); row > 0; row = in.get_number()) {
    const Cell cell{row, static_cast<PartIndex>(in.get_number()), static_cast<ShapeIndex>(in.get_number())};
    asked_[cell] = in.get_number() != 0;
  }
  sheets_->load(in, checkpoint.files, parts_, shapes_);
}

}  // namespace sylver
