#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "numeric/wide.hpp"

namespace mandelscope::deep {

#include "deep/orbit_index.h"

// A WideComplex, with its link in what would be padding.
struct OrbitPoint {
  double re = 0;
  double im = 0;
  int exponent = kZeroExponent;
  std::uint32_t link = 0;

  double real(int unit = 0) const { return re * power_of_two(exponent - unit); }
  double imag(int unit = 0) const { return im * power_of_two(exponent - unit); }
};

// Many perturbed steps in one, good while |z| and |c| are under their radii. It follows the single step from
// its point, which may be too close to zero for any series.
//
//   z <- a (1 + q z' + s c') z + (b + t c') c
//
// z' and c' are z and c in the units of their radii, so q, s and t are small corrections that fit in floats.
struct Skip {
  float log2_z_radius = 0;
  float log2_c_radius = 0;
  std::uint32_t steps_and_mark = 0;
  std::uint32_t end = 0;  // the position that it leads to
  glm::dvec2 a{0};        // in units of 2^a_exponent
  glm::dvec2 b{0};        // in units of 2^b_exponent, as t is
  int a_exponent = 0;
  int b_exponent = 0;
  glm::vec2 q{0};
  glm::vec2 s{0};
  glm::vec2 t{0};

  int z_unit() const { return static_cast<int>(log2_z_radius); }
  int c_unit() const { return static_cast<int>(log2_c_radius); }
  std::uint32_t steps() const { return steps_and_mark & ~SHORTEST_SKIP; }
};

// One or two orbits with their skips, laid out as deep/orbit_index.h says. It does not depend on the view.
struct OrbitTable {
  std::vector<OrbitPoint> points;
  std::vector<Skip> skips;
  std::vector<std::uint32_t> lap_lengths;  // that occur, in rising order
  std::uint32_t head = 0;
  // The c that replays the tail.
  double constant_re = 0;
  double constant_im = 0;

  bool has_tail() const { return points.size() > head; }
  std::uint32_t longest_lap() const { return lap_lengths.empty() ? 0 : lap_lengths.back(); }
  std::size_t bytes() const { return points.size() * sizeof(OrbitPoint) + skips.size() * sizeof(Skip); }
  std::uint32_t position_of(std::size_t index) const {
    return static_cast<std::uint32_t>(index < head ? index : head + (index - head) * WAYPOINT_SPAN);
  }

  std::uint32_t after(std::uint32_t position) const {
    if (position < head) return position + 1;
    const bool leaves = STEPS_PAST_WAYPOINT(position) == REPLAYED_FROM(points[INDEX_AT(position, head)].link);
    return (leaves ? position | (WAYPOINT_SPAN - 1) : position) + 1;
  }

  const Skip& shortest_skip(const OrbitPoint& point) const {
    const Skip* skip = &skips[FIRST_SKIP_OF(point.link)];
    while ((skip->steps_and_mark & SHORTEST_SKIP) == 0) ++skip;
    return *skip;
  }

  // The longest skip of a point that is accurate and has at most `max_steps`, or null.
  const Skip* find(const OrbitPoint& point, float log2_z, float log2_c, std::uint64_t max_steps) const {
    for (const Skip* skip = &skips[FIRST_SKIP_OF(point.link)];; ++skip) {
      if (log2_z < skip->log2_z_radius && log2_c < skip->log2_c_radius && skip->steps() <= max_steps) {
        return skip;
      }
      if ((skip->steps_and_mark & SHORTEST_SKIP) != 0) return nullptr;
    }
  }
};

// Reads the point at any position of a table, and is quickest from one to the next.
class OrbitCursor {
 public:
  explicit OrbitCursor(const OrbitTable& table) : table_(table) {}

  OrbitPoint at(std::uint32_t position) {
    if (position < table_.head) return table_.points[position];
    const OrbitPoint& waypoint = table_.points[INDEX_AT(position, table_.head)];
    const std::uint32_t past = STEPS_PAST_WAYPOINT(position);
    if (past == 0) return waypoint;
    if (position - position_ > past) {
      position_ = position - past;
      re_ = waypoint.real();
      im_ = waypoint.imag();
    }
    for (; position_ != position; ++position_) {
      const double twice_re = 2 * re_;
      re_ = (re_ + im_) * (re_ - im_) + table_.constant_re;
      im_ = twice_re * im_ + table_.constant_im;
    }
    const WideComplex z(re_, im_);
    return {z.re, z.im, z.exponent};
  }

 private:
  const OrbitTable& table_;
  std::uint32_t position_ = 0;
  double re_ = 0;
  double im_ = 0;
};

}  // namespace mandelscope::deep
