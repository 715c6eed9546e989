#include "explain/point_orbit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <utility>

#include "deep/reference/direct_iterator.hpp"
#include "explain/number_text.hpp"
#include "explain/time_budget.hpp"
#include "formula/catalogue/formula_spelling.hpp"
#include "formula/syntax/orbit.hpp"

namespace mandelscope::explain {
namespace {

// Two distances, in octaves below a pixel. An orbit has returned once it is within the first of an earlier
// point. A divisor of that period counts if it returns within the second, since an orbit that spirals in
// comes nearest after several periods.
constexpr int kReturnOctaves = 40;
constexpr int kDivisorOctaves = 20;
constexpr int kGuardBits = 128;

std::complex<double> to_complex(const BigComplex& z) {
  return {z.re.to_double(), z.im.to_double()};
}

// Takes a formula's steps, and notes them in a PointOrbit.
class OrbitWalker {
 public:
  OrbitWalker(const OrbitQuestion& question, long bits, PointOrbit& orbit, const Progress& progress)
      : orbit_(orbit),
        most_steps_(question.most_steps),
        progress_(progress),
        steps_per_report_(1 + 50'000 / bits) {
    scene::Scene scene = question.scene;
    scene.fractal = catalogue::as_lines(scene.fractal).value_or(scene.fractal);
    const std::optional<DecimalComplex>& julia = scene.fractal.julia;
    const graph::Lines* lines = scene.fractal.formula.lines();
    const BigComplex point(question.point, bits);
    if (lines != nullptr) {
      phases_ = lines->lines().size();
      orbit.escape_radius = std::max(2.0, julia ? std::abs(julia->rounded()) : 0);
    }
    if (lines != nullptr && lines->is_quadratic()) {
      quadratic_.emplace(julia ? point : BigComplex(DecimalComplex(), bits),
                         julia ? BigComplex(*julia, bits) : point);
    } else {
      formula_ = lines != nullptr ? catalogue::TypedFormula(catalogue::typed_spelling(*lines))
                                  : *scene.fractal.formula.typed();
      const glm::dvec2 place = glm::floor(scene::position_of(scene.view, question.size, question.point));
      typed_.emplace(formula_->tree(), scene::situation_of(scene, question.size), point,
                     std::complex(place.x, place.y));
    }
    note(true);
  }

  const BigComplex& z() const { return quadratic_ ? quadratic_->z() : typed_->exact_z(); }
  std::complex<double> rounded_z() const { return last_; }
  // A hybrid's cycle has a whole number of turns through its lines.
  bool may_be_period(std::uint64_t steps) const { return steps % phases_ == 0; }

  // False, with no step, once the orbit has ended.
  bool step() {
    if (orbit_.fate != PointOrbit::Fate::Undecided || orbit_.steps >= most_steps_) return false;
    if (orbit_.steps % steps_per_report_ == 0) progress_.count("orbit", orbit_.steps, "steps");
    if (quadratic_) quadratic_->step();
    const bool passes_test = quadratic_ || typed_->pass();
    ++orbit_.steps;
    note(passes_test);
    return orbit_.fate == PointOrbit::Fate::Undecided;
  }

 private:
  void note(bool passes_test) {
    constexpr double kAtRest = 0.05;  // the longest last step of an orbit that converges
    const std::complex<double> before = std::exchange(last_, to_complex(z()));
    if (orbit_.points.size() < PointOrbit::kMostPoints) orbit_.points.push_back(last_);
    if (orbit_.escape_radius) {
      if (std::abs(last_) > *orbit_.escape_radius) orbit_.fate = PointOrbit::Fate::Escapes;
    } else if (!passes_test) {
      orbit_.fate =
          std::abs(last_ - before) < kAtRest ? PointOrbit::Fate::Converges : PointOrbit::Fate::Escapes;
    }
  }

  PointOrbit& orbit_;
  std::uint64_t most_steps_;
  const Progress& progress_;
  std::uint64_t steps_per_report_;
  std::uint64_t phases_ = 1;
  std::optional<deep::DirectIterator> quadratic_;
  std::optional<catalogue::TypedFormula> formula_;
  std::optional<syntax::Orbit> typed_;
  std::complex<double> last_;
};

// After a return to within 2^log2_gap in `return_steps` steps, goes round again. Only a cycle that attracts
// brings the orbit no further away.
void confirm_cycle(OrbitWalker& walker, std::uint64_t return_steps, double log2_gap, double log2_pixel,
                   PointOrbit& orbit) {
  const BigComplex start = walker.z();
  std::vector<std::complex<double>> cycle;
  std::uint64_t period = return_steps;
  for (std::uint64_t steps = 1; steps <= return_steps; ++steps) {
    if (!walker.step()) return;
    if (steps > period) continue;
    if (cycle.size() < PointOrbit::kMostPoints) cycle.push_back(walker.rounded_z());
    if (return_steps % steps == 0 && walker.may_be_period(steps) &&
        difference(walker.z(), start).log2_abs() < log2_pixel - kDivisorOctaves)
      period = steps;
  }
  const double log2_rounding = log2_pixel - (kGuardBits + kReturnOctaves) / 2.0;
  if (difference(walker.z(), start).log2_abs() > std::max(log2_gap, log2_rounding)) return;
  orbit.fate = PointOrbit::Fate::Cycles;
  orbit.period = period;
  if (cycle.size() == period) orbit.cycle = std::move(cycle);
}

// Brent's method: each step is compared with the last one whose number was a power of two.
void follow(const OrbitQuestion& question, PointOrbit& orbit, const Progress& progress) {
  constexpr double kLog2LargestPixel = -8;
  constexpr double kLookAlike = 1e-9;  // points further apart in doubles need no comparing in big numbers
  const double log2_pixel =
      std::min(kLog2LargestPixel, scene::log2_pixel_size(question.scene.view, question.size));
  OrbitWalker walker(question, std::lround(-log2_pixel) + kGuardBits, orbit, progress);
  BigComplex earlier = walker.z();
  std::complex<double> rounded_earlier = walker.rounded_z();
  for (std::uint64_t earlier_step = 0; walker.step();) {
    const std::uint64_t return_steps = orbit.steps - earlier_step;
    if (walker.may_be_period(return_steps) && std::abs(walker.rounded_z() - rounded_earlier) < kLookAlike) {
      const double log2_gap = difference(walker.z(), earlier).log2_abs();
      if (log2_gap < log2_pixel - kReturnOctaves)
        confirm_cycle(walker, return_steps, log2_gap, log2_pixel, orbit);
    }
    if (orbit.steps < 2 * earlier_step) continue;
    earlier = walker.z();
    rounded_earlier = walker.rounded_z();
    earlier_step = orbit.steps;
  }
}

}  // namespace

PointOrbit trace_orbit(const OrbitQuestion& question, const Progress& progress) {
  PointOrbit orbit{question.point};
  run_for_at_most(question.most_seconds, progress,
                  [&](const Progress& timed) { follow(question, orbit, timed); });
  return orbit;
}

std::uint64_t steps_to_follow(std::uint64_t limit) {
  constexpr std::uint64_t kLeast = 1 << 17;  // near the edge of a bulb, an orbit settles slowly
  return std::bit_ceil(std::max(kLeast, 4 * limit));
}

std::string fate_text(const PointOrbit& orbit) {
  const std::string steps =
      fmt::format("{} {}", count_text(orbit.steps), orbit.steps == 1 ? "step" : "steps");
  switch (orbit.fate) {
    case PointOrbit::Fate::Escapes:
      return orbit.steps == 0 ? "Starts outside the escape circle" : "Escapes after " + steps;
    case PointOrbit::Fate::Converges:
      return "Comes to rest after " + steps;
    case PointOrbit::Fate::Cycles:
      return orbit.period == 1 ? "Settles on one point: a cycle of 1"
                               : "Settles on a cycle of " + count_text(orbit.period);
    case PointOrbit::Fate::Undecided:
      break;
  }
  return "Has not escaped after " + steps;
}

}  // namespace mandelscope::explain
