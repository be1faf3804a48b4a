#pragma once

#include "api/stores/import.hpp"

namespace sylver {

/// A file as a source, for what is confirmed of it and for what is not. A file that was withdrawn gives no
/// claims, and its facts come in under a new id.
struct FileSources {
  FileSources(const std::filesystem::path& path, const std::string& release, const Intake& intake);

  SourceSet of_facts;
  std::optional<SourceSet> of_claims;
};

/// Whether a fact says more than the theorems do.
bool is_worth_storing(const Position& position, const Fact& fact);

std::vector<FactRecord> import_result(const std::filesystem::path& path, const Intake& intake);

}  // namespace sylver
