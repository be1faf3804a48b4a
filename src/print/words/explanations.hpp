// An explanation as JSON. sylver/display.hpp has it in words.
#pragma once

#include "search/assumptions.hpp"
#include "sylver/display.hpp"

namespace sylver {

std::string json_of(const Position& position, const Explanation& explanation,
                    const std::optional<ConditionalOutcome>& conditional = {});

}  // namespace sylver
