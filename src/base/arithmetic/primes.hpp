#pragma once

#include <cstdint>
#include <vector>

namespace sylver {

/// Exact for every 64-bit number, and fast.
bool is_prime(std::int64_t number);

/// The distinct prime factors, ascending, by trial division.
std::vector<std::int64_t> prime_factors(std::int64_t number);

}  // namespace sylver
