#pragma once

#include "facts/fact_store.hpp"
#include "support/jobs.hpp"

namespace sylver {

inline constexpr const char* kPlanted = "badbadbadbad";

/// Puts a fact into a store, as a faulty run would.
inline void plant(const std::string& position, const Fact& fact, const std::string& store = "store") {
  const std::vector<FactRecord> records{{at(position).generators(), {fact, {Sources::kThisRun}}}};
  FactStore(store, {}).write(Sources({kPlanted, "faulty.h5", "1.3.0"}), records);
}

class FactStores : public Resuming {
 protected:
  /// With no time, only what is stored can be known.
  static Json recalled(const std::string& position, Words flags = {}, const std::string& store = "store") {
    flags.insert(flags.begin(), {"solve", position, "--facts", store, "--time-limit", "0s", "--json"});
    const Finished finished = sylver(flags);
    EXPECT_EQ(finished.status, 0) << finished.error;
    return finished.rows().at(0);
  }

  static std::ptrdiff_t files_in(const std::string& store) {
    return std::distance(fs::directory_iterator(store), {});
  }

  /// Runs a command that has to succeed.
  static Finished ok(const Words& words) {
    Finished finished = sylver(words);
    EXPECT_EQ(finished.status, 0) << words.front() << ": " << finished.error;
    return finished;
  }
};

}  // namespace sylver
