// A store is a folder of files of facts. Each file is put in place by a rename and never changes, and it is
// removed only after another holds all that it does. So any number of processes and people can share a store
// without locks.
//
// A withdrawal is the file withdrawn-ID.h5, which is never removed. Its name says all, so it holds even if
// the file is damaged or cannot be read.
#pragma once

#include <set>

#include "facts/fact_file.hpp"

namespace sylver {

/// A store does not fit into the memory that a search is given.
class TooManyFacts : public InputError {
 public:
  using InputError::InputError;
};

/// The ids that the names of a store's files withdraw. None if there is no such folder.
std::set<std::string> withdrawals_in(const std::filesystem::path& store);

/// Whether a store can take new facts. It is made if need be, so that a bad name shows before any long work.
/// Throws InputError if that fails.
bool open_for_writing(const std::filesystem::path& store);

/// Its functions throw FileError. A file that is damaged, foreign or unreadable is skipped with a notice. But
/// if it may hold a withdrawal, that is an error.
class FactStore {
 public:
  /// Touches nothing yet. It may also be one file of a store.
  FactStore(std::filesystem::path folder, Notice notice)
      : folder_(std::move(folder)), notice_(std::move(notice)) {}

  const std::filesystem::path& folder() const { return folder_; }

  /// Looks for new files, and returns all withdrawals so far. They bear on the records of every store, so all
  /// stores are surveyed before any is read.
  const std::set<std::string>& survey();
  /// Visits the records of the files that were new, but for those that rest on a withdrawn source. Throws
  /// Withdrawn.
  void read(Sources& sources, const std::function<void(FactRecord)>& visit);
  /// Whether someone else has removed a file that was read.
  bool has_lost_files() const { return has_lost_files_; }

  /// Adds a file, and joins the small files once they are many. The store also lists the sources `further`,
  /// so that they can be withdrawn there.
  void write(const Sources& sources, std::span<const FactRecord> records, const SourceSet& further = {});
  /// Does nothing if the store has that withdrawal.
  void withdraw(const std::string& id);
  /// Replaces all files that have been read by one, and returns how many they were. It also removes what
  /// killed writers have left.
  std::size_t compact(const Sources& sources);

 private:
  struct File {
    enum class State : std::uint8_t { surveyed, read, skipped };
    State state = State::surveyed;
    std::int64_t records = 0;
    /// Those that it lists, as they were numbered when it was last read.
    SourceSet sources{};
  };

  std::set<std::filesystem::path> list() const;
  bool try_to_read(const std::filesystem::path& path, const std::function<void(const FactFile&)>& read);
  void add_file(const Sources& sources, std::span<const FactRecord> records, const SourceSet& further);
  std::vector<std::filesystem::path> read_files(std::vector<std::filesystem::path> paths, Sources& sources,
                                                const std::function<void(FactRecord)>& visit);
  std::size_t join(const Sources& sources, std::int64_t most_records, std::size_t least_files);

  std::filesystem::path folder_;
  Notice notice_;
  std::map<std::filesystem::path, File> files_;
  std::set<std::string> withdrawn_;
  /// Of the files that are surveyed, and not yet read.
  std::vector<Source> surveyed_sources_;
  /// Whether restore_lost_sources() has changed a record. Then only all files together show what a record
  /// rests on, so write() must not join just the small ones.
  bool has_restored_sources_ = false;
  bool has_lost_files_ = false;
};

}  // namespace sylver
