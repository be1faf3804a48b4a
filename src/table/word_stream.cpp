#include "table/word_stream.hpp"

#include "sylver/error.hpp"

namespace sylver {
namespace {

constexpr std::int64_t kWordsPerBatch = 1 << 18;

}  // namespace

WordWriter::WordWriter(TableFileWriter& file) : file_(file), waiting_(Schema{{"word"}}) {
  file.add_table("words", {{"word"}}, Compression::off);
}

void WordWriter::put(std::span<const std::uint64_t> words) {
  std::vector<std::int64_t>& values = waiting_.columns.front().values;
  while (!words.empty()) {
    const std::span<const std::uint64_t> some =
        words.first(std::min<std::size_t>(words.size(), kWordsPerBatch - values.size()));
    values.insert(values.end(), some.begin(), some.end());
    words = words.subspan(some.size());
    if (std::ssize(values) == kWordsPerBatch) finish();
  }
}

std::int64_t WordWriter::finish() {
  std::vector<std::int64_t>& values = waiting_.columns.front().values;
  waiting_.rows = values.size();
  file_.append(waiting_);
  count_ += std::ssize(values);
  values.clear();
  return count_;
}

void WordReader::get(std::span<std::uint64_t> words) {
  for (std::uint64_t& word : words) {
    if (at_end())
      throw DamagedFile(file_.path().string() + ": the file is damaged (its state ends too soon)");
    if (next_ == batch_start_ + static_cast<std::int64_t>(batch_.rows)) {
      batch_start_ = next_;
      batch_ = file_.read(table_, next_, kWordsPerBatch);
    }
    word = static_cast<std::uint64_t>(batch_.columns.front().values[next_++ - batch_start_]);
  }
}

}  // namespace sylver
