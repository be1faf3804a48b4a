#include "job/table_progress.hpp"

#include <fmt/format.h>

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

}  // namespace sylver
