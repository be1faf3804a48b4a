// How an engine saves a long computation without knowing of files. A state is a stream of words, whose layout
// docs/internals/files.md gives. It is a cache: a release that cannot read it does the work again.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sylver {

class StateOutput {
 public:
  virtual ~StateOutput() = default;
  virtual void put(std::span<const std::uint64_t> words) = 0;

  void put_numbers(std::initializer_list<std::int64_t> numbers) {
    for (const std::int64_t number : numbers) {
      const auto word = static_cast<std::uint64_t>(number);
      put({&word, 1});
    }
  }
  /// The length, and then the words.
  void put_counted(std::span<const std::uint64_t> words) {
    put_numbers({std::ssize(words)});
    put(words);
  }
};

class StateInput {
 public:
  virtual ~StateInput() = default;
  virtual bool at_end() const = 0;
  virtual void get(std::span<std::uint64_t> words) = 0;

  std::int64_t get_number() {
    std::uint64_t word = 0;
    get({&word, 1});
    return static_cast<std::int64_t>(word);
  }
  std::vector<std::uint64_t> get_counted() {
    std::vector<std::uint64_t> words(get_number());
    get(words);
    return words;
  }
};

struct WordsOutput final : StateOutput {
  void put(std::span<const std::uint64_t> some) override {
    words.insert(words.end(), some.begin(), some.end());
  }
  std::vector<std::uint64_t> words;
};

struct WordsInput final : StateInput {
  explicit WordsInput(std::span<const std::uint64_t> all) : rest(all) {}
  bool at_end() const override { return rest.empty(); }
  void get(std::span<std::uint64_t> some) override {
    if (some.size() > rest.size()) throw std::out_of_range("a saved state is too short");
    std::ranges::copy(rest.first(some.size()), some.begin());
    rest = rest.subspan(some.size());
  }
  std::span<const std::uint64_t> rest;
};

/// The state of one computation, in two streams. What is finished is added to the first, once; the second is
/// replaced at each save. So a save costs little, however much came before.
class SavedState {
 public:
  using Write = std::function<void(StateOutput&)>;
  using Read = std::function<void(StateInput&)>;

  virtual ~SavedState() = default;
  /// Any thread may ask.
  virtual bool is_due() const = 0;
  virtual void save(const Write& finished, const Write& current) = 0;
  /// Calls `finished` for each save, in order, and then `current`; or neither, if no intact state is stored.
  virtual void load(const Read& finished, const Read& current) = 0;
  /// For a state whose results have been handed on.
  virtual void discard() = 0;
};

/// States are named by what they compute, such as "sweep 3 to genus 40{9,11}", and never by who asked. So
/// any later search that needs the same can go on with one.
class Checkpoints {
 public:
  virtual ~Checkpoints() = default;
  /// The state of that name, whether or not it is stored yet.
  virtual std::unique_ptr<SavedState> open(std::string_view computation) = 0;
  virtual bool has(std::string_view computation) const = 0;
  /// The names of the stored states that start with `prefix`.
  virtual std::vector<std::string> stored(std::string_view prefix) const = 0;
};

}  // namespace sylver
