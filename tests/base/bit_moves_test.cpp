#include "base/machine/bit_moves.hpp"

#include <random>

#include <gtest/gtest.h>

namespace sylver {
namespace {

std::vector<int> places_in(std::uint64_t mask) {
  std::vector<int> places;
  for (int place = 0; place < 64; ++place) {
    if ((mask >> place & 1) != 0) places.push_back(place);
  }
  return places;
}

// The bits under `from`, one by one, to the places under `to`.
std::uint64_t moved(std::uint64_t bits, std::uint64_t from, std::uint64_t to) {
  const std::vector<int> sources = places_in(from);
  const std::vector<int> targets = places_in(to);
  std::uint64_t result = 0;
  for (std::size_t i = 0; i < std::min(sources.size(), targets.size()); ++i)
    result |= (bits >> sources[i] & 1) << targets[i];
  return result;
}

constexpr std::uint64_t kAll = ~std::uint64_t{0};
constexpr std::uint64_t kEven = 0x5555555555555555;

template <class Set>
void expect_right_moves(std::uint64_t mask, std::mt19937_64& random) {
  const std::array words{random(), random(), random(), random()};
  EXPECT_EQ(Set::extract(words[0], mask), moved(words[0], mask, kAll));
  EXPECT_EQ(Set::deposit(words[0], mask), moved(words[0], kAll, mask));
  const std::vector<int> places = places_in(mask);
  for (int rank = 0; rank < std::ssize(places); ++rank) EXPECT_EQ(Set::select(mask, rank), places[rank]);

  std::array extracted = words;
  Set::extract_all(extracted, mask);
  for (std::size_t i = 0; i < words.size(); ++i) EXPECT_EQ(extracted[i], moved(words[i], mask, kAll));

  const auto from = static_cast<std::uint32_t>(mask);
  const std::uint32_t to = std::rotl(from, static_cast<int>(random() % 32));
  const auto keys = std::bit_cast<std::array<std::uint32_t, 8>>(words);
  typename Set::Lanes lanes{};
  typename Set::SpreadingMove(from, to).read(keys.data(), lanes);
  constexpr std::size_t kBytes = sizeof(lanes);
  std::array<std::uint64_t, kBytes / sizeof(std::uint64_t)> results{};
  std::memcpy(results.data(), &lanes, sizeof(lanes));
  for (std::size_t i = 0; i < results.size(); ++i)
    EXPECT_EQ(results[i], moved(moved(keys[i], from, to), kAll, kEven));
}

TEST(BitMoves, AgreeWithMovingOneBitAtATime) {
  for (const Instructions instructions : usable_instructions()) {
    with_instructions(instructions, []<class Set>(Set) {
      std::mt19937_64 random(1884);
      for (const std::uint64_t mask : {std::uint64_t{0}, kAll, kEven, ~kEven, kAll << 63})
        expect_right_moves<Set>(mask, random);
      for (int round = 0; round < 200; ++round) expect_right_moves<Set>(random(), random);
    });
  }
}

}  // namespace
}  // namespace sylver
