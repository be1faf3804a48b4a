#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace sylver {

/// No line of a file, position or expression is longer, in bytes.
inline constexpr std::size_t kLongestLine = 65'536;

/// Throws InputError if `line` is longer than kLongestLine.
void check_line_length(std::string_view line);

// ASCII only, whatever the locale.
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);
/// The trimmed parts between separators.
std::vector<std::string> split(std::string_view text, char separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Turns tabs, line ends and Unicode's spaces into ordinary spaces, and drops zero-width characters.
std::string with_plain_spaces(std::string_view text);

/// Leaves out bytes that are not UTF-8.
std::u32string characters_of(std::string_view text);
std::string utf8_of(std::u32string_view characters);

/// Text for the content of an element of XML or HTML. Control characters are left out.
std::string xml_text(std::string_view text);

/// Lines of at most `length` bytes, where the words allow.
std::vector<std::string> wrapped(std::string_view text, std::size_t length);

/// Lines of cells, set in columns for a terminal.
void write_aligned(const std::vector<std::vector<std::string>>& lines, std::string_view indent,
                   std::ostream& out);

/// A user's text for a message: in quotes, shortened, and with control characters made visible.
std::string in_quotes(std::string_view text);

/// "did you mean 'x'?" if one of `known` is near `word`, and otherwise the list of them.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

/// The index of `word` in `known`, whatever its case. Throws InputError, calling it a `what`.
std::size_t choose(std::string_view word, const std::vector<std::string>& known, std::string_view what);

bool is_whole_number(std::string_view text);

/// `word` as a shell would need it.
std::string shell_word(const std::string& word);

}  // namespace sylver
