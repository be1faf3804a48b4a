#include "base/machine/instruction_choice.hpp"

#include "base/machine/instruction_set.hpp"

namespace sylver {

bool has_slow_pext(std::string_view vendor, std::uint32_t signature) {
  constexpr std::uint32_t kFamilyOfZen3 = 0x19;
  const std::uint32_t family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
  return vendor != "GenuineIntel" && family < kFamilyOfZen3;
}

std::vector<Instructions> usable_instructions() {
#if defined(__x86_64__)
  if (Avx2::is_supported()) return {Instructions::portable, Instructions::avx2, Instructions::avx2_and_pext};
#endif
  return {Instructions::portable};
}

std::vector<VectorWidth> usable_vector_widths() {
  std::vector<VectorWidth> widths{VectorWidth::portable};
#if defined(__x86_64__)
  if (Avx2::is_supported()) widths.push_back(VectorWidth::avx2);
  if (Avx512::is_supported()) widths.push_back(VectorWidth::avx512);
#endif
  return widths;
}

Instructions fastest_instructions() {
  static const Instructions kFastest = [] {
#if defined(__x86_64__)
    if (Avx2::is_supported()) {
      unsigned unused = 0;
      unsigned signature = 0;
      std::array<unsigned, 3> vendor{};
      __get_cpuid(0, &unused, &vendor[0], &vendor[2], &vendor[1]);
      __get_cpuid(1, &signature, &unused, &unused, &unused);
      return has_slow_pext({reinterpret_cast<const char*>(vendor.data()), sizeof(vendor)}, signature)
                 ? Instructions::avx2
                 : Instructions::avx2_and_pext;
    }
#endif
    return Instructions::portable;
  }();
  return kFastest;
}

}  // namespace sylver
