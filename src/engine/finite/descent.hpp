// Decides the positions below one node of the sweep's tree. sweep.hpp has the method.
#pragma once

#include "engine/finite/leaves.hpp"
#include "engine/finite/tasks.hpp"
#include "engine/finite/walk.hpp"

namespace sylver::finite {

/// Why a task should end soon.
enum class Interruption : std::uint8_t { none, pause, stop };

struct TaskLimits {
  /// After this much work, a branch leaves its rest to other tasks. Work is counted in steps of an image.
  std::uint64_t allowance;
  /// Asked now and then.
  std::function<Interruption()> interruption;
};

/// Runs tasks on one thread.
class TaskRunner {
 public:
  virtual ~TaskRunner() = default;
  /// Throws LimitReached if memory runs out. The task can then be run again, by a new runner.
  virtual TaskResult run(const Task& task, const TaskLimits& limits) = 0;
  /// Lets the chunks that it has written be saved or spilled.
  virtual void close_chunk() = 0;
};

template <class Set>
class Descent final : public TaskRunner {
 public:
  Descent(SweepTree& tree, MemoryAccount& memory, std::size_t cache_bytes)
      : tree_(tree),
        reservation_(memory, 2 * NodeGaps::bytes_for(tree.top.last())),
        stepper_(tree.stream, tree.promises, reservation_, cache_bytes),
        walk_(tree, stepper_, reservation_),
        writer_(tree.stream),
        leaves_(writer_, reservation_),
        top_level_{Node(tree)} {}

  void close_chunk() override { writer_.close_chunk(); }

  TaskResult run(const Task& task, const TaskLimits& limits) override {
    result_ = {task.promise};
    limits_ = &limits;
    next_poll_ = kWorkBetweenPolls;
    is_leaving_ = false;
    members_.assign(task.path.begin(), task.path.end() - 1);
    stepper_.lists().release_to({});

    Branch branch{};
    Link end = Link::all_n();
    Set::run([&] { end = walk_to(task.path, branch); });
    least_work_ = kLeastWorkPerWalk * result_.work;
    allowance_ = std::max(limits.allowance, least_work_);
    if (is_leaving_ || end.is_promise()) {
      result_.left.push_back({task.promise, task.path, end});
    } else {
      result_.link = end == Link::only_p() ? Link::all_n() : solve(top_level_, branch);
    }
    return std::move(result_);
  }

 private:
  static constexpr std::uint64_t kWorkBetweenPolls = 1 << 14;
  /// A task does at least this many times the work of the walk to its node, unless it must stop.
  static constexpr std::uint64_t kLeastWorkPerWalk = 8;
  /// The work of a node, beside that of its images, and of a cube.
  static constexpr std::uint64_t kNodeWork = 16;
  static constexpr std::uint64_t kCubeWork = 2;

  /// What a branch has. Its gap branch takes these over, and its member branch has the next level.
  struct Level {
    Node node;
    RootList roots{};
    std::unique_ptr<Level> next{};
  };
  /// A fork that is written once its gap branch is known.
  struct OpenFork {
    int first;
    Link member;
  };

  /// For step_all(), which then gives up.
  struct KeepFirstEnd {
    Link& end;
    bool operator()(int /*move*/, Link link) const {
      end = link;
      return false;
    }
  };

  // Returns how an image has ended on the way, which can only be at the last step. It prefers a win.
  Link walk_to(const Path& path, Branch& branch) {
    Level& level = top_level_;
    level.roots.clear();
    for (const NodeGaps& root : tree_.roots) level.roots.push_back(&root);
    branch = {.decided = path.back() - 1, .open = 0, .most_gaps = tree_.max_genus - 1};
    Link end = Link::all_n();
    auto member = members_.begin();
    const auto is_member = [&](int number) {
      count_work(level.node.image_count + level.roots.size());
      if (is_leaving_) level.node.drop_images();
      if (member != members_.end() && *member == number) {
        ++member;
        return true;
      }
      --branch.most_gaps;
      keep_roots_with_gap(level.roots, number);
      return false;
    };
    least_work_ = UINT64_MAX;
    // The position's own image ends at the promise of this task.
    walk_.template run<true>(level.node, path.back(), false, is_member, [&](int move, Link link) {
      if (move != Walk<Set>::kNoMove && end != Link::only_p()) end = link;
      return true;
    });
    branch.open = level.node.gaps.count_above(branch.decided);
    return end;
  }

  Link solve(Level& level, Branch branch) {
    Link link = Link::all_n();
    Set::run([&] { link = solve_in_turn(level, branch); });
    return link;
  }

  // Recursion is only for member branches, so it is no deeper than a position has generators.
  Link solve_in_turn(Level& level, Branch branch) {
    if (branch.open == 0) {
      ++result_.counts.p_positions;
      return Link::only_p();
    }
    const NodeGaps& gaps = level.node.gaps;
    const std::size_t earlier_forks = forks_.size();
    const std::uint64_t last_work = result_.work + allowance_;
    drop_roots_if_one_has_all(level.roots, gaps, branch.decided);
    level.node.start_stretches(branch.decided);

    std::optional<Link> rest;
    while (!rest) {
      ++result_.counts.nodes;
      count_work(kNodeWork + level.node.image_count);
      const int first = gaps.next_above(branch.decided);
      rest = solve_leaf(level, first, branch);
      if (rest) break;
      if (level.node.is_past_stretch(first)) let_images_rest(level.node, first);
      const Link member =
          solve_member(level, first, forks_.size() > earlier_forks ? branch.decided : 0, branch.most_gaps);
      forks_.push_back({first, member});
      branch = {first, branch.open - 1, branch.most_gaps - 1};
      is_leaving_ |= result_.work > last_work;
      rest = enter_gap_branch(level, first, member, branch.most_gaps);
    }

    Link link = *rest;
    for (; forks_.size() > earlier_forks; forks_.pop_back()) {
      const auto [first, member] = forks_.back();
      link = member == Link::all_n() ? link.skipping() : writer_.add(first, Fork{member, link});
    }
    return link;
  }

  // An image that waits can rest if its move eliminates no open number of the stretch. It skips them all, so
  // it is dropped in each member branch, and stays as it is in each gap branch.
  [[gnu::noinline]] void let_images_rest(Node& node, int first) {
    count_work(node.resting_count());
    Set::run([&] {
      const Window open = node.gaps.window(first);
      node.next_stretch(first, reservation_, [&](const Image& image) {
        return node.gaps.window_after(image.move, first, node.gaps.last()).words == open.words;
      });
    });
  }

  // Both kinds are such that any part of the open numbers that a move leaves is a leaf too. So the images of
  // a leaf are never at a fork.
  std::optional<Link> solve_leaf(Level& level, int first, const Branch& branch) {
    const NodeGaps& gaps = level.node.gaps;
    const int span = gaps.last() - first;
    const int step = branch.open == 1 ? 0 : span / (branch.open - 1);
    const bool is_line = step * (branch.open - 1) == span && !gaps.has(step);
    if (!is_line && (branch.open > tree_.bucket_bits || span >= std::min(first, Window::kWidth)))
      return std::nullopt;
    level.node.wake_all(reservation_);
    if (is_line) return leaves_.solve_line(level.node, level.roots, first, step, branch, result_.counts);
    const std::uint64_t cubes = result_.counts.cubes;
    const Link link = leaves_.solve_bucket(level.node, level.roots, first, branch, result_.counts);
    count_work(kNodeWork * branch.open + kCubeWork * (result_.counts.cubes - cubes));
    return link;
  }

  // `last_member` is the number of the last member branch of this node's chain of forks, or 0.
  Link solve_member(Level& level, int number, int last_member, int most_gaps) {
    if (!level.next) add_level(level);
    const Node& node = level.node;
    Node& below = level.next->node;
    below.gaps.assign_after(node.gaps, number, last_member);
    const StackArena::Mark lists = stepper_.lists().mark();
    Image* out = below.images.reserve(node.image_count, 0, reservation_);
    Link end = Link::all_n();
    stepper_.template step_all<false>(node.waking_images(), number, node.gaps, below.gaps, out,
                                      KeepFirstEnd{end});
    below.image_count = out - below.images.data();

    Link link = Link::all_n();
    if (end != Link::only_p()) {
      members_.push_back(number);
      level.next->roots = level.roots;
      link = end.is_promise() ? leave(number, end)
                              : solve(*level.next, {number, below.gaps.count_above(number), most_gaps});
      members_.pop_back();
    }
    stepper_.lists().release_to(lists);
    return link;
  }

  // Returns the link of the gap branch if there is nothing to do in it now.
  std::optional<Link> enter_gap_branch(Level& level, int number, Link member, int most_gaps) {
    if (most_gaps < 0 || !keep_roots_with_gap(level.roots, number) || member == Link::only_p())
      return Link::all_n();
    if (is_leaving_) return leave(number, member);

    Node& node = level.node;
    Image* out = node.images.reserve(node.image_count + 1, node.image_count, reservation_);
    Link end = Link::all_n();
    if (stepper_.template step_all<true>(node.waking_images(), number, node.gaps, node.gaps, out,
                                         KeepFirstEnd{end}))
      end = stepper_.arrive(member, number, node.gaps, out);
    node.image_count = out - node.images.data();
    if (end == Link::all_n()) return std::nullopt;
    return end.is_promise() ? leave(number, end) : Link::all_n();
  }

  // Leaves a branch to a new task. The gap branches above it then follow, since their images lead here.
  [[gnu::noinline]] Link leave(int decided, Link awaited) {
    is_leaving_ = true;
    Path path = members_;
    path.push_back(decided + 1);
    result_.left.push_back({tree_.promises.make(), std::move(path), awaited});
    return result_.left.back().promise;
  }

  [[gnu::noinline]] void add_level(Level& level) {
    reservation_.add(NodeGaps::bytes_for(tree_.top.last()) + tree_.roots.size() * sizeof(void*));
    level.next = std::make_unique<Level>(Level{Node(tree_)});
  }

  void count_work(std::uint64_t work) {
    result_.work += work;
    if (result_.work >= next_poll_) poll();
  }

  [[gnu::noinline]] void poll() {
    next_poll_ = result_.work + kWorkBetweenPolls;
    const Interruption interruption = limits_->interruption();
    is_leaving_ |= interruption == Interruption::stop ||
                   (interruption == Interruption::pause && result_.work >= least_work_);
  }

  SweepTree& tree_;
  Reservation reservation_;
  ImageStepper<Set> stepper_;
  Walk<Set> walk_;
  StreamWriter writer_;
  LeafSolver<Set> leaves_;
  Level top_level_;
  std::vector<OpenFork> forks_;

  // Of the task at hand.
  TaskResult result_{Link::all_n()};
  const TaskLimits* limits_ = nullptr;
  std::uint64_t allowance_ = 0;
  std::uint64_t least_work_ = 0;
  std::uint64_t next_poll_ = 0;
  /// Whether every gap branch from now on is left to a new task.
  bool is_leaving_ = false;
  /// Those on the way to the node.
  std::vector<int> members_;
};

}  // namespace sylver::finite
