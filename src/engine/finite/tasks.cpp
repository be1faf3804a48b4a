#include "engine/finite/tasks.hpp"

namespace sylver::finite {

Task TaskList::take() {
  const auto first = ready_.extract(ready_.begin());
  return {first.mapped(), std::move(first.key())};
}

void TaskList::add(Task task) {
  if (const Link awaited = promises_.follow(task.awaited); awaited.is_promise()) {
    waiting_.emplace(awaited.target(), std::move(task));
  } else {
    ready_.emplace(std::move(task.path), task.promise);
  }
}

void TaskList::keep(Link promise, Link result) {
  promises_.keep(promise, result);
  while (auto woken = waiting_.extract(promise.target())) add(std::move(woken.mapped()));
}

std::vector<Task> TaskList::all() const {
  std::vector<Task> tasks;
  for (const auto& [path, promise] : ready_) tasks.push_back({promise, path});
  for (const auto& [awaited, task] : waiting_) tasks.push_back(task);
  return tasks;
}

}  // namespace sylver::finite
