#pragma once

#include "sylver/error.hpp"

namespace sylver {

/// Callers may give an empty Notice. Below api/ there is always one to call.
inline Notice or_silent(const Notice& notice) {
  return notice ? notice : [](std::string_view) {};
}

}  // namespace sylver
