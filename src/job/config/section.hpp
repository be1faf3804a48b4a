// A section of a TOML file, read so that every error names the file, the line and the key.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/text/text_file.hpp"

namespace sylver {

/// One value of a key, or one element of its array.
struct Item {
  enum class Type : std::uint8_t { text, integer, boolean, integers, other };

  /// Runs `read` on the text, and gives any InputError that it throws this item's place.
  template <class Read>
  auto parse(Read&& read) const {
    try {
      return read(text);
    } catch (const LocatedError&) {
      throw;
    } catch (const InputError& error) {
      fail(error.what());
    }
  }
  [[noreturn]] void fail(std::string_view cause) const;

  std::string file;
  std::size_t line = 0;
  std::string key;
  Type type = Type::other;
  /// An integer in decimal, and an array of integers as "[4,5]".
  std::string text{};
};

class Section {
 public:
  /// The top level of a file. Keys are read in any case, and with - for _.
  static Section parse(const TextFile& file);

  /// Refuses any other key, and suggests the nearest known one.
  void allow_only(const std::vector<std::string>& keys) const;

  void refuse(std::string_view key, std::string_view cause) const;

  bool has(std::string_view key) const { return find(key) != nullptr; }
  /// A string, or else a value of type `also`.
  std::optional<Item> item(std::string_view key, Item::Type also = Item::Type::text) const;
  Item required_item(std::string_view key, Item::Type also = Item::Type::text) const;
  /// A string, a number or an array of numbers.
  Item position_item(std::string_view key) const;
  std::optional<Item> boolean(std::string_view key) const;
  /// An array of such items, or a single one. Empty if the key is absent.
  std::vector<Item> items(std::string_view key, Item::Type also = Item::Type::text) const;

  /// [key], and all of [[key]].
  const Section* section(std::string_view key) const;
  const std::vector<Section>& sections(std::string_view key) const;

  /// Where the section starts.
  const Item& heading() const { return heading_; }
  /// Refuses a section that has both keys, or neither.
  void require_one_of(std::string_view first, std::string_view second) const;

 private:
  friend struct SectionBuilder;
  struct Entry {
    Item value;
    bool is_array = false;
    std::vector<Item> elements{};
    std::vector<Section> sections{};
  };

  const Entry* find(std::string_view key) const;

  Item heading_;
  std::vector<Entry> entries_;
};

/// The text of `file`, which is a valid configuration, with the lines of TOML `keys[i]` put into its table i.
/// They replace the keys of the same names, and the key `positions` replaces the key `file`. Unless all are
/// empty, the comments are lost.
std::string with_keys_in_tables(const TextFile& file, const std::vector<std::string>& keys);

}  // namespace sylver
