#include "job/definition/job.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "base/text/digest.hpp"
#include "base/text/strings.hpp"

namespace sylver {
namespace {

std::vector<std::string> with_option_keys(std::vector<std::string> keys) {
  for (const SearchOption& option : search_options()) keys.emplace_back(option.key);
  return keys;
}

void apply_section(Settings& settings, const Section& section) {
  for (const SearchOption& option : search_options()) {
    const std::optional<Item> item = option.value_name.empty()
                                         ? section.boolean(option.key)
                                         : section.item(option.key, Item::Type::integer);
    if (item) item->parse([&](const std::string& value) { option.apply(settings, value); });
  }
}

const TableKind& kind_of(const Section& section) {
  std::vector<std::string> names;
  std::vector<std::string> keys_of_any_kind = with_option_keys({"name", "kind", "where", "expect"});
  for (const TableKind& kind : table_kinds()) {
    names.push_back(kind.name);
    keys_of_any_kind.insert(keys_of_any_kind.end(), kind.keys.begin(), kind.keys.end());
  }
  if (!section.has("kind")) section.allow_only(keys_of_any_kind);
  return table_kinds().at(section.required_item("kind").parse(
      [&](const std::string& name) { return choose(replace_all(name, "_", "-"), names, "kind"); }));
}

std::string table_name(const std::string& name) {
  if (name.empty() || name.size() > 64 ||
      !std::all_of(name.begin(), name.end(), [](char c) { return is_name_character(c) || c == '-'; })) {
    throw InputError(in_quotes(name) + " is no name for a table: use up to 64 letters, digits, - and _");
  }
  return name;
}

TableDefinition read_table_definition(const Section& section, Settings settings, const JobOptions& options) {
  const TableKind& kind = kind_of(section);
  std::vector<std::string> keys{"name", "kind", "where", "expect"};
  keys.insert(keys.end(), kind.keys.begin(), kind.keys.end());
  section.allow_only(with_option_keys(keys));
  apply_section(settings, section);
  apply_flags(settings, options.settings);

  const std::string name = section.required_item("name").parse(table_name);
  RowSource source = kind.read(section);
  const std::optional<Moves> asked_moves = settings.search.moves;
  if (!asked_moves) settings.search.moves = source.default_moves;
  source.columns.nim = settings.search.nim;
  source.columns.assume = settings.assume && !source.direct;
  for (const ColumnSpec& variable : source.columns.assume ? source.columns.extras : Schema()) {
    if (variable.name == "assumes" || variable.name == "conditional_outcome")
      section.heading().fail("with assume, " + variable.name +
                             " is a column; give the variable another name");
  }
  RowLayout layout(source.columns);
  TableDefinition table{name, kind.name, std::move(source), settings, std::move(layout)};
  const auto condition = [&](const Item& item) {
    return Condition{item.parse([&](const std::string& text) {
                       return Expression::parse_condition(text, table.schema());
                     }),
                     item};
  };
  for (const Item& item : section.items("where")) table.where.push_back(condition(item));
  // Otherwise rows that cannot be judged would be kept and counted, with no limit to blame.
  const std::optional<std::size_t> winning_moves = find_column(table.schema(), "winning_moves");
  for (const Condition& filter : table.where) {
    if (!winning_moves || !filter.expression.uses(*winning_moves)) continue;
    if (asked_moves.value_or(Moves::all) != Moves::all)
      filter.place.fail(
          "a filter on winning_moves needs moves = \"all\"; or filter afterwards, with export --where");
    table.settings.search.moves = Moves::all;
  }
  if (const std::optional<Item> item = section.item("expect")) table.expect = condition(*item);
  return table;
}

// Stored files are matched to their jobs by this text, so what it says of an existing key never changes.
void add_meaning(TableDefinition& table, std::string& text) {
  const SearchOptions& search = table.settings.search;
  text += fmt::format("table {} {} ", table.name, table.kind);
  // That of a long list is large, and is not needed again.
  constexpr std::size_t kRoomForTheRest = 4096;
  text.reserve(text.size() + table.source.meaning.size() + kRoomForTheRest);
  text += std::exchange(table.source.meaning, {});
  text += fmt::format(" moves {} nim {}\n", search.moves ? static_cast<int>(*search.moves) : -1, search.nim);
  for (const Condition& condition : table.where)
    text += "where " + condition.expression.meaning(table.schema()) + "\n";
}

}  // namespace

Truth TableDefinition::admits(std::span<const Value> row) const {
  Truth all = Truth::yes;
  for (const Condition& condition : where) {
    const Truth truth = condition.test(row);
    if (truth == Truth::no) return truth;
    if (truth == Truth::undecided) all = truth;
  }
  return all;
}

Number TableDefinition::largest_multiplicity() const {
  if (source.census || source.direct) return 0;
  if (!known_largest_multiplicity) {
    Number largest = 0;
    source.for_each([&](const Candidate& row) { largest = std::max(largest, row.position.multiplicity()); });
    known_largest_multiplicity = largest;
  }
  return *known_largest_multiplicity;
}

namespace {

Job job_in(TextFile configuration, const JobOptions& options, Purpose purpose) {
  const std::filesystem::path output_by_default =
      "results" / std::filesystem::path(configuration.name).stem() += ".h5";
  Job job{std::move(configuration), output_by_default};
  const Section top = Section::parse(job.configuration);
  for (const SearchOption& option : search_options()) {
    top.refuse(option.key, "this key belongs under [limits] or in a [[table]]");
  }
  top.allow_only({"output", "facts", "limits", "slurm", "table"});
  if (const std::optional<Item> output = top.item("output"); output && !options.output) {
    job.output_place = output;
    job.output = output->parse(read_path);
  }
  job.output = options.output.value_or(job.output);
  job.facts = options.facts;
  for (const Item& facts : options.facts.empty() ? top.items("facts") : std::vector<Item>()) {
    if (facts.text.empty()) facts.fail("name a folder for the facts");
    job.facts.push_back(facts.parse(read_path));
  }

  Settings defaults = defaults_of_job();
  defaults.will_search = purpose == Purpose::search;
  if (const Section* limits = top.section("limits")) {
    limits->allow_only(with_option_keys({}));
    apply_section(defaults, *limits);
  }

  job.limits = defaults;
  apply_flags(job.limits, options.settings);
  job.slurm = read_slurm_settings(top.section("slurm"));

  std::set<std::string> names;
  std::string meaning;
  for (const Section& section : top.sections("table")) {
    TableDefinition& table = job.tables.emplace_back(read_table_definition(section, defaults, options));
    const auto claim = [&](const std::string& name) {
      if (!names.insert(name).second) section.required_item("name").fail("two tables would be named " + name);
    };
    for (const std::string& note : table.source.notes) {
      if (options.notice) options.notice(note);
    }
    if (table.settings.assume && job.facts.empty())
      section.heading().fail(
          "assume needs claims; name a store with facts = \"DIR\" or --facts, and add them with sylver "
          "facts");
    claim(table.name);
    if (table.source.census) claim(table.counts_name());
    add_meaning(table, meaning);
  }
  job.identity = digest_of(meaning);
  return job;
}

}  // namespace

Job read_job(const std::filesystem::path& configuration, const JobOptions& options, Purpose purpose) {
  if (const std::optional<Shard>& shard = options.shard;
      shard && (shard->index < 0 || shard->index >= shard->count))
    throw InputError(
        fmt::format("there is no shard {} of {}; shards count from 0", shard->index, shard->count));
  return job_in(options.text ? TextFile{configuration, *options.text}
                             : TextFile::read(configuration, "a configuration in TOML"),
                options, purpose);
}

Job stored_job(TextFile configuration) {
  return job_in(std::move(configuration), {.output = "unused", .facts = "unused"}, Purpose::look);
}

}  // namespace sylver
