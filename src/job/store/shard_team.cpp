#include "job/store/shard_team.hpp"

#include <cstdio>
#include <fstream>
#include <utility>

#include <fmt/format.h>

#include "base/text/digest.hpp"

namespace sylver {
namespace {

constexpr std::chrono::seconds kTouchEvery{20};
// Long enough for a slow disk, and for the clocks of two nodes to differ.
constexpr std::chrono::minutes kAbandonedAfter{5};

}  // namespace

std::filesystem::path ShardTeam::file_of(const Position& position) const {
  return workspace_.folder() / "steps" / digest_of(position.to_string());
}

bool ShardTeam::take(const Position& position) {
  const std::filesystem::path file = file_of(position);
  if (taken_.contains(file)) return true;
  std::error_code error;
  if (const auto touched = last_write_time(file, error); !error) {
    std::string owner;
    std::ifstream(file) >> owner;
    // A shard that was killed may have left it. If that was this one, there is no need to wait.
    const bool is_abandoned =
        owner == name_of(shard_) || std::filesystem::file_time_type::clock::now() - touched > kAbandonedAfter;
    if (!is_abandoned) return false;
    std::filesystem::remove(file, error);
  }
  std::filesystem::create_directories(file.parent_path(), error);
  std::FILE* made = std::fopen(file.c_str(), "wx");
  if (made == nullptr) return errno != EEXIST;
  std::fputs(fmt::format("{} {}\n", name_of(shard_), position.to_string()).c_str(), made);
  std::fclose(made);
  taken_.insert(file);
  workspace_.notice(fmt::format("shard {} takes {}", shard_.index, position.to_string()));
  return true;
}

void ShardTeam::release(const Position& position) {
  if (taken_.empty() || taken_.erase(file_of(position)) == 0) return;
  knowledge_.save();
  std::error_code ignored;
  std::filesystem::remove(file_of(position), ignored);
}

void ShardTeam::release_all() {
  std::error_code ignored;
  for (const std::filesystem::path& file : std::exchange(taken_, {})) std::filesystem::remove(file, ignored);
}

void ShardTeam::keep_alive() {
  if (std::chrono::steady_clock::now() < touched_at_ + kTouchEvery) return;
  touched_at_ = std::chrono::steady_clock::now();
  std::error_code ignored;
  for (const std::filesystem::path& file : taken_)
    last_write_time(file, std::filesystem::file_time_type::clock::now(), ignored);
}

}  // namespace sylver
