#include "job/table_progress.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/quantities.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {

void TableProgress::start_segment(std::int64_t rows) {
  rows_before_ += segment_rows_;
  segment_rows_ = rows;
  set_span(0, 1);
}

void TableProgress::set_span(double from, double to) {
  from_ = from;
  to_ = to;
  callback()("searching", 0);
}

void TableProgress::set_news(std::string news) {
  const std::lock_guard lock(mutex_);
  news_ = std::move(news);
}

ProgressCallback TableProgress::callback() const {
  return [this](std::string_view activity, std::optional<double> share) {
    if (!options_.progress) return;
    const double within_segment = from_ + (to_ - from_) * share.value_or(0);
    const double rows =
        static_cast<double>(rows_before_) + static_cast<double>(segment_rows_) * within_segment;
    const std::lock_guard lock(mutex_);
    options_.progress(fmt::format("{}: {}{}{}", table_, activity, news_.empty() ? "" : ". ", news_),
                      rows / static_cast<double>(std::max<std::int64_t>(rows_, 1)));
  };
}

std::string describe_refutations(const Position& position, const Fact& fact) {
  constexpr std::size_t kShown = 8;
  constexpr Number kLargestLookedAt = 1000;
  const bool is_far = fact.decided_to > kLargestLookedAt;
  std::vector<Number> refuted = moves_up_to(position, std::min(fact.decided_to, kLargestLookedAt));
  std::erase_if(refuted, [&](Number move) {
    return !fact.decides(move) || std::ranges::binary_search(fact.winning_moves, move);
  });
  if (refuted.empty()) return "";
  const std::span<const Number> open = fact.open_moves;
  // Beyond the open moves that are shown, it is mostly a theorem that refutes, and that is no news.
  const std::int64_t count = std::ssize(refuted);
  const Number last_shown = open.empty() ? kEveryMove : open[std::min(open.size(), kShown) - 1];
  if (refuted.front() < last_shown) std::erase_if(refuted, [&](Number move) { return move > last_shown; });
  const std::string fallen =
      is_far ? fmt::format("every {}move{} is decided", open.empty() ? "" : "other ",
                           fact.decided_to == kEveryMove ? "" : fmt::format(" to {}", fact.decided_to))
             : fmt::format("{} refuted, among them {}", format_count(count, "move"),
                           fmt::join(std::span(refuted).last(std::min(refuted.size(), kShown)), ", "));
  if (open.empty()) return fmt::format("{}: {}", position.to_string(), fallen);
  return fmt::format("{}: {}; still open: {}{}", position.to_string(), fallen,
                     fmt::join(open.first(std::min(open.size(), kShown)), ", "),
                     open.size() > kShown ? " and more" : "");
}

}  // namespace sylver
