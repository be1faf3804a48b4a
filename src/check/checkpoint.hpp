// The saved state of a replay, from which it resumes after a kill. There is no mathematics here.
//
// The file is a sequence of pieces of words, each followed by a checksum of all up to there. The first is the
// identity, which says what the state belongs to.
#pragma once

#include <functional>

#include "disk.hpp"

namespace check {

// Writes a piece to the file, or fills it from there. So one function can describe a state for both.
struct Transfer {
  bool is_loading;
  std::function<void(std::span<Word>)> move_piece;

  void operator()(std::span<Word> piece) const { move_piece(piece); }
  // Gives the number that is saved or loaded, which must be from 0 to `most`.
  Number number(Number value, Number most) const;
};
using State = std::function<void(const Transfer&)>;

// A saved state is damaged, or belongs to something else.
struct UselessState : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Checkpoint {
 public:
  // Takes the first name in the folder that is made from the identity, and that no running check has. The
  // identity must outlive this object.
  Checkpoint(const std::filesystem::path& folder, BitsView identity);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  // Leaves nothing but the state.
  ~Checkpoint();

  std::string path() const { return name_ + ".state"; }
  // Gives false if there is no state. Throws UselessState at the first piece that is wrong.
  bool load(const State& state) const;
  // The earlier state stays until this one is whole.
  void save(const State& state) const;
  void remove() const;

 private:
  BitsView identity_;
  std::string name_;
  std::unique_ptr<File> lock_;
};

}  // namespace check
