// Several processes can search the same rows. All take the cheap steps, and each costly one goes to the first
// that asks for it. The others pass on to the next candidate, and learn its result from the facts.
#pragma once

#include <cstddef>

#include "sylver/position.hpp"

namespace sylver {

class Team {
 public:
  virtual ~Team() = default;
  virtual std::size_t size() const = 0;
  /// Whether the costly step on this position is ours, from now until it is released.
  virtual bool take(const Position& position) = 0;
  virtual void release(const Position& position) = 0;
  virtual void release_all() = 0;
  /// Shows the others that we are still at work. It is called every second or so.
  virtual void keep_alive() = 0;
  /// Writes our new facts, and reads theirs.
  virtual void exchange_facts() = 0;
};

}  // namespace sylver
