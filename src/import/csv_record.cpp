// Boost.Spirit does the parsing, since Debian and conda-forge have no library for CSV in common.
#include "import/csv_record.hpp"

#include <algorithm>

#include <boost/spirit/home/x3.hpp>

namespace sylver {

std::optional<std::vector<CsvField>> read_csv_record(std::string_view& text, char separator) {
  namespace x3 = boost::spirit::x3;
  std::vector<CsvField> fields;
  const auto keep = [&](bool is_quoted) {
    return [&fields, is_quoted](auto& context) {
      fields.push_back({std::move(x3::_attr(context)), is_quoted});
    };
  };
  // The grammar of the RFC, but that spaces may stand around quotes, and a quote within a plain field is
  // text.
  const auto spaces = x3::omit[*(x3::lit(' ') | "\u00a0")];
  using Text = x3::rule<struct TextRule, std::string>;
  const auto field_end = &(x3::lit(separator) | '\n' | x3::eoi);
  const auto quoted = Text() =
      spaces >> '"' >> *(~x3::char_('"') | ('"' >> x3::char_('"'))) >> '"' >> spaces >> field_end;
  const auto plain = Text() =
      (x3::eps(separator == '\t') | !(spaces >> '"')) >> *(x3::char_ - separator - '\n');
  const auto record = (quoted[keep(true)] | plain[keep(false)]) % separator >> &(x3::lit('\n') | x3::eoi);

  auto end = text.begin();
  if (!x3::parse(end, text.end(), record)) return std::nullopt;
  text.remove_prefix(end - text.begin());
  return fields;
}

std::vector<CsvField> split_at(std::string_view line, char separator) {
  std::vector<CsvField> fields;
  for (std::size_t start = 0, end = 0; start <= line.size(); start = end + 1) {
    end = std::min(line.find(separator, start), line.size());
    if (separator != ' ' || end > start) fields.push_back({std::string(line.substr(start, end - start))});
  }
  return fields;
}

}  // namespace sylver
