// A store of facts, and what `sylver facts` does to it.
#pragma once

#include "sylver/result_file.hpp"
#include "sylver/solver.hpp"

namespace sylver {

/// A run or a file from which a store has facts or claims.
struct StoreSource {
  std::string id;
  std::string name;
  std::string release;
  /// Those that rest on it.
  std::int64_t facts = 0;
  std::int64_t claims = 0;
};

struct StoreSummary {
  /// The positions that are P, that are N, and that are open with some moves refuted.
  std::int64_t p_positions = 0;
  std::int64_t n_positions = 0;
  std::int64_t open = 0;
  /// Those that the checker has confirmed.
  std::int64_t checked = 0;
  std::int64_t claims = 0;
  std::vector<StoreSource> sources{};
  /// The ids of the sources that are withdrawn.
  std::vector<std::string> withdrawn{};
};

/// What is new to a store.
struct Additions {
  std::int64_t facts = 0;
  std::int64_t claims = 0;
};

/// Each call reads the folder anew. All throw InputError if it is no store, and FileError for a failed write.
/// All but withdraw() also throw if the store contradicts itself.
class Store {
 public:
  /// Touches nothing yet. `notice` hears once of each such thing as a damaged file, or a claim that has
  /// fallen.
  explicit Store(std::filesystem::path folder, const Notice& notice = {});

  /// Adds stores, proofs, results and text tables, and makes the folder if need be. What is not confirmed
  /// within the request's limits comes in as a claim. What another store has withdrawn is withdrawn here too.
  /// Nothing else is added if any file contradicts the store or a theorem.
  Additions add(const Paths& files, const Request& request = {});
  /// Takes out the sources with that id or name, and all that rests on them. Returns them, uncounted.
  std::vector<StoreSource> withdraw(const std::string& source);
  /// Replaces the files of the store by one, and returns how many they were.
  std::size_t compact();

  StoreSummary summary();
  /// These give the facts, but no claim, as a table named `facts`.
  void write_result(const std::filesystem::path& file);
  ResultTable read(const TableQuery& query = {});
  void export_table(std::ostream& out, const TableQuery& query = {}, const ExportOptions& options = {});

 private:
  std::filesystem::path folder_;
  Notice notice_;
};

}  // namespace sylver
