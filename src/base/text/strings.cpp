#include "base/text/strings.hpp"

#include <algorithm>
#include <numeric>
#include <ostream>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sylver/error.hpp"

namespace sylver {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

void check_line_length(std::string_view line) {
  if (line.size() > kLongestLine) throw InputError(fmt::format("it is longer than {} bytes", kLongestLine));
}

std::string lower_case(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  return boost::replace_all_copy(std::string(text), from, to);
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain(text);
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return c == '\t' || c == '\r' || c == '\n'; }, ' ');
  if (std::all_of(plain.begin(), plain.end(), [](unsigned char c) { return c < 0x80; })) return plain;
  for (const char* space : {"\u00a0", "\u2002", "\u2003", "\u2007", "\u2009", "\u200a", "\u202f", "\u3000"}) {
    plain = replace_all(plain, space, " ");
  }
  for (const char* invisible : {"\u200b", "\u2060", "\ufeff"}) plain = replace_all(plain, invisible, "");
  return plain;
}

std::u32string characters_of(std::string_view text) {
  return boost::locale::conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size());
}

std::string utf8_of(std::u32string_view characters) {
  return boost::locale::conv::utf_to_utf<char>(characters.data(), characters.data() + characters.size());
}

std::string xml_text(std::string_view text) {
  std::string escaped = with_plain_spaces(utf8_of(characters_of(text)));
  std::erase_if(escaped, [](unsigned char c) { return c < ' '; });
  return replace_all(replace_all(replace_all(escaped, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

std::vector<std::string> wrapped(std::string_view text, std::size_t length) {
  std::vector<std::string> lines;
  for (const std::string& word : split(text, ' ')) {
    if (lines.empty() || lines.back().size() + 1 + word.size() > length) {
      lines.push_back(word);
    } else {
      lines.back() += ' ' + word;
    }
  }
  return lines;
}

void write_aligned(const std::vector<std::vector<std::string>>& lines, std::string_view indent,
                   std::ostream& out) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& cells : lines) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t column = 0; column < cells.size(); ++column)
      widths[column] = std::max(widths[column], cells[column].size());
  }
  for (const std::vector<std::string>& cells : lines) {
    std::string line;
    for (std::size_t column = 0; column < cells.size(); ++column)
      line += fmt::format("{:{}}  ", cells[column], widths[column]);
    out << indent << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kShown = 60;
  std::string shown = "'";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_character = (byte & 0xc0) == 0x80;
    if (shown.size() > kShown + (continues_character ? 3 : 0)) return shown + "...'";
    shown += c == '\t'                    ? "\\t"
             : byte < ' ' || byte == 0x7f ? fmt::format("\\x{:02x}", byte)
                                          : std::string(1, c);
  }
  return shown + "'";
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  const std::string lower = lower_case(word.substr(0, 64));
  const auto distance = [&](const std::string& name) { return edit_distance(lower, lower_case(name)); };
  const auto nearest = std::min_element(
      known.begin(), known.end(), [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
  if (nearest == known.end()) return "there are none";
  if (distance(*nearest) <= std::min(lower.size() - 1, 1 + lower.size() / 3)) {
    return fmt::format("did you mean '{}'?", *nearest);
  }
  return fmt::format("known are {}", fmt::join(known, ", "));
}

std::size_t choose(std::string_view word, const std::vector<std::string>& known, std::string_view what) {
  auto found = std::find(known.begin(), known.end(), word);
  if (found == known.end()) {
    const std::string lower = lower_case(trimmed(with_plain_spaces(word)));
    found =
        std::find_if(known.begin(), known.end(), [&](const auto& name) { return lower_case(name) == lower; });
  }
  if (found == known.end()) {
    throw InputError(fmt::format("unknown {} {}; {}", what, in_quotes(word), suggestion(word, known)));
  }
  return found - known.begin();
}

bool is_whole_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return is_name_character(c) || std::string_view("/.-+=:,").find(c) != std::string_view::npos;
  };
  return !word.empty() && std::all_of(word.begin(), word.end(), is_plain)
             ? word
             : "'" + replace_all(word, "'", "'\\''") + "'";
}

}  // namespace sylver
