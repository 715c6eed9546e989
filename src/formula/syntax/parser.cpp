#include "formula/syntax/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "formula/syntax/entries.hpp"
#include "formula/syntax/scanner.hpp"

namespace mandelscope::syntax {
namespace {

constexpr std::array<std::string_view, kPredefinedCount> kPredefinedNames{
    "p1",     "p2",      "p3",      "p4",     "p5",     "pixel",   "z",       "lastsqr",
    "pi",     "e",       "rand",    "maxit",  "ismand", "whitesq", "scrnpix", "scrnmax",
    "center", "magxmag", "rotskew", "passes", "smooth", "inside"};

struct Operator {
  std::string_view symbol;
  Term::Kind kind;
  int level;  // a higher one binds more tightly, and each goes from left to right
};

// A sign binds more tightly than any, so that -z^2 is (-z)^2.
constexpr std::array<Operator, 13> kOperators{{{"&&", Term::Kind::And, 0},
                                               {"||", Term::Kind::Or, 0},
                                               {"<=", Term::Kind::AtMost, 1},
                                               {">=", Term::Kind::AtLeast, 1},
                                               {"<", Term::Kind::Less, 1},
                                               {">", Term::Kind::Greater, 1},
                                               {"==", Term::Kind::Equal, 1},
                                               {"!=", Term::Kind::Unequal, 1},
                                               {"+", Term::Kind::Add, 2},
                                               {"-", Term::Kind::Subtract, 2},
                                               {"*", Term::Kind::Multiply, 3},
                                               {"/", Term::Kind::Divide, 3},
                                               {"^", Term::Kind::Power, 4}}};

constexpr std::string_view kBarsSlip =
    "in this formula's notation |x| is the square of the modulus; the modulus is cabs(x)";

bool is_costly(const Term& term) {
  return term.kind == Term::Kind::Power || term.kind == Term::Kind::CallVariable ||
         (term.kind == Term::Kind::Call && term.index <= static_cast<int>(Function::Log));
}

// Fractint has these only for fn1 to fn4, so its files use their names for variables.
bool may_name_a_variable(Function function) {
  return function == Function::Ident || function == Function::Recip || function == Function::Zero ||
         function == Function::One;
}

bool is_call_of(const Term& term, Function function) {
  return term.kind == Term::Kind::Call && term.index == static_cast<int>(function);
}

// Whether it ends with z = z - SOMETHING, and divides.
bool is_newton_step(const Block& loop) {
  const Expression& last = loop.back().expression;
  if (last.size() < 4 || last.front().kind != Term::Kind::Variable || last.front().index != kZ ||
      last.back().index != kZ || last.end()[-2].kind != Term::Kind::Subtract)
    return false;
  int above_z = 0;  // on the stack
  for (std::size_t index = 1; index + 2 < last.size(); ++index) {
    above_z += last[index].kind <= Term::Kind::Variable ? 1 : last[index].kind >= Term::Kind::Power ? -1 : 0;
    if (above_z == 0) return false;
  }
  return std::ranges::any_of(loop, [](const Statement& each) {
    return std::ranges::count(each.expression, Term::Kind::Divide, &Term::kind) > 0;
  });
}

void make_imaginary_unit(Block& block, int variable) {
  for (Statement& statement : block) {
    for (Term& term : statement.expression) {
      if (term.kind == Term::Kind::Variable && term.index == variable)
        term = {Term::Kind::Number, 0, DecimalComplex::from({0, 1})};
    }
    make_imaginary_unit(statement.if_true, variable);
    make_imaginary_unit(statement.if_false, variable);
  }
}

class Parser {
 public:
  // With somewhere to tell of a slip, it reads the extended language.
  Parser(std::string_view text, std::string_view body, std::string* slip = nullptr)
      : scanner_(text, body), slip_(slip) {
    tree_.variables.assign(kPredefinedNames.begin(), kPredefinedNames.end());
  }

  // A loop that someone types with no test gets the usual one. A file's means what it does to Fractint.
  Tree formula(bool may_lack_test) && {
    tree_.loop = section();
    if (scanner_.take(":")) {
      tree_.end_of_start = scanner_.offset_of(scanner_.position() - 1);
      has_comparison_ = false;
      tree_.start = std::exchange(tree_.loop, section());
    }
    if (tree_.loop.empty()) scanner_.fail_expecting("a loop, such as z = z*z + pixel, |z| <= 4");
    if (may_lack_test && !has_comparison_ && tree_.loop.back().expression.back().kind == Term::Kind::Assign) {
      if (is_newton_step(tree_.loop))
        suspect(
            "the formula looks like Newton's method, but has no test that it has converged; newton(z^3 - 1) "
            "needs none");
      tree_.loop.push_back({{{Term::Kind::Variable, kZ},
                             {Term::Kind::Modulus},
                             {Term::Kind::Number, 0, {Decimal::parse("65536"), {}}},
                             {Term::Kind::AtMost}}});
    }
    if (may_lack_test && !has_comparison_ && assigned_.empty())
      scanner_.fail_at(0, "the loop must assign something, as z = z*z + pixel does");
    is_colouring_ = true;
    if (scanner_.take(":")) tree_.colouring = section();
    if (!scanner_.at_end()) scanner_.fail_at(scanner_.position(), "a formula has at most three parts");
    for (std::size_t index = kPredefinedCount; index < tree_.variables.size(); ++index) {
      if (assigned_.contains(static_cast<int>(index))) continue;
      if (is_extended() && tree_.variables[index] == "i") {
        for (Block* part : {&tree_.start, &tree_.loop, &tree_.colouring})
          make_imaginary_unit(*part, static_cast<int>(index));
      } else {
        tree_.unassigned.push_back(tree_.variables[index]);
      }
    }
    if (!tree_.reads[kPixel] && !reads_picture(tree_))
      suspect("the formula never reads 'pixel', so every point is alike");
    return std::move(tree_);
  }

  Tree term() && {
    tree_.variables.insert(tree_.variables.end(), {"u", "c"});
    most_calls_ = kMaxTermCalls;
    tree_.loop = section();
    if (tree_.loop.empty()) scanner_.fail_expecting("an expression, such as cabs(z - p1)");
    if (!scanner_.at_end()) scanner_.fail_at(scanner_.position(), "an expression has only one part");
    if (tree_.calls.any()) scanner_.fail_at(0, "an expression must name its functions");
    constexpr std::array<int, 8> kGiven{kZ, kTermU, kTermC, kP1, kP1 + 1, kP1 + 2, kPi, kE};
    for (int index = 0; index < std::ssize(tree_.variables); ++index) {
      const bool is_read = index >= kPredefinedCount || tree_.reads[index];
      if (is_read && !assigned_.contains(index) && std::ranges::count(kGiven, index) == 0)
        scanner_.fail_at(
            0, fmt::format("'{}' has no value here: use z, u, c, p1, p2 or p3", tree_.variables[index]));
    }
    return std::move(tree_);
  }

 private:
  bool is_extended() const { return slip_ != nullptr; }

  // Only the first is told.
  void suspect(std::string_view sentence) {
    if (is_extended() && slip_->empty()) *slip_ = sentence;
  }

  template <typename Part>
  void nested(const Part& part) {
    if (++nesting_ > kMaxNesting)
      scanner_.fail_at(scanner_.position(),
                       fmt::format("this is nested more than {} deep, the limit", kMaxNesting));
    part();
    --nesting_;
  }

  Block section() {
    Block statements = block();
    if (const std::string_view word = scanner_.peek_name(); !word.empty())
      scanner_.fail_at(scanner_.position(), fmt::format("this '{}' has no 'if'", word));
    return statements;
  }

  Block block() {
    for (Block statements;;) {
      while (scanner_.take(",") || scanner_.take("\n")) continue;
      const std::string_view word = scanner_.peek_name();
      if (scanner_.at_end() || scanner_.peek() == ':' || word == "else" || word == "elseif" ||
          word == "endif")
        return statements;
      Statement& statement = statements.emplace_back();
      if (word == "if") {
        nested([&] { branches(statement, scanner_.position()); });
      } else {
        const bool splits_number = scanner_.follows_decimal_comma();
        assignment(statement.expression);
        if (splits_number && statement.expression.back().kind < Term::Kind::Less)
          suspect("a comma in the formula parts two statements; a decimal point is '.'");
      }
      end_statement();
    }
  }

  void end_statement() {
    if (scanner_.peek() == '=') scanner_.fail_at(scanner_.position(), "only a variable can be assigned to");
    if (scanner_.peek() == ')') scanner_.fail_at(scanner_.position(), "this ')' has no '('");
    if (!scanner_.at_end() && scanner_.peek() != ',' && scanner_.peek() != '\n' && scanner_.peek() != ':')
      scanner_.fail_expecting("an operator, a comma or a new line");
  }

  // From "if" or "elseif" to the end of "endif".
  void branches(Statement& statement, std::size_t first_if) {
    scanner_.take(scanner_.peek_name());
    if (scanner_.peek() != '(') scanner_.fail_expecting("a condition in brackets");
    expression(statement.expression);
    end_statement();
    statement.if_true = block();
    if (scanner_.peek_name() == "elseif") {
      nested([&] { branches(statement.if_false.emplace_back(), first_if); });
      return;
    }
    if (scanner_.take("else")) statement.if_false = block();
    if (scanner_.peek_name().empty()) scanner_.fail_at(first_if, "this 'if' has no 'endif'");
    if (!scanner_.take("endif")) scanner_.fail_expecting("'endif'");
  }

  void assignment(Expression& terms) {
    const std::size_t first = scanner_.position();
    const std::string_view name = scanner_.peek_name();
    if (!name.empty() && scanner_.take(name) && scanner_.take("=") && scanner_.peek() != '=') {
      const int index = variable(name, first);
      assigned_.insert(index);
      const bool was_setting_z = std::exchange(is_setting_z_, index == kZ);
      nested([&] { assignment(terms); });
      is_setting_z_ = was_setting_z;
      add(terms, {Term::Kind::Assign, index});
    } else {
      scanner_.go_to(first);
      expression(terms);
    }
  }

  void expression(Expression& terms, int least_level = 0) {
    bool is_signed = scanner_.peek() == '-';
    operand(terms);
    while (const Operator* next = take_operator(least_level)) {
      const Term::Kind left = terms.back().kind;
      expression(terms, next->level + 1);
      if (next->kind == Term::Kind::Power) check_power(is_signed, left, terms.back());
      is_signed = false;
      has_comparison_ |= next->level <= 1;
      add(terms, {next->kind});
    }
  }

  void check_power(bool is_signed, Term::Kind base, const Term& exponent) {
    const double value = exponent.kind == Term::Kind::Number ? exponent.number.re.to_double() : 0;
    if (is_signed && std::abs(std::fmod(value, 2)) != 1)
      suspect("in this formula's notation -z^2 is (-z)^2; write -(z^2) for the other");
    if (base == Term::Kind::Modulus && value == 2) suspect(kBarsSlip);
  }

  // As in 2z and (z + 1)(z - 1). After a name, a letter or a bracket would have been part of the operand.
  bool has_implied_product() const {
    const std::string_view name = scanner_.peek_name();
    return is_extended() && (scanner_.peek() == '(' ||
                             (!name.empty() && name != "else" && name != "elseif" && name != "endif"));
  }

  const Operator* take_operator(int least_level) {
    if (is_in_modulus_ && scanner_.peek() == '|') return nullptr;
    for (const Operator& each : kOperators) {
      if (each.level < least_level) continue;
      if (scanner_.take(each.symbol) || (each.kind == Term::Kind::Multiply && has_implied_product()))
        return &each;
    }
    return nullptr;
  }

  void operand(Expression& terms) {
    if (scanner_.take("-")) {
      // As in Fractint, the sign of a number is part of it, which leaves its imaginary part at plus zero.
      if (const auto number = scanner_.take_number(true))
        return add(terms, {Term::Kind::Number, 0, {*number, {}}});
      nested([&] { operand(terms); });
      add(terms, {Term::Kind::Negate});
    } else if (scanner_.take("+")) {
      nested([&] { operand(terms); });
    } else if (const auto number = scanner_.take_number()) {
      add(terms, {Term::Kind::Number, 0, {*number, {}}});
    } else if (const auto pair = take_pair()) {
      add(terms, {Term::Kind::Number, 0, *pair});
    } else if (scanner_.take("(")) {
      enclosed(terms, ")");
    } else if (scanner_.take("|")) {
      enclosed(terms, "|");
      if (is_setting_z_ &&
          (is_call_of(terms.back(), Function::Real) || is_call_of(terms.back(), Function::Imag)))
        suspect(kBarsSlip);
      add(terms, {Term::Kind::Modulus});
    } else {
      named(terms);
    }
  }

  std::optional<DecimalComplex> take_pair() {
    const auto part = [&](std::string_view before, Decimal& value) {
      if (!scanner_.take(before)) return false;
      const std::optional<Decimal> number = scanner_.take_number(!scanner_.take("+") && scanner_.take("-"));
      value = number.value_or(value);
      return number.has_value();
    };
    const std::size_t first = scanner_.position();
    DecimalComplex pair;
    if (part("(", pair.re) && part(",", pair.im) && scanner_.take(")")) return pair;
    scanner_.go_to(first);
    return std::nullopt;
  }

  void enclosed(Expression& terms, std::string_view closing) {
    const bool was_in_modulus = std::exchange(is_in_modulus_, closing == "|");
    nested([&] { assignment(terms); });
    is_in_modulus_ = was_in_modulus;
    if (!scanner_.take(closing)) scanner_.fail_expecting(fmt::format("an operator or '{}'", closing));
  }

  void named(Expression& terms) {
    const std::size_t first = scanner_.position();
    const std::string_view name = scanner_.peek_name();
    if (name.empty()) scanner_.fail_expecting("a number, a name or a bracket");
    scanner_.take(name);
    if (scanner_.peek() != '(') {
      const int index = variable(name, first);
      if (index < kPredefinedCount) tree_.reads.set(index);
      return add(terms, {Term::Kind::Variable, index});
    }
    if (is_extended() && name == "pow") {
      scanner_.take("(");
      enclosed(terms, ",");
      enclosed(terms, ")");
      return add(terms, {Term::Kind::Power});
    }
    const bool is_part = is_extended() && (name == "re" || name == "im");
    const std::optional<Term> call = call_of(!is_part ? name : name == "re" ? "real" : "imag");
    if (!call) scanner_.fail_at(first, fmt::format("there is no function '{:.32}'", name));
    if (call->kind == Term::Kind::CallVariable) tree_.calls.set(call->index);
    operand(terms);
    add(terms, *call);
  }

  static std::optional<Term> call_of(std::string_view name) {
    if (const auto function = function_named(name))
      return Term{Term::Kind::Call, static_cast<int>(*function)};
    if (name == "srand") return Term{Term::Kind::Seed};
    if (name.size() == 3 && name.starts_with("fn") && name[2] >= '1' && name[2] < '1' + kVariableFunctions)
      return Term{Term::Kind::CallVariable, name[2] - '1'};
    return std::nullopt;
  }

  int variable(std::string_view name, std::size_t position) {
    if (call_of(name) && !may_name_a_variable(function_named(name).value_or(Function::Sin)))
      scanner_.fail_at(position, fmt::format("'{}' is a function, and needs brackets", name));
    if (name == "if" || name == "elseif" || name == "else" || name == "endif")
      scanner_.fail_at(position, fmt::format("'{}' must begin a statement", name));
    const auto count = static_cast<int>(tree_.variables.size());
    for (int index = 0; index < count; ++index) {
      const bool is_known = is_colouring_ || index < kPasses || index > kInside;
      if (is_known && tree_.variables[index] == name) return index;
    }
    tree_.variables.emplace_back(name);
    return count;
  }

  void add(Expression& terms, const Term& term) {
    const auto refuse = [&](int limit, std::string_view what) {
      scanner_.fail_at(scanner_.position(), fmt::format("there are more than {} {}, the limit", limit, what));
    };
    if (++terms_ > kMaxTerms) refuse(kMaxTerms, "numbers, names and operators");
    if (is_costly(term) && ++calls_ > most_calls_) refuse(most_calls_, "powers and calls of functions");
    terms.push_back(term);
  }

  Scanner scanner_;
  std::string* slip_;
  Tree tree_;
  std::set<int> assigned_;
  int most_calls_ = kMaxCalls;
  int nesting_ = 0;
  int terms_ = 0;
  int calls_ = 0;
  bool is_in_modulus_ = false;
  bool is_setting_z_ = false;
  bool is_colouring_ = false;
  bool has_comparison_ = false;
};

Tree parse_formula(std::string_view text, std::string* slip) {
  if (text.size() > kMaxTextBytes)
    throw SyntaxError::at(text, kMaxTextBytes,
                          fmt::format("the text is longer than {} bytes, the limit", kMaxTextBytes));
  const std::vector<Entry> entries = entries_of(text);
  if (entries.empty()) return Parser(text, text, slip).formula(true);

  const Entry& entry = entries.front();
  const auto offset_of = [&](std::string_view part) {
    return static_cast<std::size_t>(part.data() - text.data());
  };
  const auto check_blank = [&](std::string_view outside) {
    Scanner scanner(text, outside);
    while (scanner.take("\n") || scanner.take("frm:")) continue;
    if (!scanner.at_end()) scanner.fail_at(scanner.position(), "this is outside the formula's braces");
  };
  if (!entry.is_closed) throw SyntaxError::at(text, offset_of(entry.body) - 1, "this '{' has no '}'");
  check_blank(text.substr(0, offset_of(entry.text)));
  check_blank(text.substr(offset_of(entry.text) + entry.text.size()));
  Tree tree = Parser(text, entry.body, slip).formula(false);
  tree.name = entry.name;
  return tree;
}

}  // namespace

Tree parse_term(std::string_view text) {
  if (text.size() > kMaxTermBytes)
    throw SyntaxError::at(text, kMaxTermBytes,
                          fmt::format("the text is longer than {} bytes, the limit", kMaxTermBytes));
  return Parser(text, text).term();
}

Tree parse(std::string_view text) {
  return parse_formula(text, nullptr);
}

Tree parse_extended(std::string_view text, std::string& slip) {
  return parse_formula(text, &slip);
}

}  // namespace mandelscope::syntax
