// A store is a folder of files of facts. Each file is put in place by a rename and never changes, so any
// number of processes and people can share a store without locks. Nothing but compact() ever removes a file.
#pragma once

#include <set>

#include "facts/fact_file.hpp"

namespace sylver {

class FactStore {
 public:
  /// Hears of each file that is skipped, being damaged or foreign.
  using Notice = std::function<void(std::string_view message)>;

  /// Touches nothing yet. The folder is made when there is something to write.
  FactStore(std::filesystem::path folder, Notice notice)
      : folder_(std::move(folder)), notice_(std::move(notice)) {}

  const std::filesystem::path& folder() const { return folder_; }

  /// The files that have not been read yet, without the records that rest on a withdrawn source.
  std::vector<FactFile> read_new_files();
  /// Adds them to `facts`. Throws Contradiction.
  void read_into(FactBase& facts);
  bool is_withdrawn(const std::string& id) const { return withdrawn_.contains(id); }

  // These throw FileError.
  void write(const FactFile& contents);
  /// Writes the facts that have grown since the last time, if any have.
  void write_news(FactBase& facts);
  /// Replaces all the files that can be read by one, and returns how many they were. A fact that several
  /// sources found stays once for each, so that any of them can still be withdrawn.
  std::size_t compact();

 private:
  std::filesystem::path folder_;
  Notice notice_;
  std::set<std::filesystem::path> seen_;
  std::vector<std::filesystem::path> intact_;
  std::set<std::string> withdrawn_;
};

/// Makes the folder of a store if need be, so that a bad name shows before any long work. Throws InputError.
void check_store(const std::filesystem::path& folder);

/// Adds a file's facts and claims. Throws Contradiction.
void add_contents(const FactFile& contents, FactBase& facts);

}  // namespace sylver
