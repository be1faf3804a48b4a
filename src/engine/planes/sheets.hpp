// What planes keep between rows. A sheet has the values of one lag that one row wrote, for all parts:
//
//   | level 0 | level 1 | ...        a level:  | batch | batch | ...        a batch:  | entry | entry | ...
//
// It is written once, and read once that many rows later, level by level in both cases. So it may as well lie
// on a disk. A sheet keeps the layout in which it was written, and is regrouped as it is read.
#pragma once

#include <deque>

#include "engine/planes/tile.hpp"
#include "machine/page_arena.hpp"

namespace sylver::plane {

/// The disk has lost what was put there.
class SheetsLost : public std::exception {};
/// The disk takes no more.
class SheetsRefused : public std::exception {};

/// Zeroed words that go back to the system when they die.
class Pages {
 public:
  Pages(std::size_t count, MemoryAccount& memory)
      : reservation_(memory, count * sizeof(Word)),
        words_(static_cast<Word*>(arena_.allocate(count * sizeof(Word) + 1)), count) {}
  std::span<Word> words() const { return words_; }

  /// Keeps the pages if they are enough and not far too many, since new ones take time to clear.
  static void fit(std::unique_ptr<Pages>& pages, std::size_t count, MemoryAccount& memory);
  static std::size_t size_once_fitted(const std::unique_ptr<Pages>& pages, std::size_t count);
  static std::size_t size_of(const std::unique_ptr<Pages>& pages) { return pages ? pages->words_.size() : 0; }

 private:
  Reservation reservation_;
  PageArena arena_;
  std::span<Word> words_;
};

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
  /// For the next row, and for those after it if the layout stays.
  std::size_t in_memory(const Layout& layout, int kept_lag) const;
  std::size_t on_disk(const Layout& layout, int kept_lag) const;
  /// What one level takes besides, while its band is at work.
  std::size_t staged(const Layout& layout, std::size_t level, int kept_lag) const;

  // One row. Until it is finished it changes nothing that a new start would need. These throw SheetsLost,
  // SheetsRefused and LimitReached.
  void begin_row(const std::shared_ptr<const Layout>& layout, int kept_lag);
  /// The batches of the band, with their entries. Those that are not in a sheet in memory go into `stage`.
  std::vector<BatchRow> open(Band band, std::span<Word> stage);
  void will_open(Band band) const;
  void close();
  void finish_row();

  /// Puts every sheet on the disk as well, and adds them to the checkpoint. Throws SheetsRefused.
  void save(StateOutput& out, std::vector<std::shared_ptr<DrawerFile>>& files);
  void load(StateInput& in, const std::vector<std::shared_ptr<DrawerFile>>& files, const Parts& parts,
            const RootShapes& shapes);

 private:
  struct Sheet {
    std::shared_ptr<const Layout> layout;
    /// One of them, or both.
    std::unique_ptr<Pages> memory{};
    std::shared_ptr<DrawerFile> file{};
    /// By level, of what is in the file.
    std::vector<Word> checksums{};
  };
  struct Lag {
    /// The oldest first.
    std::deque<Sheet> sheets;
    Sheet written;
    std::unique_ptr<Pages> spare;
  };
  /// One level of one sheet, on its way to or from a file.
  struct Transfer {
    Sheet* sheet;
    int lag;
    std::size_t level;
    std::span<Word> words;
  };

  /// Null before the rows have got that far.
  const Sheet* due(int lag) const;
  std::size_t offset_of(const Layout& layout, std::size_t level, int lag) const;
  std::span<Word> level_in_memory(const Sheet& sheet, int lag, std::size_t level) const;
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
