#include "formula/maths/dynamics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mandelscope::maths {
namespace {

constexpr double kUsualNorm = 65536;   // as for lines
constexpr double kSettledNorm = 1e-8;  // of a step. Floats can still tell it
constexpr int kTrialSteps = 48;        // enough to tell the set from its surroundings

struct Trial {
  int steps = 0;
  Complex z;
  bool has_converged = false;
};

Trial trial_at(const Map& map, const Start& start, const Fate& fate, Values values, Complex point) {
  values[kC] = point;
  values[kZ] = start.value_at(values);
  Trial trial;
  for (; trial.steps < kTrialSteps; ++trial.steps) {
    trial.z = value_of(map.step, values);
    trial.has_converged = fate.converges && std::norm(trial.z - values[kZ]) <= kSettledNorm;
    const double norm = std::norm(trial.z);
    if (trial.has_converged || !std::isfinite(norm) || (fate.escape_norm > 0 && norm > fate.escape_norm))
      break;
    values[kLast] = values[kZ];
    values[kZ] = trial.z;
  }
  return trial;
}

// Whether it divides by something that reads z.
bool has_poles(const Expr& a, const Values& values) {
  using syntax::Function;
  if (!a || !reads(a, kZ)) return false;
  const auto is = [&](Function function) {
    return a->op == Op::Call && a->index == static_cast<int>(function);
  };
  return (a->op == Op::Divide && reads(a->b, kZ)) ||
         (a->op == Op::Power && !reads(a->b, kZ) && value_of(a->b, values).real() < 0) || is(Function::Tan) ||
         is(Function::Cotan) || is(Function::Tanh) || is(Function::Cotanh) || has_poles(a->a, values) ||
         has_poles(a->b, values);
}

// Points that wind outwards by the golden angle, and so lie on no axis.
constexpr int kScattered = 32;
Complex scattered(int index) {
  constexpr double kGoldenAngle = 2.399963;
  constexpr double kPitch = 0.125;  // so that they reach 4
  return std::polar(kPitch * (index + 1), kGoldenAngle * (index + 1));
}

// How many of them, as c, have a step that leads outwards from a circle of that squared radius.
int outward_steps(const Map& map, Values values, double norm) {
  constexpr double kGrowth = 1.1;  // more than a shift by c can give
  int count = 0;
  for (int index = 0; index < kScattered; ++index) {
    values[kC] = scattered(index);
    values[kZ] = std::polar(std::sqrt(norm), static_cast<double>(index) + 1);
    count += std::norm(value_of(map.step, values)) <= kGrowth * norm ? 0 : 1;
  }
  return count;
}

}  // namespace

Fate fate_of(const Map& map, const Start& start) {
  constexpr Fate kConverging{.converges = true};
  if (!map.solved.empty()) return kConverging;
  const Values values = values_of(map);
  // A small leading coefficient needs a wider circle. This one lets a coefficient be 1e-6.
  constexpr double kWideNorm = 1e12;
  const bool is_usual = outward_steps(map, values, kUsualNorm) == kScattered;
  const bool is_wide = !is_usual && outward_steps(map, values, kWideNorm) == kScattered;
  Fate fate{is_wide ? kWideNorm : kUsualNorm};
  if (!has_poles(map.step, values)) return outward_steps(map, values, kWideNorm) > 0 ? fate : kConverging;
  // Infinity must attract for most c, or a pole only throws the orbit out and back.
  if (2 * outward_steps(map, values, kWideNorm) <= kScattered || !reads(map.step, kC))
    return is_usual || is_wide ? fate : kConverging;
  // As in the magnets, a fixed point that does not move with c is a second way out.
  constexpr double kSameLimit = 1e-3;
  std::vector<Complex> limits;
  for (int index = 0; index < kScattered && !fate.converges; ++index) {
    const Trial trial = trial_at(map, start, {fate.escape_norm, true}, values, scattered(index));
    if (!trial.has_converged) continue;
    fate.converges =
        std::ranges::any_of(limits, [&](Complex limit) { return std::abs(limit - trial.z) < kSameLimit; });
    limits.push_back(trial.z);
  }
  return fate;
}

std::string test_for(const Fate& fate) {
  const std::string stays = fmt::format("|z| <= {:g}", fate.escape_norm);
  const std::string moves = fmt::format("|z - before| > {}", Decimal::from_double(kSettledNorm).text());
  return !fate.converges ? stays : fate.escape_norm > 0 ? stays + " && " + moves : moves;
}

std::optional<PlaneBox> box_of(const Map& map, const Start& start) {
  constexpr int kReach = 20;  // of the grid, in points from its centre
  constexpr int kRounds = 4;  // each widens the grid, or draws it in around what was found
  constexpr double kFirstSide = 16;
  constexpr double kWidening = 8;
  constexpr int kMostTerms = 200;  // a longer step would hold up the window
  constexpr int kSlowEscape = 12;  // steps: such a point is near the set, even if that is dust
  const Fate fate = fate_of(map, start);
  // The basins of roots fill the plane.
  if (map.step->terms + start.value->terms > kMostTerms || (fate.converges && !reads(map.step, kC)))
    return std::nullopt;
  const Values values = values_of(map);
  PlaneBox grid{{}, kFirstSide, kFirstSide};
  std::optional<PlaneBox> found;
  for (int round = 0; round < kRounds; ++round) {
    const double pitch = std::max(grid.width, grid.height) / (2 * kReach);
    std::vector<std::array<int, 3>> points;  // steps, column, row
    for (int row = -kReach; row <= kReach; ++row) {
      for (int column = -kReach; column <= kReach; ++column)
        points.push_back(
            {trial_at(map, start, fate, values, grid.centre + pitch * Complex(column, row)).steps, column,
             row});
    }
    const int lasting = std::min(std::ranges::max(points)[0], fate.converges ? kTrialSteps : kSlowEscape);
    std::array<int, 2> low{kReach, kReach};
    std::array<int, 2> high{-kReach, -kReach};
    for (const auto& [steps, column, row] : points) {
      if (steps < lasting) continue;
      low = {std::min(low[0], column), std::min(low[1], row)};
      high = {std::max(high[0], column), std::max(high[1], row)};
    }
    if (!found && std::max({-low[0], -low[1], high[0], high[1]}) == kReach) {
      if (round > 0) break;
      grid.width *= kWidening;
      continue;
    }
    // The set may reach nearly to the next points.
    found = PlaneBox{grid.centre + pitch / 2 * Complex(low[0] + high[0], low[1] + high[1]),
                     pitch * (high[0] - low[0] + 2), pitch * (high[1] - low[1] + 2)};
    grid = {found->centre, found->width * 2, found->height * 2};
  }
  return found;
}

std::string translation_of(const Map& map, std::string_view start, std::string_view test) {
  const bool remembers = reads(map.step, kLast) || test.find("last") != std::string_view::npos;
  const bool keeps = remembers || test.find("before") != std::string_view::npos;
  return fmt::format("z = {} :\n{}z = {}\n{}{}", start, keeps ? "before = z\n" : "", spelling_of(map.step),
                     remembers ? "last = before\n" : "", test);
}

}  // namespace mandelscope::maths
