#include "shelf/pack_shelf.hpp"

#include <random>
#include <utility>

#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/vfs.h>

#include "text/quantities.hpp"

namespace sylver {
namespace {

using namespace std::chrono_literals;

bool is_pack_of(const std::filesystem::path& file, const std::string& role) {
  return file.extension() == ".sieve" &&
         file.filename().string().starts_with(role == "whole" ? "pack-" : "pack-" + role + ".");
}

}  // namespace

void PackShelf::say_once(bool& has_said, const std::string& message) const {
  if (!std::exchange(has_said, true) && options_.notice) options_.notice(message);
}

void PackShelf::read_folder() {
  const bool is_first = !std::exchange(read_at_, Clock::now());
  std::error_code error;
  for (const auto& file : std::filesystem::directory_iterator(options_.folder, error)) {
    const bool is_own = is_pack_of(file, options_.role);
    const bool is_for_all = file.path().filename().string().starts_with("pack-whole.");
    if (!is_pack_of(file, "whole") || !(is_own || is_for_all || options_.is_shared)) continue;
    const std::shared_ptr<Pack> pack =
        packs_.try_emplace(file, std::make_shared<Pack>(Pack{file, is_own && is_first})).first->second;
    if (pack->is_made_here) continue;
    ++pack->records;
    const PackFile::End end = PackFile(file, PackFile::Mode::read).scan(pack->bytes, [&](PackedRecord place) {
      const auto known = index_.find(place.key);
      const auto rank = [](const PackedRecord& some) {
        return std::pair(some.record.has_body, some.progress);
      };
      if (known != index_.end() && rank(known->second.place) >= rank(place)) return;
      ++pack->records;
      enter(pack, std::move(place));
    });
    --pack->records;
    if (end != PackFile::End::sound)
      say_once(has_said_lost_,
               fmt::format("{} is {}; what it held will be sieved again", file.path().string(),
                           end == PackFile::End::damaged ? "damaged" : "no pack file of this release"));
    if (end == PackFile::End::foreign) pack->is_own = false;
    // A torn end takes room too.
    if (pack->is_own) {
      pack->bytes = std::max(pack->bytes, file.file_size(error));
      pack->is_made_here = true;
    }
  }
  if (!is_first) return;
  std::filesystem::path existing = std::filesystem::absolute(options_.folder);
  while (!exists(existing, error) && existing.has_relative_path()) existing = existing.parent_path();
  struct statfs kind {};
  is_in_memory_ =
      statfs(existing.c_str(), &kind) == 0 && (kind.f_type == TMPFS_MAGIC || kind.f_type == RAMFS_MAGIC);
  if (!options_.most_bytes)
    options_.most_bytes =
        space(existing, error).available / 2 + (own_bytes() + options_.checkpoint_bytes) / 2;
}

void PackShelf::refresh() {
  const std::lock_guard lock(mutex_);
  if (!read_at_ || (options_.is_shared && Clock::now() > *read_at_ + 10s)) read_folder();
}

// The record is counted in its pack already.
void PackShelf::enter(const std::shared_ptr<Pack>& pack, PackedRecord place) {
  Entry& entry = index_[std::move(place.key)];
  place.key = {};
  if (const std::shared_ptr<Pack> earlier = std::exchange(entry, {pack, std::move(place)}).pack)
    release(earlier);
}

void PackShelf::release(const std::shared_ptr<Pack>& pack) {
  if (--pack->records > 0 || pack->writer || !pack->is_own) return;
  std::error_code ignored;
  std::filesystem::remove(pack->path, ignored);
  packs_.erase(pack->path);
}

void PackShelf::seal(std::shared_ptr<Pack>& pack) {
  if (!pack) return;
  pack->writer.reset();
  release(std::exchange(pack, nullptr));
}

void PackShelf::lose(const std::shared_ptr<Pack>& pack) {
  std::erase_if(index_, [&](const auto& entry) { return entry.second.pack == pack; });
  for (std::shared_ptr<Pack>* open : {&for_final_, &for_passing_}) {
    if (*open == pack) seal(*open);
  }
  std::error_code ignored;
  if (pack->is_own) std::filesystem::remove(pack->path, ignored);
  packs_.erase(pack->path);
}

std::optional<Shelf::Record> PackShelf::find(Key key) {
  const std::lock_guard lock(mutex_);
  if (!read_at_) read_folder();
  const auto entry = index_.find(key);
  return entry == index_.end() ? std::nullopt : std::optional(entry->second.place.record);
}

std::optional<Shelf::Record> PackShelf::fetch(Key key) {
  std::unique_lock lock(mutex_);
  for (auto found = index_.find(key); found != index_.end() && found->second.place.record.has_body;
       found = index_.find(key)) {
    const Entry entry = found->second;
    lock.unlock();
    const std::optional<std::string> bytes =
        PackFile(entry.pack->path, PackFile::Mode::read).read(entry.place.offset, entry.place.bytes);
    std::optional<PackedRecord> read = bytes ? decode_record(*bytes) : std::nullopt;
    if (read && std::ranges::equal(read->key, key)) return std::move(read->record);

    // Unless it has just been moved, it is lost.
    lock.lock();
    found = index_.find(key);
    if (found == index_.end() || found->second.pack != entry.pack ||
        found->second.place.offset != entry.place.offset)
      continue;
    found->second.place.record.has_body = false;
    std::error_code ignored;
    const bool is_gone = !exists(entry.pack->path, ignored);
    if (is_gone) lose(entry.pack);
    say_once(has_said_lost_, fmt::format("{} is {}; what it held will be sieved again",
                                         entry.pack->path.string(), is_gone ? "gone" : "damaged"));
  }
  return std::nullopt;
}

std::uint64_t PackShelf::own_bytes() const {
  std::uint64_t bytes = spilled_bytes_;
  for (const auto& [path, pack] : packs_) bytes += pack->is_own ? pack->bytes : 0;
  return bytes;
}

std::uint64_t PackShelf::most_pack_bytes() const {
  constexpr std::uint64_t kLargestPack = 256 << 20;
  constexpr std::uint64_t kFewestPacks = 16;
  return std::min(kLargestPack, options_.most_bytes.value() / kFewestPacks);
}

// The entry has a pack, an offset and a length.
PackShelf::Entry PackShelf::claim_room(std::uint64_t bytes, bool is_final) {
  std::shared_ptr<Pack>& pack = is_final ? for_final_ : for_passing_;
  if (pack && pack->bytes + bytes > most_pack_bytes()) seal(pack);
  if (!pack) {
    std::error_code shows_on_writing;
    std::filesystem::create_directories(options_.folder, shows_on_writing);
    std::random_device random;
    const std::filesystem::path path =
        options_.folder / fmt::format("pack-{}.{:08x}{:08x}.sieve", options_.role, random(), random());
    // Being open counts as a record.
    pack = packs_[path] =
        std::make_shared<Pack>(Pack{path, true, true, PackFile::kHeaderBytes, 1,
                                    std::make_shared<PackFile>(path, PackFile::Mode::create)});
  }
  ++pack->records;
  return {pack, {.key = {}, .offset = std::exchange(pack->bytes, pack->bytes + bytes), .bytes = bytes}};
}

// Copies the records of a pack that are needed, and the labels of the others, so that it can go.
void PackShelf::compact(const std::shared_ptr<Pack>& pack, const IsNeeded& is_needed) {
  const PackFile file(pack->path, PackFile::Mode::read);
  for (auto& [key, entry] : index_) {
    if (entry.pack != pack) continue;
    PackedRecord& place = entry.place;
    std::optional<std::string> bytes =
        place.record.has_body && is_needed(key) ? file.read(place.offset, place.bytes) : std::nullopt;
    place.record.has_body = bytes.has_value();
    if (!bytes) bytes = encode_record({key, place.record.label, {}, place.progress, true});
    const Entry room = claim_room(bytes->size(), true);
    place.record.has_body &= room.pack->writer->write(room.place.offset, *bytes);
    std::tie(entry.pack, place.offset, place.bytes) =
        std::tie(room.pack, room.place.offset, room.place.bytes);
  }
  lose(pack);
}

bool PackShelf::make_room(std::uint64_t bytes, const IsNeeded& is_needed) {
  // Compacting a pack takes up to that much room before it frees any.
  const auto has_room = [&] {
    return own_bytes() + bytes + most_pack_bytes() + 2 * PackFile::kHeaderBytes <=
           options_.most_bytes.value();
  };
  if (has_room()) return true;
  constexpr std::uint64_t kLabelBytes = 150;
  std::map<std::shared_ptr<Pack>, std::uint64_t> needed;
  for (const auto& [path, pack] : packs_) {
    if (pack->is_own && !pack->writer) needed[pack] = 0;
  }
  for (const auto& [key, entry] : index_) {
    if (const auto sum = needed.find(entry.pack); sum != needed.end())
      sum->second += is_needed(key) ? entry.place.bytes : kLabelBytes;
  }
  std::multimap<double, std::shared_ptr<Pack>> by_share_needed;
  for (const auto& [pack, sum] : needed)
    by_share_needed.emplace(static_cast<double>(sum) / static_cast<double>(pack->bytes), pack);
  constexpr double kMostShareWorthCopying = 0.8;
  for (const auto& [share, pack] : by_share_needed) {
    if (has_room() || share > kMostShareWorthCopying) break;
    compact(pack, is_needed);
  }
  return has_room();
}

// A quota does not show until it is reached, and then facts and rows need room more than we do.
void PackShelf::give_back_half() {
  options_.most_bytes = own_bytes() / 2;
  for (const auto& [path, pack] : std::map(packs_)) {
    if (pack->is_own && own_bytes() > *options_.most_bytes) lose(pack);
  }
}

std::uint64_t PackShelf::bytes_in_memory() {
  const std::lock_guard lock(mutex_);
  return is_in_memory_ ? own_bytes() : 0;
}

bool PackShelf::put(const NewRecord& record, const IsNeeded& is_needed) {
  if (Clock::now() < refuses_until_.load()) return false;
  const std::string bytes = encode_record(record);
  std::unique_lock lock(mutex_);
  if (!read_at_) read_folder();
  const auto refuse = [&](const std::string& cause, Clock::time_point started) {
    say_once(has_said_full_, fmt::format("{} {}; the sieve goes on in memory, and saves less",
                                         options_.folder.string(), cause));
    // Looking for room then takes at most a twentieth of the time.
    refuses_until_ = Clock::now() + 20 * (Clock::now() - started);
    return false;
  };
  const Clock::time_point started = Clock::now();
  if (!make_room(bytes.size(), is_needed))
    return refuse(fmt::format("is full at {} (raise --disk)",
                              format_bytes(static_cast<double>(options_.most_bytes.value()))),
                  started);

  Entry entry = claim_room(bytes.size(), record.is_final);
  const std::shared_ptr<PackFile> writer = entry.pack->writer;
  lock.unlock();
  const bool is_written = writer->write(entry.place.offset, bytes);
  const std::error_code cause(errno, std::generic_category());
  lock.lock();
  if (!is_written || !packs_.contains(entry.pack->path)) {
    // Nothing after the hole could be found again.
    if (std::shared_ptr<Pack>& open = record.is_final ? for_final_ : for_passing_; open == entry.pack)
      seal(open);
    release(entry.pack);
    if (!is_written && (cause.value() == ENOSPC || cause.value() == EDQUOT)) give_back_half();
    return !is_written && refuse(fmt::format("cannot be written ({})", cause.message()), started - 10ms);
  }
  entry.place = {{record.key.begin(), record.key.end()},
                 record.progress,
                 {{record.label.begin(), record.label.end()}, true},
                 entry.place.offset,
                 bytes.size()};
  enter(entry.pack, std::move(entry.place));
  return true;
}

void PackShelf::checkpoint(const std::function<void()>& save) {
  // So that saving takes at most 3% of the time.
  constexpr int kPatience = 32;
  const Clock::time_point start = Clock::now();
  save();
  const std::lock_guard lock(mutex_);
  seal(for_passing_);
  save_due_ = Clock::now() +
              std::max<Clock::duration>(
                  options_.save_every, (options_.save_every == 0ms ? 0 : kPatience) * (Clock::now() - start));
}

void remove_packs(const std::filesystem::path& folder, const std::string& role) {
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
    if (is_pack_of(file, role)) std::filesystem::remove(file, ignored);
  }
  if (!is_symlink(folder, ignored)) std::filesystem::remove(folder, ignored);
}

}  // namespace sylver
