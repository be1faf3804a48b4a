// Each process writes its unfinished files into a folder of its own, scratch-ROLE@HOST@PROCESS@RANDOM. A lock
// may hold on one node only, as with Lustre's localflock, so holding it does not show that the others are
// dead.
#pragma once

#include <filesystem>
#include <string_view>

namespace sylver {

/// Whether `name` is `prefix` and then a role: "whole", "merge", or a shard such as "shard-3-of-8".
bool names_a_role(std::string_view name, std::string_view prefix);
/// A name for this process's scratch folder.
std::string new_scratch_name(std::string_view role);

/// Removes the scratch folders in `folder` that a killed process has left: one on this host that is gone, or
/// one elsewhere that has written nothing for a week. Returns whether any other remains.
bool clear_abandoned_scratch(const std::filesystem::path& folder);

}  // namespace sylver
