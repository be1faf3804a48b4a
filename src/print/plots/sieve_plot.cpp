#include "print/plots/sieve_plot.hpp"

#include <sstream>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "print/plots/svg.hpp"
#include "print/words/verdicts.hpp"
#include "sylver/version.hpp"

namespace sylver {
namespace {

std::string label_of(const SieveWindow::Line& line) {
  std::vector<std::string> numbers;
  for (const Linear& number : line.added) numbers.push_back(number.to_string());
  return fmt::format("{}", fmt::join(numbers, ", "));
}

std::string what_it_shows(const SieveWindow& window) {
  std::string text =
      fmt::format("Each line adds its numbers to {}, for odd n. ", window.position.to_string());
  if (window.least_odd_winner) {
    text += fmt::format("The first line has a P-position at {0}, so the move {0} wins.",
                        *window.least_odd_winner);
  } else if (window.period) {
    text += fmt::format(
        "The first line has no P-position, and from n = {} on the lines of odd numbers are proved to repeat "
        "with the period {}. So no odd move wins.",
        window.period_start, *window.period);
  } else if (const Number last = window.position.reduced().frobenius().value();
             window.is_short && window.last_move() >= last) {
    text += fmt::format(
        "The first line has no P-position. The position is short, so no odd move above {} wins either.",
        last);
  } else {
    text += fmt::format("No odd move up to {} wins. The sieve was cut short by {}.", window.last_move(),
                        cause_of(window.limit));
  }
  std::vector<Number> even = window.verdict.winning_moves;
  std::erase_if(even, [](Number move) { return move % 2 == 1; });
  if (!even.empty())
    text += fmt::format(" Among the even moves, {} {}.", fmt::join(even, " and "),
                        even.size() == 1 ? "wins" : "win");
  if (even.empty() && window.verdict.moves_complete) text += " No even move wins.";
  return text + (window.lacks_shapes ? " Lines with three or more odd numbers are left out." : "");
}

std::string outcome_in_words(const SieveWindow& window) {
  return fmt::format("{} is {}", window.position.to_string(), to_string(window.verdict.outcome));
}

}  // namespace

std::string plot_sieve(const SieveWindow& window, const std::string& title) {
  constexpr double kLineHeight = 15;
  constexpr double kWidest = 880;
  constexpr double kLetterWidth = 7;
  constexpr double kRoomForTick = 46;
  constexpr const char* kMarkColour = "#d55e00";
  const auto columns = static_cast<double>(window.lines.front().is_p.size());
  const double cell = std::min(kLineHeight, kWidest / columns);
  const double gap = cell >= 6 ? 1 : 0;
  const double height = kLineHeight * static_cast<double>(window.lines.size());
  const auto left_of = [&](Number move) { return static_cast<double>(move - window.first_move) / 2 * cell; };
  std::size_t longest_label = 0;
  for (const SieveWindow::Line& line : window.lines)
    longest_label = std::max(longest_label, label_of(line).size());

  Svg svg(columns * cell, height, title.empty() ? outcome_in_words(window) : title,
          kLetterWidth * static_cast<double>(longest_label) + 16);
  double y = height;
  for (const SieveWindow::Line& line : window.lines) {
    y -= kLineHeight;
    svg.rectangle(0, y + 1, columns * cell, kLineHeight - 1, Svg::kNFill);
    svg.tick_up(y + kLineHeight / 2, label_of(line));
    for (std::size_t column = 0; column < line.is_p.size(); ++column) {
      if (line.is_p[column])
        svg.rectangle(static_cast<double>(column) * cell + gap, y + 1, cell - gap, kLineHeight - 1,
                      Svg::kPFill);
    }
  }
  svg.line(0, height - kLineHeight + 0.5, columns * cell, height - kLineHeight + 0.5, "black");

  const Number step = 2 * round_step(kRoomForTick / cell);
  for (Number move = (window.first_move + step - 2) / step * step + 1; move <= window.last_move();
       move += step)
    svg.tick_across(left_of(move) + cell / 2, std::to_string(move));
  svg.name_axes("the odd move n", "");
  svg.add_to_legend(Svg::kPFill, "P");
  svg.add_to_legend(Svg::kNFill, "N");

  if (window.period) {
    for (Number move = window.period_start; move <= window.last_move(); move += *window.period) {
      if (move >= window.first_move) svg.rectangle(left_of(move) - 0.5, 0, 1, height + 6, kMarkColour);
    }
    svg.add_to_legend(kMarkColour, "a period begins");
  }
  if (window.least_odd_winner >= window.first_move) {
    svg.rectangle(left_of(*window.least_odd_winner) + cell / 2 - 4, height + 1, 8, 8, kMarkColour);
    svg.add_to_legend(kMarkColour, "the least odd winner");
  }
  return svg.finish(fmt::format("Made by sylver {} (commit {})", version(), source_commit()),
                    what_it_shows(window));
}

std::string sieve_in_text(const SieveWindow& window) {
  constexpr std::size_t kMostColumns = 80;
  const std::size_t columns = std::min(window.lines.front().is_p.size(), kMostColumns);
  const Number first_move = window.last_move() - 2 * static_cast<Number>(columns - 1);
  std::vector<std::vector<std::string>> lines;
  for (const SieveWindow::Line& line : window.lines) {
    lines.push_back({label_of(line), ""});
    for (std::size_t column = line.is_p.size() - columns; column < line.is_p.size(); ++column)
      lines.back().back() += line.is_p[column] ? 'P' : '.';
  }
  std::ostringstream out;
  out << fmt::format("{}. The columns are n = {}, {}, ..., {}.\n\n", outcome_in_words(window), first_move,
                     first_move + 2, window.last_move());
  write_aligned(lines, "  ", out);
  out << fmt::format("\n{}\n", fmt::join(wrapped(what_it_shows(window), 100), "\n"));
  return out.str();
}

}  // namespace sylver
