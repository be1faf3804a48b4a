#pragma once

#include "support/process.hpp"

namespace sylver {

namespace fs = std::filesystem;

// Small groups, a large sweep, a sieve and a census that streams rows: about a second in all.
inline constexpr const char* kMixedJob = R"(
[[table]]
name = "pairs"
kind = "family"
position = "{m, n}"
for = ["m = 4..11", "n = m+1..14"]
where = "gcd <= 2"  # The others get any one winning move, and which may differ after an interruption.
[[table]]
name = "hard"
kind = "list"
positions = ["{16,21}", "{12,16,22}"]
[[table]]
name = "census"
kind = "census"
genus = "1..20"
)";

/// For --stop-after: by then a job has done its trivial rows, even on a slow and busy machine.
#ifdef SYLVER_SANITIZED
inline constexpr const char* kAfterTrivialRows = "4s";
#else
inline constexpr const char* kAfterTrivialRows = "1s";
#endif

inline constexpr const char* kSmallJob = R"(
[[table]]
name = "pairs"
kind = "family"
position = "{m, n}"
for = ["m = 4..9", "n = m+1..11"]
[[table]]
name = "census"
kind = "census"
genus = "1..7"
keep = "P"
)";

/// A configuration with the one table `t`.
inline std::string table_with(const std::string& kind, const std::string& keys) {
  return "[[table]]\nname = 't'\nkind = '" + kind + "'\n" + keys + "\n";
}
inline std::string list_of(const std::string& positions, const std::string& keys = "") {
  return table_with("list", "positions = [" + positions + "]\n" + keys);
}

class Resuming : public InFolder {
 protected:
  /// All but `reason`, which may differ from run to run.
  static std::string contents(const std::string& file = "results/job.h5") {
    std::string text;
    for (const TableDescription& stored : list_tables(file)) {
      std::string columns;
      for (const std::string& name : stored.columns)
        columns += name == "reason" ? "" : (columns.empty() ? "" : ",") + name;
      text += sylver({"export", file, "--table", stored.name, "--columns", columns}).out;
    }
    return text;
  }

  static std::string clean_contents(const std::string& job) {
    EXPECT_EQ(run(job, {"--output", "clean.h5", "--overwrite"}).status, 0);
    return contents("clean.h5");
  }

  static Finished shard(int index, int count, Words flags = {}) {
    flags.insert(flags.begin(),
                 {"run", "job.toml", "--shard", std::to_string(index) + "/" + std::to_string(count)});
    return sylver(flags);
  }

  static std::vector<fs::path> work_files() {
    std::vector<fs::path> files;
    for (const auto& entry : fs::directory_iterator(kWork)) {
      if (entry.path().extension() == ".h5") files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
  }

  static constexpr const char* kWork = "results/job.h5.work";
};

}  // namespace sylver
