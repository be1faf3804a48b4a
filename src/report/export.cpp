#include "report/export.hpp"

#include <algorithm>
#include <array>

#include "sylver/error.hpp"
#include "text/strings.hpp"

namespace sylver {

const std::vector<ExportFormat>& export_formats() {
  static const std::vector<ExportFormat> kFormats{
      {"csv", write_csv},           {"tsv", write_tsv},     {"json", write_json},
      {"markdown", write_markdown}, {"latex", write_latex}, {"bfile", write_bfile},
  };
  return kFormats;
}

PageWriter page_writer(const std::optional<std::string>& format) {
  const std::array writers{write_plain_page, write_latex_page, write_markdown_page};
  return writers.at(choose(format.value_or("text"), {"text", "latex", "markdown"}, "format"));
}

Page Export::page() const {
  return {sheet(true),
          caption,
          label,
          rows.schema(),
          layout.name == "grid",
          [this] { return rows.caveats(); },
          rows.provenance(),
          is_caption_latex,
          warn};
}

void Export::require_list() const {
  if (layout.name != "list") throw InputError("this format has only the layout list");
}

std::string heading_of(const std::string& name, const Schema& schema) {
  const std::optional<std::size_t> column = find_column(schema, name);
  if (!column || schema[*column].is_variable || !std::ranges::all_of(name, is_name_character)) return name;
  if (name == "p_positions") return "P-positions";
  return name == "frobenius" ? "Frobenius number" : replace_all(name, "_", " ");
}

std::string clean_caption(std::string_view text, const Warn& warn) {
  std::u32string characters = characters_of(text);
  if (utf8_of(characters) != text) warn("the caption is not UTF-8, and its other bytes are left out");
  characters = characters_of(with_plain_spaces(utf8_of(characters)));
  // XML has no control characters, nor the last two of the basic plane.
  std::erase_if(characters, [](char32_t c) { return c < U' ' || c == 0x7f || c == 0xfffe || c == 0xffff; });
  return utf8_of(characters);
}

}  // namespace sylver
