// The sieve of an even position as a picture: a column for each odd move n, a line for each way to add more
// numbers, and a dark cell where that makes a P-position.
#pragma once

#include "search/sieve_window.hpp"

namespace sylver {

std::string plot_sieve(const SieveWindow& window, const std::string& title);
/// The same for a terminal. It may leave out the first columns.
std::string sieve_in_text(const SieveWindow& window);

}  // namespace sylver
