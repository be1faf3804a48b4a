#pragma once

#include <chrono>

#include "base/budget/save_clock.hpp"
#include "facts/fact_store.hpp"
#include "facts/record_set.hpp"
#include "sylver/paths.hpp"
#include "sylver/solve.hpp"

namespace sylver {

struct KnowledgeOptions {
  /// This process, as a source.
  Source run = new_run("this run");
  /// All are read. The last takes the new facts, if it can be written.
  Paths stores{};
  /// A job's own store. It is read too, and takes the new facts if no other does.
  std::optional<std::filesystem::path> own_store{};
  /// Those of other jobs, which are only read.
  Paths further_stores{};
  /// Off where nothing may be written.
  bool saves = true;
  /// Further ids that no longer count.
  std::set<std::string> withdrawn{};
  /// The stores are refused if their facts would break this limit on memory.
  std::optional<std::uint64_t> memory_bytes{};
  Notice notice = [](std::string_view) {};
  std::chrono::milliseconds save_every = std::chrono::minutes(1);
  std::stop_token stop{};
};

/// The facts of a process, and the stores that keep them.
class Knowledge {
 public:
  /// Reads the stores. Throws InputError, FileError, Contradiction and Stopped.
  explicit Knowledge(KnowledgeOptions options);
  Knowledge(const Knowledge&) = delete;
  Knowledge& operator=(const Knowledge&) = delete;

  FactBase& facts() { return *facts_; }
  /// Has the store list a source that rows rest on, though perhaps no fact does, so that it can be withdrawn.
  void list_source(const Source& source);
  /// Writes what is new. Throws FileError.
  void save();
  /// Reads what others have added. Throws Withdrawn, after which the facts are not to be used.
  void read_news();
  /// Whether a store has lost files since it was read, and so may no longer hold these facts.
  bool has_lost_files() const;

  /// Gives a notice, once, of each claim that the facts disprove, if they rest on this run or `is_asked`
  /// holds for its position.
  void name_fallen_claims(const std::function<bool(const Position&)>& is_asked = {});

 private:
  void read(FactStore& store);

  KnowledgeOptions options_;
  std::vector<FactStore> stores_;
  /// One of those, or null.
  FactStore* target_ = nullptr;
  std::optional<FactBase> facts_;
  RecordSet news_;
  SourceSet unlisted_;
  std::set<std::string> named_;
  std::uint64_t revision_when_named_ = 0;
  SaveClock save_clock_{options_.save_every, std::chrono::minutes(1)};
  std::chrono::steady_clock::time_point read_at_;
};

}  // namespace sylver
