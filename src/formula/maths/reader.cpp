#include "formula/maths/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/read_double.hpp"
#include "base/text.hpp"
#include "formula/syntax/parser.hpp"

namespace mandelscope::maths {
namespace {

using syntax::Function;

// The functions that are not simply one of Fractint's. Those keep their names.
constexpr auto kOwnFunctions = std::to_array<std::string_view>(
    {"newton", "halley", "nova", "pow", "sqr", "arg", "sec", "csc", "acos", "arccos", "acosh"});
constexpr auto kFractintFunctions = std::to_array<std::string_view>(
    {"sin",   "cos", "tan", "cotan", "sinh", "cosh", "tanh", "cotanh", "asin",  "atan", "asinh",
     "atanh", "exp", "log", "sqrt",  "cabs", "conj", "real", "imag",   "floor", "ceil", "round"});
constexpr auto kOtherNames = std::to_array<std::pair<std::string_view, Function>>({{"re", Function::Real},
                                                                                   {"im", Function::Imag},
                                                                                   {"abs", Function::Cabs},
                                                                                   {"ln", Function::Log},
                                                                                   {"cot", Function::Cotan},
                                                                                   {"coth", Function::Cotanh},
                                                                                   {"arcsin", Function::Asin},
                                                                                   {"arctan", Function::Atan},
                                                                                   {"√", Function::Sqrt}});
constexpr auto kRaisedDigits =
    std::to_array<std::string_view>({"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});

// The first values of parameters. As a power, 1 or less would draw nothing.
constexpr double kFirstPower = 3;
constexpr double kFirstFactor = 0.5;

// The text in lower case, and with spaces for its comments, so that each byte keeps its place.
std::string bare(std::string_view text) {
  std::string letters(text);
  bool is_comment = false;
  for (char& letter : letters) {
    is_comment = letter == ';' || (is_comment && letter != '\n');
    if (is_comment || letter == '\t' || letter == '\r') letter = ' ';
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return letters;
}

// The longest name of a function that it starts with, if any.
std::string_view function_at(std::string_view text) {
  std::string_view longest;
  const auto consider = [&](std::string_view name) {
    if (name.size() > longest.size() && text.starts_with(name)) longest = name;
  };
  std::ranges::for_each(kOwnFunctions, consider);
  std::ranges::for_each(kFractintFunctions, consider);
  for (const auto& other : kOtherNames) consider(other.first);
  return longest;
}

// A Latin or small Greek letter that it starts with, if any.
std::string_view letter_at(std::string_view text) {
  if (!text.empty() && is_letter(text.front())) return text.substr(0, 1);
  const std::string_view two = text.substr(0, 2);
  const bool is_greek = two.size() == 2 && !starts_a_character(two[1]) && two >= "α" && two <= "ω";
  return is_greek ? two : std::string_view();
}

class Reader {
 public:
  explicit Reader(std::string_view text) : text_(text), letters_(bare(text)) {}

  Map read() && {
    try {
      skip_lines();
      const std::size_t first = at_;
      left_side();
      map_.step = sum();
      for (end_clause(); at_ < letters_.size(); end_clause()) clause();
      if (!reads(map_.step, kZ) || map_.step->op == Op::Name)
        fail_at(first, "the step must read z and change it, as z^2 + c does");
    } catch (const TooLong&) {
      fail_at(at_, fmt::format("this comes to more than {} numbers, names and operators, the limit",
                               syntax::kMaxTerms));
    }
    for (int index = 0; index < syntax::kParameters; ++index) {
      if ((parameters_ >> index & 1) != 0)
        map_.arguments.parameters[index] =
            DecimalComplex::from((exponents_ >> index & 1) != 0 ? kFirstPower : kFirstFactor);
    }
    return std::move(map_);
  }

 private:
  // What comes next, after any spaces. Within brackets a new line is one too.
  std::string_view rest() {
    at_ = std::min(letters_.find_first_not_of(brackets_ > 0 ? " \n" : " ", at_), letters_.size());
    return std::string_view(letters_).substr(at_);
  }

  char peek() { return rest().empty() ? '\0' : letters_[at_]; }

  bool take(std::string_view symbol) {
    if (!rest().starts_with(symbol)) return false;
    at_ += symbol.size();
    return true;
  }

  bool take_any(std::initializer_list<std::string_view> symbols) {
    return std::ranges::any_of(symbols, [&](std::string_view symbol) { return take(symbol); });
  }

  void skip_lines() {
    while (take("\n")) continue;
  }

  [[noreturn]] void fail_at(std::size_t offset, std::string_view cause) const {
    throw syntax::SyntaxError::at(text_, offset, cause);
  }

  [[noreturn]] void fail_expecting(std::string_view what) {
    const char next = peek();
    std::string found = next > ' ' && next <= '~' ? fmt::format("'{}'", next) : "another character";
    if (next == '\n') found = "the end of the line";
    if (rest().empty())
      fail_at(letters_.find_last_not_of(" \n") + 1, fmt::format("expected {}, but found the end", what));
    fail_at(at_, fmt::format("expected {}, but found {}", what, found));
  }

  template <typename Part>
  Expr nested(const Part& part) {
    if (++nesting_ > syntax::kMaxNesting)
      fail_at(at_, fmt::format("this is nested more than {} deep, the limit", syntax::kMaxNesting));
    Expr made = part();
    --nesting_;
    return made;
  }

  // After a z: the k of a subscript n + k.
  std::optional<int> take_subscript() {
    const bool is_lowered = take("ₙ");
    if (is_lowered) return take("₊₁") ? 1 : take("₋₁") ? -1 : take("₋₂") ? -2 : 0;
    if (!take("_")) return std::nullopt;
    const std::string_view closing = take("{") ? "}" : take("(") ? ")" : "";
    if (!take("n")) fail_expecting("a subscript such as n or {n-1}");
    if (closing.empty()) return 0;
    const int sign = take("+") ? 1 : take("-") ? -1 : 0;
    if (sign != 0 && !is_digit(peek())) fail_expecting("a digit");
    const int shift = sign != 0 ? sign * (letters_[at_++] - '0') : 0;
    if (!take(closing)) fail_expecting(fmt::format("'{}'", closing));
    return shift;
  }

  // "z =", "z_{n+1} =", "z →" or "f(z) =", which may be left out.
  void left_side() {
    const std::size_t first = at_;
    std::optional<int> shift;
    bool is_named = false;
    if (take("z")) {
      shift = take_subscript();
      is_named = true;
    } else {
      is_named = take("f") && take("(") && take("z") && take(")");
    }
    if (is_named && take_any({"=", "→", "↦", "←", "->", "<-"})) {
      present_ = shift.value_or(1) - 1;
      has_subscripts_ = shift.has_value();
    } else {
      at_ = first;
    }
  }

  void end_clause() {
    if (peek() == ')') fail_at(at_, "this ')' has no '('");
    if (peek() == ',' && is_digit(letters_[at_ - 1]) && is_digit(letters_[at_ + 1]))
      fail_at(at_, "a decimal point is written as '.'");
    if (!rest().empty() && peek() != ',' && peek() != '\n') fail_expecting("an operator");
    while (take_any({",", "\n"})) continue;
  }

  // "z_0 = 1", or a test such as "|z| < 2".
  void clause() {
    const std::size_t first = at_;
    if (take_any({"z_0", "z_{0}", "z₀", "z0"})) {
      if (map_.start) fail_at(first, "there is a start already");
      if (!take("=")) fail_expecting("'='");
      map_.start = sum();
      if (reads(map_.start, kZ) || reads(map_.start, kLast)) fail_at(first, "the start cannot read z");
      return;
    }
    if (!map_.test.empty()) fail_at(first, "there is a test already");
    const Expr left = sum();
    const char* relation = take_any({"<=", "≤"})   ? "<="
                           : take_any({">=", "≥"}) ? ">="
                           : take("<")             ? "<"
                           : take(">")             ? ">"
                                                   : nullptr;
    if (relation == nullptr)
      fail_at(first, "after the step may come a start, as z_0 = 1, and a test, as |z| < 2");
    map_.test = fmt::format("{} {} {}", spelling_of(left), relation, spelling_of(sum()));
  }

  Expr sum() {
    for (Expr total = product();;) {
      if (take("+")) {
        total = total + product();
      } else if (take_any({"-", "−"})) {
        total = total - product();
      } else {
        return total;
      }
    }
  }

  Expr product() {
    for (Expr total = signed_factor();;) {
      if (take_any({"*", "·", "⋅", "×"})) {
        total = total * signed_factor();
      } else if (take_any({"/", "÷"})) {
        total = total / signed_factor();
      } else if (factor_follows()) {
        total = total * factor();
      } else {
        return total;
      }
    }
  }

  // Whether another factor follows, with no sign before it. A number does not count, since z2 is more likely
  // a slip than a product.
  bool factor_follows() {
    return peek() == '(' || peek() == '[' || (peek() == '|' && !is_in_bars_) || !letter_at(rest()).empty() ||
           !function_at(rest()).empty();
  }

  Expr signed_factor() {
    skip_lines();
    if (take_any({"-", "−"})) return -nested([&] { return signed_factor(); });
    if (take("+")) return nested([&] { return signed_factor(); });
    return factor();
  }

  Expr factor() {
    const Expr base = atom();
    const Expr exponent = take_exponent();
    return exponent ? power(base, exponent) : base;
  }

  Expr take_exponent() {
    if (take_any({"^", "**"})) {
      Expr exponent = nested([&] { return signed_factor(); });
      if (!reads(exponent, kZ)) exponents_ |= exponent->names;
      return exponent;
    }
    const bool is_negative = take("⁻");
    std::string digits;
    for (;;) {
      const auto digit =
          std::ranges::find_if(kRaisedDigits, [&](std::string_view each) { return take(each); });
      if (digit == kRaisedDigits.end()) break;
      digits += static_cast<char>('0' + (digit - kRaisedDigits.begin()));
    }
    if (digits.empty() && is_negative) fail_expecting("a raised digit");
    if (digits.empty()) return nullptr;
    const Expr size = number(Decimal::parse(digits));
    return is_negative ? -size : size;
  }

  Expr atom() {
    if (is_digit(peek()) || peek() == '.') return literal();
    if (take("(")) return enclosed(")");
    if (take("[")) return enclosed("]");
    if (take("{")) return enclosed("}");
    if (take("|")) return call(Function::Cabs, enclosed("|"));
    check_word();
    if (const std::string_view name = function_at(rest()); !name.empty())
      return nested([&] { return applied(name); });
    if (take_any({"pi", "π"})) return named(kPi);
    const std::size_t first = at_;
    const std::string_view letter = letter_at(rest());
    if (letter.empty()) fail_expecting("a number, a letter or a bracket");
    at_ += letter.size();
    if (letter == "z") return orbit_value(first);
    if (letter == "c" || letter == "i" || letter == "e")
      return named(letter == "c" ? kC : letter == "i" ? kI : kE);
    if (letter == "n" && has_subscripts_) fail_at(first, "n counts the steps, and can only be a subscript");
    const int index = parameter(letter, first);
    parameters_ |= 1U << index;
    return named(index);
  }

  Expr literal() {
    double value = 0;
    const auto [end, error] = read_double(&letters_[at_], letters_.data() + letters_.size(), value);
    if (error == std::errc::result_out_of_range) fail_at(at_, "this number is outside the range of a double");
    if (error != std::errc() || *end == '.') fail_at(at_, "this is not a number");
    const std::size_t first = std::exchange(at_, static_cast<std::size_t>(end - letters_.data()));
    return number(value == 0 ? Decimal() : Decimal::parse(letters_.substr(first, at_ - first)));
  }

  Expr enclosed(std::string_view closing) {
    const bool was_in_bars = std::exchange(is_in_bars_, closing == "|");
    ++brackets_;
    Expr inside = nested([&] { return sum(); });
    if (!take(closing)) fail_expecting(fmt::format("an operator or '{}'", closing));
    --brackets_;
    is_in_bars_ = was_in_bars;
    return inside;
  }

  // Letters side by side are a product, but sine(z) is a function that does not exist.
  void check_word() {
    if (at_ > 0 && is_letter(letters_[at_ - 1])) return;
    const std::string_view next = rest();
    const std::string_view word = next.substr(0, std::ranges::find_if_not(next, is_letter) - next.begin());
    if (word.size() < 3 || !next.substr(word.size()).starts_with('(')) return;
    int others = 0;  // than z, c and i
    for (std::string_view tail = word; !tail.empty() && others < 2; tail.remove_prefix(1)) {
      if (function_at(tail) == tail) return;
      others += std::string_view("zci").find(tail.front()) == std::string_view::npos ? 1 : 0;
    }
    if (others >= 2) fail_at(at_, fmt::format("there is no function '{:.32}'", word));
  }

  Expr orbit_value(std::size_t first) {
    const std::optional<int> shift = take_subscript();
    has_subscripts_ |= shift.has_value();
    const int age = present_ - shift.value_or(present_);
    if (age != 0 && age != 1) fail_at(first, "a step can read only the two values before it");
    return named(age == 0 ? kZ : kLast);
  }

  // p1 to p5 are themselves. A letter takes the first that is free.
  int parameter(std::string_view letter, std::size_t first) {
    if (letter == "p" && letters_[at_] >= '1' && letters_[at_] < '1' + syntax::kParameters)
      return letters_[at_++] - '1';
    for (int index = 0; index < syntax::kParameters; ++index) {
      std::string& own = map_.letters[index];
      if (own.empty() && letters_.find(fmt::format("p{}", index + 1)) == std::string::npos) own = letter;
      if (own == letter) return index;
    }
    fail_at(first, fmt::format("there are more than {} parameters, the limit", syntax::kParameters));
  }

  // Without brackets, an argument runs to the next operator or function: sin 2z cos z.
  Expr argument() {
    if (peek() == '(' || peek() == '[' || peek() == '{') return atom();
    Expr total = signed_factor();
    while (!letter_at(rest()).empty() && function_at(rest()).empty()) total = total * factor();
    return total;
  }

  Expr applied(std::string_view name) {
    const std::size_t first = at_;
    at_ += name.size();
    if (name == "pow") {
      if (!take("(")) fail_expecting("'('");
      const Expr base = enclosed(",");
      const Expr exponent = enclosed(")");
      exponents_ |= exponent->names;
      return power(base, exponent);
    }
    const Expr exponent = take_exponent();
    if (exponent && whole_in(exponent) == -1)
      fail_at(first, "this could be an inverse or a reciprocal: write asin z or 1/sin z");
    const Expr value = value_of_function(name, argument(), first);
    return exponent ? power(value, exponent) : value;
  }

  Expr value_of_function(std::string_view name, const Expr& a, std::size_t first) {
    const Expr one = whole(1);
    if (name == "newton" || name == "nova" || name == "halley") return root_step(name, a, first);
    if (name == "sqr") return power(a, whole(2));
    if (name == "arg") return call(Function::Imag, call(Function::Log, a));
    if (name == "sec") return one / call(Function::Cos, a);
    if (name == "csc") return one / call(Function::Sin, a);
    // Fractint's own are not on the principal branches.
    if (name == "acos" || name == "arccos") return named(kPi) / whole(2) - call(Function::Asin, a);
    if (name == "acosh")
      return call(Function::Log, a + call(Function::Sqrt, a + one) * call(Function::Sqrt, a - one));
    for (const auto& [other, function] : kOtherNames) {
      if (other == name) return call(function, a);
    }
    return call(*syntax::function_named(name), a);
  }

  Expr root_step(std::string_view method, const Expr& f, std::size_t first) {
    const Expr slope = derivative(f);
    if (!slope || whole_in(slope) == 0)
      fail_at(first,
              fmt::format("{} needs a function of z with a complex derivative, such as z^3 - 1", method));
    map_.solved.push_back(f);
    const Expr z = named(kZ);
    const Expr stride = f / slope;
    if (method == "halley") return z - f / (slope - stride * derivative(slope) / whole(2));
    return method == "nova" ? z - stride + named(kC) : z - stride;
  }

  std::string_view text_;
  std::string letters_;
  std::size_t at_ = 0;
  Map map_;
  unsigned parameters_ = 0;  // a bit for each that is read
  unsigned exponents_ = 0;   // and for each that is in a constant exponent
  int present_ = 0;          // z_{n+k} is z for this k
  int nesting_ = 0;
  int brackets_ = 0;
  bool is_in_bars_ = false;
  bool has_subscripts_ = false;
};

}  // namespace

bool is_mathematics(std::string_view text) {
  const std::string letters = bare(text);
  if (letters.find(':') != std::string::npos || letters.find("pixel") != std::string::npos) return false;
  const std::size_t brace = letters.find('{');
  // What comes before an entry's brace is only its name.
  return brace == std::string::npos || letters.find_first_of("=^+*/") < brace || letters.find("z_") < brace;
}

Map read_map(std::string_view text) {
  if (text.size() > syntax::kMaxTextBytes)
    throw syntax::SyntaxError::at(
        text, syntax::kMaxTextBytes,
        fmt::format("the text is longer than {} bytes, the limit", syntax::kMaxTextBytes));
  return Reader(text).read();
}

}  // namespace mandelscope::maths
