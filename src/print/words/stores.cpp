#include "print/words/stores.hpp"

#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"

namespace sylver {

void write_store_summary(const std::filesystem::path& folder, const StoreSummary& store, std::ostream& out) {
  out << fmt::format(
      "{} has facts on {}: {} P, {} N, and {} open with some moves refuted. The checker has confirmed "
      "{}.\nIt has {}.\n",
      folder.string(), format_count(store.p_positions + store.n_positions + store.open, "position"),
      format_count(store.p_positions), format_count(store.n_positions), format_count(store.open),
      format_count(store.checked), format_count(store.claims, "claim"));
  if (!store.withdrawn.empty()) out << fmt::format("Withdrawn: {}.\n", fmt::join(store.withdrawn, ", "));
  std::vector<std::vector<std::string>> lines{
      {"source", "facts that rest on it", "claims", "release", "name"}};
  for (const StoreSource& source : store.sources)
    lines.push_back(
        {source.id, format_count(source.facts), format_count(source.claims), source.release, source.name});
  if (lines.size() > 1) write_aligned(lines, "  ", out << '\n');
}

}  // namespace sylver
