#include "engine/finite/stream.hpp"

#include "base/machine/hash.hpp"

namespace sylver::finite {
namespace {

// The rest is for the threads' caches and work space, and for the program itself.
std::uint64_t share_for_chunks(std::uint64_t limit) {
  constexpr std::uint64_t kLeastRest = 56 << 20;
  return limit - std::max(limit / 4, std::min(limit / 4 * 3, kLeastRest));
}

}  // namespace

Stream::Stream(MemoryAccount& memory)
    : reservation_(memory),
      most_resident_bytes_(share_for_chunks(memory.limit())),
      can_spill_(memory.shelf() != nullptr) {}

std::size_t Stream::cache_bytes() const { return reservation_.account().limit() / 8; }

std::size_t Stream::add_chunk(std::size_t bytes) {
  return add_words((bytes + RecordReader::kSlack + sizeof(Word) - 1) / sizeof(Word));
}

std::size_t Stream::add_words(std::size_t count) {
  // The table of chunks may be twice as long as it need be.
  reservation_.add(count * sizeof(Word) + 2 * sizeof(Chunk));
  auto words = std::make_unique<Word[]>(count);
  auto* const bytes = reinterpret_cast<std::uint8_t*>(words.get());
  const std::lock_guard lock(mutex_);
  chunks_.grow() = {std::move(words), bytes, count};
  bytes_ += count * sizeof(Word);
  return chunks_.size() - 1;
}

bool Stream::spill(const Budget& budget) {
  if (can_spill_ && !file_) file_ = reservation_.account().shelf()->open_spill_file();
  can_spill_ &= file_ != nullptr;
  const std::size_t first = first_resident_;
  for (const std::size_t end = (first + chunks_.size() + 1) / 2;
       can_spill_ && first_resident_ < end && !budget.is_over();) {
    Chunk& chunk = chunks_[first_resident_];
    const std::span<const Word> words(chunk.words.get(), chunk.word_count);
    const std::optional<std::uint64_t> offset = file_->append(words);
    can_spill_ = offset.has_value();
    if (!offset) break;
    reservation_.release(words.size_bytes());
    chunk = {nullptr, nullptr, words.size(), *offset, checksum_of(words)};
    ++first_resident_;
  }
  return first_resident_ > first;
}

void Stream::read_back(std::size_t chunk, std::vector<Word>& words) const {
  const Chunk& stored = chunks_[chunk];
  words.resize(stored.word_count);
  if (file_->read(stored.offset_in_file, words) && checksum_of(words) == stored.checksum) return;
  file_->report_damage();
  throw LimitReached(Limit::memory);
}

void Stream::save_chunk(std::size_t chunk, StateOutput& out) const {
  if (chunk >= first_resident_)
    return out.put_counted({chunks_[chunk].words.get(), chunks_[chunk].word_count});
  std::vector<Word> words;
  read_back(chunk, words);
  out.put_counted(words);
}

void Stream::load_chunk(StateInput& in, const Budget& budget) {
  budget.check();
  if (is_crowded()) spill(budget);
  const auto count = static_cast<std::size_t>(in.get_number());
  // Others may hold so much memory that it runs out before the stream is crowded.
  while (limit_of([&] { add_words(count); }) != Limit::none) {
    if (!spill(budget)) throw LimitReached(Limit::memory);
  }
  in.get({chunks_[chunks_.size() - 1].words.get(), count});
}

const std::uint8_t* StreamReader::fetch(std::size_t chunk) {
  if (const auto place = places_.find(chunk); place != places_.end()) {
    cache_.splice(cache_.begin(), cache_, place->second);
  } else {
    while (!cache_.empty() && reservation_.bytes() + Stream::kChunkBytes > cache_bytes_) {
      reservation_.release(cache_.back().words.size() * sizeof(Word));
      places_.erase(cache_.back().chunk);
      cache_.pop_back();
    }
    std::vector<Word> words;
    stream_.read_back(chunk, words);
    reservation_.add(words.size() * sizeof(Word));
    cache_.push_front({chunk, std::move(words)});
    places_[chunk] = cache_.begin();
  }
  return reinterpret_cast<const std::uint8_t*>(cache_.front().words.data());
}

// A long record that does not fit gets a chunk of its own, so that little of the open one goes to waste.
Link StreamWriter::add(std::span<const std::uint8_t> record) {
  if (record.size() > std::max(room_, Stream::kChunkBytes / 16)) {
    const std::size_t chunk = stream_.add_chunk(record.size() + Link::kFirstAddress);
    std::ranges::copy(record, stream_.in_memory(chunk) + Link::kFirstAddress);
    return Link::to_record((chunk << Stream::kPlaceBits) + Link::kFirstAddress);
  }
  make_room(record.size());
  return close_record(std::ranges::copy(record, at_).out);
}

void StreamWriter::open_chunk() {
  const std::size_t chunk = stream_.add_chunk(Stream::kChunkBytes);
  at_ = stream_.in_memory(chunk) + Link::kFirstAddress;
  address_ = (chunk << Stream::kPlaceBits) + Link::kFirstAddress;
  room_ = Stream::kChunkBytes - Link::kFirstAddress;
}

}  // namespace sylver::finite
