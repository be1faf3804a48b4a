#include "print/selection.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "facts/provenance.hpp"
#include "print/halves.hpp"
#include "sylver/error.hpp"
#include "sylver/solve.hpp"

namespace sylver {
namespace {

// The commas of min(a, b) part nothing.
std::vector<std::string> column_items(std::string_view text) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char c : with_plain_spaces(text)) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    c == ',' && depth <= 0 ? void(items.emplace_back()) : items.back().push_back(c);
  }
  for (std::string& item : items) item = std::string(trimmed(item));
  return items;
}

bool is_name(std::string_view text) {
  return !text.empty() && is_letter(text.front()) && std::ranges::all_of(text, is_name_character);
}

// Reports and expressions know these by name, even in a table that lacks them.
bool has_fixed_meaning(const std::string& name) {
  static const std::vector<std::string> kColumns{
      "position",      "outcome",        "limit",     "gcd",
      "winning_moves", "moves_complete", "undecided", "embedding_dimension",
      "type",          "conductor",      "wilf"};
  return std::ranges::count(kColumns, name) > 0;
}

std::string provenance_of(const Attributes& file, const TableInfo& table,
                          const std::optional<std::string>& where) {
  if (file.text("job").empty()) return "";
  return with_plain_spaces(fmt::format("Made by sylver {} (commit {}), job {}, table {}{}; {}",
                                       file.text("program_version"), file.text("program_commit"),
                                       file.text("job"), table.name, where ? " where " + *where : "",
                                       replace_all(trimmed(table.attributes.text("limits")), "\n", ", ")));
}

std::string incompleteness_of(const Attributes& tally) {
  std::int64_t limited = 0;
  for (const auto& [name, value] : tally)
    limited += name.starts_with("limited_by_") ? tally.integer(name) : 0;
  return fmt::format("The table is incomplete: {} cut short by a limit, {} of them unknown.",
                     format_count(limited, "position"), format_count(tally.integer("unknown")));
}

}  // namespace

std::int64_t RowView::scalar(std::string_view name) const {
  const std::optional<std::size_t> column = find_column(schema, name);
  return column ? scalar(*column) : kMissing;
}

std::string lists_in_words(std::span<const std::int64_t> numbers, const char* opening, const char* closing,
                           const char* between) {
  std::vector<std::string> lists;
  for (auto first = numbers.begin(); first != numbers.end();) {
    const auto end = std::find(first, numbers.end(), 0);
    lists.push_back(fmt::format("{}{}{}", opening, fmt::join(first, end, ","), closing));
    first = end == numbers.end() ? end : end + 1;
  }
  return fmt::format("{}", fmt::join(lists, between));
}

std::string RowView::text(std::size_t column) const {
  const ColumnSpec& spec = schema[column];
  if (spec.type == ColumnType::list && spec.name == "assumes")
    return lists_in_words(list(column), "{", "}", " ");
  if (spec.type == ColumnType::list) {
    std::string numbers;
    for (const std::int64_t number : list(column))
      numbers.append(numbers.empty() ? "" : ",").append(std::to_string(number));
    if (spec.name == "position") return "{" + numbers + "}";
    const bool is_of_winners =
        spec.name == "winning_moves" || spec.name == "move_heaps" || spec.name == "move_offsets";
    if (is_of_winners && scalar("moves_complete") != 1) numbers += numbers.empty() ? "..." : ",...";
    return "[" + numbers + "]";
  }
  if (is_undecided(column)) return "?";
  const std::int64_t value = scalar(column);
  if (value == kMissing) return "";
  if (spec.type == ColumnType::label) return spec.labels[value];
  if (spec.type == ColumnType::decimal) return fmt::format("{:#}", decimal_in(value));
  if (spec.type == ColumnType::boolean) return value != 0 ? "true" : "false";
  return std::to_string(value);
}

std::string RowView::text_alone(std::size_t column) const {
  const bool is_unknown =
      schema[column].name == "winning_moves" && scalar("outcome") == static_cast<int>(Outcome::unknown);
  return is_unknown ? "?" : text(column);
}

const TableInfo& choose_table(const TableFileReader& file, const std::optional<std::string>& name) {
  if (name) return file.table(*name);
  const std::vector<TableInfo>& tables = file.tables();
  if (tables.size() == 1 || (tables.size() == 2 && tables[1].name == tables[0].name + "_counts"))
    return tables.front();
  std::vector<std::string> names;
  names.reserve(tables.size());
  for (const TableInfo& table : tables) names.push_back(table.name);
  throw InputError(fmt::format("{} has the tables {}; choose one with --table", file.path().string(),
                               fmt::join(names, ", ")));
}

RowValues values_of(const TableInfo& table) {
  return {table.schema, table.attributes.integer("moves") == static_cast<int>(Moves::least)};
}

std::vector<std::size_t> all_columns(const Schema& schema) {
  std::vector<std::size_t> columns(schema.size());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

Selection::Selection(const TableFileReader& file, const TableInfo& table, const Query& query)
    : table_(table),
      for_each_batch_([&file, &table](const BatchVisitor& visit) { file.for_each_batch(table, visit); }),
      schema_(table.schema),
      provenance_(provenance_of(file.attributes(), table, query.where)),
      is_of_doubles_(is_census_of_doubles(file, table)),
      row_values_(values_of(table_)) {
  require_none_withdrawn(file, table);
  apply(query);
  if (table.attributes.integer("complete") == 0) caveats_.push_back(incompleteness_of(table.attributes));
}

Selection::Selection(const Selection& source, Schema schema, Batch rows, const Query& query)
    : table_{source.table_.name, schema, static_cast<std::int64_t>(rows.rows), {}},
      for_each_batch_([batch = std::move(rows)](const BatchVisitor& visit) { visit(batch); }),
      schema_(std::move(schema)),
      caveats_(source.caveats()),
      provenance_(source.provenance_),
      is_of_doubles_(source.is_of_doubles_),
      row_values_(values_of(table_)) {
  apply(query);
}

void Selection::apply(const Query& query) {
  if (query.where) where_ = Expression::parse_condition(*query.where, table_.schema);
  if (query.columns) choose_columns(*query.columns);
  for (const std::string& item : query.sort ? column_items(*query.sort) : std::vector<std::string>())
    sort_keys_.push_back(sort_key_for(item));
}

void Selection::choose_columns(const std::string& items) {
  std::vector<std::size_t> columns;
  for (const std::string& item : column_items(items)) {
    const std::size_t column = column_for(item);
    if (std::ranges::count(columns, column) > 0) throw InputError("the column " + item + " is named twice");
    columns.push_back(column);
  }
  columns_ = std::move(columns);
}

// An item is a stored column, an expression, or NAME=EXPRESSION.
std::size_t Selection::column_for(const std::string& item) {
  std::string name = item;
  std::string formula = item;
  if (is_name(item) || item.empty()) {
    std::vector<std::string> names = names_of(schema_);
    if (find_column(schema_, "position"))
      names.insert(names.end(), Expression::derived_names().begin(), Expression::derived_names().end());
    const std::size_t index = choose(item, names, "column");
    if (index < schema_.size()) return index;
    name = formula = names[index];
  } else if (const std::size_t sign = item.find('=');
             sign != std::string::npos && item[sign + 1] != '=' && is_name(trimmed(item.substr(0, sign)))) {
    name = trimmed(std::string_view(item).substr(0, sign));
    formula = item.substr(sign + 1);
  }
  if (find_column(schema_, name) || (name != formula && has_fixed_meaning(name))) {
    throw InputError(
        fmt::format("there is a column {} already; give the new one another name, or write == to compare",
                    in_quotes(name)));
  }
  computed_.push_back(Expression::parse_column(formula, table_.schema));
  schema_.push_back({name, computed_.back().type(), true});
  return schema_.size() - 1;
}

void Selection::compute(std::span<const Value> values, Batch& batch, std::size_t row) const {
  for (std::size_t index = 0; index < computed_.size(); ++index) {
    const Value value = computed_[index].evaluate(values);
    const bool is_undecided = value.state == Value::State::undecided;
    undecided_cells_ += is_undecided ? 1 : 0;
    batch.columns[table_.schema.size() + index].values[row] = is_undecided ? kUndecided : value.number;
  }
}

// The filter might yet rule the row out, so an error proves nothing.
void Selection::compute_unguarded(std::span<const Value> values, Batch& batch, std::size_t row) const {
  const std::int64_t counted = undecided_cells_;
  try {
    compute(values, batch, row);
  } catch (const InputError&) {
    for (std::size_t column = table_.schema.size(); column < schema_.size(); ++column)
      batch.columns[column].values[row] = kUndecided;
  }
  undecided_cells_ = counted;
}

bool Selection::is_undecided(const RowView& row, std::size_t column) const {
  if (schema_[column].type == ColumnType::list) return false;
  if (row.is_undecided(column)) return true;
  return row.scalar(column) == kMissing && column < table_.schema.size() &&
         row_values_.of(row.batch, row.row)[column].state == Value::State::undecided;
}

void Selection::add_caveat(const std::string& caveat) const {
  if (std::ranges::count(caveats_, caveat) == 0) caveats_.push_back(caveat);
}

void Selection::for_each_as_stored(const Visitor& visit, const Visitor& unjudged) const {
  unjudged_ = undecided_cells_ = 0;
  RowValues reader = values_of(table_);
  Batch widened(schema_);
  for_each_batch_([&](const Batch& stored) {
    if (!computed_.empty()) {
      widened = stored;
      widened.columns.resize(schema_.size(), {std::vector(stored.rows, kMissing)});
    }
    const Batch& batch = computed_.empty() ? stored : widened;
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const std::span<const Value> values =
          where_ || !computed_.empty() ? reader.of(stored, row) : std::span<const Value>();
      const Truth truth = where_ ? where_->test(values) : Truth::yes;
      if (truth == Truth::yes) {
        // Only now, since the filter may be what guards a division.
        compute(values, widened, row);
        visit({schema_, batch, row});
      }
      if (truth == Truth::undecided && unjudged) {
        compute_unguarded(values, widened, row);
        unjudged({schema_, batch, row});
      }
      unjudged_ += truth == Truth::undecided ? 1 : 0;
    }
  });
}

std::vector<std::string> Selection::caveats() const {
  std::vector<std::string> notes = caveats_;
  if (unjudged_ > 0) {
    notes.push_back(fmt::format("Left out: {} that the filter cannot judge, being undecided.",
                                format_count(unjudged_, "row")));
  }
  if (undecided_cells_ > 0) {
    notes.push_back(fmt::format("Undecided, since the table does not settle them: {}.",
                                format_count(undecided_cells_, "computed value")));
  }
  return notes;
}

}  // namespace sylver
