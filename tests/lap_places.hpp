#pragma once

#include <random>

#include "deep/find/minibrot.hpp"
#include "deep/reference/orbit.hpp"

// Places whose orbits take laps of minibrots.
namespace mandelscope {

// The point of a minibrot that `own` is of the whole set.
inline DecimalComplex point_of(const deep::Minibrot& minibrot, const WideComplex& own) {
  const double log2_resolution = -minibrot.zoom.log2_abs() - 200;
  ThreadPool pool(1);
  const Progress progress;
  deep::OrbitTracer orbit({.point = minibrot.nucleus,
                           .log2_radius = kZeroExponent,
                           .log2_resolution = log2_resolution,
                           .max_steps = minibrot.period,
                           .only_escapes = true},
                          pool, progress);
  for (deep::Segment segment; !orbit.end();) orbit.advance(segment, 1000);
  BigComplex c(minibrot.nucleus, std::lround(-log2_resolution));
  c += own / (orbit.growth() * orbit.derivative());
  return c.to_decimal(log2_resolution);
}

// A minibrot near one of the simplest spirals and tips, at about the square of that distance.
inline deep::Minibrot seeded_minibrot(unsigned seed, int log2_distance) {
  const std::array<DecimalComplex, 2> tips{{{{}, Decimal::parse("1")}, {Decimal::parse("-2"), {}}}};
  return deep::find_minibrot(tips.at(seed % 2), log2_distance - static_cast<int>(seed % 11), 10'000, {})
      .value();
}

// Minibrots beside one another, each near to a seeded point of the boundary of the one before.
inline deep::Minibrot nested_minibrot(unsigned seed, int nestings) {
  const std::array<WideComplex, 4> boundary{{{-0.75, 0.1}, {0.26, 0.001}, {-0.1, 0.9}, {-1.25, 0.05}}};
  std::mt19937 random(seed);
  deep::Minibrot minibrot = seeded_minibrot(seed, -24);
  for (int attempt = 0; nestings > 0 && attempt < 100; ++attempt) {
    const WideComplex own =
        boundary.at(random() % 4) + WideComplex(0, static_cast<double>(random() % 1000) * 1e-5);
    const double log2_disc = -minibrot.zoom.log2_abs() - 8 - static_cast<double>(random() % 30);
    const auto next = deep::find_minibrot(point_of(minibrot, own), log2_disc, 100 * minibrot.period, {});
    if (!next || next->period < 4 * minibrot.period) continue;
    minibrot = *next;
    --nestings;
  }
  return minibrot;
}

}  // namespace mandelscope
