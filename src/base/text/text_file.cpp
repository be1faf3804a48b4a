#include "base/text/text_file.hpp"

#include <array>
#include <fstream>
#include <iostream>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

#include "base/text/strings.hpp"

namespace sylver {
namespace {

constexpr std::size_t kLargestTextFile = std::size_t{1} << 30;

// Decoding leaves out whatever is not valid.
bool is_utf8_text(std::string_view text) {
  return boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size()) == text;
}

// Programs write an array of JSON objects on one line, however long.
bool starts_json_array(std::string_view text) {
  constexpr std::size_t kEnough = 100;
  std::string start(text.substr(text.starts_with("\ufeff") ? 3 : 0, kEnough));
  std::erase_if(start, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return start.starts_with("[{\"");
}

// Stops early at what is no text, so that a device or a huge binary file is refused quickly.
std::string read_stream(std::istream& stream, const std::string& name) {
  std::string text;
  std::array<char, 1 << 16> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    const std::string_view part(block.data(), stream.gcount());
    text += part;
    if (text.size() > kLargestTextFile) throw InputError(name + ": the file is larger than 1 GiB");
    if (part.find('\0') != std::string_view::npos) break;
    if (!starts_json_array(text) && text.size() - (text.find_last_of("\r\n") + 1) > kLongestLine) break;
  }
  if (stream.bad()) throw InputError(name + ": the file cannot be read");
  return text;
}

}  // namespace

LocatedError::LocatedError(std::string_view file, std::size_t line, std::string_view cause)
    : InputError(fmt::format("{}:{}: {}", file, line, cause)) {}

TextFile TextFile::read(const std::filesystem::path& path, std::string_view expected) {
  TextFile file{path == "-" ? "standard input" : path.string(), {}};
  if (path == "-") {
    file.text = read_stream(std::cin, file.name);
  } else {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
      throw InputError(file.name + ": this is a folder, not a file");
    }
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw InputError(fmt::format("{}: {}", file.name, std::generic_category().message(errno)));
    file.text = read_stream(stream, file.name);
  }
  if (file.text.starts_with("\x89HDF")) {
    throw InputError(
        fmt::format("{}: this is an HDF5 file, such as a result, but {} was expected", file.name, expected));
  }
  if (file.text.starts_with("\xff\xfe") || file.text.starts_with("\xfe\xff")) {
    throw LocatedError(file.name, 1, "the file is UTF-16; save it as UTF-8");
  }
  if (file.text.starts_with("\ufeff")) file.text.erase(0, 3);
  if (file.text.find('\r') != std::string::npos)
    file.text = replace_all(replace_all(file.text, "\r\n", "\n"), "\r", "\n");

  const bool is_all_utf8 = is_utf8_text(file.text);
  for (LineCursor lines(file.text); lines.next();) {
    if (lines.line().size() > kLongestLine && !starts_json_array(file.text))
      throw LocatedError(file.name, lines.number(),
                         fmt::format("the line is over {} bytes long", kLongestLine));
    if (lines.line().find('\0') != std::string_view::npos)
      throw LocatedError(file.name, lines.number(),
                         "the line has a NUL character; save the file as text in UTF-8");
    if (!is_all_utf8 && !is_utf8_text(lines.line()))
      throw LocatedError(file.name, lines.number(), "the line is not UTF-8 text; save the file as UTF-8");
  }
  return file;
}

bool LineCursor::next() {
  if (rest_.empty()) return false;
  line_ = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
  ++number_;
  return true;
}

}  // namespace sylver
