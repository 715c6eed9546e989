#include "formula/maths/critical.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "formula/maths/folds.hpp"
#include "formula/syntax/parser.hpp"

namespace mandelscope::maths {
namespace {

// Coefficients, from the constant one up.
using Polynomial = std::vector<Expr>;

struct Ratio {
  Polynomial above;
  Polynomial below{whole(1)};
};

constexpr std::size_t kMaxDegree = 64;  // as for lines

Polynomial product_of(const Polynomial& a, const Polynomial& b) {
  if (a.size() + b.size() - 2 > kMaxDegree) throw TooLong();
  Polynomial total(a.size() + b.size() - 1, whole(0));
  for (std::size_t left = 0; left < a.size(); ++left) {
    for (std::size_t right = 0; right < b.size() && whole_in(a[left]) != 0; ++right)
      total[left + right] = total[left + right] + a[left] * b[right];
  }
  return total;
}

// If it is a rational function of z.
std::optional<Ratio> ratio_of(const Expr& a) {
  if (!reads(a, kZ)) return Ratio{{a}};
  if (a->op == Op::Name) return Ratio{{whole(0), whole(1)}};
  if (a->op == Op::Call) return std::nullopt;
  const std::optional<Ratio> left = ratio_of(a->a);
  const std::optional<Ratio> right = a->b ? ratio_of(a->b) : Ratio{{whole(-1)}};
  if (!left || !right) return std::nullopt;
  if (a->op == Op::Multiply || a->op == Op::Negate)
    return Ratio{product_of(left->above, right->above), product_of(left->below, right->below)};
  if (a->op == Op::Divide)
    return Ratio{product_of(left->above, right->below), product_of(left->below, right->above)};
  if (a->op == Op::Power) {
    const std::optional<long long> exponent = whole_in(a->b);
    if (!exponent || std::abs(*exponent) > static_cast<long long>(kMaxDegree)) return std::nullopt;
    Ratio total{{whole(1)}};
    for (long long count = std::abs(*exponent); count > 0; --count)
      total = {product_of(total.above, left->above), product_of(total.below, left->below)};
    return *exponent < 0 ? Ratio{total.below, total.above} : total;
  }
  Polynomial total = product_of(left->above, right->below);
  const Polynomial added = product_of(right->above, left->below);
  total.resize(std::max(total.size(), added.size()), whole(0));
  for (std::size_t index = 0; index < added.size(); ++index)
    total[index] = a->op == Op::Add ? total[index] + added[index] : total[index] - added[index];
  return Ratio{total, product_of(left->below, right->below)};
}

Expr constant_near(Complex value) {
  // A smaller part is what rounding left of 0, and with it the point would never be quite on its axis.
  constexpr double kStray = 1e-14;
  const auto part = [&](double each) {
    if (std::abs(each) < kStray * std::abs(value)) return whole(0);
    const Expr size = number(Decimal::from_double(std::abs(each)));
    return each < 0 ? -size : size;
  };
  return part(value.real()) + part(value.imag()) * named(kI);
}

Start exactly(const Expr& value) {
  return {spelling_of(value), value};
}

Start improved(const Expr& seed, const Expr& step, int steps) {
  Start start{spelling_of(seed), seed, step, steps};
  for (int count = 0; count < steps; ++count) start.text += ", z = " + spelling_of(step);
  return start;
}

// For Newton's method.
constexpr std::array<Complex, 10> kSeeds{
    {{1.1}, {-1.1}, {0.4}, {-0.4}, {2.3}, {-2.3}, {0.5, 0.9}, {-0.5, 0.9}, {0.5, -0.9}, {-0.5, -0.9}}};

// What holds at a few unremarkable values of c and the parameters is taken to hold at all.
class CriticalSearch {
 public:
  explicit CriticalSearch(const Map& map) : map_(map) {
    constexpr std::array<Complex, 3> kPoints{{{0.3719, 0.2843}, {-0.6131, 0.4517}, {0.8293, -0.7351}}};
    constexpr double kNudge = 0.0617;  // small, so that a power stays above 1
    for (const Complex point : kPoints) {
      Values& probe = probes_.emplace_back(values_of(map));
      probe[kC] = point;
      for (int index = 0; index < syntax::kParameters; ++index)
        probe[index] += point * (kNudge / (index + 1));
    }
  }

  Start find() {
    const Expr zero = whole(0);
    try {
      slope_ = derivative(map_.step);
      if (slope_) {
        if (is_critical(zero)) return exactly(zero);
        if (std::optional<Start> found = solved()) return *found;
        if (std::optional<Start> found = refined()) return *found;
        if (std::optional<Start> found = pursued()) return *found;
      } else if (std::optional<Start> found = of_folds()) {
        return *found;
      }
    } catch (const TooLong&) {
      // The guess below says that none was found.
    }
    Start guess = exactly(moves(zero) ? zero : named(kC));
    guess.is_a_guess = true;
    return guess;
  }

 private:
  template <typename Test>
  bool always(const Expr& z, const Test& test) const {
    return std::ranges::all_of(probes_, [&](Values probe) {
      probe[kZ] = value_of(z, probe);
      return std::isfinite(std::abs(probe[kZ])) && test(probe);
    });
  }

  bool is_zero_at(const Expr& a, const Expr& z) const {
    return always(z, [&](const Values& probe) { return vanishes(a, probe); });
  }

  bool is_critical(const Expr& z) const {
    return is_zero_at(slope_, z) && always(z, [&](const Values& probe) {
             return std::isfinite(std::abs(value_of(map_.step, probe)));
           });
  }

  // Whether its orbit can show anything: it is neither a pole nor, at once or after a step, a fixed point.
  bool moves_from(Values probe) const {
    constexpr double kStill = 1e-9;  // far above rounding
    const Complex first = probe[kZ] = value_of(map_.step, probe);
    return std::abs(first) < 1 / kStill && !(std::abs(value_of(map_.step, probe) - first) < kStill);
  }

  bool moves(const Expr& z) const {
    return always(z, [&](const Values& probe) { return moves_from(probe); });
  }

  // Adds the zeros of `a` that have a closed form. Some may be false, since a denominator can vanish too.
  void add_zeros(const Expr& a, std::vector<Expr>& zeros) const {
    using syntax::Function;
    if (!reads(a, kZ)) return;
    const auto is = [&](Function function) {
      return a->op == Op::Call && a->index == static_cast<int>(function);
    };
    const Expr quarter_turn = named(kPi) / whole(2);
    if (a->op == Op::Negate || a->op == Op::Multiply || a->op == Op::Divide || a->op == Op::Power) {
      add_zeros(a->a, zeros);
      if (a->op == Op::Multiply) add_zeros(a->b, zeros);
    } else if (is(Function::Cos) || is(Function::Cosh)) {
      add_zeros(a->a - (is(Function::Cos) ? quarter_turn : quarter_turn * named(kI)), zeros);
    } else if (is(Function::Sin) || is(Function::Sinh)) {
      add_zeros(a->a, zeros);
    } else if (const std::optional<Ratio> ratio = ratio_of(a)) {
      add_roots(ratio->above, zeros);
    } else if ((a->op == Op::Add || a->op == Op::Subtract) && reads(a->a, kZ) != reads(a->b, kZ)) {
      const bool is_left = reads(a->a, kZ);
      const Expr& other = is_left ? a->b : a->a;
      add_solutions(is_left ? a->a : a->b, a->op == Op::Add ? -other : other, zeros);
    }
  }

  // Adds the solutions of a = value, where z occurs once in a and the value does not read it.
  void add_solutions(const Expr& a, const Expr& value, std::vector<Expr>& zeros) const {
    using syntax::Function;
    if (a->op == Op::Negate) return add_solutions(a->a, -value, zeros);
    if (a->op == Op::Multiply && !reads(a->a, kZ)) return add_solutions(a->b, value / a->a, zeros);
    if (a->op == Op::Multiply && !reads(a->b, kZ)) return add_solutions(a->a, value / a->b, zeros);
    if (a->op == Op::Power && !reads(a->b, kZ)) return add_zeros(a->a - power(value, whole(1) / a->b), zeros);
    if (a->op != Op::Call) return;
    const auto function = static_cast<Function>(a->index);
    if (function == Function::Exp) add_zeros(a->a - call(Function::Log, value), zeros);
    if (function == Function::Sin) add_zeros(a->a - call(Function::Asin, value), zeros);
    if (function == Function::Cos)
      add_zeros(a->a - (named(kPi) / whole(2) - call(Function::Asin, value)), zeros);
  }

  // Other than 0, if it is linear or quadratic in some power of z.
  void add_roots(const Polynomial& polynomial, std::vector<Expr>& zeros) const {
    std::vector<int> degrees;
    for (int degree = 0; degree < std::ssize(polynomial); ++degree) {
      if (!is_zero_at(polynomial[degree], whole(0))) degrees.push_back(degree);
    }
    if (degrees.size() < 2 || degrees.size() > 3) return;
    const int stride = degrees[1] - degrees[0];
    const auto add = [&](const Expr& value) {
      zeros.push_back(stride == 2 ? call(syntax::Function::Sqrt, value)
                                  : power(value, whole(1) / whole(stride)));
      if (stride == 2) zeros.push_back(-zeros.back());
    };
    const Expr& constant = polynomial[degrees[0]];
    const Expr& linear = polynomial[degrees[1]];
    if (degrees.size() == 2) return add(-constant / linear);
    if (degrees[2] - degrees[1] != stride) return;
    const Expr& square = polynomial[degrees[2]];
    const Expr root = call(syntax::Function::Sqrt, linear * linear - whole(4) * square * constant);
    add((root - linear) / (whole(2) * square));
    add((-root - linear) / (whole(2) * square));
  }

  std::optional<Start> solved() const {
    std::vector<Expr> sources;
    // The derivative of Newton's step is f f'' / f'^2.
    for (const Expr& f : map_.solved) sources.insert(sources.end(), {f, derivative(derivative(f))});
    sources.push_back(slope_);
    for (const Expr& source : sources) {
      std::vector<Expr> zeros;
      try {
        add_zeros(source, zeros);
      } catch (const TooLong&) {
        // The points found so far still count.
      }
      for (const Expr& zero : zeros) {
        if (!reads(zero, kLast) && is_critical(zero) && moves(zero)) return exactly(zero);
      }
    }
    return std::nullopt;
  }

  // The start for a step with no complex derivative: the point with the best shape, and the first of those.
  std::optional<Start> of_folds() const {
    std::vector<Expr> points{whole(0)};
    try {
      if (const Expr slope = derivative(unfolded(map_.step))) add_zeros(slope, points);
      for (const Expr& folded : folded_in(map_.step)) add_zeros(unfolded(folded), points);
    } catch (const TooLong&) {
      // The points found so far still count.
    }
    std::optional<Start> best;
    Shape best_shape = Shape::Regular;
    for (const Expr& point : points) {
      if (reads(point, kLast) || !moves(point)) continue;
      Shape shape = Shape::Flat;
      for (const Values& probe : probes_) {
        // The parameters are not nudged, since that could move the point across a fold.
        Values values = values_of(map_);
        values[kC] = probe[kC];
        values[kZ] = value_of(point, values);
        shape = std::min(shape, shape_at(map_.step, values));
      }
      if (shape > best_shape) best = exactly(point);
      best_shape = std::max(best_shape, shape);
    }
    return best;
  }

  // A root of `a`, by Newton's method from that seed.
  std::optional<Complex> root_from(Complex seed, const Expr& a, const Expr& slope) const {
    constexpr int kSteps = 40;
    constexpr double kSettled = 1e-14;
    Values probe = probes_.front();
    probe[kZ] = seed;
    for (int step = 0; step < kSteps; ++step) {
      const Complex move = value_of(a, probe) / value_of(slope, probe);
      probe[kZ] -= move;
      if (!std::isfinite(std::abs(probe[kZ]))) break;
      if (std::abs(move) < kSettled * std::abs(probe[kZ])) return probe[kZ];
    }
    return std::nullopt;
  }

  // How many of those steps a start has room for, up to `most`.
  int room_for(const Expr& step, int most) const {
    constexpr int kSpareTerms = 64;  // for the rest of the formula
    if (reads(step, kLast)) return 0;
    return std::min({most, (syntax::kMaxCalls - map_.step->calls) / std::max(step->calls, 1),
                     (syntax::kMaxTerms - kSpareTerms - map_.step->terms) / (step->terms + 1)});
  }

  // A constant one with no closed form. Newton's steps in the start each double its digits.
  std::optional<Start> refined() const {
    constexpr int kMostSteps = 12;   // for 60000 digits
    constexpr int kFewestSteps = 7;  // for 1900
    std::vector<Expr> sources = map_.solved;
    sources.push_back(slope_);
    for (const Expr& source : sources) {
      const Expr slope = derivative(source);
      const Expr step = named(kZ) - source / slope;
      const int steps = room_for(step, kMostSteps);
      if (steps < kFewestSteps) continue;
      for (const Complex seed : kSeeds) {
        const std::optional<Complex> root = root_from(seed, source, slope);
        if (!root) continue;
        const Expr point = constant_near(*root);
        if (is_critical(point) && moves(point) && !is_zero_at(slope, point))
          return improved(point, step, steps);
      }
    }
    return std::nullopt;
  }

  // The mean number of Newton's steps that a start takes to arrive, over c around zero. One that takes more
  // than `most` counts as four times that.
  double steps_to_arrive(const Start& start, int most) const {
    constexpr int kReach = 3;       // of the grid, in points from its centre
    constexpr double kPitch = 0.6;  // so that it covers the usual home view
    constexpr double kSettled = 1e-9;
    double sum = 0;
    for (int index = 0; index < (2 * kReach + 1) * (2 * kReach + 1); ++index) {
      const std::div_t place = std::div(index, 2 * kReach + 1);
      Values values = values_of(map_);
      values[kC] = kPitch * (Complex(place.quot - kReach, place.rem - kReach) + probes_.front()[kC]);
      values[kZ] = value_of(start.value, values);
      int steps = 0;
      for (Complex before = HUGE_VAL; steps <= most && !(std::abs(values[kZ] - before) < kSettled); ++steps)
        before = std::exchange(values[kZ], value_of(start.improvement, values));
      sum += steps > most ? 4 * most : steps;
    }
    return sum / ((2 * kReach + 1) * (2 * kReach + 1));
  }

  // One that moves with c or a parameter, and has no closed form. Each point takes Newton's steps to it, from
  // the seed that arrives soonest.
  std::optional<Start> pursued() const {
    constexpr int kMostSteps = 20;
    constexpr int kFewestSteps = 10;
    const Expr step = named(kZ) - slope_ / derivative(slope_);
    const int steps = room_for(step, kMostSteps);
    if (steps < kFewestSteps) return std::nullopt;
    std::optional<Start> best;
    double fewest = steps;
    const auto consider = [&](const Expr& seed) {
      const Start start = improved(seed, step, steps);
      const bool is_useful = std::ranges::all_of(probes_, [&](Values probe) {
        probe[kZ] = start.value_at(probe);
        return moves_from(probe);
      });
      const double needed = is_useful ? steps_to_arrive(start, steps) : HUGE_VAL;
      if (needed < fewest) best = start;
      fewest = std::min(fewest, needed);
    };
    for (const Complex seed : kSeeds) {
      consider(constant_near(seed));
      if (const std::optional<Complex> root = root_from(seed, slope_, derivative(slope_)))
        consider(constant_near(*root));
    }
    return best;
  }

  const Map& map_;
  std::vector<Values> probes_;
  Expr slope_;
};

}  // namespace

Complex Start::value_at(Values values) const {
  values[kZ] = value_of(value, values);
  for (int count = 0; count < improvements; ++count) {
    const Complex before = std::exchange(values[kZ], value_of(improvement, values));
    if (std::abs(values[kZ] - before) <= 1e-12 * std::abs(before)) break;
  }
  return values[kZ];
}

Values values_of(const Map& map) {
  Values values = constant_values();
  for (int index = 0; index < syntax::kParameters; ++index)
    values[index] = map.arguments.parameters[index].rounded();
  return values;
}

Start start_of(const Map& map) {
  if (map.start) return exactly(map.start);
  return reads(map.step, kC) ? CriticalSearch(map).find() : exactly(named(kC));
}

}  // namespace mandelscope::maths
