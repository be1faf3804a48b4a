#include "table/write_apart.hpp"

#include <atomic>

#include "base/machine/subprocess.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

std::atomic<bool> has_host = false;

}  // namespace

void protect_host_from_failed_writes(bool protects) { has_host = protects; }

void write_apart(const std::function<void()>& write) {
  if (!has_host) return write();
  if (const std::optional<std::string> failure = failure_in_child(write)) throw FileError(*failure);
}

}  // namespace sylver
