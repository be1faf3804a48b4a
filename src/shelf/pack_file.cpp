#include "shelf/pack_file.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

namespace sylver {
namespace {

constexpr std::string_view kHeader = "sylver pack 1\n\n\n";
static_assert(kHeader.size() == PackFile::kHeaderBytes && std::endian::native == std::endian::little);

/// Before each record: the lengths of its two frames.
struct Lengths {
  std::uint64_t head;
  std::uint64_t body;
};

// Appends one frame, and returns its length.
std::uint64_t append_frame(std::span<const std::uint64_t> words, std::string& bytes) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  // Cells hardly repeat, so a longer search for matches gains little.
  constexpr int kLevel = -5;
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  const std::size_t start = bytes.size();
  bytes.resize(start + ZSTD_compressBound(words.size_bytes()));
  const std::size_t length =
      ZSTD_compress2(context.get(), &bytes[start], bytes.size() - start, words.data(), words.size_bytes());
  if (ZSTD_isError(length) != 0) throw std::bad_alloc();
  bytes.resize(start + length);
  return length;
}

std::optional<std::vector<std::uint64_t>> words_in(std::string_view frame) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  // No block of a frame gives more than 128 KiB for its four bytes. A damaged length must not take all the
  // memory.
  constexpr std::uint64_t kLargestRatio = 1 << 15;
  constexpr std::uint64_t kLargestBody = std::uint64_t{1} << 34;
  // The fifth byte of a frame says whether it has a checksum.
  constexpr char kHasChecksum = 4;
  const std::uint64_t bytes = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (bytes > std::min(kLargestRatio * frame.size(), kLargestBody) || bytes % sizeof(std::uint64_t) != 0 ||
      (frame[4] & kHasChecksum) == 0)
    return std::nullopt;
  std::vector<std::uint64_t> words(bytes / sizeof(std::uint64_t));
  if (ZSTD_decompressDCtx(context.get(), words.data(), bytes, frame.data(), frame.size()) != bytes)
    return std::nullopt;
  return words;
}

// The head is the progress, the checksum of the body's frame, the length of the key, the key and the label.
// By the checksum a body is known to belong to its head.
constexpr std::size_t kWordsBeforeKey = 3;

std::uint64_t checksum_of(std::string_view frame) {
  std::uint32_t checksum = 0;
  if (frame.size() >= sizeof(checksum))
    std::memcpy(&checksum, &frame[frame.size() - sizeof(checksum)], sizeof(checksum));
  return checksum;
}

std::optional<PackedRecord> record_in(std::string_view head, const Lengths& lengths,
                                      std::uint64_t& body_checksum) {
  const std::optional<std::vector<std::uint64_t>> words = words_in(head);
  if (!words || words->size() <= kWordsBeforeKey || (*words)[2] == 0 ||
      (*words)[2] > words->size() - kWordsBeforeKey)
    return std::nullopt;
  body_checksum = (*words)[1];
  const auto key = words->begin() + kWordsBeforeKey;
  const auto label = key + static_cast<std::ptrdiff_t>((*words)[2]);
  return PackedRecord{{key, label},
                      words->front(),
                      {{label, words->end()}, lengths.body > 0},
                      0,
                      sizeof(lengths) + lengths.head + lengths.body};
}

}  // namespace

std::string encode_record(const Shelf::NewRecord& record) {
  std::string body;
  if (!record.body.empty()) append_frame(record.body, body);
  std::vector<std::uint64_t> head{record.progress, checksum_of(body), record.key.size()};
  head.insert(head.end(), record.key.begin(), record.key.end());
  head.insert(head.end(), record.label.begin(), record.label.end());
  std::string bytes(sizeof(Lengths), '\0');
  const Lengths lengths{append_frame(head, bytes), body.size()};
  std::memcpy(bytes.data(), &lengths, sizeof(lengths));
  return bytes + body;
}

std::optional<PackedRecord> decode_record(std::string_view bytes) {
  Lengths lengths{};
  if (bytes.size() < sizeof(lengths)) return std::nullopt;
  std::memcpy(&lengths, bytes.data(), sizeof(lengths));
  bytes.remove_prefix(sizeof(lengths));
  if (lengths.head > bytes.size() || lengths.body != bytes.size() - lengths.head) return std::nullopt;
  std::uint64_t checksum = 0;
  std::optional<PackedRecord> found = record_in(bytes.substr(0, lengths.head), lengths, checksum);
  bytes.remove_prefix(lengths.head);
  std::optional<std::vector<std::uint64_t>> body =
      found && checksum == checksum_of(bytes) ? words_in(bytes) : std::nullopt;
  if (!found || !body) return std::nullopt;
  found->record.body = std::move(*body);
  return found;
}

PackFile::PackFile(const std::filesystem::path& path, Mode mode)
    : descriptor_(
          open(path.c_str(), O_CLOEXEC | (mode == Mode::read ? O_RDONLY : O_RDWR | O_CREAT | O_EXCL), 0666)) {
  if (mode == Mode::create && descriptor_ >= 0 && !write(0, kHeader)) close(std::exchange(descriptor_, -1));
  if (descriptor_ < 0) error_of_opening_ = errno;
}

PackFile::~PackFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool PackFile::write(std::uint64_t offset, std::string_view bytes) const {
  errno = error_of_opening_;
  while (!bytes.empty() && descriptor_ >= 0) {
    const ssize_t count = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    bytes.remove_prefix(count);
    offset += count;
  }
  return bytes.empty();
}

bool PackFile::read(std::uint64_t offset, std::span<char> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    bytes = bytes.subspan(count);
    offset += count;
  }
  return true;
}

std::optional<std::string> PackFile::read(std::uint64_t offset, std::uint64_t count) const {
  std::string bytes(count, '\0');
  return read(offset, bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

PackFile::End PackFile::scan(std::uint64_t& offset, const std::function<void(PackedRecord)>& visit) const {
  constexpr std::uint64_t kLongestHead = 1 << 20;
  struct stat status {};
  const std::optional<std::string> header = read(0, kHeaderBytes);
  if (!header || fstat(descriptor_, &status) != 0) return End::sound;
  if (header != kHeader) return End::foreign;
  const auto size = static_cast<std::uint64_t>(status.st_size);
  while (const std::optional<std::string> bytes = read(offset, sizeof(Lengths))) {
    Lengths lengths{};
    std::memcpy(&lengths, bytes->data(), sizeof(lengths));
    if (lengths.head > kLongestHead) return End::damaged;
    if (lengths.head == 0 || lengths.body > size ||
        offset + sizeof(lengths) + lengths.head + lengths.body > size)
      break;
    std::uint64_t checksum = 0;
    std::optional<PackedRecord> found =
        record_in(read(offset + sizeof(lengths), lengths.head).value_or(""), lengths, checksum);
    if (!found) return End::damaged;
    found->offset = std::exchange(offset, offset + found->bytes);
    visit(std::move(*found));
  }
  return End::sound;
}

}  // namespace sylver
