// Where facts come from. Every fact names all the sources that it needs, so that a source which proves faulty
// can be withdrawn with all its consequences.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sylver/error.hpp"

namespace sylver {

/// A run of the program, a job with all its shards and reruns, or a file.
struct Source {
  /// Unique, and short enough to type.
  std::string id{};
  /// A command, or the name of the file.
  std::string name{};
  /// Of the program that found its facts; empty for someone's table.
  std::string release{};
  /// Whether nothing has confirmed what it says. Whatever rests on it is then a claim, and no fact.
  bool is_unconfirmed = false;
};

/// A run of this release, with a random id.
Source new_run(std::string name);
/// An id that is the same for the same text, in every release.
std::string source_id_of(std::string_view text);
/// One that is the same for files with the same bytes. Throws FileError.
std::string source_id_of_file(const std::filesystem::path& file);

/// As files hold them: a line for each, with tabs between the fields.
std::string lines_of_sources(const std::vector<Source>& sources);
std::vector<Source> sources_in_lines(const std::string& lines);

/// Indices into Sources, ascending.
using SourceSet = std::vector<std::uint32_t>;
void add_sources(SourceSet& sources, const SourceSet& others);

/// A source was withdrawn while a search may have been relying on it. What is saved names its sources, so the
/// work can be resumed without it.
class Withdrawn : public Stopped {
 public:
  explicit Withdrawn(const Source& source);
};

/// The sources that a process has met, and the ids of those that no longer count.
class Sources {
 public:
  /// The source of what this process finds.
  static constexpr std::uint32_t kThisRun = 0;
  explicit Sources(Source run = new_run("this run"), std::set<std::string> withdrawn = {});

  const Source& operator[](std::uint32_t index) const { return all_[index]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(all_.size()); }
  /// The source is added if its id is new.
  std::uint32_t index_of(const Source& source);
  /// "run job.toml (source 1a2b3c4d5e6f, release 1.2.0)", for messages.
  std::string describe(const SourceSet& sources) const;
  bool has_unconfirmed(const SourceSet& sources) const;

  const std::set<std::string>& withdrawn() const { return withdrawn_; }
  bool has_withdrawn(const SourceSet& sources) const;
  /// Notes that the source no longer counts. Throws Withdrawn if it counted until now and this process has
  /// met it, since facts in memory may rest on it.
  void withdraw(const std::string& id);
  /// `id` itself or, if that is withdrawn, a new id derived from it. So a withdrawn job can be run again, and
  /// a withdrawn file added again, as a new source.
  std::string unwithdrawn(std::string id) const;

 private:
  std::vector<Source> all_;
  std::map<std::string, std::uint32_t> indices_;
  std::set<std::string> withdrawn_;
};

}  // namespace sylver
