// The facts that a process knows, and where each came from. It knows no engine and no theorem.
#pragma once

#include <functional>
#include <map>
#include <stdexcept>

#include "facts/fact.hpp"
#include "facts/p_index.hpp"
#include "machine/hash.hpp"

namespace sylver {

/// A run of the program, or a file that was added to a store.
struct Source {
  /// Unique, and short enough to type.
  std::string id;
  /// A command, or the name of the file.
  std::string name;
  /// Of the program that found its facts; empty for someone's table.
  std::string release{};
};

/// Indices into FactBase::sources(), ascending.
using SourceSet = std::vector<std::uint32_t>;

struct SourcedFact {
  Fact fact{};
  /// Those that found it, and all that they relied on. Withdrawing any of them withdraws the fact.
  SourceSet sources{};
  /// Whether sylver-check has confirmed its outcome.
  bool is_checked = false;

  void rely_on(const SourceSet& others);
};

/// Two things that were taken for proved cannot both be true.
class Contradiction : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class FactBase {
 public:
  /// `run` names the source of what this process finds.
  explicit FactBase(std::string run = "this run");

  static constexpr std::uint32_t kThisRun = 0;
  const std::vector<Source>& sources() const { return sources_; }
  /// The index of the source with that id, which is added if it is new.
  std::uint32_t index_of(const Source& source);
  /// "run job.toml (1a2b3c4d, release 1.2.0)", for messages.
  std::string describe(const SourceSet& sources) const;

  /// Null if nothing is known. The pointer stays valid.
  const SourcedFact* find(const Position& position) const;
  /// The moves that reach a position that is known to be P.
  std::vector<Number> moves_to_p(const Position& position) const { return p_positions_.moves_from(position); }
  std::size_t size() const { return facts_.size(); }
  /// Goes up whenever anything new is added.
  std::uint64_t revision() const { return revision_; }
  /// In the order of their generators.
  void for_each(const std::function<void(const Generators&, const SourcedFact&)>& visit) const;

  /// Adds to `known` what `other` says of the same position, and returns whether that is anything new. Throws
  /// Contradiction, naming the sources of both.
  bool combine(const Generators& position, SourcedFact& known, const SourcedFact& other) const;
  /// `is_stored` where it comes from the store, and need not go back there. Throws Contradiction.
  void add(const Generators& position, const SourcedFact& fact, bool is_stored = false);
  /// Adds what this run has found, relying on `sources`.
  void add_own(const Position& position, Fact fact, const SourceSet& sources = {});
  /// The positions whose facts have grown since `mark_stored`, which is for after a write has succeeded.
  const std::vector<Generators>& unstored() const { return unstored_; }
  void mark_stored();
  const SourcedFact& at(const Generators& position) const { return facts_.at(position).known; }

  /// A claim is someone's say-so, such as a row of a printed table. It orders the search, and proves nothing.
  void add_claim(const Generators& position, const SourcedFact& claim);
  const std::multimap<Generators, SourcedFact>& claims() const { return claims_; }
  /// The first that gives an outcome; null if there is none, or if the claims disagree.
  const SourcedFact* claim_on(const Position& position) const;
  std::vector<Number> moves_to_claimed_p(const Position& position) const {
    return claimed_p_positions_.moves_from(position);
  }

  /// Called by a search between its rounds, so that a store can write and read.
  std::function<void()> between_rounds = [] {};

 private:
  struct Entry {
    SourcedFact known;
    bool is_unstored = false;
  };
  struct Hash {
    std::size_t operator()(const Generators& generators) const {
      std::uint64_t hash = 0;
      for (const Number generator : generators) hash = mix(hash, generator);
      return hash;
    }
  };

  std::vector<Source> sources_;
  std::map<std::string, std::uint32_t> source_indices_;
  std::unordered_map<Generators, Entry, Hash> facts_;
  std::vector<Generators> unstored_;
  std::uint64_t revision_ = 0;
  PIndex p_positions_;
  std::multimap<Generators, SourcedFact> claims_;
  PIndex claimed_p_positions_;
};

}  // namespace sylver
