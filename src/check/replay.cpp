#include "replay.hpp"

#include <array>

#include "planes.hpp"
#include "single_parts.hpp"

namespace check {
namespace {

using Clock = std::chrono::steady_clock;

// To be raised whenever the same proof and rounds would give a state of another meaning.
constexpr Word state_version = 1;

// All that the replay depends on, word for word, and a checksum of the rest of the proof.
Bits identity_of(const Proof& proof, EvenParts& parts, const Vector<Round>& rounds, Method method) {
  Bits identity{state_version, static_cast<Word>(method)};
  const auto add = [&](const auto& column) {
    identity.push_back(column.size());
    identity.insert(identity.end(), column.begin(), column.end());
  };
  const EvenPartTable& table = proof.even_parts;
  for (const auto* column :
       {&table.position.offsets, &table.position.values, &table.rows, &table.period, &table.period_start})
    add(*column);
  for (EvenPart& part : parts.listed()) {
    identity.push_back(part.record().size());
    for (const auto& shape_and_rows : part.record()) add(shape_and_rows.first);
  }
  for (const Round& round : rounds) {
    add(std::array<Number, 3>{round.root->number(), round.rows, std::ssize(round.recorded)});
    for (const EvenPart* part : round.recorded) identity.push_back(part->number());
  }

  Word sum = checksum(proof.members.gaps.values);
  const auto& [statement, assertions, members, even_parts, family] = proof;
  const auto add_to_sum = [&](const Vector<Number>& column) {
    sum = checksum({reinterpret_cast<const Word*>(column.data()), column.size()}, sum);
  };
  for (const auto* list : {&statement.position, &statement.winning_moves, &assertions.position,
                           &assertions.premises, &members.replies}) {
    add_to_sum(list->offsets);
    add_to_sum(list->values);
  }
  for (const auto* column : {&statement.outcome, &assertions.rule, &assertions.move, &members.gaps.offsets})
    add_to_sum(*column);
  identity.push_back(sum);
  return identity;
}

class Replay {
 public:
  Replay(EvenParts& parts, const Proof& proof, const ReplayOptions& options)
      : parts_(parts),
        options_(options),
        rounds_(plan_rounds(parts)),
        identity_(identity_of(proof, parts, rounds_, options.method)) {
    if (!options.scratch.empty()) checkpoint_.emplace(options.scratch, identity_);
  }

  void run() {
    const bool is_resumed = checkpoint_ && resume();
    if (!is_resumed && suits_single_parts(1)) single_parts_.emplace(parts_, options_.threads);
    const bool has_tried_single_parts = single_parts_.has_value();
    if (single_parts_) run_single_parts();
    try {
      while (rounds_done_ < std::ssize(rounds_)) {
        report();
        if (planes_ || !run_small_rounds()) run_round();
      }
    } catch (const std::bad_alloc&) {
      // Where single parts are not much slower, they may need less memory.
      constexpr double tolerated_slowdown = 4;
      planes_.reset();
      if (has_tried_single_parts || !suits_single_parts(tolerated_slowdown)) throw;
      single_parts_.emplace(parts_, options_.threads);
      run_single_parts();
      if (rounds_done_ < std::ssize(rounds_)) throw;
    }
    if (checkpoint_) checkpoint_->remove();
  }

 private:
  bool suits_single_parts(double slowdown) const {
    if (options_.method != Method::cheaper) return options_.method == Method::single_parts;
    double cost = 0;
    for (const Round& round : rounds_) cost += round.cost;
    return SingleParts(parts_, 1).costs_less_than(slowdown * cost);
  }

  template <class Work>
  void finish(Work& work) {
    while (work.steps_done() < work.steps()) {
      report();
      work.step();
      save_if_due();
    }
  }

  void run_single_parts() {
    try {
      finish(*single_parts_);
      rounds_done_ = std::ssize(rounds_);
    } catch (const std::bad_alloc&) {
      if (options_.method == Method::single_parts) throw;
      // The rounds can use a disk, or else say what they need.
    }
    single_parts_.reset();
  }

  void run_round() {
    const Round& round = rounds_[rounds_done_];
    if (!planes_) planes_.emplace(round, Planes::should_stagger(round), options_.threads, options_.scratch);
    finish(*planes_);
    planes_.reset();
    ++rounds_done_;
  }

  // The proof of a table can have thousands of small rounds. Those get a thread each. Gives false if the next
  // rounds are not of this kind.
  bool run_small_rounds() {
    constexpr double small_cost = 1e9;        // A second.
    constexpr Number rounds_per_thread = 64;  // So a save is seldom a minute late.
    const Number most = std::min(std::ssize(rounds_), rounds_done_ + rounds_per_thread * options_.threads);
    Number end = rounds_done_;
    while (end < most && rounds_[end].cost < small_cost) ++end;
    if (options_.threads == 1 || end < rounds_done_ + 2 || rounds_done_ < crowded_until_) return false;
    try {
      for_each_row(rounds_done_, end, options_.threads, [&](Number number) {
        Planes planes(rounds_[number], Planes::should_stagger(rounds_[number]), 1, "");
        while (planes.steps_done() < planes.steps()) planes.step();
      });
      rounds_done_ = end;
    } catch (const std::bad_alloc&) {
      crowded_until_ = end;  // What they have recorded so far will only be recorded again.
    }
    save_if_due();
    return true;
  }

  void transfer(const Transfer& transfer) {
    rounds_done_ = transfer.number(rounds_done_, std::ssize(rounds_));
    for (EvenPart& part : parts_.listed()) {
      for (auto& shape_and_rows : part.record()) transfer(shape_and_rows.second);
    }
    if (transfer.number(single_parts_.has_value(), 1) == 1) {
      if (!single_parts_) single_parts_.emplace(parts_, options_.threads);
      single_parts_->transfer(transfer);
    }
    if (transfer.number(planes_.has_value(), rounds_done_ < std::ssize(rounds_)) == 0) return;
    const bool is_staggered = transfer.number(planes_ && planes_->is_staggered(), 1) == 1;
    if (!planes_) planes_.emplace(rounds_[rounds_done_], is_staggered, options_.threads, options_.scratch);
    planes_->transfer(transfer);
  }

  bool resume() {
    std::string note;
    bool is_resumed = false;
    try {
      is_resumed = checkpoint_->load([this](const Transfer& loading) { transfer(loading); });
      if (!is_resumed) return false;
      note = text("Resumed from ", checkpoint_->path(), ", at ", place(),
                  ". The rows before that were not computed again.");
    } catch (const UselessState& fault) {
      note = text("Not resumed: ", checkpoint_->path(), " ", fault.what(), ". All rows are computed afresh.");
      checkpoint_->remove();
      rounds_done_ = 0;
      planes_.reset();
      single_parts_.reset();
      for (EvenPart& part : parts_.listed()) {
        for (auto& shape_and_rows : part.record()) std::ranges::fill(shape_and_rows.second, 0);
      }
    }
    std::cout << note << std::endl;
    report_progress(note);
    last_save_ = Clock::now();
    return is_resumed;
  }

  void save_if_due() {
    if (!checkpoint_ || Clock::now() - last_save_ < options_.save_every) return;
    checkpoint_->save([this](const Transfer& saving) { transfer(saving); });
    report_progress("saved the replay at ", place());
    last_save_ = Clock::now();
  }

  std::string place() const {
    if (single_parts_)
      return text("one part at a time, step ", single_parts_->steps_done(), " of ", single_parts_->steps());
    if (rounds_done_ == std::ssize(rounds_)) return "its end";
    return text("round ", rounds_done_ + 1, " of ", rounds_.size(), ", above ",
                rounds_[rounds_done_].root->position(),
                planes_ ? text(", step ", planes_->steps_done(), " of ", planes_->steps()) : "");
  }

  void report() {
    if (!shows_progress || Clock::now() < next_report_) return;
    report_progress("replaying the even parts: ", place());
    next_report_ = Clock::now() + std::chrono::seconds(1);
  }

  EvenParts& parts_;
  const ReplayOptions& options_;
  Vector<Round> rounds_;
  Bits identity_;  // Made without a scratch folder too, so that advice on memory allows for it.
  Number rounds_done_ = 0;
  Number crowded_until_ = 0;      // The rounds before this did not fit into memory side by side.
  std::optional<Planes> planes_;  // Of the round that is under way.
  std::optional<SingleParts> single_parts_;
  std::optional<Checkpoint> checkpoint_;
  Clock::time_point last_save_ = Clock::now(), next_report_ = Clock::now();
};

}  // namespace

void replay(EvenParts& parts, const Proof& proof, const ReplayOptions& options) {
  if (!parts.listed().empty()) Replay(parts, proof, options).run();
}

}  // namespace check
