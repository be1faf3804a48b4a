// What earlier runs have proved of some rows, and whether another search of each is worth while.
#pragma once

#include "facts/fact_base.hpp"
#include "job/store/stored_rows.hpp"

namespace sylver {

enum class Origin : std::uint8_t {
  /// The job's own earlier work. By another method it is only held against what is found now.
  own,
  /// The job's own work, for a merge, in which nothing is searched.
  gathered,
  /// Any job's result.
  reused,
};

class Recollection {
 public:
  Recollection(std::span<const Position> positions, const Settings& settings, std::stop_token stop)
      : positions_(positions), settings_(settings), stop_(std::move(stop)) {}

  // These throw Contradiction, and Stopped.
  void take_from(const TableFileReader& file, const TableInfo& table, Origin origin);
  /// From the table of that name, or if it is empty from all.
  void take_from(const StoredRows& rows, std::string_view table, Origin origin);

  const Fact& proved(std::uint32_t row) const { return proved_.empty() ? kNothing : proved_[row]; }
  /// The limit that ended the row's search, if no limit has been raised since.
  Limit standing_limit(std::uint32_t row) const { return limits_.empty() ? Limit::none : limits_[row]; }
  /// What another method has proved, which a check has to confirm.
  const Fact& to_confirm(std::uint32_t row) const {
    return to_confirm_.empty() ? kNothing : to_confirm_[row];
  }

 private:
  static inline const Fact kNothing{};

  void take(const std::filesystem::path& file, const TableInfo& table, const Batch& batch, Origin origin);
  std::span<const std::uint32_t> rows_of(std::span<const Number> generators);

  std::span<const Position> positions_;
  const Settings& settings_;
  std::stop_token stop_;
  // Each stays empty until it is needed.
  std::vector<std::uint32_t> sorted_;
  std::vector<Fact> proved_;
  std::vector<Limit> limits_;
  std::vector<Fact> to_confirm_;
};

/// Files whose rows need no search again.
struct EarlierWork {
  /// The job's own result, and its shards.
  std::optional<StoredRows> output{};
  std::vector<StoredFile> shards{};
  /// Any job's result.
  std::optional<StoredRows> reused{};

  /// All that these files know of a segment. `hear` is shown the attributes of each shard's part.
  void recall_into(Recollection& recollection, const TableDefinition& table, std::size_t segment,
                   Origin origin, const std::function<void(const Attributes&)>& hear = {}) const;
};

}  // namespace sylver
