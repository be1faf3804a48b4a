#include "engine/planes/sheets.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/machine/hash.hpp"
#include "base/machine/parallel.hpp"

namespace sylver::plane {

Sheets::Sheets(const OddLines& lines, MemoryAccount& memory, Drawer* drawer, VectorWidth width)
    : lines_(lines), memory_(memory), drawer_(drawer), width_(width), lags_(lines.multiplicity() + 1) {}

std::size_t Sheets::offset_of(const Layout& layout, std::size_t level, int lag) const {
  std::size_t words = 0;
  for (const std::shared_ptr<const Level>& earlier : std::span(layout).first(level)) words += earlier->words;
  return words * lines_.entries(lag);
}

std::span<Word> Sheets::level_in_memory(const Sheet& sheet, int lag, std::size_t level) const {
  return sheet.memory.words().subspan(offset_of(*sheet.layout, level, lag),
                                      (*sheet.layout)[level]->words * lines_.entries(lag));
}

std::size_t Sheets::held() const {
  std::size_t words = 0;
  for (const Lag& lag : lags_) {
    for (const Sheet& sheet : lag.sheets) words += sheet.memory.size();
  }
  return words;
}

std::size_t Sheets::in_memory(const Layout& layout, int kept_lag, int rows) const {
  std::size_t words = 0;
  for (int lag = 1; lag <= kept_lag; ++lag) {
    const std::size_t each = offset_of(layout, layout.size(), lag);
    const Lag& own = lags_[lag];
    words += (lag + rows - own.finished) * each;
    for (int place = 0; place < own.finished; ++place)
      words += std::max(each, own.sheets[place].memory.size());
  }
  return words;
}

std::size_t Sheets::on_disk(const Layout& layout, int kept_lag) const {
  std::size_t words = 0;
  for (int lag = kept_lag + 1; lag < std::ssize(lags_); ++lag)
    words += (lag + 1) * offset_of(layout, layout.size(), lag);
  return words;
}

std::size_t Sheets::staged(const Layout& layout, std::size_t level, int kept_lag, int ahead) const {
  const std::size_t width = layout[level]->words;
  std::size_t words = width * lines_.entries(0);
  for (int lag = 1; lag < std::ssize(lags_) && width > 0; ++lag) {
    std::size_t widths = lag > kept_lag ? width : 0;
    if (const int place = due(lag, ahead); place >= 0 && place < lags_[lag].finished) {
      const Sheet& sheet = lags_[lag].sheets[place];
      const std::shared_ptr<const Level>& earlier = (*sheet.layout)[level];
      widths +=
          (lag > kept_lag || !sheet.memory ? earlier->words : 0) + (earlier != layout[level] ? width : 0);
    }
    words += widths * lines_.entries(lag);
  }
  return words;
}

void Sheets::make_room(const std::shared_ptr<const Layout>& layout, int kept_lag, int rows) {
  for (int lag = 1; lag < std::ssize(lags_); ++lag) {
    Lag& own = lags_[lag];
    own.sheets.resize(own.finished + rows);
    const std::size_t words = offset_of(*layout, layout->size(), lag);
    for (int ahead = 0; ahead < rows; ++ahead) {
      Sheet& sheet = own.written(ahead);
      sheet = {layout, lag <= kept_lag ? std::move(sheet.memory) : Pages()};
      sheet.memory.shrink_to(words);
    }
    if (lag <= kept_lag) continue;
    for (Sheet& sheet : own.finished_sheets()) {
      put_on_disk(sheet, lag);
      sheet.memory = {};
    }
  }
}

void Sheets::begin_rows(const std::shared_ptr<const Layout>& layout, int kept_lag, int rows,
                        FreshPages& fresh) {
  make_room(layout, kept_lag, rows);
  for (int lag = 1; lag < std::ssize(lags_); ++lag) {
    Lag& own = lags_[lag];
    for (int ahead = 0; ahead < rows; ++ahead) {
      Sheet& sheet = own.written(ahead);
      if (lag <= kept_lag) {
        sheet.memory.hold_at_least(offset_of(*layout, layout->size(), lag), memory_, fresh);
      } else {
        sheet.file = drawer_->create();
        sheet.checksums.resize(layout->size());
      }
    }
  }
}

std::vector<BatchRow> Sheets::open(Band band, int ahead, std::span<Word>& stage) {
  struct Regrouping {
    const Level* from;
    const Word* source;
    const Level* to;
    Word* target;
    std::size_t entries;
    std::size_t chunk;
  };
  const Layout& layout = *lags_.back().written(ahead).layout;
  const auto take = [&](std::size_t words) {
    return std::exchange(stage, stage.subspan(words)).first(words);
  };
  std::vector<BatchRow> batches;
  std::vector<Transfer> unread;
  std::vector<Regrouping> regroupings;
  unwritten_.clear();
  for (std::size_t index = band.begin; index < band.end; ++index) {
    const Level& level = *layout[index];
    if (level.words == 0) continue;
    BatchRow row;
    row.in[0] = row.out[0] = take(level.words * lines_.entries(0)).data();
    for (int lag = 1; lag < std::ssize(lags_); ++lag) {
      const std::size_t entries = lines_.entries(lag);
      Sheet& written = lags_[lag].written(ahead);
      if (!written.memory) unwritten_.push_back({&written, lag, index, take(level.words * entries)});
      row.out[lag] = (written.memory ? level_in_memory(written, lag, index) : unwritten_.back().words).data();
      if (due(lag, ahead) < 0) continue;

      Sheet& sheet = lags_[lag].sheets[due(lag, ahead)];
      const Level& earlier = *(*sheet.layout)[index];
      if (!sheet.memory) unread.push_back({&sheet, lag, index, take(earlier.words * entries)});
      row.in[lag] = (sheet.memory ? level_in_memory(sheet, lag, index) : unread.back().words).data();
      if (&earlier == &level) continue;
      Word* const target = take(level.words * entries).data();
      for (std::size_t chunk = 0; chunk < entries / kChunkShapes; ++chunk)
        regroupings.push_back({&earlier, row.in[lag], &level, target, entries, chunk});
      row.in[lag] = target;
    }
    for (const Batch& batch : level.batches) {
      row.batch = &batch;
      batches.push_back(row);
      for (int lag = 0; lag < std::ssize(lags_); ++lag) {
        if (row.in[lag] != nullptr) row.in[lag] += batch.words * lines_.entries(lag);
        row.out[lag] += batch.words * lines_.entries(lag);
      }
    }
  }
  read(std::move(unread));
  parallel_blocks(regroupings.size(), 8, [&](std::size_t begin, std::size_t end) {
    for (const Regrouping& some : std::span(regroupings).subspan(begin, end - begin))
      regroup_chunk(*some.from, some.source, *some.to, some.target, some.entries, some.chunk, width_);
  });
  return batches;
}

void Sheets::will_open(Band band) const {
  for (int lag = 1; lag < std::ssize(lags_); ++lag) {
    if (due(lag, 0) < 0 || lags_[lag].sheets.front().memory) continue;
    const Sheet* sheet = &lags_[lag].sheets.front();
    const std::size_t begin = offset_of(*sheet->layout, band.begin, lag);
    sheet->file->will_read(begin, offset_of(*sheet->layout, band.end, lag) - begin);
  }
}

void Sheets::close() { write(std::move(unwritten_)); }

void Sheets::finish_row() {
  for (int lag = 1; lag < std::ssize(lags_); ++lag) {
    Lag& own = lags_[lag];
    if (own.finished < lag) {
      ++own.finished;
      continue;
    }
    own.sheets.push_back({nullptr, std::move(own.sheets.front().memory)});
    own.sheets.pop_front();
  }
}

void Sheets::put_on_disk(Sheet& sheet, int lag) {
  if (sheet.file) return;
  Sheet copy{sheet.layout, {}, drawer_->create(), std::vector<Word>(sheet.layout->size())};
  std::vector<Transfer> levels;
  for (std::size_t level = 0; level < sheet.layout->size(); ++level) {
    if ((*sheet.layout)[level]->words > 0)
      levels.push_back({&copy, lag, level, level_in_memory(sheet, lag, level)});
  }
  write(std::move(levels));
  sheet.file = std::move(copy.file);
  sheet.checksums = std::move(copy.checksums);
}

void Sheets::write(std::vector<Transfer> transfers) {
  parallel_for(transfers.size(), [&](std::size_t index) {
    const auto& [sheet, lag, level, words] = transfers[index];
    sheet->checksums[level] = checksum_of(words);
    if (!sheet->file->write(offset_of(*sheet->layout, level, lag), words)) throw SheetsRefused();
  });
}

void Sheets::read(std::vector<Transfer> transfers) {
  parallel_for(transfers.size(), [&](std::size_t index) {
    const auto& [sheet, lag, level, words] = transfers[index];
    if (!sheet->file->read(offset_of(*sheet->layout, level, lag), words) ||
        checksum_of(words) != sheet->checksums[level])
      throw SheetsLost();
  });
}

// A level is written out where it first comes, and is later named by its number.
void Sheets::save(StateOutput& out, std::vector<std::shared_ptr<DrawerFile>>& files) {
  std::map<const Level*, std::int64_t> numbers;
  for (int lag = 1; lag < std::ssize(lags_); ++lag) {
    out.put_numbers({lags_[lag].finished});
    for (Sheet& sheet : lags_[lag].finished_sheets()) {
      put_on_disk(sheet, lag);
      files.push_back(sheet.file);
      out.put_counted(sheet.checksums);
      for (const std::shared_ptr<const Level>& level : *sheet.layout) {
        const auto [known, is_new] = numbers.emplace(level.get(), std::ssize(numbers));
        out.put_numbers({known->second});
        if (!is_new) continue;
        out.put_counted(std::vector<Word>(level->lanes.begin(), level->lanes.end()));
        out.put_numbers({static_cast<std::int64_t>(level->widest)});
      }
    }
  }
}

void Sheets::load(StateInput& in, const std::vector<std::shared_ptr<DrawerFile>>& files, const Parts& parts,
                  const RootShapes& shapes) {
  Layout levels;
  std::size_t file = 0;
  for (int lag = 1; lag < std::ssize(lags_); ++lag) {
    for (std::int64_t left = in.get_number(); left > 0; --left) {
      std::vector<Word> checksums = in.get_counted();
      Layout layout;
      while (layout.size() < checksums.size()) {
        const std::int64_t number = in.get_number();
        if (number == std::ssize(levels)) {
          const std::vector<Word> lanes = in.get_counted();
          levels.push_back(std::make_shared<Level>(std::vector<PartIndex>(lanes.begin(), lanes.end()),
                                                   in.get_number(), parts, shapes));
        }
        layout.push_back(levels.at(number));
      }
      lags_[lag].sheets.push_back(
          {std::make_shared<Layout>(std::move(layout)), {}, files.at(file++), std::move(checksums)});
      ++lags_[lag].finished;
    }
  }
}

}  // namespace sylver::plane
