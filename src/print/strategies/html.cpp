#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "print/formats/web_page.hpp"
#include "print/strategies/strategy_words.hpp"
#include "sylver/version.hpp"

namespace sylver {
namespace {

void add_moves(const Strategy& strategy, const Position& position, int depth, std::string& html) {
  const Answers& answers = strategy.answers.at(position);
  html += "<ul class=\"moves\">\n";
  for (const StrategyReply& reply : answers.replies) {
    if (!reply.answer) {
      html += "<li>" + xml_text(why_unanswered(reply)) + "</li>\n";
      continue;
    }
    const Position reached = position.play(reply.move).play(*reply.answer);
    const std::string line = fmt::format("<b>{}</b> is answered by <b>{}</b>, reaching {}", reply.move,
                                         *reply.answer, reached.to_string());
    if (depth == 1 || reached.genus() == 1) {
      html += "<li>" + line + (reached.genus() == 1 ? ", where only 1 is left" : "") + "</li>\n";
      continue;
    }
    html += "<li class=\"opens\"><details><summary>" + line + "</summary>\n";
    add_moves(strategy, reached, depth - 1, html);
    html += "</details></li>\n";
  }
  for (const StrategyRule& rule : answers.rules)
    html +=
        fmt::format("<li>Each {}, is answered by <b>{}</b></li>\n", moves_of(rule), rule.answer.to_string());
  if (const std::string rest = rest_of(position, answers); !rest.empty())
    html += "<li>" + xml_text(rest) + "</li>\n";
  html += "</ul>\n";
}

}  // namespace

// It needs no script.
std::string strategy_in_html(const Strategy& strategy) {
  std::string body = "<p>" + xml_text(opening_of(strategy)) + "</p>\n";
  if (const std::optional<Position> start = strategy.start()) {
    body += fmt::format("<p>A move and its answer are mates: either one answers the other.{}</p>\n",
                        strategy.depth > 1 ? " Open a move to see how play goes on." : "");
    add_moves(strategy, *start, strategy.depth, body);
    body += "<div class=\"residues\">" + residue_grid_html(*start) + "</div>\n";
  }
  return web_page("A strategy for " + strategy.position.to_string(), body,
                  fmt::format("Made by sylver {} (commit {})", version(), source_commit()));
}

}  // namespace sylver
