// Recursive descent. From the loosest to the tightest: or, and, not, comparisons, + -, * / %, signs, ^.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "sylver/error.hpp"
#include "table/expression/expression.hpp"

namespace sylver {
namespace {

using Operation = Expression::Operation;

constexpr int kDeepestNesting = 32;
constexpr std::size_t kMostNodes = 1000;

/// Labels have a type of their own, so that `outcome == n` is an error and not a silent comparison of codes.
struct Term {
  std::size_t node = 0;
  ColumnType type = ColumnType::integer;
  /// For a column of labels or of lists.
  const ColumnSpec* column = nullptr;
  /// Whether it is a decimal that is written out, such as 2.5.
  bool is_literal = false;
};

class Parser {
 public:
  Parser(std::string_view text, const Schema& scope) : text_(with_plain_spaces(text)), scope_(scope) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kSpellings{
        {{"≤", "<="},
         {"≥", ">="},
         {"≠", "!="},
         {"−", "-"},
         {"·", "*"},
         {"×", "*"},
         {"**", "^"},
         {"&&", " and "},
         {"||", " or "}}};
    for (const auto& [from, to] : kSpellings) text_ = replace_all(text_, from, to);
  }

  /// Returns the type, which is that of a condition, a number or, if that is `wanted`, a decimal.
  ColumnType parse(ColumnType wanted) {
    const Term term = disjunction();
    if (peek() != '\0' || at_ != text_.size()) unexpected();
    expect(term, wanted);
    return term.type;
  }

  std::vector<Expression::Node> take_nodes() { return std::move(nodes_); }

 private:
  char peek() {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool take(std::string_view symbol) {
    peek();
    const bool found = text_.compare(at_, symbol.size(), symbol) == 0;
    if (found) at_ += symbol.size();
    return found;
  }

  std::string next_word() {
    if (!is_letter(peek())) return "";
    const auto start = text_.begin() + static_cast<std::ptrdiff_t>(at_);
    return {start, std::find_if_not(start, text_.end(), is_name_character)};
  }

  bool take_keyword(std::string_view keyword) {
    const bool found = lower_case(next_word()) == keyword;
    if (found) at_ += keyword.size();
    return found;
  }

  [[noreturn]] void unexpected() {
    if (at_ >= text_.size()) throw InputError("it ends too soon");
    const char* hint = next_word() == "mod" ? "; write a % 5 for a remainder" : "";
    throw InputError("unexpected " + in_quotes(std::string_view(text_).substr(at_)) + hint);
  }

  static void expect(const Term& term, ColumnType wanted) {
    if (term.type == ColumnType::label) {
      throw InputError(fmt::format("compare {0} with one of its values, as in {0} == {1}", term.column->name,
                                   term.column->labels.back()));
    }
    if (term.type == ColumnType::list) {
      throw InputError(
          fmt::format("{0} is a list; use len({0}), min({0}), max({0}) or 7 in {0}", term.column->name));
    }
    if (term.is_literal)
      throw InputError("numbers are whole, so write 2b > 5a, or ratio(b, a) > 2.5, for b/a > 2.5");
    if (term.type == ColumnType::decimal && wanted == ColumnType::integer)
      throw InputError(
          "ratio() is a decimal, which can be compared, sorted, printed and plotted, but not computed with");
    if (term.type != wanted && wanted == ColumnType::boolean)
      throw InputError("a number stands where a condition belongs");
  }

  Term add(Expression::Node node, ColumnType type) {
    if (nodes_.size() == kMostNodes) throw InputError(fmt::format("it has over {} parts", kMostNodes));
    nodes_.push_back(node);
    return {nodes_.size() - 1, type};
  }

  Term combine(Operation operation, const Term& left, const Term& right) {
    const ColumnType operands = operation >= Operation::both ? ColumnType::boolean : ColumnType::integer;
    expect(left, operands);
    expect(right, operands);
    return add({operation, 0, left.node, right.node},
               operation >= Operation::is_prime ? ColumnType::boolean : ColumnType::integer);
  }

  Term constant(std::int64_t value) { return add({Operation::constant, value}, ColumnType::integer); }

  Term ratio(const Term& top, const Term& bottom) {
    expect(top, ColumnType::integer);
    expect(bottom, ColumnType::integer);
    return add({Operation::ratio, 0, top.node, bottom.node}, ColumnType::decimal);
  }

  // A written decimal goes only with a ratio: b/a > 2.5 would round b/a down in silence.
  Term relate(Operation relation, const Term& left, const Term& right) {
    const auto is_ratio = [](const Term& term) {
      return term.type == ColumnType::decimal && !term.is_literal;
    };
    if (!is_ratio(left) && !is_ratio(right)) return combine(relation, left, right);
    const auto as_ratio = [&](const Term& term) {
      return term.type == ColumnType::decimal ? term : ratio(term, constant(1));
    };
    const Term first = as_ratio(left);
    return add({relation, 0, first.node, as_ratio(right).node}, ColumnType::boolean);
  }

  Term negative(const Term& zero, const Term& term) {
    if (term.type != ColumnType::decimal) return combine(Operation::subtract, zero, term);
    const Expression::Node quotient = nodes_[term.node];
    Term negated = ratio(combine(Operation::subtract, zero, {quotient.left}), {quotient.right});
    negated.is_literal = term.is_literal;
    return negated;
  }

  // After the whole part of a number, and its point.
  Term written_decimal(std::string digits) {
    std::string power_of_ten = "1";
    for (; at_ < text_.size() && is_digit(text_[at_]); power_of_ten += '0') digits += text_[at_++];
    const Term top = constant(parse_integer(digits, 0, INT64_MAX));
    Term term = ratio(top, constant(parse_integer(power_of_ten, 0, INT64_MAX)));
    term.is_literal = true;
    return term;
  }

  template <class Rule>
  Term nested(Rule rule) {
    if (++depth_ > kDeepestNesting) throw InputError(fmt::format("it nests over {} deep", kDeepestNesting));
    const Term term = (this->*rule)();
    --depth_;
    return term;
  }

  Term disjunction() {
    Term term = conjunction();
    while (take_keyword("or")) term = combine(Operation::either, term, conjunction());
    return term;
  }

  Term conjunction() {
    Term term = negation();
    while (take_keyword("and")) term = combine(Operation::both, term, negation());
    return term;
  }

  Term negation() {
    if (!take_keyword("not") && !take("!")) return comparison();
    const Term operand = nested(&Parser::negation);
    return combine(Operation::negation, operand, operand);
  }

  std::optional<Term> label_comparison(const Term& column) {
    const bool equal = take("==") || take("=");
    if (!equal && !take("!=")) return std::nullopt;
    const bool is_quoted = take("'") || take("\"");
    const std::string word = next_word();
    at_ += word.size();
    if (word.empty() || (is_quoted && !take("'") && !take("\""))) expect(column, ColumnType::boolean);
    if (!is_quoted && find_column(scope_, word)) expect(column, ColumnType::boolean);
    return label_test(column, word, equal);
  }

  Term label_test(const Term& column, const std::string& word, bool equal) {
    const auto code = static_cast<std::int64_t>(choose(word, column.column->labels, column.column->name));
    const Term label = add({Operation::label, code}, ColumnType::label);
    if (code == 0 && column.column->nullable) {  // The label "none" stands for null.
      // Every comparison with null is false, so `x == none` is built as `not (x != none)`.
      const Term has_value = add({Operation::unequal, 0, column.node, label.node}, ColumnType::boolean);
      return equal ? combine(Operation::negation, has_value, has_value) : has_value;
    }
    return add({equal ? Operation::equal : Operation::unequal, 0, column.node, label.node},
               ColumnType::boolean);
  }

  // `P == outcome`, the other way round.
  std::optional<Term> reversed_label_comparison() {
    const std::string word = next_word();
    if ((word != "P" && word != "N" && word != "unknown") || find_column(scope_, word)) return std::nullopt;
    at_ += word.size();
    const bool equal = take("==") || take("=");
    const Term column = equal || take("!=") ? sum() : Term();
    if (column.type != ColumnType::label) throw InputError(fmt::format("write outcome == {}", word));
    return label_test(column, word, equal);
  }

  std::optional<Term> membership(const Term& item) {
    const bool is_negated = take_keyword("not");
    if (!take_keyword("in")) {
      if (is_negated) throw InputError("'not' after a value needs 'in'");
      return std::nullopt;
    }
    expect(item, ColumnType::integer);
    const Term list = is_letter(peek()) ? atom() : Term();
    if (list.type != ColumnType::list)
      throw InputError("'in' needs a column of lists, such as winning_moves");
    const Operation operation = list.column->name == "position"
                                    ? (is_negated ? Operation::has_gap : Operation::has_member)
                                    : (is_negated ? Operation::lacks : Operation::holds);
    return add({operation, 0, list.node, item.node}, ColumnType::boolean);
  }

  // Comparisons chain, as in 3 < n <= 9.
  Term comparison() {
    struct Relation {
      std::string_view symbol;
      Operation operation;
      bool reversed;
    };
    static constexpr std::array<Relation, 7> kRelations{{{"==", Operation::equal, false},
                                                         {"=", Operation::equal, false},
                                                         {"!=", Operation::unequal, false},
                                                         {"<=", Operation::at_most, false},
                                                         {">=", Operation::at_most, true},
                                                         {"<", Operation::less, false},
                                                         {">", Operation::less, true}}};
    if (const std::optional<Term> test = reversed_label_comparison()) return *test;
    Term left = sum();
    if (left.type == ColumnType::label) return label_comparison(left).value_or(left);
    if (const std::optional<Term> test = membership(left)) return *test;
    std::optional<Term> all;
    while (true) {
      const auto* relation = std::find_if(kRelations.begin(), kRelations.end(),
                                          [&](const Relation& r) { return take(r.symbol); });
      if (relation == kRelations.end()) return all.value_or(left);
      if (all && ++chains_ > 8) throw InputError("it chains over 8 comparisons");
      const Term right = sum();
      const Term holds = relation->reversed ? relate(relation->operation, right, left)
                                            : relate(relation->operation, left, right);
      all = all ? combine(Operation::both, *all, holds) : holds;
      left = right;
    }
  }

  Term sum() {
    Term term = product();
    while (peek() == '+' || peek() == '-') {
      const Operation operation = text_[at_++] == '+' ? Operation::add : Operation::subtract;
      term = combine(operation, term, product());
    }
    return term;
  }

  Term product() {
    Term term = signed_power();
    while (true) {
      // 8n and 2(n+1): a number, with no space after it.
      const bool is_juxtaposed =
          at_ == end_of_number_ && at_ < text_.size() && (is_letter(text_[at_]) || text_[at_] == '(');
      Operation operation = Operation::multiply;
      if (!is_juxtaposed && !take("*")) {
        if (peek() != '/' && peek() != '%') return term;
        operation = text_[at_++] == '/' ? Operation::divide : Operation::remainder;
      }
      term = combine(operation, term, signed_power());
    }
  }

  Term signed_power() {
    if (take("-")) {
      const Term zero = constant(0);
      return negative(zero, nested(&Parser::signed_power));
    }
    const Term base = atom();
    const std::size_t after_base = at_;
    if (take("^")) return combine(Operation::power, base, nested(&Parser::signed_power));
    at_ = after_base;
    return base;
  }

  Term atom() {
    if (take("(")) {
      const Term term = nested(&Parser::disjunction);
      if (!take(")")) unexpected();
      return term;
    }
    if (is_digit(peek())) {
      const std::size_t start = at_;
      while (at_ < text_.size() && (is_digit(text_[at_]) || text_[at_] == '_')) ++at_;
      end_of_number_ = at_;
      const std::string digits = text_.substr(start, at_ - start);
      if (digits.size() > 1 && digits.front() == '0')
        throw InputError(in_quotes(digits) + " starts with 0; write numbers with no thousands separator");
      if (at_ + 1 < text_.size() && text_[at_] == '.' && is_digit(text_[at_ + 1]) && take("."))
        return written_decimal(digits);
      return constant(parse_integer(digits, 0, INT64_MAX));
    }
    const std::string word = next_word();
    if (word.empty()) unexpected();
    at_ += word.size();
    return take("(") ? call(word) : name(word);
  }

  Term call(const std::string& function) {
    static constexpr std::array kOperations{Operation::gcd,      Operation::minimum, Operation::maximum,
                                            Operation::is_prime, Operation::length,  Operation::ratio};
    const Operation operation =
        kOperations.at(choose(function, {"gcd", "min", "max", "is_prime", "len", "ratio"}, "function"));
    Term term = nested(&Parser::sum);
    if (operation == Operation::is_prime) {
      term = combine(operation, term, term);
    } else if (operation == Operation::ratio) {
      if (!take(",")) throw InputError("ratio() takes two numbers");
      term = ratio(term, nested(&Parser::sum));
    } else if (term.type == ColumnType::list && operation != Operation::gcd) {
      term = of_list(operation == Operation::minimum   ? Operation::least
                     : operation == Operation::maximum ? Operation::greatest
                                                       : operation,
                     term);
    } else if (operation == Operation::length) {
      throw InputError("len() takes a column of lists, such as winning_moves");
    } else {
      expect(term, ColumnType::integer);
      if (peek() != ',') throw InputError(function + "() takes two or more numbers");
      while (take(",")) term = combine(operation, term, nested(&Parser::sum));
    }
    if (!take(")")) unexpected();
    return term;
  }

  Term of_list(Operation operation, const Term& list) {
    return add({operation, 0, list.node, list.node}, ColumnType::integer);
  }

  Term stored(std::size_t index) {
    Term term = add({Operation::column, static_cast<std::int64_t>(index)}, scope_[index].type);
    term.column = &scope_[index];
    return term;
  }

  Term derived(const std::string& word, std::size_t position_column) {
    const Term position = stored(position_column);
    if (word == "embedding_dimension") return of_list(Operation::length, position);
    if (word == "short" || word == "long")
      return add(
          {word == "short" ? Operation::is_short : Operation::is_long, 0, position.node, position.node},
          ColumnType::boolean);
    if (word.starts_with("half_"))
      return of_list(word == "half_genus" ? Operation::half_genus : Operation::half_frobenius, position);
    const std::optional<std::size_t> frobenius = find_column(scope_, "frobenius");
    const Operation operation = word == "conductor" ? Operation::conductor
                                : word == "type"    ? Operation::type
                                                    : Operation::wilf;
    return add({operation, 0, position.node, frobenius ? stored(*frobenius).node : position.node},
               ColumnType::integer);
  }

  Term name(const std::string& word) {
    const std::string lower = lower_case(word);
    if (lower == "true" || lower == "false")
      return add({Operation::constant, lower == "true" ? 1 : 0}, ColumnType::boolean);
    // A variable is known by its exact spelling, a column in any case.
    std::optional<std::size_t> index = find_column(scope_, word);
    if (!index && word.size() > 1) index = find_column(scope_, lower);
    if (index && scope_[*index].type == ColumnType::list && lower == "assumes")
      throw InputError("assumes holds positions, which an expression cannot use");
    if (index) return stored(*index);
    std::vector<std::string> known = names_of(scope_);
    if (const std::optional<std::size_t> position = find_column(scope_, "position");
        position && scope_[*position].type == ColumnType::list) {
      if (std::ranges::count(Expression::derived_names(), lower) > 0) return derived(lower, *position);
      known.insert(known.end(), Expression::derived_names().begin(), Expression::derived_names().end());
    }
    throw InputError(fmt::format("unknown name {}; {}", in_quotes(word), suggestion(word, known)));
  }

  std::string text_;
  const Schema& scope_;
  std::size_t at_ = 0;
  std::size_t end_of_number_ = std::string::npos;
  int depth_ = 0;
  /// The middle of a chain is evaluated twice, so chains within chains must be few.
  int chains_ = 0;
  std::vector<Expression::Node> nodes_;
};

}  // namespace

const std::vector<std::string>& Expression::derived_names() {
  static const std::vector<std::string> kNames{
      "embedding_dimension", "type", "conductor", "wilf", "short", "long", "half_genus", "half_frobenius"};
  return kNames;
}

Expression::Expression(std::string_view text, const Schema& scope, ColumnType wanted) : text_(trimmed(text)) {
  try {
    check_line_length(text);
    Parser parser(text, scope);
    type_ = parser.parse(wanted);
    nodes_ = parser.take_nodes();
  } catch (const InputError& error) {
    throw InputError(fmt::format("in {}: {}", in_quotes(text), error.what()));
  }
}

Expression Expression::parse_number(std::string_view text, const Schema& scope) {
  return {text, scope, ColumnType::integer};
}

Expression Expression::parse_column(std::string_view text, const Schema& scope) {
  return {text, scope, ColumnType::decimal};
}

Expression Expression::parse_condition(std::string_view text, const Schema& scope) {
  return {text, scope, ColumnType::boolean};
}

}  // namespace sylver
