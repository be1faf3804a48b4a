#include "search/resources.hpp"

#include "base/machine/allowance.hpp"
#include "base/machine/parallel.hpp"
#include "facts/verdicts.hpp"
#include "search/consult.hpp"
#include "sylver/error.hpp"
#include "table/atomic_file.hpp"

namespace sylver {

Resources resolved(const Resources& resources) {
  const auto for_searches = [](std::uint64_t bytes) { return bytes / 100 * kPercentForSearches; };
  if (resources.threads && *resources.threads < 1) throw InputError("at least one thread is needed");
  const int threads = resources.threads ? *resources.threads : allowed_threads();
  const std::uint64_t bytes =
      resources.memory_bytes ? *resources.memory_bytes : for_searches(allowed_memory());
  const std::optional<AddressSpace> space = allowed_address_space(threads);
  return space ? Resources{space->threads, std::min(bytes, for_searches(space->bytes))}
               : Resources{threads, bytes};
}

std::uint64_t reservable_bytes(std::uint64_t limit) {
  // It covers the program, the account's allowance, and what the process gains between two measurements.
  constexpr std::uint64_t kMostLeft = 256 << 20;
  // Searches get all of a small limit. Beyond it a third is left, which reaches the full amount at 1 GiB.
  return limit - std::min(kMostLeft, (limit - std::min(limit, kMostLeft)) / 3);
}

void with_resources(const Request& request, const std::function<void(const SearchContext&)>& work,
                    ShelfOptions shelf) {
  const Resources& resources = request.resources;
  const Resources given = resolved(resources);
  if (resources.scratch) {
    check_writable(*resources.scratch / "sieve");
    shelf.folder = *resources.scratch;
  }
  std::optional<TemporaryFolder> own_folder;
  if (resources.scratch && (shelf.starts_empty || is_cross_check(request.search)))
    shelf.folder = own_folder.emplace(*resources.scratch).path();
  // The sieve itself needs most of the memory.
  shelf.most_bytes_in_memory = given.memory_bytes.value() / 4;
  shelf.most_bytes = resources.disk_bytes;
  std::optional<ScratchFolder> folder;
  if (!shelf.folder.empty() && resources.disk_bytes != 0) folder.emplace(std::move(shelf));
  MemoryAccount memory(reservable_bytes(given.memory_bytes.value()), folder ? &*folder : nullptr);
  with_threads(startable_threads(given.threads.value()), [&] {
    work({memory, request.stop, request.progress});
  });
}

}  // namespace sylver
