// What planes keep between rows. A sheet has the values of one lag that one row wrote, for all parts:
//
//   | level 0 | level 1 | ...        a level:  | batch | batch | ...        a batch:  | entry | entry | ...
//
// It is written once, and read once that many rows later, level by level in both cases. So it may as well lie
// on a disk. A sheet keeps the layout in which it was written, and is regrouped as it is read.
#pragma once

#include <deque>

#include <boost/range/iterator_range_core.hpp>

#include "engine/planes/pages.hpp"
#include "engine/planes/tile.hpp"

namespace sylver::plane {

/// The disk has lost what was put there.
class SheetsLost : public std::exception {};
/// The disk takes no more.
class SheetsRefused : public std::exception {};

/// Consecutive levels, which are in memory together.
struct Band {
  std::size_t begin;
  std::size_t end;
};

/// Sizes are in words. Sheets up to a `kept_lag` are in memory, and the others on the disk.
class Sheets {
 public:
  /// The drawer may be null.
  Sheets(const OddLines& lines, MemoryAccount& memory, Drawer* drawer, VectorWidth width);

  std::size_t held() const;
  /// For the next `rows` at a time, and for those after them if the layout stays.
  std::size_t in_memory(const Layout& layout, int kept_lag, int rows) const;
  std::size_t on_disk(const Layout& layout, int kept_lag) const;
  /// What one level takes besides, while its band is at work in the row that is so far `ahead` of the next.
  std::size_t staged(const Layout& layout, std::size_t level, int kept_lag, int ahead) const;

  // Some rows; more than one only if all lags are kept. Until a row is finished it changes nothing that a new
  // start would need. These throw SheetsLost, SheetsRefused and LimitReached.
  void begin_rows(const std::shared_ptr<const Layout>& layout, int kept_lag, int rows, FreshPages& fresh);
  /// The batches of the band, with their entries. Those that are not in a sheet in memory are cut off
  /// `stage`.
  std::vector<BatchRow> open(Band band, int ahead, std::span<Word>& stage);
  void will_open(Band band) const;
  void close();
  /// The first that is unfinished.
  void finish_row();

  /// Puts every sheet on the disk as well, and adds them to the checkpoint. Throws SheetsRefused.
  void save(StateOutput& out, std::vector<std::shared_ptr<DrawerFile>>& files);
  void load(StateInput& in, const std::vector<std::shared_ptr<DrawerFile>>& files, const Parts& parts,
            const RootShapes& shapes);

 private:
  struct Sheet {
    std::shared_ptr<const Layout> layout;
    /// One of them, or both.
    Pages memory{};
    std::shared_ptr<DrawerFile> file{};
    /// By level, of what is in the file.
    std::vector<Word> checksums{};
  };
  struct Lag {
    /// The oldest first. The first `finished` are of the last rows. The others are being written, or are
    /// kept for their memory.
    std::deque<Sheet> sheets;
    int finished = 0;

    auto finished_sheets() { return boost::make_iterator_range_n(sheets.begin(), finished); }
    Sheet& written(int ahead) { return sheets[finished + ahead]; }
  };
  /// One level of one sheet, on its way to or from a file.
  struct Transfer {
    Sheet* sheet;
    int lag;
    std::size_t level;
    std::span<Word> words;
  };

  /// The place of the sheet that a row reads. It is negative before the rows have got that far.
  int due(int lag, int ahead) const { return lags_[lag].finished + ahead - lag; }
  std::size_t offset_of(const Layout& layout, std::size_t level, int lag) const;
  std::span<Word> level_in_memory(const Sheet& sheet, int lag, std::size_t level) const;
  /// Gives back the memory that the rows will not use, before any is taken.
  void make_room(const std::shared_ptr<const Layout>& layout, int kept_lag, int rows);
  void put_on_disk(Sheet& sheet, int lag);
  void write(std::vector<Transfer> transfers);
  void read(std::vector<Transfer> transfers);

  const OddLines& lines_;
  MemoryAccount& memory_;
  Drawer* drawer_;
  VectorWidth width_;
  /// Element 0 is not used.
  std::vector<Lag> lags_;
  /// What the open band has yet to write.
  std::vector<Transfer> unwritten_;
};

}  // namespace sylver::plane
