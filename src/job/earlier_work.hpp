// The files whose rows a job need not search again: its own result, shards and checkpoints, and what it
// reuses. This is the one place that decides how far each is believed.
#pragma once

#include <deque>

#include "job/census_counts.hpp"
#include "job/confirmation.hpp"
#include "job/store/row_index.hpp"

namespace sylver {

/// "pairs.0": the table in which a shard or a checkpoint has the rows of one segment.
std::string name_of_part(const TableDefinition& table, std::size_t segment);
/// The stored table that holds a table's tally, which for a census is that of its counts. Null unless the
/// file has the table finished.
const TableInfo* find_finished_table(const TableDefinition& table, const TableFileReader& file);

class EarlierWork {
 public:
  /// In a merge nothing is searched, so a row that was cut short stays so, even if its limit has been raised.
  EarlierWork(const Workspace& workspace, Sources& sources, bool is_for_merge)
      : workspace_(workspace), sources_(sources), is_for_merge_(is_for_merge) {}

  /// For a file whose checksums are known to be sound. One that is not the job's own is `reused` as that
  /// source.
  void add(StoredFile file, const std::optional<Source>& reused = {});
  void forget(const std::filesystem::path& file);
  /// Adds the job's own checkpoints. One that cannot be read is left out, with a notice.
  void add_checkpoints();
  /// Whether the job's result has rows that are not taken over, though nothing has disproved them.
  bool doubts_output() const { return doubts_output_; }

  /// Whether a table is sound: it rests on no source that is withdrawn, as far as can be told.
  bool is_sound(const std::filesystem::path& file, const TableInfo& stored) const;
  /// Visits each file of the job's own that holds the table finished and sound, with the table of its tally.
  void for_each_finished(const TableDefinition& table,
                         const std::function<void(const StoredFile&, const TableInfo&)>& visit) const;
  /// One of those to which nothing is to be added under the present settings.
  std::optional<StoredFile> holder_of(const TableDefinition& table) const;
  /// Visits the attributes of each part of the table in the job's own files.
  void for_each_part(const TableDefinition& table, const std::function<void(const Attributes&)>& visit) const;

  /// Adds to `work` what the files prove of its rows, and returns what they say that has yet to be confirmed.
  /// A finite census has no segments. Throws Contradiction, and Stopped.
  Confirmation recall(const TableDefinition& table, std::optional<std::size_t> segment, Workload& work);
  /// The counts that earlier censuses with the same census_key_of() have decided in full. `believed` chooses
  /// between those that may be taken over, and those that this run has to confirm.
  KnownCounts counts_for(const TableDefinition& table, bool believed);

 private:
  /// What becomes of a stored row: it is ignored; it is searched again and compared; the same, but it is kept
  /// if the new search does not get as far; or it is taken over. See Confirmation for the middle two.
  enum class Trust : std::uint8_t { none, to_confirm, to_confirm_or_keep, believed };
  struct File {
    StoredFile stored;
    bool is_own;
    /// The file as a source, once that is needed.
    std::optional<std::uint32_t> source{};
    std::optional<RowIndex> index{};
  };

  Trust trust_in(const File& file, const TableInfo& stored, const SearchOptions& search) const;
  SourceSet sources_of(File& file, const TableInfo& stored);
  bool doubts_unnamed_sources() const;

  const Workspace& workspace_;
  Sources& sources_;
  bool is_for_merge_;
  std::deque<File> files_;
  bool doubts_output_ = false;
};

}  // namespace sylver
