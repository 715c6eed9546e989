#include "formula/graph/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <numbers>
#include <sstream>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "numeric/decimal.hpp"

namespace mandelscope::graph {
namespace {

using Kind = Operation::Kind;

constexpr double kEscapeNorm = 256 * 256;

// In the order of Kind.
constexpr std::array<std::string_view, 7> kWords{"store", "mul", "sqr", "absx", "absy", "negx", "negy"};

template <typename... Values>
[[noreturn]] void refuse_line(std::size_t line, fmt::format_string<Values...> cause, Values&&... values) {
  throw InputError(fmt::format("line {} of the formula {}", line + 1,
                               fmt::format(cause, std::forward<Values>(values)...)));
}

Operation operation_named(std::string_view word, std::size_t line) {
  constexpr std::size_t kShown = 40;
  if (const auto* found = std::ranges::find(kWords, word); found != kWords.end())
    return {static_cast<Kind>(found - kWords.begin())};
  if (!word.starts_with("rot{") || !word.ends_with('}')) {
    refuse_line(line,
                "has '{}', which is none of store, mul, sqr, absx, absy, negx, negy, rot{{DEGREES}} and add",
                first_bytes(word, kShown));
  }
  try {
    return {Kind::Rotate, static_cast<float>(Decimal::parse(word.substr(4, word.size() - 5)).to_double())};
  } catch (const InputError& error) {
    refuse_line(line, "has a wrong rotation: {}", error.what());
  }
}

// Every Multiply has a Store before it but not directly, and every Store is used.
FormulaLine normal_form(FormulaLine line) {
  for (Operation& operation : line) operation.rotor = rotor_of(operation.degrees);
  std::erase(line, Operation{Kind::Rotate, 0});
  line.insert(line.begin(), {Kind::Store});
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (line[i].kind == Kind::Multiply && line[i - 1].kind == Kind::Store) line[i].kind = Kind::Square;
  }
  FormulaLine result;
  bool is_wanted = false;
  for (auto operation = line.rbegin(); operation != line.rend(); ++operation) {
    if (operation->kind == Kind::Store && !std::exchange(is_wanted, false)) continue;
    is_wanted |= operation->kind == Kind::Multiply;
    result.push_back(*operation);
  }
  std::ranges::reverse(result);
  return result;
}

}  // namespace

FormulaLine power_of(int degree) {
  if (degree <= 1) return {{Kind::Store}};
  FormulaLine line = power_of(degree / 2);
  line.push_back({Kind::Square});
  if (degree % 2 == 1) line.push_back({Kind::Multiply});
  return line;
}

int degree_of(const FormulaLine& line) {
  constexpr int kBeyondAnyLimit = 1 << 20;
  int degree = 1;
  int kept = 1;
  for (const Operation& operation : line) {
    if (operation.kind == Kind::Store) kept = degree;
    if (operation.kind == Kind::Square) degree *= 2;
    if (operation.kind == Kind::Multiply) degree += kept;
    degree = std::min(degree, kBeyondAnyLimit);
  }
  return degree;
}

Rotor rotor_of(float degrees) {
  // Volatile, since g++ 12 can drop a rounding to float that is followed by a return to double.
  const volatile float radians = degrees * std::numbers::pi_v<float> / 180.0F;
  const volatile auto cosine = static_cast<float>(std::cos(double{radians}));
  const volatile auto sine = static_cast<float>(std::sin(double{radians}));
  return {cosine, sine};
}

Lines::Lines(std::vector<FormulaLine> lines) : lines_(std::move(lines)) {
  constexpr float kMaxDegrees = 1e6;
  std::size_t operations = 0;
  for (std::size_t index = 0; index < lines_.size(); ++index) {
    const FormulaLine& line = lines_[index] = normal_form(lines_[index]);
    if (degree_of(line) < 2) refuse_line(index, "has no power: it needs sqr or mul");
    if (degree_of(line) > kMaxDegree) refuse_line(index, "has a degree above {}, the limit", kMaxDegree);
    if (std::ranges::any_of(line,
                            [](const Operation& each) { return !(std::abs(each.degrees) <= kMaxDegrees); }))
      refuse_line(index, "turns by more than {} degrees", kMaxDegrees);
  }
  for (std::size_t period = 1; period < lines_.size(); ++period) {
    if (lines_.size() % period == 0 && std::equal(lines_.begin() + period, lines_.end(), lines_.begin()))
      lines_.resize(period);
  }
  if (lines_.empty() || lines_.size() > kMaxLines)
    throw InputError(fmt::format("a formula must have from 1 to {} lines", kMaxLines));
  for (const FormulaLine& line : lines_) operations += line.size();
  if (operations > kMaxOperations)
    throw InputError(fmt::format("a formula may have at most {} operations", kMaxOperations));
  if (lines_ == Lines().lines()) lines_ = std::vector<FormulaLine>();
}

const std::vector<FormulaLine>& Lines::lines() const {
  static const std::vector<FormulaLine> kQuadratic{{{Kind::Square}}};
  return lines_.empty() ? kQuadratic : lines_;
}

Lines Lines::parse(std::string_view text) {
  std::string spaced;
  for (const char letter : text)
    spaced += letter == '|'
                  ? std::string(" | ")
                  : std::string(1, static_cast<char>(std::tolower(static_cast<unsigned char>(letter))));
  std::istringstream words(spaced);
  std::vector<FormulaLine> lines(1);
  bool has_ended = false;
  // People leave out the "add", which could be nowhere else.
  for (std::string word; words >> word;) {
    if (word == "|") {
      lines.emplace_back();
    } else if (has_ended) {
      refuse_line(lines.size() - 1, "goes on after add; put | between lines");
    } else if (word != "add") {
      lines.back().push_back(operation_named(word, lines.size() - 1));
    }
    has_ended = word == "add";
  }
  return Lines(std::move(lines));
}

std::string text_of(const FormulaLine& line) {
  std::string text;
  for (const Operation& operation : line) {
    text += operation.kind == Kind::Rotate ? fmt::format("rot{{{}}}", operation.degrees)
                                           : std::string(kWords[static_cast<std::size_t>(operation.kind)]);
    text += ' ';
  }
  return text + "add";
}

graph::Value after_line(const FormulaLine& line, graph::Value z) {
  graph::Value kept = z;
  for (const Operation& operation : line) {
    // clang-format off
    switch (operation.kind) {
      case Kind::Store: kept = z; break;
      case Kind::Multiply: z = z * kept; break;
      case Kind::Square: z = z * z; break;
      case Kind::AbsX: z = fold_x(z); break;
      case Kind::AbsY: z = fold_y(z); break;
      case Kind::NegX: z = -conj(z); break;
      case Kind::NegY: z = conj(z); break;
      case Kind::Rotate: z = z * z.with(operation.rotor.cosine, operation.rotor.sine); break;
    }
    // clang-format on
  }
  return z;
}

std::string Lines::text() const {
  std::string text;
  for (const FormulaLine& line : lines()) text += (text.empty() ? "" : " | ") + text_of(line);
  return text;
}

int Lines::max_degree() const {
  return degree_of(std::ranges::max(lines(), {}, degree_of));
}

double Lines::escape_norm(std::uint64_t step) const {
  constexpr double kLog2LargestNorm = 100;
  return std::min(kEscapeNorm, std::exp2(kLog2LargestNorm / degree_of(line_of_step(step))));
}

double Lines::mean_log_degree() const {
  double sum = 0;
  for (const FormulaLine& line : lines()) sum += std::log(degree_of(line));
  return sum / static_cast<double>(lines().size());
}

double Lines::lead(std::uint64_t steps) const {
  double sum = 0;
  for (std::size_t step = 0; step < steps % lines().size(); ++step)
    sum += std::log(degree_of(lines()[step])) / mean_log_degree() - 1;
  return sum;
}

}  // namespace mandelscope::graph
