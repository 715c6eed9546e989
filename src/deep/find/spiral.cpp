#include "deep/find/spiral.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "base/error.hpp"
#include "deep/find/sunflower.hpp"
#include "deep/reference/formula_tracer.hpp"
#include "formula/catalogue/situation.hpp"

namespace mandelscope::deep {
namespace {

constexpr int kCentreBits = 320;
constexpr int kExtraBits = 64;

long bits_for(double log2_resolution) {
  return std::lround(std::max(0.0, -log2_resolution)) + kExtraBits;
}

// z[first + length] is near z[first].
struct Return {
  std::uint64_t first = 0;
  std::uint64_t length = 0;
  WideComplex closing_step;
};

struct OrbitMark {
  std::uint64_t step;
  BigComplex z;
  WideComplex rounded_z;
  WideMatrix jacobian;

  static OrbitMark of(const FormulaTracer& orbit) {
    return {orbit.steps(), orbit.exact_z(), orbit.z(), orbit.jacobian()};
  }
};

WideMatrix jacobian_since(const OrbitMark& mark, const FormulaTracer& orbit) {
  return orbit.jacobian() + WideMatrix(-mark.jacobian.values, mark.jacobian.exponent);
}

// Newton's step towards the point whose orbit is the same now as at the mark.
std::optional<WideComplex> closing_step(const OrbitMark& mark, const FormulaTracer& orbit) {
  const WideMatrix slope = jacobian_since(mark, orbit);
  if (slope.log2_scale() <= kZeroExponent) return std::nullopt;
  return preimage(slope, difference(orbit.exact_z(), mark.z));
}

class SpiralSearch {
 public:
  SpiralSearch(const catalogue::Fractal& fractal, const DecimalComplex& near, const glm::dmat2& transform,
               double log2_radius, const Progress& progress)
      : program_(exact_program_of(fractal, "finding a spiral")),
        transform_(transform),
        log2_radius_(log2_radius),
        log2_goal_(std::min(log2_radius, 0.0) - kCentreBits),
        start_(near, bits_for(log2_radius)),
        progress_(progress) {}

  void move_start(const WideComplex& offset) { start_ += offset; }

  // The earliest returns that some point within the radius would close, to a first approximation.
  std::vector<Return> returns(std::uint64_t max_steps) const {
    constexpr std::size_t kMost = 24;
    FormulaTracer scout = orbit_of(start_);
    advance(scout, max_steps);
    const std::set<std::uint64_t> marked = steps_to_mark(scout.steps());

    std::vector<Return> found;
    std::vector<OrbitMark> marks;
    for (FormulaTracer orbit = orbit_of(start_); orbit.steps() < scout.steps() && found.size() < kMost;) {
      if (marked.contains(orbit.steps())) marks.push_back(OrbitMark::of(orbit));
      advance(orbit, orbit.steps() + 1);
      for (const OrbitMark& mark : marks) {
        const std::optional<Return> next = return_in_reach(mark, orbit);
        // Once an orbit has come round, each later mark tells of the same point again.
        const auto is_the_same = [&](const Return& known) {
          return known.length == next->length &&
                 log2_on_screen(known.closing_step - next->closing_step) < log2_radius_ - 2;
        };
        if (next && std::ranges::none_of(found, is_the_same)) found.push_back(*next);
      }
    }
    return found;
  }

  std::optional<Spiral> close(const Return& near) const {
    // A nucleus is a double root, towards which each step only halves the way.
    constexpr double kLeastGain = 1.3;
    BigComplex point = start_;
    WideComplex step = near.closing_step;
    for (double log2_error = step.log2_abs(); log2_error > log2_goal_;) {
      point = rounded(point, bits_for(log2_error - kExtraBits));
      point += -step;
      FormulaTracer orbit = orbit_of(point);
      advance(orbit, near.first);
      const OrbitMark mark = OrbitMark::of(orbit);
      if (!advance(orbit, near.first + near.length)) return std::nullopt;
      const std::optional<WideComplex> next = closing_step(mark, orbit);
      if (!next || next->log2_abs() > log2_error - kLeastGain) return std::nullopt;
      // A step below the rounding error says only that the error is that small.
      const double log2_rounding = kExtraBits / 2.0 - static_cast<double>(point.re.bits());
      step = *next;
      log2_error = std::max(step.log2_abs(), log2_rounding);
    }
    return simplified(point, near);
  }

 private:
  // Comparing every pair of steps would take too long. An orbit near a spiral's centre lingers by the cycle,
  // and these are dense enough to meet any stay that is long beside what comes before it or after it.
  static std::set<std::uint64_t> steps_to_mark(std::uint64_t steps) {
    constexpr std::uint64_t kEvenMarks = 32;
    std::set<std::uint64_t> marked;
    for (std::uint64_t count = 0; count < steps; count += 1 + count / 4)
      marked.insert({count, steps - count});
    for (std::uint64_t index = 0; index < kEvenMarks; ++index) marked.insert(steps * index / kEvenMarks);
    return marked;
  }

  FormulaTracer orbit_of(const BigComplex& point) const { return {*program_, point}; }

  // Steps the orbit on to that step. False if it escapes first.
  bool advance(FormulaTracer& orbit, std::uint64_t to_step) const {
    while (orbit.steps() < to_step) {
      if (orbit.has_escaped()) return false;
      if (orbit.steps() % 64 == 0) progress_.count("spiral", orbit.steps(), "steps");
      orbit.step();
    }
    return true;
  }

  double log2_on_screen(const WideComplex& offset) const { return preimage(transform_, offset).log2_abs(); }

  std::optional<Return> return_in_reach(const OrbitMark& mark, const FormulaTracer& orbit) const {
    const std::uint64_t length = orbit.steps() - mark.step;
    if (length % program_->steps.size() != 0) return std::nullopt;
    // Most pairs are far apart, which their exponents show.
    const WideComplex gap = orbit.z() - mark.rounded_z;
    const int reach = std::max(orbit.jacobian().exponent, mark.jacobian.exponent) + transform_.exponent + 8;
    if (gap.exponent > mark.rounded_z.exponent - 40 && gap.exponent > reach + log2_radius_)
      return std::nullopt;
    const std::optional<WideComplex> step = closing_step(mark, orbit);
    if (!step || log2_on_screen(*step) > log2_radius_) return std::nullopt;
    return Return{mark.step, length, *step};
  }

  bool has_returned(const OrbitMark& mark, const FormulaTracer& orbit) const {
    const std::optional<WideComplex> step = closing_step(mark, orbit);
    return step && step->log2_abs() < log2_goal_ + kCentreBits / 4.0;
  }

  // The same spiral with the least period and preperiod, or nothing if the cycle does not repel.
  std::optional<Spiral> simplified(const BigComplex& point, const Return& closed) const {
    FormulaTracer orbit = orbit_of(point);
    advance(orbit, closed.first);
    const OrbitMark mark = OrbitMark::of(orbit);
    WideMatrix multiplier = WideMatrix::identity();
    std::uint64_t period = 0;
    do {
      advance(orbit, closed.first + ++period);
      multiplier = orbit.step_jacobian() * multiplier;
    } while (period < closed.length && (period % program_->steps.size() != 0 || !has_returned(mark, orbit)));
    if (multiplier.log2_spectral_radius() <= 0) return std::nullopt;

    FormulaTracer behind = orbit_of(point);
    FormulaTracer ahead = orbit_of(point);
    advance(ahead, period);
    while (behind.steps() < closed.first && !has_returned(OrbitMark::of(behind), ahead)) {
      behind.step();
      advance(ahead, ahead.steps() + 1);
    }
    return Spiral{behind.steps(), period, point.to_decimal(log2_goal_)};
  }

  std::shared_ptr<const ExactProgram> program_;
  WideMatrix transform_;
  double log2_radius_;
  double log2_goal_;  // the error that the centre may have
  BigComplex start_;
  const Progress& progress_;
};

}  // namespace

std::optional<Spiral> find_spiral(const catalogue::Fractal& fractal, const DecimalComplex& near,
                                  const glm::dmat2& transform, double log2_radius, std::uint64_t max_steps,
                                  const Progress& progress) {
  constexpr std::uint64_t kLongestOrbit = 1'000'000;  // bounds the wait inside the set
  constexpr int kAttempts = 6;
  if (catalogue::recurrence_of(fractal)->deciding_variables > 1)
    throw InputError("finding a spiral needs a formula of one variable");
  // The orbit of a point beside a minibrot suggests only its nucleus, so points around it are tried too.
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    SpiralSearch search(fractal, near, transform, log2_radius, progress);
    search.move_start(sunflower_offset(attempt, kAttempts, transform, log2_radius));
    for (const Return& candidate : search.returns(std::min(max_steps, kLongestOrbit))) {
      if (auto spiral = search.close(candidate)) return spiral;
    }
  }
  return std::nullopt;
}

}  // namespace mandelscope::deep
