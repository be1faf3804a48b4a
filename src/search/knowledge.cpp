#include "search/knowledge.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/budget/budget.hpp"
#include "base/text/quantities.hpp"
#include "search/consult.hpp"

namespace sylver {

Knowledge::Knowledge(KnowledgeOptions options) : options_(std::move(options)) {
  const Paths& named = options_.stores;
  const bool adds_to_last = options_.saves && !named.empty() && open_for_writing(named.back());
  for (const std::filesystem::path& folder : named) {
    if (std::error_code absent; !is_directory(folder, absent) && folder != named.back())
      throw InputError(folder.string() + " is no store of facts; only the last that is named is made");
    stores_.emplace_back(folder, options_.notice);
  }
  for (const std::filesystem::path& folder : options_.further_stores)
    stores_.emplace_back(folder, options_.notice);
  if (options_.own_store) stores_.emplace_back(*options_.own_store, options_.notice);
  if (options_.saves && (adds_to_last || options_.own_store)) {
    target_ = adds_to_last ? &stores_[named.size() - 1] : &stores_.back();
  } else if (options_.saves && !named.empty()) {
    options_.notice(named.back().string() + " is read-only; to keep new facts, name another store after it");
  }

  for (FactStore& store : stores_) options_.withdrawn.merge(std::set(store.survey()));
  facts_.emplace(std::make_shared<Sources>(options_.run, options_.withdrawn));
  if (target_ != nullptr) facts_->on_news = [this](FactRecord record) { news_.add(std::move(record)); };
  read_news();
  if (stores_.empty()) return;
  facts_->between_rounds = [this] {
    // Listing a folder is cheap, and may end a long search that another process has settled.
    constexpr std::chrono::seconds kReadEvery{3};
    if (save_clock_.is_due()) save_clock_.time([&] { save(); });
    if (std::chrono::steady_clock::now() - read_at_ >= kReadEvery) read_news();
  };
}

void Knowledge::read(FactStore& store) {
  // A job's own store goes when the job ends, so its facts move on to the one that stays.
  const bool passes_on = options_.own_store && &store == &stores_.back() && target_ != &store;
  const std::uint64_t most_bytes = options_.memory_bytes.value_or(UINT64_MAX);
  store.read(facts_->sources(), [&](FactRecord record) {
    if (options_.stop.stop_requested()) throw Stopped();
    if (facts_->add(record.position, record.known) && passes_on) facts_->on_news(std::move(record));
    if (facts_->bytes() - std::min(facts_->bytes(), MemoryAccount::kAllowance / 2) > most_bytes) {
      throw TooManyFacts(
          fmt::format("the facts of {} do not fit into the limit of {} on memory; raise --memory",
                      store.folder().string(), format_bytes(static_cast<double>(most_bytes))));
    }
  });
}

void Knowledge::read_news() {
  for (FactStore& store : stores_) read(store);
  read_at_ = std::chrono::steady_clock::now();
  // From here on a search is under way, whose own account has the facts in it.
  options_.memory_bytes.reset();
  options_.stop = {};
}

bool Knowledge::has_lost_files() const { return std::ranges::any_of(stores_, &FactStore::has_lost_files); }

void Knowledge::list_source(const Source& source) {
  const std::uint32_t known_before = facts_->sources().size();
  if (const std::uint32_t index = facts_->sources().index_of(source); index >= known_before)
    add_sources(unlisted_, {index});
}

void Knowledge::save() {
  save_clock_.restart();
  if (target_ == nullptr) return;
  const std::vector<FactRecord> records = news_.take_all();
  try {
    // The store may have copies of what another has withdrawn.
    for (const std::string& id : facts_->sources().withdrawn()) target_->withdraw(id);
    if (!records.empty() || !unlisted_.empty()) target_->write(facts_->sources(), records, unlisted_);
    unlisted_.clear();
  } catch (const FileError&) {
    for (const FactRecord& record : records) news_.add(record);
    throw;
  }
}

void Knowledge::name_fallen_claims(const std::function<bool(const Position&)>& is_asked) {
  if (!is_asked && std::exchange(revision_when_named_, facts_->revision()) == facts_->revision()) return;
  for (const FallenClaim& claim : fallen_claims(*facts_)) {
    const bool is_ours = std::ranges::binary_search(claim.sources, Sources::kThisRun);
    if ((is_ours || (is_asked && is_asked(claim.position))) && named_.insert(claim.message).second)
      options_.notice(claim.message);
  }
}

}  // namespace sylver
