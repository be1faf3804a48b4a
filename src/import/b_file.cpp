// A b-file of the OEIS: an index and a value on each line. Nothing in its numbers says what they are.
#include <charconv>
#include <filesystem>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "import/reading.hpp"

namespace sylver {
namespace {

// Empty unless the line is two numbers with only spaces between.
Cells term_in(std::string_view content) {
  const std::size_t space = content.find(' ');
  if (space == std::string_view::npos) return {};
  Cells term{std::string(content.substr(0, space)), std::string(trimmed(content.substr(space)))};
  const auto is_number = [](std::string_view text) {
    return is_whole_number(text.substr(text.starts_with('-') ? 1 : 0));
  };
  return is_number(term[0]) && is_number(term[1]) ? term : Cells();
}

// Absent if it does not fit in 64 bits, as the later terms of many sequences do not.
std::optional<std::int64_t> value_of_term(std::string_view digits) {
  std::int64_t value = 0;
  if (std::from_chars(digits.begin(), digits.end(), value).ec != std::errc()) return std::nullopt;
  return value;
}

// The OEIS calls the b-file of A007323 b007323.txt. Empty for any other kind of name.
std::string sequence_in_name(const std::string& path) {
  constexpr std::size_t kDigitsOfSequence = 6;
  const std::string name = lower_case(std::filesystem::path(path).filename().string());
  const std::size_t end = std::min(name.find_first_not_of("0123456789", 1), name.size());
  return name.starts_with('b') && end == kDigitsOfSequence + 1 ? "A" + name.substr(1, kDigitsOfSequence) : "";
}

struct Survey {
  std::size_t terms = 0;
  std::size_t first_line = 0;
  bool has_consecutive_indices = true;
  /// Pairs are usually written ascending, so a value below its index speaks for a sequence.
  bool has_low_value = false;
  /// Of a sequence that the file is named after or cites, or as `export` notes them.
  Cells names{};
};

// Absent unless every line is a term or a comment.
std::optional<Survey> survey_of(const TextFile& file) {
  static const std::map<std::string, Cells> kSequences{{"A007323", {"genus", "positions"}},
                                                       {"A124506", {"frobenius", "positions"}}};
  Survey survey;
  constexpr std::string_view kOurNote = "# A b-file of the columns ";
  const auto named = kSequences.find(sequence_in_name(file.name));
  Cells cited = named == kSequences.end() ? Cells() : named->second;
  bool has_rising_indices = true;
  std::int64_t last_index = 0;
  for (LineCursor lines(file.text); lines.next();) {
    const std::string content = content_of(lines.line());
    for (const auto& [sequence, names] : kSequences) {
      if (content.empty() && lines.line().find(sequence) != std::string_view::npos) cited = names;
    }
    if (lines.line().starts_with(kOurNote)) survey.names = split(lines.line().substr(kOurNote.size()), ',');
    if (content.empty()) continue;
    const Cells term = term_in(content);
    const std::optional<std::int64_t> written_index = term.empty() ? std::nullopt : value_of_term(term[0]);
    if (!written_index) return std::nullopt;
    const std::int64_t index = *written_index;
    if (survey.terms++ == 0) survey.first_line = lines.number();
    survey.has_consecutive_indices &= survey.terms == 1 || (index > last_index && index - 1 == last_index);
    has_rising_indices &= survey.terms == 1 || index > last_index;
    survey.has_low_value |= value_of_term(term[1]).value_or(INT64_MAX) <= index;
    last_index = index;
  }
  if (survey.names.empty() && has_rising_indices) survey.names = cited;
  return survey.terms == 0 ? std::nullopt : std::optional(survey);
}

}  // namespace

bool read_b_file(Reading& reading) {
  const std::optional<Survey> survey = survey_of(reading.file());
  if (!survey) return false;
  const TableConsumer& consumer = reading.consumer();
  Cells names = consumer.given_names;
  if (names.empty() && !consumer.key_names.empty())
    names = survey->names.empty() ? consumer.b_file_names : survey->names;
  if (names.empty()) {
    constexpr std::size_t kFewestTelling = 3;
    const bool is_like_sequence =
        survey->terms >= kFewestTelling && survey->has_consecutive_indices && survey->has_low_value;
    if (!is_like_sequence && survey->names.empty() && sequence_in_name(reading.file().name).empty())
      return false;
    reading.fail(
        survey->first_line,
        "the file is ambiguous: it may be a b-file, with an index and a value on each line, or a list of "
        "positions of two numbers. Write positions in braces; compare reads a b-file with --columns "
        "INDEX,VALUE");
  }
  if (names.size() != 2) reading.fail(survey->first_line, "a b-file has two columns, an index and a value");
  if (consumer.given_names.empty()) {
    reading.note(
        survey->first_line,
        fmt::format("read as a b-file of {} by {}; --columns INDEX,VALUE names others", names[1], names[0]));
  }
  reading.set_header(survey->first_line, names_of_headings(names));
  bool has_huge_term = false;
  for (LineCursor lines(reading.file().text); lines.next();) {
    if (starts_comment(lines.line())) reading.skip(lines.number());
    Cells term = term_in(content_of(lines.line()));
    if (term.empty()) continue;
    if (!value_of_term(term[1])) {
      if (!std::exchange(has_huge_term, true))
        reading.note(lines.number(), "terms that do not fit in 64 bits, such as this one, are not compared");
      term[1] = "?";
    }
    reading.add_row(lines.number(), term);
  }
  return true;
}

}  // namespace sylver
