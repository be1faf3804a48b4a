#include "engine/sieve/saved_parts.hpp"

#include <set>
#include <utility>

#include "base/machine/hash.hpp"

namespace sylver {
namespace {

void put_period(const std::optional<Period>& period, StateOutput& out) {
  out.put_numbers({period ? period->length : 0});
  if (period) out.put_numbers({period->start, period->proved_at});
}

std::optional<Period> get_period(StateInput& in) {
  const Row length = in.get_number();
  return length > 0 ? std::optional(Period{length, in.get_number(), in.get_number()}) : std::nullopt;
}

void put_label(const PartLabel& label, StateOutput& out) {
  out.put_numbers({static_cast<std::int64_t>(label.shape_count), label.searched});
  out.put_counted(std::vector<Word>(label.winners.begin(), label.winners.end()));
  put_period(label.period, out);
  const Extent& extent = label.extent;
  out.put_numbers({extent.computed, extent.dropped_begin, extent.dropped_end, extent.examined});
  put_period(extent.period, out);
}

PartLabel get_label(StateInput& in) {
  PartLabel label{static_cast<std::size_t>(in.get_number()), in.get_number()};
  for (const Word row : in.get_counted()) label.winners.push_back(static_cast<Row>(row));
  label.period = get_period(in);
  label.extent = {in.get_number(), in.get_number(), in.get_number(), in.get_number(), get_period(in)};
  return label;
}

}  // namespace

SavedParts::SavedParts(Shelf* shelf) : shelf_(shelf) {}

void SavedParts::load() {
  if (drawer_) return;
  drawer_ = shelf_->open_drawer("single parts 1");
  const Drawer::Checkpoint checkpoint = drawer_->load().value_or(Drawer::Checkpoint());
  for (WordsInput in(checkpoint.words); !in.at_end();) {
    const std::vector<Word> words = in.get_counted();
    Gaps gaps = Gaps::with_width(static_cast<int>(words.size()) * kWordBits);
    std::ranges::copy(words, gaps.words().begin());
    Record& record = records_[std::move(gaps)] = {get_label(in)};
    if (record.label.extent == Extent()) continue;
    record.file = checkpoint.files.at(in.get_number());
    for (std::uint64_t* number : {&record.offset, &record.words, &record.checksum}) in.get({number, 1});
  }
}

std::optional<PartLabel> SavedParts::find(const Gaps& part) {
  if (shelf_ == nullptr) return std::nullopt;
  const std::lock_guard lock(mutex_);
  load();
  const auto record = records_.find(part);
  return record == records_.end() ? std::nullopt : std::optional(record->second.label);
}

std::optional<std::vector<Word>> SavedParts::cells_of(const Gaps& part) {
  std::unique_lock lock(mutex_);
  const Record record = records_.at(part);
  lock.unlock();
  std::vector<Word> cells(record.words);
  if (record.file && record.file->read(record.offset, cells) && checksum_of(cells) == record.checksum)
    return cells;
  drawer_->report_damage();
  // Others in the same file may be lost too, and it is quicker to sieve them all than to find out one by one.
  lock.lock();
  for (auto& [gaps, other] : records_) {
    if (other.file == record.file)
      other = {{0, other.label.searched, other.label.winners, other.label.period}};
  }
  return std::nullopt;
}

bool SavedParts::append(Record& record, std::span<const Word> cells) {
  if (!newest_) newest_ = drawer_->create();
  if (!newest_->write(newest_words_, cells)) return false;
  record.file = newest_;
  record.offset = std::exchange(newest_words_, newest_words_ + cells.size());
  return true;
}

bool SavedParts::put(const Gaps& part, PartLabel label, std::span<const Word> cells) {
  const std::lock_guard lock(mutex_);
  load();
  Record record{std::move(label), nullptr, 0, cells.size(), checksum_of(cells)};
  if (!append(record, cells)) return false;
  records_[part] = std::move(record);
  return true;
}

void SavedParts::put_facts(const Gaps& part, const PartLabel& label) {
  const std::lock_guard lock(mutex_);
  load();
  PartLabel& saved = records_[part].label;
  std::tie(saved.searched, saved.winners, saved.period) =
      std::tie(label.searched, label.winners, label.period);
}

// Each save adds a file, which stays open, and keeps its room, while any of its cells are current.
void SavedParts::join_files() {
  constexpr std::size_t kMostFiles = 32;
  std::set<const DrawerFile*> files;
  for (const auto& [gaps, record] : records_) files.insert(record.file.get());
  if (files.size() <= kMostFiles) return;
  for (auto& [gaps, record] : records_) {
    std::vector<Word> cells(record.words);
    if (record.file && record.file != newest_ && record.file->read(record.offset, cells) &&
        !append(record, cells))
      return;
  }
}

bool SavedParts::commit() {
  const std::lock_guard lock(mutex_);
  join_files();
  newest_.reset();
  newest_words_ = 0;
  if (records_.empty()) return true;
  WordsOutput out;
  std::vector<std::shared_ptr<DrawerFile>> files;
  for (const auto& [gaps, record] : records_) {
    out.put_counted(gaps.words());
    put_label(record.label, out);
    if (!record.file) continue;
    const std::int64_t number = std::ranges::find(files, record.file) - files.begin();
    if (number == std::ssize(files)) files.push_back(record.file);
    out.put_numbers({number});
    out.put(std::array{record.offset, record.words, record.checksum});
  }
  return drawer_->save({std::move(out.words), std::move(files)});
}

}  // namespace sylver
