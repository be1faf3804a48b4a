// Numbered pieces of words that wait from one row to a later one, in memory or on the disk. There is no
// mathematics here.
#pragma once

#include <optional>

#include "disk.hpp"

namespace check {

class History {
 public:
  History() = default;
  // Takes the words of each piece. The first pieces get memory, up to `most_bytes`, and the others go to a
  // file in the folder.
  History(const Vector<Number>& sizes, Number most_bytes, const std::filesystem::path& folder);

  // A piece is zero until it is written. Threads may use different pieces at once.
  void read(Number piece, Word* words) const;
  void write(Number piece, const Word* words);

 private:
  struct Piece {
    Number place, size;
    std::optional<Word> checksum;  // Of what is on the disk.
  };

  Vector<Piece> pieces_;
  Bits memory_;  // The places below its size. The file has the rest.
  std::unique_ptr<File> file_;
};

}  // namespace check
