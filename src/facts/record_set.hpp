#pragma once

#include "facts/fact_base.hpp"

namespace sylver {

/// Records, without those that another makes needless by saying as much from no more sources. A fact that two
/// sources found apart stays twice, so that it outlives the withdrawal of either.
class RecordSet {
 public:
  /// Returns false if the record is needless.
  bool add(FactRecord record);
  bool empty() const { return by_position_.empty(); }
  /// In the order of their positions. The set is left empty.
  std::vector<FactRecord> take_all();

 private:
  std::map<Generators, std::vector<SourcedFact>> by_position_;
};

}  // namespace sylver
