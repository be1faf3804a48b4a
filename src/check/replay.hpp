// The replay of all even parts: its method, its progress, and its saving and resuming.
#pragma once

#include <chrono>
#include <filesystem>

#include "even_part.hpp"

namespace check {

enum class Method : std::uint8_t { cheaper, planes, single_parts };

struct ReplayOptions {
  Method method = Method::cheaper;
  int threads = 1;
  std::filesystem::path scratch;  // Empty for none.
  std::chrono::seconds save_every{300};
};

// Fills the record of every part. They are right if EvenParts::check_settling() then passes. Says on standard
// output if it resumes from a saved state, or finds one that it cannot use.
void replay(EvenParts& parts, const Proof& proof, const ReplayOptions& options);

}  // namespace check
