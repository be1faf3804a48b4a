#include "job/config/section.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "base/text/strings.hpp"

namespace sylver {
namespace {

void check_type(const Item& item, Item::Type also) {
  if (item.type == Item::Type::text || item.type == also) return;
  if (also == Item::Type::integer) item.fail("expected a whole number, or text in quotes");
  item.fail(also == Item::Type::integers ? "expected a position in quotes, such as \"{4,5}\""
                                         : "expected text in quotes");
}

// The length of the TOML string or comment with which `text` starts.
std::size_t length_of_string_or_comment(std::string_view text) {
  if (text.front() == '#') return std::min(text.find('\n'), text.size());
  const bool is_multiline = text.starts_with(std::string(3, text.front()));
  const std::string_view quotes = text.substr(0, is_multiline ? 3 : 1);
  std::size_t at = quotes.size();
  while (at < text.size() && !text.substr(at).starts_with(quotes) && (is_multiline || text[at] != '\n'))
    at += text[at] == '\\' && quotes.front() == '"' ? 2 : 1;
  // Quotes just before the closing three belong to the string.
  return std::min(is_multiline ? text.find_first_not_of(quotes, at) : at + 1, text.size());
}

// Mends two things between the strings and comments. Word processors and web pages leave non-breaking spaces,
// which TOML does not allow there. And toml++ recurses once for each dot of a key, until its stack ends.
std::string fit_for_parser(const TextFile& file) {
  constexpr int kMostDotsInKey = 16;
  std::string text;
  int dots = 0;
  for (std::string_view rest = file.text; !rest.empty();) {
    const std::string_view tokens = rest.substr(0, rest.find_first_of("\"'#=,\n"));
    dots += static_cast<int>(std::ranges::count(tokens, '.'));
    if (dots > kMostDotsInKey)
      throw LocatedError(file.name, std::ranges::count(text, '\n') + 1, "keys nest too deep");
    text += with_plain_spaces(tokens);
    rest.remove_prefix(tokens.size());
    if (rest.empty()) break;
    const bool ends_key = rest.front() == '=' || rest.front() == ',' || rest.front() == '\n';
    if (ends_key) dots = 0;
    const std::size_t length = ends_key ? 1 : length_of_string_or_comment(rest);
    text += rest.substr(0, length);
    rest.remove_prefix(length);
  }
  return text;
}

std::string usual_spelling(std::string_view key) { return replace_all(lower_case(key), "-", "_"); }

void replace_keys(toml::table& table, const std::string& lines) {
  for (auto&& [key, value] : toml::parse(lines)) {
    for (auto old = table.begin(); old != table.end();) {
      const std::string name = usual_spelling(old->first.str());
      old = name == key.str() || (name == "file" && key.str() == "positions") ? table.erase(old)
                                                                              : std::next(old);
    }
    table.insert(key, value);
  }
}

}  // namespace

std::string with_keys_in_tables(const TextFile& file, const std::vector<std::string>& keys) {
  if (std::ranges::all_of(keys, &std::string::empty)) return file.text;
  toml::table top = toml::parse(fit_for_parser(file));
  for (auto&& [name, node] : top) {
    if (usual_spelling(name.str()) != "table") continue;
    for (std::size_t index = 0; index < keys.size(); ++index)
      replace_keys(*(node.is_array() ? node.as_array()->at(index) : node).as_table(), keys[index]);
  }
  std::ostringstream text;
  text << top << '\n';
  return text.str();
}

struct SectionBuilder {
  static Item item_of(const toml::node& node, const std::string& file, const std::string& key) {
    Item item{file, std::max<std::size_t>(node.source().begin.line, 1), key};
    if (const auto* text = node.as_string()) {
      item.type = Item::Type::text;
      item.text = text->get();
    } else if (const auto* integer = node.as_integer()) {
      item.type = Item::Type::integer;
      item.text = std::to_string(integer->get());
    } else if (const auto* boolean = node.as_boolean()) {
      item.type = Item::Type::boolean;
      item.text = boolean->get() ? "true" : "false";
    } else if (const auto* array = node.as_array();
               array != nullptr && array->is_homogeneous(toml::node_type::integer)) {
      item.type = Item::Type::integers;
      for (const toml::node& number : *array)
        item.text += fmt::format("{}{}", item.text.empty() ? '[' : ',', number.as_integer()->get());
      item.text += "]";
    }
    return item;
  }

  static Section build(const toml::table& table, const std::string& file, const std::string& name) {
    Section section;
    section.heading_ = item_of(table, file, name);
    for (const auto& [written_key, node] : table) {
      const std::string key = usual_spelling(written_key.str());
      Section::Entry entry{item_of(node, file, key), node.is_array()};
      if (section.has(key)) entry.value.fail("the key is given twice");
      if (const auto* inner = node.as_table()) entry.sections.push_back(build(*inner, file, key));
      if (const auto* array = node.as_array()) {
        for (const toml::node& element : *array) {
          entry.elements.push_back(item_of(element, file, key));
          if (const auto* inner = element.as_table()) entry.sections.push_back(build(*inner, file, key));
        }
      }
      section.entries_.push_back(std::move(entry));
    }
    return section;
  }
};

void Item::fail(std::string_view cause) const {
  throw LocatedError(file, line, key.empty() ? std::string(cause) : fmt::format("{}: {}", key, cause));
}

Section Section::parse(const TextFile& file) {
  try {
    return SectionBuilder::build(toml::parse(fit_for_parser(file)), file.name, "");
  } catch (const toml::parse_error& error) {
    const std::size_t line = std::max<std::size_t>(error.source().begin.line, 1);
    LineCursor lines(file.text);
    while (lines.number() < line && lines.next()) {
    }
    const std::string_view text = lines.number() == line ? lines.line() : "";
    const bool is_curly =
        text.find("“") != std::string_view::npos || text.find("”") != std::string_view::npos;
    throw LocatedError(file.name, line,
                       fmt::format("{} is not TOML: {}", in_quotes(trimmed(text)),
                                   is_curly ? "use straight quotes" : error.description()));
  }
}

const Section::Entry* Section::find(std::string_view key) const {
  const auto found = std::find_if(entries_.begin(), entries_.end(),
                                  [&](const Entry& entry) { return entry.value.key == key; });
  return found == entries_.end() ? nullptr : &*found;
}

void Section::allow_only(const std::vector<std::string>& keys) const {
  for (const Entry& entry : entries_) {
    at_line(entry.value.file, entry.value.line, [&] { choose(entry.value.key, keys, "key"); });
  }
}

void Section::refuse(std::string_view key, std::string_view cause) const {
  if (const Entry* entry = find(key)) entry->value.fail(cause);
}

std::optional<Item> Section::item(std::string_view key, Item::Type also) const {
  const Entry* entry = find(key);
  if (entry == nullptr) return std::nullopt;
  check_type(entry->value, also);
  return entry->value;
}

Item Section::required_item(std::string_view key, Item::Type also) const {
  if (!has(key)) heading_.fail(fmt::format("the key '{}' is missing", key));
  return item(key, also).value();
}

Item Section::position_item(std::string_view key) const {
  const bool is_number = has(key) && find(key)->value.type == Item::Type::integer;
  return required_item(key, is_number ? Item::Type::integer : Item::Type::integers);
}

std::optional<Item> Section::boolean(std::string_view key) const {
  const Entry* entry = find(key);
  if (entry == nullptr) return std::nullopt;
  if (entry->value.type != Item::Type::boolean) entry->value.fail("expected true or false, without quotes");
  return entry->value;
}

std::vector<Item> Section::items(std::string_view key, Item::Type also) const {
  const Entry* entry = find(key);
  if (entry == nullptr) return {};
  std::vector<Item> result = entry->is_array ? entry->elements : std::vector{entry->value};
  for (const Item& item : result) check_type(item, also);
  return result;
}

const Section* Section::section(std::string_view key) const {
  const Entry* entry = find(key);
  if (entry == nullptr) return nullptr;
  if (entry->is_array || entry->sections.empty())
    entry->value.fail(fmt::format("expected a section, written [{}]", key));
  return &entry->sections.front();
}

const std::vector<Section>& Section::sections(std::string_view key) const {
  const Entry* entry = find(key);
  if (entry == nullptr) heading_.fail(fmt::format("there is no [[{}]] section", key));
  if (!entry->is_array || entry->sections.empty() || entry->sections.size() != entry->elements.size()) {
    entry->value.fail(fmt::format("expected sections, each written [[{}]]", key));
  }
  return entry->sections;
}

void Section::require_one_of(std::string_view first, std::string_view second) const {
  if (has(first) == has(second))
    heading_.fail(fmt::format("give exactly one of the keys '{}' and '{}'", first, second));
}

}  // namespace sylver
