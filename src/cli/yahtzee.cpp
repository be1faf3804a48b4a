#include "cli/yahtzee.hpp"

#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/machine/allowance.hpp"
#include "base/machine/parallel.hpp"
#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "games/yahtzee.hpp"

namespace sylver {
namespace {

constexpr unsigned kAllBoxes = (1U << games::kBoxes) - 1;

unsigned boxes_in(const std::string& text) {
  unsigned boxes = 0;
  for (const std::string& name : split(text, ','))
    boxes |= 1U << choose(replace_all(name, "_", "-"), games::box_names(), "box");
  return boxes;
}

games::Dice dice_in(const std::string& text) {
  const std::string faces = replace_all(replace_all(text, ",", ""), " ", "");
  if (faces.size() != games::kDice || faces.find_first_not_of("123456") != std::string::npos)
    throw InputError(in_quotes(text) + " is not five dice, such as 1,1,3,5,6");
  games::Dice dice{};
  for (const char face : faces) ++dice[face - '1'];
  return dice;
}

games::Card card_of(const Arguments& arguments) {
  if (arguments.has("filled") && arguments.has("open")) throw InputError("give --filled or --open, not both");
  const games::Card card{arguments.parsed("filled", boxes_in)
                             .value_or(kAllBoxes ^ arguments.parsed("open", boxes_in).value_or(kAllBoxes)),
                         arguments.has("has-yahtzee")};
  if (card.has_yahtzee && !card.is_filled(games::Box::yahtzee))
    throw InputError("--has-yahtzee needs the box yahtzee to be filled");
  return card;
}

std::optional<games::Roll> roll_of(const Arguments& arguments, const games::Card& card) {
  const std::optional<games::Dice> dice = arguments.parsed("dice", dice_in);
  if (!dice && arguments.has("rerolls")) throw InputError("--rerolls needs --dice");
  if (!dice) return std::nullopt;
  if (card.filled == kAllBoxes) throw InputError("the card is full, so there is nothing to roll for");
  const auto rerolls =
      arguments.parsed("rerolls", [](const std::string& text) { return parse_integer(text, 0, 2); });
  return games::Roll{*dice, static_cast<int>(rerolls.value_or(2))};
}

}  // namespace

std::vector<Flag> yahtzee_flags() {
  return with_search_flags(
      {{"filled", "BOX,BOX", "yahtzee: the boxes that are filled (none)"},
       {"open", "BOX,BOX", "yahtzee: or those that are not"},
       {"upper", "N", "yahtzee: the total of the upper section so far (0)"},
       {"has-yahtzee", "", "yahtzee: the Yahtzee box holds 50"},
       {"dice", "1,1,3,5,6", "yahtzee: a roll, for which dice to keep"},
       {"rerolls", "0|1|2", "yahtzee: the rolls left in this turn (2)"},
       {"joker", "free|forced", "yahtzee: whether an extra Yahtzee may go into any open box (free)"}},
      {"threads"});
}

std::string yahtzee_usage() {
  return fmt::format(
      "Usage: sylver game yahtzee [--filled BOX,BOX | --open BOX,BOX] [--upper N] [--has-yahtzee] [--dice "
      "1,1,3,5,6 [--rerolls N]] "
      "[--joker free|forced] [--json]\nThe boxes are {}.",
      fmt::join(games::box_names(), ", "));
}

void write_yahtzee_advice(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"NAME"});
  const games::Card card = card_of(arguments);
  const auto upper = static_cast<int>(
      arguments.parsed("upper", [](const std::string& text) { return parse_integer(text, 0, 105); })
          .value_or(0));
  if (!is_upper_total(card, upper))
    throw InputError(fmt::format("--upper: the filled upper boxes cannot add up to {}", upper));
  const std::optional<games::Roll> roll = roll_of(arguments, card);
  const std::vector<std::string> rules{"free", "forced"};
  const std::size_t rule = choose(arguments.value("joker").value_or(rules.front()), rules, "joker rule");

  games::Advice advice;
  with_threads(startable_threads(arguments.settings().resources.threads.value_or(allowed_threads())),
               [&] { advice = advise(card, upper, roll, static_cast<games::JokerRule>(rule)); });
  std::vector<int> kept;
  for (int face = 0; face < games::kFaces && advice.keep; ++face)
    kept.insert(kept.end(), advice.keep.value()[face], face + 1);
  const std::string box = advice.box ? games::box_names()[static_cast<std::size_t>(*advice.box)] : "";

  if (arguments.has("json")) {
    using Object = nlohmann::ordered_json;
    console.out << Object{{"game", "yahtzee"},
                          {"joker", rules[rule]},
                          {"expected_score", advice.expected_score},
                          {"keep", roll ? Object(kept) : Object()},
                          {"box", advice.box ? Object(box) : Object()}}
                << '\n';
    return;
  }
  console.out << fmt::format("Expected score still to come: {:.4f}, under best play with the {} joker.\n",
                             advice.expected_score, rules[rule]);
  if (advice.box) console.out << "Keep all five, and fill the box " << box << ".\n";
  if (roll && !advice.box)
    console.out << (kept.empty() ? "Roll all five again.\n"
                                 : fmt::format("Keep {}, and roll the others.\n", fmt::join(kept, ", ")));
}

}  // namespace sylver
