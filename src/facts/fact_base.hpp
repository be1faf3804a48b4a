// The facts that a process knows, and where each came from. It knows no engine and no theorem.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>

#include "base/machine/hash.hpp"
#include "facts/fact.hpp"
#include "facts/p_index.hpp"
#include "facts/sources.hpp"

namespace sylver {

struct SourcedFact {
  Fact fact{};
  /// Those that found it, and all that they relied on. A theorem has none.
  SourceSet sources{};
  /// Whether sylver-check has confirmed its outcome.
  bool is_checked = false;
};

/// One finding. A position may have several, and a withdrawal takes only those that rest on its source.
struct FactRecord {
  Generators position;
  SourcedFact known;
};

/// Two things that were taken for proved cannot both be true.
class Contradiction : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr std::string_view kWhatToDoAboutContradiction =
    "Check them with sylver verify. In a store, sylver facts DIR --withdraw SOURCE takes the wrong one out";

class FactBase {
 public:
  explicit FactBase(std::shared_ptr<Sources> sources = std::make_shared<Sources>())
      : sources_(std::move(sources)) {}
  /// One that knows nothing, and numbers its sources in the same way.
  FactBase blank() const { return FactBase(sources_); }
  Sources& sources() const { return *sources_; }

  /// All records of a position in one; null if there is none. The pointer stays valid.
  const SourcedFact* find(const Position& position) const;
  /// The moves that reach a position that is known to be P.
  std::vector<Number> moves_to_p(const Position& position) const { return p_positions_.moves_from(position); }
  std::size_t size() const { return facts_.size(); }
  /// An estimate of the memory that it holds.
  std::uint64_t bytes() const { return bytes_; }
  /// Goes up whenever anything new is added.
  std::uint64_t revision() const { return revision_; }
  /// In the order of their generators.
  void for_each(const std::function<void(const Generators&, const SourcedFact&)>& visit) const;

  /// Adds to `known` what `other` says of the same position, and returns whether that is anything new. Throws
  /// Contradiction, naming the sources of both.
  bool combine(const Generators& position, SourcedFact& known, const SourcedFact& other) const;
  /// Returns whether it is a new fact. What rests on an unconfirmed source becomes a claim, and what rests on
  /// a withdrawn one is dropped. Throws Contradiction.
  bool add(const Generators& position, const SourcedFact& known);
  /// Adds what this run has found, relying on `sources`, and tells `on_news` if it is new.
  void add_own(const Position& position, Fact fact, SourceSet sources = {});

  /// A claim is someone's say-so, such as a row of a printed table. It orders the search, and proves nothing.
  const std::multimap<Generators, SourcedFact>& claims() const { return claims_; }
  /// The first claim on the position; null if there is none, or if its claims disagree on the outcome.
  const SourcedFact* claim_on(const Position& position) const;
  std::vector<Number> moves_to_claimed_p(const Position& position) const {
    return claimed_p_positions_.moves_from(position);
  }

  /// These let a store keep up with a search. `on_news` gets each new fact of this run. The search calls
  /// `between_rounds` wherever it is safe to save facts, and to read those of other processes.
  std::function<void(FactRecord)> on_news = [](const FactRecord&) {};
  std::function<void()> between_rounds = [] {};

 private:
  struct Hash {
    std::size_t operator()(const Generators& generators) const {
      std::uint64_t hash = 0;
      for (const Number generator : generators) hash = mix(hash, generator);
      return hash;
    }
  };

  void add_claim(const Generators& position, const SourcedFact& claim);

  std::shared_ptr<Sources> sources_;
  std::unordered_map<Generators, SourcedFact, Hash> facts_;
  std::uint64_t revision_ = 0;
  std::uint64_t bytes_ = 0;
  PIndex p_positions_;
  std::multimap<Generators, SourcedFact> claims_;
  PIndex claimed_p_positions_;
};

}  // namespace sylver
