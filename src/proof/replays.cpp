// The sieve says where each even part dies or repeats. From that, the rows that the assertions need are
// passed down from parts to their children, by the rules of docs/internals/proof-format.md.
#include "proof/replays.hpp"

#include <numeric>

namespace sylver {
namespace {

/// The rows that show a periodic part to be so, once its children are settled.
Row rows_to_show_period(const EvenPart& part) {
  const Period& period = part.period.value();
  Row start = std::max<Row>(period.start, 1) + part.frobenius;
  Row joint_period = period.length;
  for (const EvenPart::Child& child : part.children) {
    start = std::max(start, child.part->proved_from());
    if (child.part->period) joint_period = std::lcm(joint_period, child.part->period->length);
  }
  return start + joint_period;
}

class ReplayPlan {
 public:
  /// kNoRow asks for the part to be settled.
  void require(EvenPart& part, Row rows) {
    Need& need = needs_.try_emplace({part.genus, part.gaps}, Need{&part}).first->second;
    need.rows = std::max(need.rows, rows);
  }

  std::vector<Replay> finish(Sieve& sieve, const Budget& budget) {
    std::vector<Replay> replays;
    while (!needs_.empty()) {
      const Need need = needs_.extract(std::prev(needs_.end())).mapped();
      EvenPart& part = *need.part;
      // A checkpoint may have a part without its children.
      std::vector<Demand> demands{{&part, need.rows}};
      for (const EvenPart::Child& child : part.children) {
        if (part.period) demands.push_back({child.part, kNoRow});
      }
      while (sieve.step(demands, budget)) {
      }
      Replay replay{position_of(part.gaps), std::min(need.rows, part.end_of_life())};
      if (part.period && need.rows > rows_to_show_period(part)) {
        replay.rows = rows_to_show_period(part);
        replay.period = part.period->length;
        replay.period_start = part.period->start;
      }
      for (const EvenPart::Child& child : part.children)
        require(*child.part, replay.period > 0 ? kNoRow : replay.rows);
      replays.push_back(std::move(replay));
    }
    std::reverse(replays.begin(), replays.end());
    return replays;
  }

 private:
  struct Need {
    EvenPart* part;
    Row rows = 1;
  };
  std::map<std::pair<int, Gaps>, Need> needs_;
};

}  // namespace

std::optional<Demand> demand_of(const Position& position, Rule rule, Sieve& sieve, const Budget& budget) {
  if (rule != Rule::cell && rule != Rule::period) return {};
  return Demand{&sieve.part(even_part_of(position), budget),
                rule == Rule::cell ? least_odd_member(position) / 2 + 1 : kNoRow};
}

std::vector<Replay> replays_for(const std::vector<Assertion>& assertions, std::vector<Demand> demands,
                                Sieve& sieve, const Budget& budget) {
  for (const Assertion& assertion : assertions) {
    if (const std::optional<Demand> demand = demand_of(assertion.position, assertion.rule, sieve, budget))
      demands.push_back(*demand);
  }
  std::set<const EvenPart*> parts;
  for (const Demand& demand : demands) parts.insert(demand.part);
  sieve.name_answered(std::move(parts));
  while (sieve.step(demands, budget)) {
  }
  ReplayPlan plan;
  for (const Demand& demand : demands) plan.require(*demand.part, demand.end);
  return plan.finish(sieve, budget);
}

}  // namespace sylver
