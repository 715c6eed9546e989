#include "devices/exact_typed.hpp"

#include <fmt/format.h>

#include <numeric>
#include <random>

#include "formula/syntax/orbit.hpp"

namespace mandelscope {
namespace {

struct TypedEnd {
  std::uint64_t count = 0;
  double value = HUGE_VAL;
  long double overshoot = 0;
};

// The log-log scale, of what rises through the threshold. Long doubles hold any |z| that the tests reach.
long double log_log(long double rising) {
  const long double once = std::log1p(rising);
  return once < 1 ? once : 1 + std::log(once);
}

TypedEnd typed_end(const Scene& scene, LoopTest test, const BigComplex& point) {
  syntax::Orbit orbit(scene.fractal.formula.typed()->tree(), situation_of(scene, {1, 1}), point);
  long double before = 0;
  for (bool goes_on = true; goes_on && orbit.passes() < scene.iterations.value();) {
    BigComplex tested = orbit.exact_z();
    goes_on = orbit.pass();
    const BigComplex& z = orbit.exact_z();
    tested = test.converges ? BigComplex(z.re - tested.re, z.im - tested.im) : z;
    const long double norm = mpfr_get_ld((tested.re * tested.re + tested.im * tested.im).get(), MPFR_RNDN);
    // What falls is measured by its reciprocal, as far as a float goes.
    constexpr long double kLeastNorm = 1e-36L;
    const long double now = test.converges
                                ? log_log(1 / std::max(norm, kLeastNorm)) - log_log(1 / test.threshold)
                                : log_log(norm) - log_log(test.threshold);
    if (orbit.passes() == 1) before = now - std::log(2.0L);
    if (!goes_on) {
      const long double share = before < 0 ? before / (before - now) : 0;
      return {orbit.passes(), static_cast<double>(orbit.passes() - 1 + share), now};
    }
    before = now;
  }
  return {};
}

BigComplex typed_point(const Scene& scene, Size size, glm::dvec2 position) {
  // Twice the zoom's, since a Julia set's orbit may start by a critical point.
  const long bits = 128 + 2 * std::lround(std::max(0.0, scene.view.zoom.log2_abs()));
  const BigFloat pixel = BigFloat(4.0, bits) / BigFloat(scene.view.zoom, bits) / BigFloat(size.height, bits);
  const glm::dvec2 offset =
      scene.view.transform * glm::dvec2(position.x - size.width / 2.0, size.height / 2.0 - position.y);
  return {BigFloat(scene.view.centre.re, bits) + pixel * BigFloat(offset.x, bits),
          BigFloat(scene.view.centre.im, bits) + pixel * BigFloat(offset.y, bits)};
}

std::string command_for(const Scene& scene, Size size) {
  const auto& julia = scene.fractal.julia;
  return fmt::format("--formula '{}' {}--re {} --im {} --zoom {} --iterations {} --size {}x{}",
                     scene.fractal.formula.typed()->text(),
                     julia ? fmt::format("--julia {},{} ", julia->re.text(), julia->im.text()) : "",
                     scene.view.centre.re.text(), scene.view.centre.im.text(), scene.view.zoom.text(),
                     scene.iterations.value(), size.width, size.height);
}

}  // namespace

std::uint64_t exact_count(const Scene& scene, const BigComplex& point) {
  syntax::Orbit orbit(scene.fractal.formula.typed()->tree(), situation_of(scene, {1, 1}), point);
  while (orbit.pass()) {
    if (orbit.passes() >= scene.iterations.value()) return 0;
  }
  return orbit.passes();
}

TypedTruth typed_truth(const Scene& scene, LoopTest test, Size size, int index) {
  // In pixels: what a render may be off by, and the step of a difference quotient.
  constexpr double kShift = 0.02;
  constexpr double kStep = 1e-6;
  const int row = index / size.width;
  const glm::dvec2 position(index % size.width + 0.5, row + 0.5);
  const auto end_at = [&](double x, double y) {
    return typed_end(scene, test, typed_point(scene, size, position + glm::dvec2(x, y)));
  };
  const TypedEnd here = end_at(0, 0);
  const TypedEnd right = end_at(kShift, 0);
  const TypedEnd below = end_at(0, kShift);
  TypedTruth truth{.count = here.count, .value = here.value};
  truth.is_steady =
      right.count == here.count && below.count == here.count && end_at(-kShift, -kShift).count == here.count;
  if (!truth.is_steady || here.count == 0) return truth;
  truth.spread = std::hypot(right.value - here.value, below.value - here.value);
  const auto slope = [&](const TypedEnd& x, const TypedEnd& y, double step) {
    return static_cast<double>(std::hypot(x.overshoot - here.overshoot, y.overshoot - here.overshoot) / step);
  };
  truth.distance = 1 / slope(end_at(kStep, 0), end_at(0, kStep), kStep);
  truth.distance_spread = std::abs(slope(right, below, kShift) * truth.distance - 1);
  return truth;
}

testing::AssertionResult is_typed_right(const Scene& scene, LoopTest test, const Picture& picture,
                                        int pixels) {
  // A sample keeps about three decimals of its value, and a derivative may be carried in floats.
  constexpr double kValueError = 0.005;
  constexpr double kDistanceError = 0.02;
  // Further out, the difference quotient has too few digits.
  constexpr double kFarthest = 1e6;
  std::vector<int> order(picture.samples.size());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(1));
  int steady = 0;
  for (const int index : std::span(order).first(pixels)) {
    const TypedTruth truth = typed_truth(scene, test, picture.size, index);
    if (!truth.is_steady) continue;
    ++steady;
    const auto wrong = [&](std::string_view what, double found, double wanted) {
      return testing::AssertionFailure()
             << fmt::format("{} gives the {} {} at ({}, {}), not {}: {}", name_of(picture.task.method), what,
                            found, index % picture.size.width, index / picture.size.width, wanted,
                            command_for(scene, picture.size));
    };
    const Sample& sample = picture.samples[index];
    const double count =
        sample.escaped() ? static_cast<double>(sample.count()) + picture.at(Channel::Count, index) : 0;
    if (count != static_cast<double>(truth.count))
      return wrong("count", count, static_cast<double>(truth.count));
    if (truth.count == 0) continue;
    if (!(std::abs(sample.escape_value() - truth.value) <= kValueError + truth.spread))
      return wrong("value", sample.escape_value(), truth.value);
    if (!picture.task.channels.set.has(Channel::Distance) || !(truth.distance < kFarthest)) continue;
    const double distance =
        std::hypot(picture.at(Channel::Distance, index), picture.at(Channel::Distance, index, 1));
    if (!(std::abs(distance / truth.distance - 1) <= kDistanceError + 2 * truth.distance_spread))
      return wrong("distance", distance, truth.distance);
  }
  if (3 * steady >= pixels) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "only " << steady
                                     << " pixels are steady: " << command_for(scene, picture.size);
}

}  // namespace mandelscope
