// The checkpoint of single parts. It has a label for each, with what is proved of it, and the cells of those
// that had any. docs/internals/files.md gives the layout. A record depends on its part alone, so it serves
// any later search. Every function may be called from any thread.
#pragma once

#include <map>

#include "engine/sieve/even_part.hpp"

namespace sylver {

struct PartLabel {
  static PartLabel of(const EvenPart& part) {
    return {part.shape_count, part.searched, part.winners, part.period, part.extent};
  }

  std::size_t shape_count = 0;
  Row searched = 0;
  std::vector<Row> winners{};
  std::optional<Period> period{};
  /// Empty if it has no cells.
  Extent extent{};
};

class SavedParts {
 public:
  /// The shelf may be null.
  explicit SavedParts(Shelf* shelf);

  std::optional<PartLabel> find(const Gaps& part);
  /// Absent if they are lost, and then the label has no extent any more.
  std::optional<std::vector<Word>> cells_of(const Gaps& part);

  /// Takes the place of any record of the part. Returns false if the disk refuses.
  bool put(const Gaps& part, PartLabel label, std::span<const Word> cells);
  /// Takes what the label proves, and leaves any cells of the part as they are.
  void put_facts(const Gaps& part, const PartLabel& label);
  /// Makes all that was put the checkpoint. Returns false if the disk refuses.
  bool commit();

 private:
  struct Record {
    PartLabel label;
    std::shared_ptr<DrawerFile> file{};
    std::uint64_t offset = 0;
    std::uint64_t words = 0;
    Word checksum = 0;
  };
  // These need the mutex.
  void load();
  bool append(Record& record, std::span<const Word> cells);
  void join_files();

  Shelf* shelf_;
  std::mutex mutex_;
  /// Null until it is first needed.
  std::unique_ptr<Drawer> drawer_;
  std::map<Gaps, Record> records_;
  /// Has the cells that were put since the last commit.
  std::shared_ptr<DrawerFile> newest_;
  std::uint64_t newest_words_ = 0;
};

}  // namespace sylver
