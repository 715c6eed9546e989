#include "orbit/reference.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mandelscope {
namespace {

// The orbit is exact to 2^-kGuardBits pixel, and serves until a pixel is only 2^kNeededBits times that.
constexpr int kGuardBits = 56;
constexpr int kNeededBits = 28;
// How much deeper a Julia set may be zoomed before its orbit of zero is too short.
constexpr int kJuliaSpareBits = 16;

}  // namespace

std::uint64_t Reference::steps_to_spread(double log2_radius) const {
  const auto covers = [&](const Approach& approach) { return approach.log2_radius < log2_radius; };
  const auto found = std::find_if(approaches.begin(), approaches.end(), covers);
  return found == approaches.end() ? points.size() - 1 - start : found->step;
}

Reference build_reference(const ReferenceNeed& need, std::uint64_t max_points, bool with_skips,
                          ThreadPool& pool, const Progress& progress) {
  Reference reference;
  reference.built_for = need;
  const auto append = [&](const DecimalComplex& point, const std::optional<DecimalComplex>& julia,
                          double log2_radius, double log2_pixel) {
    const std::uint64_t room = max_points - std::min<std::uint64_t>(max_points, reference.points.size() + 1);
    // One step more than the limit, so that no pixel has to rebase at a cut.
    const std::uint64_t steps = std::min(need.steps + 1, room);
    Orbit orbit = trace_orbit({point, julia, log2_radius, log2_pixel - kGuardBits, steps}, pool, progress);
    if (orbit.end == OrbitEnd::Cut && steps <= need.steps) {
      throw InputError(fmt::format(
          "the reference orbit of this view is longer than {} points, the limit that memory sets on this "
          "device; lower the iteration limit",
          max_points));
    }
    reference.is_cut |= orbit.end == OrbitEnd::Cut;
    reference.log2_end_distance =
        orbit.end == OrbitEnd::Period ? orbit.approaches.back().log2_radius : kZeroExponent;
    reference.approaches = std::move(orbit.approaches);
    reference.start = static_cast<std::uint32_t>(reference.points.size());
    if (reference.points.empty()) {
      reference.critical_end = static_cast<std::uint32_t>(orbit.points.size() - 1);
      reference.points = std::move(orbit.points);
    } else {
      reference.points.insert(reference.points.end(), orbit.points.begin(), orbit.points.end());
    }
  };

  reference.log2_finest_pixel =
      need.log2_pixel - (need.fractal.julia ? kJuliaSpareBits : kGuardBits - kNeededBits);
  if (need.fractal.julia) {
    // Pixels that pass zero are squared, and so are the distances between them.
    const double log2_squared_pixel = 2 * std::min(0.0, reference.log2_finest_pixel);
    append(*need.fractal.julia, std::nullopt, log2_squared_pixel, log2_squared_pixel);
  }
  append(need.centre, need.fractal.julia, need.log2_radius + 1, need.log2_pixel);
  if (with_skips) reference.skips = SkipTable(reference.points, reference.critical_end, pool, progress);
  return reference;
}

}  // namespace mandelscope
