#include "engine/finite/sweep_reader.hpp"

#include <stdexcept>

#include "base/machine/parallel.hpp"
#include "engine/finite/sweep_tree.hpp"
#include "engine/finite/walk.hpp"

namespace sylver::finite {
namespace {

// A reader's memory is small and brief, and is not refused: a sweep that has filled the account is still
// read.
std::size_t reader_cache_bytes(const Stream& stream) {
  constexpr std::size_t kMostBytes = 4 << 20;
  return std::min(stream.cache_bytes() / worker_count(), kMostBytes);
}

template <class Set>
class WalkingReader final : public SweepReader {
 public:
  explicit WalkingReader(const SweepTree& tree)
      : cache_bytes_(reader_cache_bytes(tree.stream)),
        stepper_(tree.stream, tree.promises, reservation_, cache_bytes_),
        walk_(tree, stepper_, reservation_),
        node_(tree) {
    stepper_.start_remembering();
  }

  bool is_p(const Gaps& position) override {
    if (position.none()) return false;
    bool is_p = false;
    walk<false>(position, nullptr, [&](int /*move*/, Link link) {
      if (link.is_promise()) throw std::logic_error("an unfinished sweep was asked for an outcome");
      return is_p = true;
    });
    return is_p;
  }

  // Where the position's own image meets a promise, its later moves are not followed.
  Sweep::WinningMoves winning_moves(const Gaps& position, const Budget& budget) override {
    Sweep::WinningMoves found;
    walk<true>(position, &budget, [&](int move, Link link) {
      if (link.is_promise()) {
        found.are_all = false;
      } else if (move != Walk<Set>::kNoMove) {
        found.moves.push_back(move);
      }
      return true;
    });
    std::ranges::sort(found.moves);
    return found;
  }

 private:
  template <bool FollowsMoves, class OnEnd>
  void walk(const Gaps& position, const Budget* budget, OnEnd&& on_end) {
    constexpr std::size_t kStepsBetweenChecks = 1 << 16;
    if (stepper_.remembered_bytes() > cache_bytes_) stepper_.start_remembering();
    const auto is_member = [&](int number) {
      if (budget != nullptr && (steps_ += node_.image_count) > kStepsBetweenChecks) {
        steps_ = 0;
        budget->check();
      }
      return number >= position.width() || !position.test(number);
    };
    Set::run([&] { walk_.template run<FollowsMoves>(node_, INT_MAX, true, is_member, on_end); });
  }

  std::size_t cache_bytes_;
  MemoryAccount unlimited_;
  Reservation reservation_{unlimited_};
  ImageStepper<Set> stepper_;
  Walk<Set> walk_;
  Node node_;
  std::size_t steps_ = 0;
};

}  // namespace

std::unique_ptr<SweepReader> SweepReader::make(const SweepTree& tree, Instructions instructions) {
  return with_instructions(instructions, [&]<class Set>(Set) -> std::unique_ptr<SweepReader> {
    return std::make_unique<WalkingReader<Set>>(tree);
  });
}

}  // namespace sylver::finite
