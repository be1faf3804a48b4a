#include "api/session.hpp"

#include <set>

#include "api/notices.hpp"
#include "api/verifying.hpp"
#include "facts/verdicts.hpp"
#include "print/export.hpp"
#include "print/plots/sieve_plot.hpp"
#include "proof/strategy.hpp"
#include "search/consult.hpp"
#include "search/explanation.hpp"
#include "search/family_search.hpp"
#include "search/resources.hpp"
#include "search/search.hpp"

namespace sylver {
namespace {

// The positions share their work, but each has a right to the whole time limit.
std::vector<Verdict> solve_each(std::span<const Position> positions, Search& search,
                                const SearchOptions& options) {
  Workload together(positions, all_rows(positions.size()), search.facts(), options);
  std::vector<bool> was_alone(positions.size(), positions.size() == 1);
  search.answer(together, {.starts = [&](const WorkGroup& group) {
                  was_alone[group.rows.front()] = positions.size() == 1 || group.rows.size() == 1;
                }});
  std::vector<Verdict> verdicts;
  for (const std::uint32_t row : together.rows) {
    verdicts.push_back(together.verdict(row));
    if (was_alone[row] || verdicts.back().limit != Limit::time) continue;
    Workload alone(positions.subspan(row, 1), {0}, search.facts(), options);
    alone.recall(0, together.known(row), Limit::none);
    search.answer(alone);
    verdicts.back() = alone.verdict(0);
  }
  return verdicts;
}

}  // namespace

Session::Session(std::string source, const Paths& stores, const Notice& notice,
                 const std::optional<Resources>& resources)
    : source_(std::move(source)),
      stores_(stores),
      notice_(or_silent(notice)),
      memory_bytes_(resources ? resolved(*resources).memory_bytes : std::nullopt) {
  knowledge();
}

Session::~Session() {
  try {
    save();
  } catch (const std::exception& error) {
    notice_(error.what());
  }
}

Knowledge& Session::knowledge() {
  if (!knowledge_)
    knowledge_.emplace(KnowledgeOptions{
        .run = new_run(source_), .stores = stores_, .memory_bytes = memory_bytes_, .notice = notice_});
  return *knowledge_;
}

void Session::save() {
  unsaved_ = {};
  if (knowledge_) knowledge_->save();
}

void Session::close() {
  save();
  knowledge_.reset();
}

void Session::catch_up() {
  try {
    knowledge().read_news();
    if (knowledge().has_lost_files()) close();
  } catch (const Withdrawn&) {
    close();
  }
}

// Calls `work` with the facts and a context. If a source is withdrawn meanwhile, it starts again without
// that.
template <class Work>
auto Session::search(const Request& request, Work&& work) {
  // A store would get a file for each small call if each saved.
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
      FactBase& facts = knowledge().facts();
      with_resources(request, [&](const SearchContext& context) { result = work(facts, context); },
                     {.notice = notice_});
    } catch (const Withdrawn& withdrawn) {
      close();
      notice_(withdrawn.what() + std::string("; the search goes on without it"));
    } catch (const Contradiction&) {
      // Facts that may rest on a wrong one are not passed on.
      knowledge_.reset();
      throw;
    } catch (const std::exception&) {
      end_call();
      throw;
    }
  }
  knowledge().name_fallen_claims();
  end_call();
  return std::move(*result);
}

std::vector<Verdict> Session::solve(std::span<const Position> positions, const Request& request) {
  std::vector<Verdict> verdicts = search(request, [&](FactBase& facts, const SearchContext& context) {
    Search own(facts, request.search, context);
    return solve_each(positions, own, request.search);
  });
  std::set<Position> claimed;
  for (const Position& position : positions) {
    if (facts().claims().contains(position.generators())) claimed.insert(position);
  }
  if (!claimed.empty())
    knowledge().name_fallen_claims([&](const Position& position) { return claimed.contains(position); });
  return verdicts;
}

Explanation Session::explain(const Position& position, const Request& request) {
  return search(request, [&](FactBase& facts, const SearchContext& context) {
    return explain_position(position, facts, request.search, context);
  });
}

WrittenProof Session::prove(const Position& position, const ProofOutput& output, const Request& request) {
  return search(request, [&](FactBase& facts, const SearchContext& context) {
    return write_proof_of(position, output, {facts, request.search, context, notice_});
  });
}

WrittenProof Session::prove_table(const std::filesystem::path& result,
                                  const std::optional<std::string>& table, const ProofOutput& output,
                                  const Request& request) {
  return search(request, [&](FactBase& facts, const SearchContext& context) {
    return write_proof_of_table(result, table, output, {facts, request.search, context, notice_});
  });
}

FamilyVerdict Session::solve(const Family& family, const Request& request) {
  return search(request, [&](FactBase& facts, const SearchContext& context) {
    return solve_family(family, facts, request.search, context);
  });
}

WrittenProof Session::prove(const Family& family, const ProofOutput& output, const Request& request) {
  return search(request, [&](FactBase& facts, const SearchContext& context) {
    return write_proof_of(family, output, {facts, request.search, context, notice_});
  });
}

Strategy Session::strategy(const Position& position, int depth, const Request& request) {
  return search(request, [&](FactBase& facts, const SearchContext& context) {
    return find_strategy(position, depth, facts, request.search, context);
  });
}

Strategy Session::strategy_in_proof(const std::filesystem::path& proof, int depth, const Request& request) {
  return search(request, [&](FactBase& facts, const SearchContext& context) {
    return find_strategy(read_checked_proof(proof, Budget(context, request.search.time_limit)), depth, facts,
                         request.search, context);
  });
}

SieveWindow Session::sieve(const Position& position, const Request& request) {
  return search(request, [&](FactBase& facts, const SearchContext& context) {
    return sieve_window(position, facts, request.search, context);
  });
}

std::string Session::plot(const Position& position, const std::string& caption, const Request& request) {
  return plot_sieve(sieve(position, request), clean_caption(caption, notice_));
}

PositionInfo Session::info(const Position& position) {
  return search({}, [&](FactBase& facts, const SearchContext& context) {
    PositionInfo info{position, find_mates(position, facts, context)};
    if (!stores_.empty()) info.known = consult(position, facts, true).fact;
    return info;
  });
}

ConditionalOutcome Session::assume(const Position& position, const Verdict& verdict) {
  return assume_claims(position, fact_in(verdict, Moves::all), facts());
}

}  // namespace sylver
