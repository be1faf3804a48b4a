#include "search/sieve_window.hpp"

#include <fmt/format.h>

#include "search/effort.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

/// A shape of E, as the numbers i that are added to it, each with all of i + E.
struct ListedShape {
  std::vector<int> added;
  std::vector<int> gaps;
};

ListedShape with(ListedShape shape, int number, const Gaps& even_gaps) {
  shape.added.push_back(number);
  std::erase_if(shape.gaps, [&](int gap) { return gap >= number && !even_gaps.test(gap - number); });
  return shape;
}

// By the count of their odd numbers. Adding only ever larger gaps gives each shape once.
std::vector<ListedShape> shapes_to_show(const Gaps& even_gaps, bool& lacks_shapes) {
  constexpr std::size_t kMostShapes = 40;
  std::vector<ListedShape> shapes{{{0}, {}}};
  even_gaps.for_each([&](int gap) { shapes.front().gaps.push_back(gap); });
  for (std::size_t index = 0; index < shapes.size() && shapes.size() <= kMostShapes; ++index) {
    const ListedShape parent = shapes[index];
    for (const int gap : parent.gaps) {
      if (gap > parent.added.back()) shapes.push_back(with(parent, gap, even_gaps));
    }
  }
  lacks_shapes = shapes.size() > kMostShapes;
  if (lacks_shapes) shapes.resize(even_gaps.count() + 1);
  return shapes;
}

std::vector<Track> lay_lines(EvenPart& part, SieveWindow& window) {
  std::vector<Track> tracks;
  for (const ListedShape& shape : shapes_to_show(part.gaps, window.lacks_shapes)) {
    tracks.emplace_back(part, shape.gaps);
    window.lines.emplace_back();
    for (const int number : shape.added) window.lines.back().added.push_back({1, 2 * Number{number}});
  }
  for (const EvenPart::Child& child : part.children) {
    tracks.emplace_back(*child.part);
    window.lines.push_back({{{1, 0}, {0, 2 * Number{child.gap}}}});
  }
  return tracks;
}

// Two rounds of a period, or three of a short one, and a few rows after the last P-cell of a part that dies.
Row last_row_to_show(const Period& settling) {
  constexpr Row kLeastAfterStart = 12;
  return settling.start +
         std::max(settling.length * (settling.length > kLeastAfterStart ? 2 : 3), kLeastAfterStart);
}

}  // namespace

SieveWindow sieve_window(const Position& position, FactBase& facts, SearchOptions options,
                         const SearchContext& context) {
  constexpr Row kMostRowsShown = 400;
  if (position.gcd() != 2)
    throw InputError(fmt::format(
        "the sieve is of positions with the gcd 2, and {} has the gcd {}; sylver info shows its legal moves",
        position.to_string(), position.gcd()));
  if (!uses_sieve(position, options.engine))
    throw InputError("--engine can only be auto or sieve for a picture of the sieve");
  options.moves = Moves::all;
  Search search(facts, options, context);
  SieveWindow window{position};
  std::vector<Track> tracks;
  // In a short position only the first odd moves could win, and those are the ones to see.
  window.is_short = options.theorems && position.is_short() == true;
  const Row last_row = window.is_short
                           ? std::max(effort::kFirstHorizon, position.reduced().frobenius().value() / 2 + 1)
                           : (options.max_move.value_or(kLargestNumber) + 1) / 2;
  const Budget budget(context, options.time_limit);
  search.engines().with_sieve([&](Sieve& sieve) {
    window.limit = limit_of([&] {
      tracks = lay_lines(sieve.part(position.reduced(), budget), window);
      for (Row rows = 0; !tracks.front().settling();) {
        if (rows == last_row) throw LimitReached(Limit::moves);
        rows = std::min(std::max(2 * rows, effort::kFirstHorizon), last_row);
        sieve.follow(tracks, rows, budget);
      }
      sieve.follow(tracks, last_row_to_show(*tracks.front().settling()), budget);
    });
  });
  const auto is_known = [&](Row row) {
    return std::ranges::all_of(tracks, [&](const Track& track) { return track.is_p(row).has_value(); });
  };
  if (tracks.empty() || !is_known(1))
    throw InputError(fmt::format(
        "no row of {} could be sieved, for the limit '{}'; sylver explain says what it would take",
        position.to_string(), to_string(window.limit)));

  const Track& own = tracks.front();
  Row end = own.settling() ? last_row_to_show(*own.settling())
                           : std::max<Row>(std::min(own.rows_read(), last_row), 2);
  while (!is_known(end - 1)) --end;
  // After a limit the picture may end before the winner of a part that has died, which is then no period.
  for (Row row = 1; row < (own.settling() ? own.rows_read() : end) && !window.least_odd_winner; ++row) {
    if (own.is_p(row) == true) window.least_odd_winner = 2 * row + 1;
  }
  Row begin = std::max<Row>(end - kMostRowsShown, 1);
  if (own.settling() && !window.least_odd_winner) {
    window.period = 2 * own.settling()->length;
    window.period_start = 2 * own.settling()->start + 1;
    // Of a long period, the start is shown.
    begin = std::max<Row>(std::min(begin, own.settling()->start - kMostRowsShown / 8), 1);
    end = std::min(end, begin + kMostRowsShown);
  }
  if (window.is_short && !window.period && !window.least_odd_winner) {
    begin = 1;
    end = std::min(end, position.reduced().frobenius().value() + 1);
  }
  window.first_move = 2 * begin + 1;
  for (std::size_t line = 0; line < tracks.size(); ++line) {
    for (Row row = begin; row < end; ++row) window.lines[line].is_p.push_back(tracks[line].is_p(row).value());
  }
  std::erase_if(window.lines, [](const SieveWindow::Line& line) {
    return line.added.back().slope == 0 && std::ranges::count(line.is_p, true) == 0;
  });
  window.verdict = search.solve({&position, 1}).front();
  return window;
}

}  // namespace sylver
