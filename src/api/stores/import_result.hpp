#pragma once

#include "api/stores/import.hpp"

namespace sylver {

/// The sources for what is imported from a file. Its confirmed facts rest on the file. Its claims also rest
/// on a second source, which is marked as unconfirmed. A file that was withdrawn gives no claims, and its
/// facts come in under a new id.
struct FileSources {
  FileSources(const std::filesystem::path& path, const std::string& release, const Intake& intake);

  SourceSet of_facts;
  std::optional<SourceSet> of_claims;
};

/// Whether a fact says more than the theorems do.
bool is_worth_storing(const Position& position, const Fact& fact);

std::vector<FactRecord> import_result(const std::filesystem::path& path, const Intake& intake);

}  // namespace sylver
