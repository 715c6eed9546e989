#include "formula/passes/power_map.hpp"

#include <numbers>

#include "base/error.hpp"
#include "formula/passes/lower.hpp"
#include "formula/passes/polynomial.hpp"

namespace mandelscope::passes {
namespace {

using graph::Op;
using graph::Recurrence;
using graph::Value;
using Kind = graph::Operation::Kind;

// Inside a smaller circle, an orbit that fails the test may yet stay bounded.
constexpr double kLeastBailout = 4;
constexpr double kLargestConstant = 1e4;
// A longer graph is not worth expanding: lines have at most 256 operations, and a spelling a few nodes for
// each.
constexpr std::size_t kMostNodes = 2048;

// Every way to fold and mirror, the simplest first.
std::vector<graph::FormulaLine> all_folds() {
  constexpr std::array kFolds{Kind::AbsX, Kind::AbsY, Kind::NegX, Kind::NegY};
  std::vector<graph::FormulaLine> all(1 << kFolds.size());
  for (std::size_t choice = 0; choice < all.size(); ++choice) {
    for (std::size_t bit = 0; bit < kFolds.size(); ++bit) {
      if ((choice >> bit & 1) != 0) all[choice].push_back({kFolds[bit]});
    }
  }
  return all;
}

graph::FormulaLine joined(graph::FormulaLine first, const graph::FormulaLine& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// The folds, whole power and folds that take z to `image`.
std::optional<graph::FormulaLine> simple_line(Value z, Value image, std::span<const graph::Lines> preferred) {
  Polynomials polynomials;
  const Polynomials::Parts wanted = polynomials(image);
  const int degree = polynomials.degree_of(wanted[0]);
  if (degree < 2 || degree > graph::Lines::kMaxDegree) return std::nullopt;
  const auto fits = [&](const graph::FormulaLine& line) {
    return graph::degree_of(line) == degree && polynomials(graph::after_line(line, z)) == wanted;
  };
  for (const graph::Lines& lines : preferred) {
    if (lines.lines().size() == 1 && fits(lines.lines().front())) return lines.lines().front();
  }
  for (const graph::FormulaLine& after : all_folds()) {
    for (const graph::FormulaLine& before : all_folds()) {
      if (graph::FormulaLine line = joined(joined(before, graph::power_of(degree)), after); fits(line))
        return line;
    }
  }
  return std::nullopt;
}

std::optional<graph::Operation> rotation_by(Value factor) {
  const std::complex<double> number = Evaluator()(factor);
  // An angle is rounded to a float several times, so its neighbours are tried too.
  constexpr int kNeighbours = 64;
  for (const double turns : {0, 1, -1}) {
    auto degrees = static_cast<float>(std::arg(number) * 180 / std::numbers::pi + 360 * turns);
    const auto fits = [&](float each) {
      return factor == factor.with(graph::rotor_of(each).cosine, graph::rotor_of(each).sine);
    };
    if (fits(std::round(degrees))) return graph::Operation{Kind::Rotate, std::round(degrees)};
    for (int step = 0; step < kNeighbours; ++step) degrees = std::nextafter(degrees, -HUGE_VALF);
    for (int step = 0; step <= 2 * kNeighbours; ++step, degrees = std::nextafter(degrees, HUGE_VALF)) {
      if (fits(degrees)) return graph::Operation{Kind::Rotate, degrees};
    }
  }
  return std::nullopt;
}

// The operations from z to `image`, where the graph is a chain of products with only folds between them.
std::optional<graph::FormulaLine> chained_line(Value z, Value image) {
  graph::FormulaLine backwards;
  std::optional<Value> kept;  // a later product's other factor, which is still to be stored
  for (Value node = image;;) {
    Value source = z;
    for (const int id : z.graph->reach({node.id})) {
      if (z.graph->node(id).op == Op::Multiply && z.graph->node(id).stage == graph::Stage::State)
        source = z.graph->at(id);
    }
    // What is stored may be a folded product, so the chain stops there too.
    if (kept && kept->id > source.id) source = *kept;
    Polynomials polynomials;
    polynomials.make_unknown(source);
    const std::vector<graph::FormulaLine> candidates = all_folds();
    const auto folds = std::ranges::find(candidates, polynomials(node), [&](const graph::FormulaLine& each) {
      return polynomials(graph::after_line(each, source));
    });
    if (folds == candidates.end()) return std::nullopt;
    backwards.insert(backwards.end(), folds->rbegin(), folds->rend());
    if (kept == source) {
      backwards.push_back({Kind::Store});
      kept.reset();
      node = source;
      continue;
    }
    if (source == z)
      return kept ? std::nullopt : std::optional(graph::FormulaLine(backwards.rbegin(), backwards.rend()));
    node = source.operand(0);
    Value other = source.operand(1);
    if (!node.varies() || (other.varies() && other.id > node.id)) std::swap(node, other);
    const std::optional<graph::Operation> operation =
        !other.varies() ? rotation_by(other)
                        : graph::Operation{other == node ? Kind::Square : Kind::Multiply};
    if (!operation || (operation->kind == Kind::Multiply && kept.value_or(other) != other))
      return std::nullopt;
    if (operation->kind == Kind::Multiply) kept = other;
    backwards.push_back(*operation);
  }
}

class PowerMapFinder {
 public:
  PowerMapFinder(Recurrence& recurrence, std::span<const graph::Lines> preferred)
      : recurrence_(recurrence),
        graph_(recurrence.graph),
        phase_(recurrence.phases.front()),
        preferred_(preferred),
        point_(graph_.at(recurrence.point)),
        z_(graph_.input(graph::Stage::State)) {}

  std::optional<FoundPowerMap> find() {
    const std::optional<double> bailout = tested_norm();
    if (!bailout || *bailout < kLeastBailout || !sort_variables()) return std::nullopt;
    std::vector<graph::FormulaLine> lines;
    std::vector<Value> counts = first_counts_;
    do {
      const std::optional<graph::FormulaLine> line = line_after(counts);
      if (!line || std::ssize(lines) == graph::Lines::kMaxLines) return std::nullopt;
      lines.push_back(*line);
    } while (counts != first_counts_);

    Polynomials polynomials;
    const bool is_julia = *added_ != point_;
    const Polynomials::Parts first = polynomials(first_);
    // An orbit that starts at the point is one step ahead of one that starts at zero, which a hybrid's phases
    // would show.
    const bool starts_well = first == polynomials(point_) ? is_julia || lines.size() == 1
                                                          : !is_julia && first == Polynomials::Parts();
    const double constant = is_julia ? std::abs(evaluator_(*added_)) : 0;
    if (!starts_well || constant > kLargestConstant || constant * constant > *bailout) return std::nullopt;
    try {
      return FoundPowerMap{{graph::Lines(lines), is_julia, is_julia ? digits_of(*added_) : std::nullopt},
                           added_->id,
                           is_simple_ && counts.empty()};
    } catch (const InputError&) {
      return std::nullopt;  // it is past a limit of lines
    }
  }

 private:
  // The threshold, if the test is |z|^2 or |z| against a number.
  std::optional<double> tested_norm() {
    const Value test = graph_.at(phase_.goes_on);
    if ((test.op() != Op::Less && test.op() != Op::AtMost) || test.operand(1).varies()) return std::nullopt;
    Value tested = test.operand(0);
    double threshold = evaluator_(test.operand(1)).real();
    if (tested.op() == Op::Real) tested = tested.operand(0);
    if (tested.op() == Op::Sqrt) {
      tested = tested.operand(0);
      threshold *= std::abs(threshold);
    }
    const Value wanted = norm(graph_.at(phase_.reported.front()));
    Polynomials polynomials;
    return tested == wanted || polynomials(tested)[0] == polynomials(wanted)[0] ? std::optional(threshold)
                                                                                : std::nullopt;
  }

  // Tells the variables apart. The state must be z, or its two parts, and counters that tell a hybrid's line.
  bool sort_variables() {
    Polynomials polynomials;
    const Value shown = graph_.at(phase_.reported.front());
    first_ = shown.absent();
    int parts = 0;
    for (std::size_t index = 0; index < recurrence_.deciding_variables; ++index) {
      const Value leaf = graph_.at(recurrence_.variables[index].leaf);
      const Value first = graph_.at(recurrence_.variables[index].first);
      const Value next = graph_.at(phase_.next[index]);
      const auto is = [&](Value part) {
        return next == part || (next.node().is_real && polynomials(next) == polynomials(part));
      };
      if (next == shown) {
        leaves_.emplace_back(leaf, z_);
        first_ = first;
        parts += 2;
      } else if (is(real(shown)) || is(imag(shown))) {
        leaves_.emplace_back(leaf, is(real(shown)) ? real(z_) : imag(z_));
        first_ = first_ + (is(real(shown)) ? first : flip(first));
        ++parts;
      } else if (!first.varies()) {
        counters_.emplace_back(leaf, next);
        first_counts_.push_back(number_of(first));
      } else {
        return false;
      }
    }
    return parts == 2;
  }

  Value number_of(Value fixed) {
    const std::complex<double> value = evaluator_(fixed);
    return std::isfinite(std::abs(value)) ? fixed.with(value.real(), value.imag()) : fixed;
  }

  // The step from those values of the counters, which it moves on.
  std::optional<graph::FormulaLine> line_after(std::vector<Value>& counts) {
    graph::NodeMap<Value> step([&](Value node) {
      const Value made = rebuilt(node, std::ref(step));
      if (made.op() != Op::Select || made.operand(0).varies()) return made;
      return made.operand(evaluator_(made.operand(0)).real() != 0 ? 1 : 2);
    });
    for (const auto& [leaf, part] : leaves_) step.set(leaf, part);
    for (std::size_t index = 0; index < counts.size(); ++index)
      step.set(counters_[index].first, counts[index]);
    for (std::size_t index = 0; index < counts.size(); ++index) {
      if (step(counters_[index].second).varies()) return std::nullopt;
      counts[index] = number_of(step(counters_[index].second));
    }
    const Value next = step(graph_.at(phase_.reported.front()));
    const bool is_sum = next.op() == Op::Add && next.operand(1).stage() < graph::Stage::State;
    Value added = point_;
    if (!std::ranges::binary_search(graph_.reach({next.id}), point_.id)) {
      graph::Substitution at_zero;
      at_zero.set(z_, z_.absent());
      added = at_zero(next);
    }
    if (added.stage() == graph::Stage::State || added_.value_or(added) != added) return std::nullopt;
    added_ = added;
    if (std::optional<graph::FormulaLine> line = simple_line(z_, next - added, preferred_)) return line;
    is_simple_ = false;
    return is_sum && next.operand(1) == added ? chained_line(z_, next.operand(0)) : std::nullopt;
  }

  std::optional<DecimalComplex> digits_of(Value constant) const {
    if (constant.op() == Op::Constant || constant.op() == Op::Parameter) return graph_.number_of(constant.id);
    const auto [re, im] = Polynomials()(constant);
    if (!decimal_of(re) || !decimal_of(im)) return std::nullopt;
    return DecimalComplex{*decimal_of(re), *decimal_of(im)};
  }

  const Recurrence& recurrence_;
  graph::Graph& graph_;
  const Recurrence::Phase& phase_;
  std::span<const graph::Lines> preferred_;
  Evaluator evaluator_;
  Value point_;
  Value z_;
  Value first_;
  std::vector<std::pair<Value, Value>> leaves_;    // of the state, and what each is of z
  std::vector<std::pair<Value, Value>> counters_;  // each one's leaf, and its next value
  std::vector<Value> first_counts_;
  std::optional<Value> added_;
  bool is_simple_ = true;
};

}  // namespace

std::optional<FoundPowerMap> find_power_map(Recurrence& recurrence, std::span<const graph::Lines> preferred) {
  if (recurrence.depends_on_picture ||
      recurrence.graph.reach({recurrence.phases.front().goes_on}).size() > kMostNodes)
    return std::nullopt;
  return PowerMapFinder(recurrence, preferred).find();
}

}  // namespace mandelscope::passes
