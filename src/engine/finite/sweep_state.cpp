// The saved state of a sweep. docs/internals/files.md has the layout.
#include "engine/finite/sweep.hpp"
#include "engine/finite/sweep_tree.hpp"
#include "engine/finite/tasks.hpp"

namespace sylver {

using namespace finite;

void Sweep::save() {
  const Stream& stream = tree_->stream;
  const auto put_finished = [&](StateOutput& out) {
    std::vector<Word> kept;
    for (const std::uint64_t promise : unsaved_promises_)
      kept.insert(kept.end(), {promise, tree_->promises.result_of(Link::to_promise(promise)).bits()});
    out.put(std::array<Word, 2>{tree_->promises.count(), stream.chunk_count()});
    out.put_counted(kept);
    for (std::size_t chunk = first_unsaved_chunk_; chunk < stream.chunk_count(); ++chunk)
      stream.save_chunk(chunk, out);
  };
  const auto put_current = [&](StateOutput& out) {
    out.put(std::array{counts_.nodes, counts_.cubes, counts_.p_positions, work_});
    for (const Task& task : tasks_->all()) {
      out.put(std::array{task.promise.target()});
      out.put_counted(std::vector<Word>(task.path.begin(), task.path.end()));
    }
  };
  state_->save(put_finished, put_current);
  first_unsaved_chunk_ = stream.chunk_count();
  unsaved_promises_.clear();
}

void Sweep::load(const Budget& budget) {
  Promises& promises = tree_->promises;
  const auto get_finished = [&](StateInput& in) {
    tasks_ = std::make_unique<TaskList>(promises);
    while (!in.at_end()) {
      std::array<Word, 2> totals{};
      in.get(totals);
      const auto [promise_count, chunk_count] = totals;
      while (promises.count() < promise_count) promises.make();
      const std::vector<Word> kept = in.get_counted();
      for (std::size_t i = 0; i + 1 < kept.size(); i += 2)
        promises.keep(Link::to_promise(kept[i]), Link(kept[i + 1]));
      while (tree_->stream.chunk_count() < chunk_count) tree_->stream.load_chunk(in, budget);
    }
  };
  const auto get_current = [&](StateInput& in) {
    for (std::uint64_t* count : {&counts_.nodes, &counts_.cubes, &counts_.p_positions, &work_})
      in.get({count, 1});
    while (!in.at_end()) {
      const Link promise = Link::to_promise(in.get_number());
      const std::vector<Word> path = in.get_counted();
      tasks_->add({promise, Path(path.begin(), path.end())});
    }
  };
  try {
    state_->load(get_finished, get_current);
  } catch (...) {
    // Readers must not follow links into chunks that were never loaded.
    promises.keep(Link::to_promise(0), Link::to_promise(0));
    throw;
  }
  first_unsaved_chunk_ = tree_->stream.chunk_count();
}

void Sweep::save_if_due(bool now) {
  if (!state_ || tree_->stream.is_lost()) return;
  // While it runs, even a save of nothing is needed, since it sets the time of the next.
  if (unsaved_promises_.empty() && (now || tasks_->is_empty())) return;
  // If the spill file fails now, the state stays as it was.
  if (now || state_->is_due()) limit_of([&] { save(); });
}

void Sweep::discard_saved_state() {
  if (state_) state_->discard();
  state_.reset();
}

}  // namespace sylver
