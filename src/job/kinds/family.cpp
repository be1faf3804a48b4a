// kind = "family": a position with variables in it, such as {8,12,8n+2,8n+6}.
#include <fmt/format.h>

#include "job/kinds/kind.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

std::string without_brackets(std::string_view text) {
  const std::string plain =
      replace_all(replace_all(replace_all(with_plain_spaces(text), "$", ""), "\\{", "{"), "\\}", "}");
  std::string_view inside = trimmed(plain);
  using Brackets = std::pair<std::string_view, std::string_view>;
  for (const auto& [opening, closing] :
       {Brackets{"{", "}"}, {"[", "]"}, {"<", ">"}, {"⟨", "⟩"}, {"\\langle", "\\rangle"}}) {
    if (inside.starts_with(opening) && inside.ends_with(closing)) {
      inside = inside.substr(opening.size(), inside.size() - opening.size() - closing.size());
    }
  }
  return std::string(inside);
}

Position instance(const std::vector<Range>& pattern, std::span<const Value> variables) {
  constexpr Number kMostNumbers = 2'000;
  std::vector<Number> numbers;
  list_numbers(pattern, variables, kMostNumbers, numbers);
  return Position(std::move(numbers));
}

}  // namespace

RowSource read_family_kind(const Section& section) {
  const Item position = section.required_item("position");
  const Loops loops = read_loops(section, RowLayout::standard_names());
  const std::vector<Range> pattern = position.parse(
      [&](const std::string& text) { return parse_ranges(without_brackets(text), loops.variables()); });
  const bool distinct = section.boolean("distinct").value_or(Item()).text == "true";

  std::string meaning = loops.meaning() + (distinct ? " distinct " : " ");
  for (const Range& range : pattern) meaning += range.meaning(loops.variables());
  const auto for_each = [=](const CandidateVisitor& visit) {
    loops.for_each([&](std::span<const Value> variables) {
      Candidate row;
      try {
        row.position = instance(pattern, variables);
      } catch (const InputError& error) {
        position.fail(fmt::format("at {}: {}", loops.describe(variables), error.what()));
      }
      for (const Value& variable : variables) row.extras.push_back(variable.number);
      visit(std::move(row));
    });
  };
  return {.meaning = meaning, .for_each = for_each, .shape = {loops.variables()}, .distinct = distinct};
}

}  // namespace sylver
