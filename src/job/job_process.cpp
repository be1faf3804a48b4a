#include "job/job_process.hpp"

#include <fmt/format.h>

#include "engine/sieve/part_record.hpp"

namespace sylver {
namespace {

// Release 1.1 kept the outcomes of an infinite search's finite moves in a state: generators, and then the
// outcome.
void import_finite_outcomes(Checkpoints& checkpoints, FactBase& facts) {
  const auto read = [&](StateInput& in) {
    while (!in.at_end()) {
      const std::vector<std::uint64_t> generators = in.get_counted();
      const bool is_p = static_cast<Outcome>(in.get_number()) == Outcome::P;
      facts.add_own(Position({generators.begin(), generators.end()}),
                    is_p ? Fact::with_all_moves({}, Reason::sweep) : Fact{Outcome::N, Reason::sweep});
    }
  };
  for (const std::string& name : checkpoints.stored("finite outcomes "))
    checkpoints.open(name)->load(read, read);
}

}  // namespace

JobProcess::JobProcess(const Workspace& its_workspace, const std::string& its_role, EarlierWork earlier_work)
    : workspace(its_workspace),
      role(its_role),
      earlier(std::move(earlier_work)),
      knowledge(
          fmt::format("run {}{}", workspace.job().configuration.name, role == "whole" ? "" : ", " + role),
          workspace.facts_folder(), workspace.options().notice, workspace.options().save_every),
      checkpoints(workspace, role) {
  checkpoints.save_results = [this] { knowledge.save(); };
  import_finite_outcomes(checkpoints, knowledge.facts());
}

void JobProcess::with_resources_of(const TableDefinition& table,
                                   const std::function<void(MemoryAccount&)>& work) {
  const auto with_old_sieves = [&](MemoryAccount& memory) {
    for (const std::string& name :
         memory.shelf() != nullptr ? checkpoints.stored("sieve ") : std::vector<std::string>())
      shelve_released_sieve(*checkpoints.open(name), *memory.shelf());
    work(memory);
  };
  with_resources(table.settings.resources, with_old_sieves,
                 {.folder = workspace.packs_folder(),
                  .role = role,
                  .save_every = workspace.options().save_every,
                  .notice = workspace.options().notice});
}

}  // namespace sylver
