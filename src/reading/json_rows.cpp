// JSON Lines: an object on each line. An array of such objects is read too.
#include <algorithm>
#include <sstream>
#include <utility>

#include <nlohmann/json.hpp>

#include "reading/reading.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

using JsonValue = nlohmann::ordered_json;

// Adds the row of each object in `text` as soon as it ends. The keys are noted as they come, since the parser
// would keep only the last of two that are equal.
void add_objects(Reading& reading, std::size_t line, std::string_view text) {
  constexpr int kDeepest = 16;
  const int row_depth = text.starts_with('[') ? 1 : 0;
  // The parser tells no places, but its stream does.
  std::istringstream stream{std::string(text)};
  std::size_t counted = 0;
  const auto catch_up = [&] {
    const std::streamoff place = stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    line += std::ranges::count(text.substr(counted, place - counted), '\n');
    counted = place;
  };
  Cells headings;
  const auto hear = [&](int depth, JsonValue::parse_event_t event, JsonValue& value) {
    using Event = JsonValue::parse_event_t;
    if (depth == row_depth && event != Event::object_end) catch_up();
    if (depth > kDeepest) reading.fail(line, "its values nest too deep");
    if (depth == row_depth + 1 && event == Event::key) headings.push_back(value.get<std::string>());
    if (depth != row_depth || event == Event::object_start) return true;
    if (event != Event::object_end) reading.fail(line, "a row is no JSON object");
    Cells cells;
    for (const std::string& key : headings) {
      const JsonValue& cell = value[key];
      cells.push_back(cell.is_string() ? cell.get<std::string>() : cell.is_null() ? "" : cell.dump());
    }
    reading.set_header(line, names_of_headings(std::exchange(headings, {})));
    reading.add_row(line, cells);
    return false;
  };
  try {
    std::ignore = JsonValue::parse(stream, hear);
  } catch (const JsonValue::exception& error) {
    const std::string_view cause = error.what();
    catch_up();
    reading.fail(line, "this is not JSON: " + std::string(cause.substr(cause.find("] ") + 2)));
  }
}

}  // namespace

bool read_json_rows(Reading& reading) {
  LineCursor first(reading.file().text);
  while (first.next() && content_of(first.line()).empty()) {
  }
  const std::string_view whole = reading.file().text;
  const std::string_view text =
      first.number() == 0 ? "" : trimmed(whole.substr(first.line().data() - whole.data()));
  const std::size_t first_key = text.find_first_not_of("[{ \t\n");
  if (first_key == std::string_view::npos || text[first_key] != '"' ||
      !trimmed(text.substr(0, first_key)).ends_with('{'))
    return false;

  for (LineCursor lines(whole); lines.next();) {
    if (starts_comment(lines.line())) reading.skip(lines.number());
    if (content_of(lines.line()).empty()) continue;
    add_objects(reading, lines.number(), text.starts_with('[') ? text : trimmed(lines.line()));
    if (text.starts_with('[')) break;
  }
  return true;
}

}  // namespace sylver
