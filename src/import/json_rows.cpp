// JSON, in the shapes that programs write:
//
//   {"position": [4,5], "outcome": "N"}               an object on each line, or one over several lines
//   [{"position": [4,5]}, {"position": [4,7]}]        an array of such objects
//   {"title": "Mine", "positions": [[4,5], [4,7]]}    positions, or such objects, under one key
#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text/strings.hpp"
#include "import/reading.hpp"

namespace sylver {
namespace {

using JsonValue = nlohmann::ordered_json;

std::string cell_of_json(const JsonValue& value) {
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

/// Adds each row of a JSON text as soon as it ends.
class JsonRows {
 public:
  /// `text` starts on `line`. Its rows are in the array under `rows_key`, if that is given.
  JsonRows(Reading& reading, std::size_t line, std::string_view text,
           std::optional<std::string> rows_key = {})
      : reading_(reading),
        line_(line),
        text_(text),
        stream_(std::string(text)),
        rows_key_(std::move(rows_key)),
        row_depth_(rows_key_               ? 2
                   : text.starts_with('[') ? 1
                                           : 0) {}

  void read() {
    try {
      std::ignore = JsonValue::parse(
          stream_, [this](int depth, Event event, JsonValue& value) { return hear(depth, event, value); });
    } catch (const JsonValue::exception& error) {
      const std::string_view cause = error.what();
      catch_up();
      reading_.fail(line_, "this is not JSON: " + std::string(cause.substr(cause.find("] ") + 2)));
    }
  }

 private:
  using Event = JsonValue::parse_event_t;

  // The parser tells no places, but its stream does.
  void catch_up() {
    const std::streamoff place = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    line_ += std::ranges::count(text_.substr(counted_, place - counted_), '\n');
    counted_ = place;
  }

  // Returns whether the parser should keep the value. The keys of a row are noted as they come, since the
  // parser would keep only the last of two that are equal.
  bool hear(int depth, Event event, const JsonValue& value) {
    constexpr int kDeepest = 16;
    if (depth > kDeepest) reading_.fail(line_, "its values nest too deep");
    if (rows_key_ && depth == 1 && event == Event::key) is_among_rows_ = value == *rows_key_;
    if (rows_key_ && !is_among_rows_) return true;
    if (depth == row_depth_ + 1 && event == Event::key) headings_.push_back(value.get<std::string>());
    if (depth != row_depth_) return true;
    if (event != Event::object_end && event != Event::array_end) catch_up();
    if (event == Event::object_start || event == Event::array_start) return true;
    add_row(value);
    return false;
  }

  void add_row(const JsonValue& row) {
    if (!row.is_object() && !(rows_key_ && (row.is_array() || row.is_string())))
      reading_.fail(line_, rows_key_ ? "an item is no position, nor an object" : "a row is no JSON object");
    Cells cells;
    for (const std::string& key : headings_) cells.push_back(cell_of_json(row[key]));
    if (!row.is_object()) {
      headings_ = {"position"};
      cells = {cell_of_json(row)};
    }
    reading_.set_header(line_, names_of_headings(std::exchange(headings_, {})));
    reading_.add_row(line_, cells);
  }

  Reading& reading_;
  std::size_t line_;
  std::string_view text_;
  std::istringstream stream_;
  /// How much of the text has had its line ends counted.
  std::size_t counted_ = 0;
  std::optional<std::string> rows_key_;
  int row_depth_;
  bool is_among_rows_ = false;
  Cells headings_;
};

// Absent unless `text` is an object with its rows under a key. Other arrays beside the rows could be columns
// that say something of them, so those are refused.
std::optional<std::string> key_of_rows(Reading& reading, std::size_t line, std::string_view text) {
  if (!text.starts_with('{')) return std::nullopt;
  const auto document = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (document.is_discarded()) return std::nullopt;  // JsonRows will name the fault, with its line.
  std::optional<std::string> found;
  Cells arrays;
  for (const auto& [key, value] : document.items()) {
    const std::string name = names_of_headings({key}).front();
    const bool names_positions = name == "position" || name == "semigroups";
    if (names_positions && value.is_object()) {
      reading.fail(line, fmt::format("{} holds an object, not positions. In pandas, write with "
                                     "to_json(orient=\"records\")",
                                     in_quotes(key)));
    }
    if (!value.is_array()) continue;
    arrays.push_back(key);
    const bool has_rows = value.empty()
                              ? lower_case(key) == "positions"
                              : value.front().is_object() || (names_positions && !value.front().is_number());
    if (has_rows) found = key;
  }
  if (found && arrays.size() > 1) {
    reading.fail(line, fmt::format("the file is ambiguous: both {} and {} hold lists. Keep one, or write an "
                                   "object for each row",
                                   in_quotes(arrays[0]), in_quotes(arrays[1])));
  }
  if (found && document.size() > 1) reading.note(line, "only the key " + in_quotes(*found) + " is read");
  return found;
}

// From the first line that has content to the last, and so without the comments or fences around them.
std::string_view body_of(std::string_view whole, std::size_t start) {
  std::string_view body = trimmed(whole.substr(start));
  for (std::size_t end = body.rfind('\n');
       end != std::string_view::npos && content_of(body.substr(end + 1)).empty(); end = body.rfind('\n'))
    body = body.substr(0, end);
  return trimmed(body);
}

}  // namespace

bool read_json_rows(Reading& reading) {
  const std::string_view whole = reading.file().text;
  LineCursor first(whole);
  while (first.next() && content_of(first.line()).empty()) {
  }
  const std::string_view text = first.number() == 0 ? "" : body_of(whole, first.line().data() - whole.data());
  const std::size_t first_key = text.find_first_not_of("[{ \t\n");
  if (first_key == std::string_view::npos || text[first_key] != '"' ||
      !trimmed(text.substr(0, first_key)).ends_with('{'))
    return false;

  const bool has_row_on_each_line = text.starts_with('{') && text.find('\n') != std::string_view::npos &&
                                    nlohmann::json::accept(first.line());
  for (LineCursor lines(whole); lines.next();) {
    if (starts_comment(lines.line())) reading.skip(lines.number());
    if (has_row_on_each_line && !content_of(lines.line()).empty())
      JsonRows(reading, lines.number(), trimmed(lines.line())).read();
  }
  if (!has_row_on_each_line)
    JsonRows(reading, first.number(), text, key_of_rows(reading, first.number(), text)).read();
  return true;
}

}  // namespace sylver
