#include "base/machine/small_thread.hpp"

#include <list>
#include <mutex>
#include <utility>

namespace sylver {

SmallThread::SmallThread(std::function<void()> work) : work_(std::move(work)) {
  // Room for a signal handler, and for the thread-local variables of all libraries.
  constexpr std::size_t kStackBytes = 256 << 10;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto run = [](void* self) -> void* {
    static_cast<SmallThread*>(self)->work_();
    return nullptr;
  };
  has_started_ = pthread_create(&thread_, &attributes, run, this) == 0;
  pthread_attr_destroy(&attributes);
}

SmallThread::~SmallThread() {
  if (has_started_) pthread_join(thread_, nullptr);
}

int threads_that_start(int wanted) {
  std::mutex gate;
  std::list<SmallThread> threads;
  // The threads wait at the gate, which opens on return, just before they are joined.
  const std::lock_guard closed(gate);
  for (int started = 0; started < wanted; ++started) {
    if (!threads.emplace_back([&] { const std::lock_guard passing(gate); }).has_started()) return started;
  }
  return wanted;
}

}  // namespace sylver
