#include "checkpoint.hpp"

#include <fcntl.h>

namespace check {

Number Transfer::number(Number value, Number most) const {
  Word word = value;
  move_piece({&word, 1});
  if (word > static_cast<Word>(most)) throw UselessState("is damaged");
  return word;
}

Checkpoint::Checkpoint(const std::filesystem::path& folder, BitsView identity) : identity_(identity) {
  std::error_code ignored;  // Opening the lock will say what is wrong.
  std::filesystem::create_directories(folder, ignored);
  for (Number copy = 1; lock_ == nullptr || !lock_->lock(); ++copy) {
    name_ = folder / text("sylver-check-", std::hex, checksum(identity_), std::dec, "-", copy);
    lock_ = std::make_unique<File>(name_ + ".lock", O_RDWR | O_CREAT);
  }
}

Checkpoint::~Checkpoint() {
  std::error_code ignored;
  for (const char* ending : {".new", ".lock"}) std::filesystem::remove(name_ + ending, ignored);
}

bool Checkpoint::load(const State& state) const {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path(), ignored)) return false;
  std::unique_ptr<File> file;
  Number place = 0;
  Word sum = 0;
  const auto read = [&](std::span<Word> piece) {
    Word stored = 0;
    try {
      if (file == nullptr) file = std::make_unique<File>(path(), O_RDONLY);
      if (!file->read(place, piece) || !file->read(place + std::ssize(piece), {&stored, 1}))
        throw UselessState("is truncated");
    } catch (const NotChecked&) {
      throw UselessState("cannot be read");
    }
    place += std::ssize(piece) + 1;
    sum = checksum(piece, sum);
    if (stored != sum) throw UselessState("is damaged");
  };
  try {
    Bits identity(identity_.size());
    read(identity);
    if (!is_same(identity, identity_)) throw UselessState("differs");
  } catch (const UselessState&) {
    throw UselessState("is of another proof or another version of the checker, or is damaged");
  }
  state({true, read});
  return true;
}

void Checkpoint::save(const State& state) const {
  const std::string unfinished = name_ + ".new";
  const File file(unfinished, O_WRONLY | O_CREAT | O_TRUNC);
  Number place = 0;
  Word sum = 0;
  const auto write = [&](BitsView piece) {
    sum = checksum(piece, sum);
    file.write(place, piece);
    file.write(place + std::ssize(piece), {&sum, 1});
    place += std::ssize(piece) + 1;
  };
  write(identity_);
  state({false, write});
  file.flush();
  // Without locks, another check of this proof may have taken the file away. That loses only this save.
  std::error_code error;
  std::filesystem::rename(unfinished, path(), error);
  if (error && error != std::errc::no_such_file_or_directory)
    throw NotChecked(text("the scratch folder cannot be used: ", path(), ": ", error.message()));
}

void Checkpoint::remove() const {
  std::error_code ignored;
  std::filesystem::remove(path(), ignored);
}

}  // namespace check
