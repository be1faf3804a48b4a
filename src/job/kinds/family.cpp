// kind = "family": a position with variables in it, such as {8,12,8n+2,8n+6}.
#include <fmt/format.h>

#include "job/kinds/kind.hpp"
#include "semigroup/notation.hpp"

namespace sylver {
namespace {

class WrittenFamily {
 public:
  WrittenFamily(Item place, Loops loops) : place_(std::move(place)), loops_(std::move(loops)) {
    place_.parse([&](const std::string& text) {
      written_ = parse_position_with_expressions(text);
      for (const WrittenItem& item : written_.items) ranges_.emplace_back(item, loops_.variables());
    });
    for (std::size_t index = 1; index < ranges_.size(); ++index) {
      if (plainly_steps_by_one(index)) written_.items[index].form = WrittenItem::Form::range_with_step;
    }
  }

  /// Job identities rest on this text, so it must never change for a family that could be written before.
  std::string meaning() const {
    std::string text;
    for (std::size_t index = 0; index < ranges_.size(); ++index) {
      const WrittenItem& item = written_.items[index];
      if (item.role != WrittenItem::Role::listed) text += fmt::format("role {}", static_cast<int>(item.role));
      if (item.is_progression()) text += "progression";
      text += ranges_[index].meaning(loops_.variables());
    }
    if (written_.listing != WrittenPosition::Listing::generators)
      text += fmt::format("listing {}", static_cast<int>(written_.listing));
    return text;
  }

  void for_each(const CandidateVisitor& visit) const {
    std::vector<ItemValues> values(ranges_.size());
    loops_.for_each([&](std::span<const Value> variables) {
      Candidate row;
      at_row(variables, [&] {
        for (std::size_t index = 0; index < values.size(); ++index)
          values[index] = values_of(index, variables);
        row.position = written_.position(values);
      });
      for (const Value& variable : variables) row.extras.push_back(variable.number);
      visit(std::move(row));
    });
  }

 private:
  ItemValues values_of(std::size_t item, std::span<const Value> variables) const {
    const Progression range = ranges_[item].evaluate(variables);
    return {range.first, range.last, range.step};
  }

  // An error of `action` is given the values of the variables.
  template <class Action>
  void at_row(std::span<const Value> variables, const Action& action) const {
    try {
      action();
    } catch (const InputError& error) {
      place_.fail(fmt::format("at {}: {}", loops_.describe(variables), error.what()));
    }
  }

  // {m, n..n+3} has the row {4,7..10}, which would be ambiguous by itself. But its other rows show that the
  // range cannot step by n-m. They do not settle {a, a+d..b} or {10, 12..n}, which start like progressions.
  bool plainly_steps_by_one(std::size_t item) const {
    using Form = WrittenItem::Form;
    const Form form = written_.items[item].form;
    if (form != Form::range && form != Form::doubtful_range && form != Form::gap_progression) return false;
    if (starts_like_progression(written_.items[item - 1].last, written_.items[item].first)) return false;
    return loops_.any_of([&](std::span<const Value> variables) {
      bool misses_end = false;
      at_row(variables, [&] {
        const ItemValues range = values_of(item, variables);
        misses_end = range.last > range.first && !steps_reach_end(values_of(item - 1, variables).last, range);
      });
      return misses_end;
    });
  }

  // Whether two terms share a variable, or are both constant.
  bool starts_like_progression(const std::string& first_term, const std::string& second_term) const {
    const Expression first = Expression::parse_number(first_term, loops_.variables());
    const Expression second = Expression::parse_number(second_term, loops_.variables());
    bool are_constant = true;
    for (std::size_t variable = 0; variable < loops_.variables().size(); ++variable) {
      if (first.uses(variable) && second.uses(variable)) return true;
      are_constant &= !first.uses(variable) && !second.uses(variable);
    }
    return are_constant;
  }

  Item place_;
  Loops loops_;
  WrittenPosition written_;
  /// The expressions of each written item.
  std::vector<Range> ranges_;
};

}  // namespace

RowSource read_family_kind(const Section& section) {
  const Item position = section.required_item("position");
  const Loops loops = read_loops(section, RowLayout::standard_names());
  const WrittenFamily family(position, loops);
  const bool distinct = section.boolean("distinct").value_or(Item()).text == "true";
  return {.meaning = loops.meaning() + (distinct ? " distinct " : " ") + family.meaning(),
          .for_each = [family](const CandidateVisitor& visit) { family.for_each(visit); },
          .columns = {loops.variables()},
          .distinct = distinct};
}

}  // namespace sylver
