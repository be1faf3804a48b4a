#include "print/export.hpp"

#include <algorithm>
#include <array>

#include "base/text/strings.hpp"
#include "print/halves.hpp"
#include "sylver/error.hpp"

namespace sylver {

// These are in formats/.
void write_csv(const Export& table, std::ostream& out);
void write_tsv(const Export& table, std::ostream& out);
void write_json(const Export& table, std::ostream& out);
void write_markdown(const Export& table, std::ostream& out);
void write_latex(const Export& table, std::ostream& out);
void write_html(const Export& table, std::ostream& out);
void write_bfile(const Export& table, std::ostream& out);

const std::vector<ExportFormat>& export_formats() {
  static const std::vector<ExportFormat> kFormats{
      {"csv", write_csv},     {"tsv", write_tsv},   {"json", write_json},   {"markdown", write_markdown},
      {"latex", write_latex}, {"html", write_html}, {"bfile", write_bfile},
  };
  return kFormats;
}

std::string names_of_formats() {
  std::string names;
  for (const ExportFormat& format : export_formats()) names += (names.empty() ? "" : "|") + format.name;
  return names;
}

PageWriter page_writer(const std::optional<std::string>& format) {
  const std::array writers{write_plain_page, write_latex_page, write_markdown_page};
  return writers.at(choose(format.value_or("text"), {"text", "latex", "markdown"}, "format"));
}

Page Export::page() const {
  Sheet lines = sheet(true);
  // A computed column may be about the half under any name.
  const bool needs_key_to_halves =
      rows.is_of_doubles() &&
      (rows.columns() || std::ranges::any_of(lines.header, [](const SheetCell& heading) {
         return !half_or_whole(heading.text).empty();
       }));
  const auto notes = [this, needs_key_to_halves] {
    std::vector<std::string> all = rows.caveats();
    if (needs_key_to_halves) all.emplace_back(kKeyToHalves);
    return all;
  };
  return {std::move(lines),  caption,          label, rows.schema(),       layout.name == "grid", notes,
          rows.provenance(), is_caption_latex, warn,  rows.is_of_doubles()};
}

void Export::require_rows() const {
  if (layout.name != "rows" && layout.name != "list")
    throw InputError("this format has only the layout rows");
}

std::string heading_of(const std::string& name, const Schema& schema, bool is_of_doubles) {
  const std::optional<std::size_t> column = find_column(schema, name);
  if (!column || schema[*column].is_variable || !std::ranges::all_of(name, is_name_character)) return name;
  if (name == "p_positions") return "P-positions";
  if (name.starts_with("half_") && std::ranges::count(Expression::derived_names(), name) > 0)
    return name == "half_genus" ? "genus of the half" : "Frobenius number of the half";
  std::string words = name == "frobenius" ? "Frobenius number" : replace_all(name, "_", " ");
  if (is_of_doubles) words += half_or_whole(name);
  return words;
}

std::vector<std::string> headings_in(const SheetCell& heading, const Page& page) {
  std::vector<std::string> names = split(heading.text, '\\');
  for (std::string& name : names) name = heading_of(name, page.schema, page.is_of_doubles);
  return names;
}

std::string clean_caption(std::string_view text, const Notice& warn) {
  std::u32string characters = characters_of(text);
  if (utf8_of(characters) != text) warn("the caption is not UTF-8, and its other bytes are left out");
  characters = characters_of(with_plain_spaces(utf8_of(characters)));
  // XML has no control characters, nor the last two of the basic plane.
  std::erase_if(characters, [](char32_t c) { return c < U' ' || c == 0x7f || c == 0xfffe || c == 0xffff; });
  return utf8_of(characters);
}

}  // namespace sylver
