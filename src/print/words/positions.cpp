#include "print/words/positions.hpp"

#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/arithmetic/primes.hpp"
#include "base/text/strings.hpp"
#include "print/words/residue_grid.hpp"

namespace sylver {
namespace {

using Json = nlohmann::ordered_json;

constexpr Number kLargestListedMove = 100'000;
constexpr std::size_t kShownNumbers = 100;

template <class Type>
Json json_or_null(const std::optional<Type>& value) {
  return value ? Json(*value) : Json();
}

// Infinitely many moves lower the gcd; the listed ones are those that keep it.
Json description_of(const PositionInfo& info) {
  const auto& [position, mates, known] = info;
  const bool is_empty = position.generators().empty();
  Json description{{"position", position.generators()},
                   {"gcd", position.gcd()},
                   {"multiplicity", is_empty ? Json() : Json(position.multiplicity())},
                   {"frobenius", json_or_null(position.frobenius())},
                   {"genus", json_or_null(position.genus())},
                   {"ender", json_or_null(position.is_ender())},
                   {"quiet_end", json_or_null(position.is_quiet_end())},
                   {"embedding_dimension", position.embedding_dimension()},
                   {"conductor", json_or_null(position.conductor())},
                   {"type", json_or_null(position.type())},
                   {"wilf", json_or_null(position.wilf())},
                   {"half_frobenius", position.half() ? json_or_null(position.half()->frobenius()) : Json()},
                   {"half_genus", position.half() ? json_or_null(position.half()->genus()) : Json()},
                   {"apery_set", nullptr},
                   {"pseudo_frobenius", nullptr},
                   {"legal_moves", nullptr}};
  const Position finite = position.reduced();
  if (const std::optional<bool> is_short = position.is_short()) {
    description["short"] = *is_short;
    description["long"] = !*is_short;
  }
  if (position.multiplicity() <= kLargestListedMove / 10) {
    description["apery_set"] = json_or_null(position.apery_set());
    description["pseudo_frobenius"] = json_or_null(position.pseudo_frobenius());
  }
  if (finite.frobenius().value_or(kLargestNumber) <= kLargestListedMove) {
    std::vector<Number> moves = finite.legal_moves();
    for (Number& move : moves) move *= position.gcd();
    description[position.is_finite() ? "legal_moves" : "legal_multiples"] = moves;
  }
  description["mates"] = mates.pairs.empty() && !mates.complete ? Json() : Json(mates.pairs);
  description["mates_complete"] = mates.complete;
  if (known) {
    description["outcome"] = to_string(known->outcome);
    description["winning_moves"] = known->winning_moves;
    description["moves_complete"] = known->is_complete();
  }
  return description;
}

std::string in_words(const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_array()) return value.dump();
  std::vector<std::string> items;
  for (std::size_t index = 0; index < std::min(value.size(), kShownNumbers); ++index) {
    const Json& item = value[index];
    items.push_back(item.is_array() ? fmt::format("({},{})", item[0].dump(), item[1].dump()) : item.dump());
  }
  if (value.size() > kShownNumbers) items.push_back(fmt::format("and {} more", value.size() - kShownNumbers));
  return items.empty() ? "none" : fmt::format("{}", fmt::join(items, " "));
}

std::string kind_in_words(const Position& position, const Json& description) {
  if (position.is_finite()) return position.is_over() ? "over: 1 has been named" : "finite";
  if (!description.contains("short")) return "infinite";
  const bool is_short = description["short"].get<bool>();
  std::string kind = fmt::format("infinite and {}: it is {} times {}, which is {} quiet end position",
                                 is_short ? "short" : "long", position.gcd(), position.reduced().to_string(),
                                 is_short ? "a" : "no");
  if (!is_short) return kind;
  if (is_prime(position.gcd())) return kind + ".\nSo only finitely many moves can win";
  return fmt::format(
      "{0}.\nSo only finitely many moves that are coprime to {1} can win. But {1} is not prime, and "
      "infinitely many "
      "legal moves\nshare a factor with it; no theorem refutes those",
      kind, position.gcd());
}

}  // namespace

void write_info(const PositionInfo& info, std::ostream& out) {
  const Position& position = info.position;
  const Json description = description_of(info);
  std::vector<std::vector<std::string>> lines;
  const auto add = [&](const std::string& label, const char* key, const std::string& note = "") {
    if (description.contains(key) && !description[key].is_null())
      lines.push_back({label, in_words(description[key]) + note});
  };
  add("gcd", "gcd");
  add("multiplicity", "multiplicity");
  add("embedding dimension", "embedding_dimension");
  add("Frobenius number", "frobenius");
  add("conductor", "conductor");
  add("genus", "genus");
  add("type", "type");
  add("Wilf number", "wilf");
  add("Frobenius number of the half", "half_frobenius");
  add("genus of the half", "half_genus");
  add("ender", "ender");
  add("quiet end", "quiet_end");
  add("Apery set", "apery_set");
  add("pseudo-Frobenius numbers", "pseudo_frobenius");
  add("legal moves", "legal_moves");
  add(fmt::format("legal multiples of {}", position.gcd()), "legal_multiples",
      " (every other number is legal too)");
  add("mates", "mates", description["mates_complete"].get<bool>() ? "" : " and perhaps more");

  add("outcome, by the facts", "outcome");
  if (description.value("outcome", "") == "N") {
    const char* if_incomplete = description["winning_moves"].empty() ? " known" : " and perhaps more";
    add("winning moves", "winning_moves", description["moves_complete"].get<bool>() ? "" : if_incomplete);
  }
  out << position.to_string() << " is " << kind_in_words(position, description) << ".\n";
  write_aligned(lines, "  ", out);
  if (const std::string grid = residue_grid(position); !grid.empty()) {
    out << "\nLegal moves by their residue mod " << position.multiplicity() << ":\n" << grid;
  }
}

std::string json_of(const PositionInfo& info) { return description_of(info).dump(); }

}  // namespace sylver
