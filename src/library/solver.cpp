#include "sylver/solver.hpp"

#include <fmt/format.h>

#include "job/config/settings.hpp"
#include "library/proving.hpp"
#include "machine/subprocess.hpp"
#include "search/consult.hpp"
#include "search/explanation.hpp"
#include "search/solver.hpp"
#include "table/write_apart.hpp"
#include "text/strings.hpp"

namespace sylver {

void Request::set(const std::string& key, const std::string& value) {
  std::vector<std::string> keys;
  std::vector<const Option*> options;
  for (const Option& option : search_options()) {
    // These two are about the rows of a table, and the exit status.
    if (option.key == std::string_view("assume") || option.key == std::string_view("strict")) continue;
    keys.emplace_back(option.key);
    options.push_back(&option);
  }
  const Option& option = *options[choose(key, keys, "option")];
  Settings settings{search, resources};
  try {
    option.apply(settings, value);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", key, error.what()));
  }
  search = settings.search;
  resources = settings.resources;
}

class Solver::State {
 public:
  State(Paths stores, Notice its_notice) : notice(std::move(its_notice)), stores_(std::move(stores)) {
    open();
  }

  /// Runs `work` within the request's limits. A store would get a file for each small call if each saved.
  template <class Work>
  auto search(const Request& request, Work&& work) {
    constexpr std::chrono::seconds kWorthSaving{1};
    const auto start = std::chrono::steady_clock::now();
    const auto end_call = [&] {
      unsaved_ += std::chrono::steady_clock::now() - start;
      if (unsaved_ >= kWorthSaving) save();
    };
    std::optional<std::invoke_result_t<Work, FactBase&, const SearchContext&>> result;
    while (!result) {
      try {
        catch_up();
        with_resources(
            request.resources,
            [&](MemoryAccount& memory) {
              result = work(knowledge_->facts(), {memory, request.stop});
            },
            {.notice = notice}, is_check(request.search));
      } catch (const Withdrawn&) {
        close();
      } catch (const Contradiction&) {
        // Facts that may rest on a wrong one are not passed on.
        knowledge_.reset();
        throw;
      } catch (const std::exception&) {
        end_call();
        throw;
      }
    }
    knowledge_->name_fallen_claims();
    end_call();
    return std::move(*result);
  }

  void save() {
    unsaved_ = {};
    if (knowledge_) knowledge_->save();
  }

  Notice notice;

 private:
  void open() {
    knowledge_.emplace(
        KnowledgeOptions{.run = new_run("a program's Solver"), .stores = stores_, .notice = notice});
  }
  void close() {
    save();
    knowledge_.reset();
  }
  void catch_up() {
    if (knowledge_) knowledge_->read_news();
    if (knowledge_ && knowledge_->has_lost_files()) close();
    if (!knowledge_) open();
  }

  Paths stores_;
  std::optional<Knowledge> knowledge_;
  std::chrono::steady_clock::duration unsaved_{};
};

Solver::Solver(const Paths& facts, Notice notice) {
  Paths stores;
  for (const std::filesystem::path& store : facts) stores.push_back(store.empty() ? store : absolute(store));
  state_ = std::make_unique<State>(
      stores, notice ? std::move(notice) : [](std::string_view) {});
}

Solver::Solver(Solver&&) noexcept = default;

Solver::~Solver() {
  try {
    if (state_) save();
  } catch (const std::exception& error) {
    state_->notice(error.what());
  }
}

void Solver::save() { state_->save(); }

Verdict Solver::solve(const Position& position, const Request& request) {
  return solve(std::vector{position}, request).front();
}

std::vector<Verdict> Solver::solve(const std::vector<Position>& positions, const Request& request) {
  return state_->search(request, [&](FactBase& facts, const SearchContext& context) {
    Search search(facts, request.search, context);
    return solve_each(positions, search, request.search);
  });
}

Explanation Solver::explain(const Position& position, const Request& request) {
  return state_->search(request, [&](FactBase& facts, const SearchContext& context) {
    return explain_position(position, facts, request.search, context);
  });
}

ProofSummary Solver::prove(const Position& position, const ProofOutput& output, const Request& request) {
  return state_->search(request, [&](FactBase& facts, const SearchContext& context) {
    return write_proof_of(position, output, {facts, request.search, context, state_->notice}).summary;
  });
}

ProofSummary Solver::prove_table(const std::filesystem::path& result, const std::optional<std::string>& table,
                                 const ProofOutput& output, const Request& request) {
  return state_->search(request, [&](FactBase& facts, const SearchContext& context) {
    return write_proof_of_table(result, table, output, {facts, request.search, context, state_->notice})
        .summary;
  });
}

void embed(const std::filesystem::path& program_folder) {
  set_program_folder(program_folder);
  protect_host_from_failed_writes();
}

}  // namespace sylver
