// Boost.Spirit does the parsing, since Debian and conda-forge have no library for CSV in common.
#include "reading/csv_record.hpp"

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
  const auto quoted = Text() = spaces >> '"' >> *(~x3::char_('"') | ('"' >> x3::char_('"'))) >> '"' >> spaces;
  const auto plain = Text() = !(spaces >> '"') >> *(x3::char_ - separator - '\n');
  const auto record = (quoted[keep(true)] | plain[keep(false)]) % separator >> &(x3::lit('\n') | x3::eoi);

  auto end = text.begin();
  if (!x3::parse(end, text.end(), record)) return std::nullopt;
  text.remove_prefix(end - text.begin());
  return fields;
}

}  // namespace sylver
