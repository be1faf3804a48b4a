// kind = "game": a companion game, for each choice of its arguments.
#include "games/game.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "facts/names.hpp"
#include "job/kinds/kind.hpp"

namespace sylver {
namespace {

class GameTable final : public DirectRows {
 public:
  GameTable(const Section& section, const games::GameKind& kind, std::unique_ptr<games::Game> game)
      : kind_(kind),
        game_(std::move(game)),
        place_(section.item("arguments").value_or(section.required_item("game"))) {
    std::vector<std::string> reserved = RowLayout::standard_names();
    reserved.insert(reserved.end(), {"move_heaps", "move_offsets"});
    loops_ = read_loops(section, reserved);
    std::vector<std::string> texts = names_of(loops_.variables());
    if (section.has("arguments")) texts = {place_.text};
    place_.parse([&](const std::string&) {
      for (const std::string& text : texts) {
        for (Range& range : parse_ranges(text, loops_.variables())) arguments_.push_back(std::move(range));
      }
    });

    schema_ = loops_.variables();
    schema_.insert(schema_.end(), {{"outcome", ColumnType::label, false, outcome_names()},
                                   {"nim_value", ColumnType::integer, true},
                                   {"winning_moves", ColumnType::list}});
    if (kind.heaps != games::Heaps::one_pair) schema_.push_back({"move_heaps", ColumnType::list});
    if (kind.heaps == games::Heaps::several_that_split) schema_.push_back({"move_offsets", ColumnType::list});
    schema_.insert(schema_.end(), {{"moves_complete", ColumnType::boolean},
                                   {"limit", ColumnType::label, true, limit_names()}});
  }

  std::string meaning() const {
    std::string text = loops_.meaning() + " ";
    for (const Range& range : arguments_) text += range.meaning(loops_.variables());
    return text;
  }

  const Schema& schema() const override { return schema_; }

  std::int64_t count(const std::stop_token& stop) const override {
    std::int64_t rows = 0;
    for_each_choice([&](std::span<const Value>, games::Arguments) {
      if (stop.stop_requested()) throw Stopped();
      ++rows;
    });
    return rows;
  }

  void for_each_batch(std::int64_t skipped, Moves wanted,
                      const std::function<void(const Batch&)>& visit) const override {
    constexpr std::size_t kRowsInBatch = 1 << 14;
    constexpr std::size_t kMostMoves = 10;
    const std::size_t most_moves = wanted == Moves::all     ? kMostMoves
                                   : wanted == Moves::least ? games::kLeastMoveOnly
                                   : wanted == Moves::none  ? 0
                                                            : 1;
    Batch batch(schema_);
    for_each_choice([&](std::span<const Value> variables, games::Arguments arguments) {
      if (skipped-- > 0) return;
      append(batch, variables, game_->analyse(arguments, most_moves));
      if (batch.rows == kRowsInBatch) visit(std::exchange(batch, Batch(schema_)));
    });
    visit(batch);
  }

 private:
  void for_each_choice(const std::function<void(std::span<const Value>, games::Arguments)>& visit) const {
    constexpr Number kMostHeaps = 2'000;
    std::vector<games::Count> numbers;
    loops_.for_each([&](std::span<const Value> variables) {
      try {
        list_numbers(arguments_, variables, kMostHeaps, numbers);
        kind_.check_arguments(numbers);
      } catch (const InputError& error) {
        place_.fail(fmt::format("at {}: {}", loops_.describe(variables), error.what()));
      }
      visit(variables, numbers);
    });
  }

  void append(Batch& batch, std::span<const Value> variables, const games::Analysis& analysis) const {
    auto column = batch.columns.begin();
    const auto add = [&](Number value) { (column++)->values.push_back(value); };
    const auto add_list = [&](games::Count games::Move::*part) {
      for (const games::Move& move : analysis.winning_moves) column->values.push_back(move.*part);
      (column++)->push_list({});
    };
    for (const Value& variable : variables) add(variable.number);
    add(static_cast<Number>(!analysis.is_won   ? Outcome::unknown
                            : *analysis.is_won ? Outcome::N
                                               : Outcome::P));
    add(analysis.nim_value.value_or(kMissing));
    add_list(&games::Move::take);
    if (kind_.heaps != games::Heaps::one_pair) add_list(&games::Move::heap);
    if (kind_.heaps == games::Heaps::several_that_split) add_list(&games::Move::offset);
    add(analysis.moves_complete ? 1 : 0);
    add(analysis.is_won ? kMissing : static_cast<Number>(Limit::no_known_method));
    ++batch.rows;
  }

  const games::GameKind& kind_;
  std::unique_ptr<games::Game> game_;
  Item place_;
  Loops loops_;
  std::vector<Range> arguments_;
  Schema schema_;
};

const games::GameKind& game_named(const std::string& name) {
  if (lower_case(name) == "yahtzee") throw InputError("yahtzee has no table; ask sylver game yahtzee");
  std::vector<std::string> names;
  for (const games::GameKind& kind : games::game_kinds()) names.push_back(kind.name);
  return games::game_kinds()[choose(replace_all(name, "_", "-"), names, "game")];
}

}  // namespace

RowSource read_game_kind(const Section& section) {
  const games::GameKind& kind =
      *section.required_item("game").parse([](const std::string& name) { return &game_named(name); });
  Item parameter = section.required_item("game");
  for (const auto& [key, use] :
       {std::pair{"code", games::Parameter::code}, {"factor", games::Parameter::factor}}) {
    if (kind.parameter != use) section.refuse(key, kind.name + " has none");
    if (kind.parameter == use) parameter = section.required_item(key, Item::Type::integer);
  }
  const auto table = std::make_shared<GameTable>(section, kind, parameter.parse(kind.make));
  const std::string variant = kind.parameter == games::Parameter::none ? "" : parameter.text;
  return {.meaning = fmt::format("{} {} {}", kind.name, variant, table->meaning()),
          .for_each = {},
          .direct = table};
}

}  // namespace sylver
