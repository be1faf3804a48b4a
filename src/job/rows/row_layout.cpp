#include "job/rows/row_layout.hpp"

#include "facts/names.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

template <class Type>
Number or_missing(const std::optional<Type>& value) {
  return value ? static_cast<Number>(*value) : kMissing;
}

template <class Code>
Number label_or_missing(Code code) {
  return code == Code::none ? kMissing : static_cast<Number>(code);
}

}  // namespace

RowLayout::RowLayout(const WantedColumns& columns) {
  for (std::size_t index = 0; index < columns.extras.size(); ++index) {
    add_scalar(columns.extras[index], false,
               [index](const Candidate& row, const Verdict&) { return row.extras[index]; });
  }
  add_list(
      "position",
      [](const Candidate& row, const Verdict&) -> const auto& { return row.position.generators(); });
  fields_.back().needs_search = false;
  add_verdict_columns(columns);
  if (columns.invariants) add_invariant_columns(columns);
  if (!columns.infinite) return;
  const auto add_optional = [&](const char* name, std::optional<Number> Verdict::*member) {
    add_scalar({name, ColumnType::integer, true}, true,
               [member](const Candidate&, const Verdict& v) { return or_missing(v.*member); });
  };
  add_optional("searched_to", &Verdict::searched_to);
  add_list(
      "open_moves", [](const Candidate&, const Verdict& v) -> const auto& { return v.open_moves; });
  add_optional("period", &Verdict::period);
  add_optional("period_start", &Verdict::period_start);
}

void RowLayout::add_verdict_columns(const WantedColumns& columns) {
  add_scalar({"outcome", ColumnType::label, false, outcome_names()}, true,
             [](const Candidate&, const Verdict& v) { return static_cast<Number>(v.outcome); });
  if (columns.answer) {
    add_scalar({"answer", ColumnType::integer, true}, true, [](const Candidate&, const Verdict& v) {
      return v.winning_moves.empty() ? kMissing : v.winning_moves.front();
    });
  }
  add_list(
      "winning_moves", [](const Candidate&, const Verdict& v) -> const auto& { return v.winning_moves; });
  add_scalar({"moves_complete", ColumnType::boolean}, true,
             [](const Candidate&, const Verdict& v) { return v.moves_complete; });
  if (columns.nim) {
    add_scalar({"nim_value", ColumnType::integer, true}, true,
               [](const Candidate&, const Verdict& v) { return or_missing(v.nim_value); });
  }
  add_scalar({"reason", ColumnType::label, true, reason_names()}, true,
             [](const Candidate&, const Verdict& v) { return label_or_missing(v.reason); });
  add_scalar({"limit", ColumnType::label, true, limit_names()}, true,
             [](const Candidate&, const Verdict& v) { return label_or_missing(v.limit); });
  if (!columns.assume) return;
  add_scalar(
      {"conditional_outcome", ColumnType::label, false, outcome_names()}, true,
      [](const Candidate& row, const Verdict& v) {
        return static_cast<Number>(v.outcome == Outcome::unknown ? row.conditional.outcome : v.outcome);
      });
  // The generators of each position, and then a 0.
  schema_.push_back({"assumes", ColumnType::list});
  fields_.push_back({true, [](Column& column, const Candidate& row, const Verdict&) {
                       for (const Position& position : row.conditional.assumes) {
                         column.values.insert(column.values.end(), position.generators().begin(),
                                              position.generators().end());
                         column.values.push_back(0);
                       }
                       column.push_list({});
                     }});
}

void RowLayout::add_invariant_columns(const WantedColumns& columns) {
  add_scalar({"gcd"}, false, [](const Candidate& row, const Verdict&) { return row.position.gcd(); });
  add_scalar({"multiplicity", ColumnType::integer, true}, false, [](const Candidate& row, const Verdict&) {
    return row.position.generators().empty() ? kMissing : row.position.multiplicity();
  });
  const auto add_invariant = [&](const char* name, ColumnType type, auto invariant) {
    add_scalar(
        {name, type, true}, false,
        [invariant, reduce = columns.reduced_invariants](const Candidate& row, const Verdict&) {
          return or_missing(reduce ? (row.position.reduced().*invariant)() : (row.position.*invariant)());
        });
  };
  add_invariant("frobenius", ColumnType::integer, &Position::frobenius);
  add_invariant("genus", ColumnType::integer, &Position::genus);
  add_invariant("ender", ColumnType::boolean, &Position::is_ender);
  add_invariant("quiet_end", ColumnType::boolean, &Position::is_quiet_end);
}

std::vector<std::string> RowLayout::standard_names() { return names_of(RowLayout({.nim = true}).schema()); }

void RowLayout::add_scalar(ColumnSpec spec, bool needs_search,
                           std::function<Number(const Candidate&, const Verdict&)> value) {
  schema_.push_back(std::move(spec));
  fields_.push_back({needs_search, [value = std::move(value)](Column& column, const Candidate& row,
                                                              const Verdict& verdict) {
                       column.values.push_back(value(row, verdict));
                     }});
}

void RowLayout::add_list(std::string name,
                         std::function<const std::vector<Number>&(const Candidate&, const Verdict&)> value) {
  schema_.push_back({std::move(name), ColumnType::list});
  fields_.push_back(
      {true, [value = std::move(value)](Column& column, const Candidate& row, const Verdict& verdict) {
         column.push_list(value(row, verdict));
       }});
}

void RowLayout::append(Batch& batch, const Candidate& candidate, const Verdict& verdict) const {
  for (std::size_t index = 0; index < fields_.size(); ++index)
    fields_[index].append(batch.columns[index], candidate, verdict);
  ++batch.rows;
}

void RowLayout::values_before_search(const Candidate& candidate, std::vector<Value>& values) const {
  values.assign(fields_.size(), Value::undecided());
  Column cells;
  cells.values.reserve(fields_.size());
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    if (fields_[index].needs_search) continue;
    if (schema_[index].type == ColumnType::list) {
      values[index] = Value::of_list(candidate.position.generators());
      continue;
    }
    fields_[index].append(cells, candidate, {});
    // Every invariant applies to a finite position, so a null one was too large to compute.
    if (cells.values.back() != kMissing || !candidate.position.is_finite())
      values[index] = Value::of(cells.values.back());
  }
}

bool RowLayout::needs_search(const Expression& expression) const {
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    if (fields_[index].needs_search && expression.uses(index)) return true;
  }
  return false;
}

RowReader::RowReader(const Schema& schema) {
  for (std::size_t index = 0; index < schema.size(); ++index) indices_[schema[index].name] = index;
  if (!can_read(schema)) throw InputError("the table holds no positions");
}

Position RowReader::position(const Batch& batch, std::size_t row) const {
  const std::span<const Number> generators = batch.columns[indices_.at("position")].list(row);
  return Position({generators.begin(), generators.end()});
}

Verdict RowReader::verdict(const Batch& batch, std::size_t row) const {
  const auto scalar = [&](std::string_view name) -> std::optional<Number> {
    const auto found = indices_.find(name);
    if (found == indices_.end() || batch.columns[found->second].values[row] == kMissing) return std::nullopt;
    return batch.columns[found->second].values[row];
  };
  const auto list = [&](std::string_view name) -> std::vector<Number> {
    const auto found = indices_.find(name);
    if (found == indices_.end()) return {};
    const std::span<const Number> numbers = batch.columns[found->second].list(row);
    return {numbers.begin(), numbers.end()};
  };
  return {.outcome = static_cast<Outcome>(scalar("outcome").value_or(0)),
          .winning_moves = list("winning_moves"),
          .moves_complete = scalar("moves_complete") == 1,
          .reason = static_cast<Reason>(scalar("reason").value_or(0)),
          .limit = static_cast<Limit>(scalar("limit").value_or(0)),
          .nim_value = scalar("nim_value"),
          .searched_to = scalar("searched_to"),
          .open_moves = list("open_moves"),
          .period = scalar("period"),
          .period_start = scalar("period_start")};
}

}  // namespace sylver
