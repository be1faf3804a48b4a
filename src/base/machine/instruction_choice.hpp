// Which code a sweep runs, and which the planes. It is chosen once, from what the processor says of itself.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace sylver {

enum class Instructions : std::uint8_t { portable, avx2, avx2_and_pext };

/// Those that this processor can run, slowly or not.
std::vector<Instructions> usable_instructions();
Instructions fastest_instructions();

enum class VectorWidth : std::uint8_t { portable, avx2, avx512 };

/// Those that this processor has, the widest last.
std::vector<VectorWidth> usable_vector_widths();

/// AMD's processors before Zen 3, and Hygon's, run pext as microcode that takes hundreds of cycles. The
/// arguments are from CPUID: the name of leaf 0, and EAX of leaf 1.
bool has_slow_pext(std::string_view vendor, std::uint32_t signature);

}  // namespace sylver
