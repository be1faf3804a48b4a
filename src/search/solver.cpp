#include "search/solver.hpp"

#include "facts/verdicts.hpp"
#include "machine/allowance.hpp"
#include "machine/parallel.hpp"
#include "sylver/error.hpp"
#include "table/atomic_file.hpp"

namespace sylver {

Resources resolved(const Resources& resources) {
  // The rest of what the process was given is for the program itself and for rows on their way to a file.
  const auto for_searches = [](std::uint64_t bytes) { return bytes / 10 * 8; };
  if (resources.threads && *resources.threads < 1) throw InputError("at least one thread is needed");
  const int threads = resources.threads ? *resources.threads : allowed_threads();
  const std::uint64_t bytes =
      resources.memory_bytes ? *resources.memory_bytes : for_searches(allowed_memory());
  const std::optional<AddressSpace> space = allowed_address_space(threads);
  return space ? Resources{space->threads, std::min(bytes, for_searches(space->bytes))}
               : Resources{threads, bytes};
}

void with_resources(const Resources& resources, const std::function<void(MemoryAccount&)>& work,
                    ShelfOptions shelf) {
  const Resources given = resolved(resources);
  if (resources.scratch) {
    check_writable(*resources.scratch / "pack");
    shelf.folder = *resources.scratch;
  }
  shelf.is_shared = resources.scratch.has_value();
  shelf.most_bytes = resources.disk_bytes;
  std::optional<PackShelf> packs;
  if (!shelf.folder.empty() && resources.disk_bytes != 0) packs.emplace(std::move(shelf));
  MemoryAccount memory(given.memory_bytes.value(), packs ? &*packs : nullptr);
  with_threads(given.threads.value(), [&] { work(memory); });
}

Knowledge::Knowledge(std::string run, const std::optional<std::filesystem::path>& store,
                     const FactStore::Notice& notice, std::chrono::milliseconds save_every)
    : facts_(std::move(run)) {
  if (!store) return;
  store_.emplace(*store, notice).read_into(facts_);
  facts_.between_rounds = [this, save_every] {
    // Listing a folder is cheap, and may end a long search that another process has settled.
    constexpr std::chrono::seconds kReadEvery{3};
    const auto now = std::chrono::steady_clock::now();
    if (now - saved_at_ >= save_every) save();
    if (now - read_at_ < kReadEvery) return;
    store_->read_into(facts_);
    read_at_ = std::chrono::steady_clock::now();
  };
}

void Knowledge::save() {
  if (store_) store_->write_news(facts_);
  saved_at_ = std::chrono::steady_clock::now();
}

void Knowledge::exchange() {
  save();
  if (store_) store_->read_into(facts_);
}

std::vector<Verdict> solve_each(std::span<const Position> positions, Search& search,
                                const SearchOptions& options) {
  std::vector<Verdict> verdicts(positions.size());
  std::vector<bool> was_alone(positions.size());
  Fact earlier;
  Questions questions{positions, all_rows(positions.size()),
                      [&](std::uint32_t row, Verdict verdict) { verdicts[row] = std::move(verdict); }};
  questions.starts = [&](const WorkGroup& group) { was_alone[group.rows.front()] = group.rows.size() == 1; };
  search.answer(questions);
  for (std::uint32_t row = 0; row < positions.size() && positions.size() > 1; ++row) {
    if (was_alone[row] || verdicts[row].limit != Limit::time) continue;
    earlier = fact_in(verdicts[row], moves_wanted(positions[row], options));
    search.answer({positions.subspan(row, 1),
                   {0},
                   [&](std::uint32_t, Verdict verdict) { verdicts[row] = std::move(verdict); },
                   [&](std::uint32_t) -> const Fact& { return earlier; }});
  }
  return verdicts;
}

std::vector<Verdict> solve_afresh(std::span<const Position> positions, const SearchOptions& options,
                                  const SearchContext& context) {
  FactBase facts;
  return Search(facts, options, context).solve(positions);
}

std::vector<Verdict> solve(const std::vector<Position>& positions, const SearchOptions& options,
                           const Resources& resources, const std::stop_token& stop) {
  std::vector<Verdict> verdicts;
  with_resources(resources, [&](MemoryAccount& memory) {
    verdicts = solve_afresh(positions, options, {memory, stop});
  });
  return verdicts;
}

Verdict solve(const Position& position, const SearchOptions& options, const Resources& resources,
              const std::stop_token& stop) {
  return solve(std::vector{position}, options, resources, stop).front();
}

}  // namespace sylver
