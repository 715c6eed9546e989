#include "orbit/skip_table.hpp"

#include <algorithm>

#include "base/geometry.hpp"

namespace mandelscope {
namespace {

// The relative error of one skip: that of one rounding to float.
constexpr double kLog2Tolerance = -24;
// z stays this far below the orbit at every step, in case the cubic term is small only by chance.
constexpr double kLog2Guard = -8;
constexpr double kUnlimited = -kZeroExponent;
constexpr std::uint32_t kLeavesPerTask = 256;

// z <- a (z + q z^2 + k z^3 + s z c) + b c. The terms k and s measure what a skip leaves out.
struct Series {
  WideComplex a{1, 0};
  WideComplex b;
  WideComplex q;
  WideComplex k;
  WideComplex s;
  double log2_z_guard = kUnlimited;
  double log2_c_guard = kUnlimited;
  std::uint32_t steps = 0;
  bool ends_at_barrier = false;
};

// One step along the orbit, z <- 2 Z z + z^2 + c.
Series single_step(const WideComplex& point) {
  const WideComplex a = point.times_power_of_two(1);
  const WideComplex one(1, 0);
  return {.a = a, .b = one, .q = one / a, .log2_z_guard = a.exponent + kLog2Guard, .steps = 1};
}

Series followed_by(const Series& x, const Series& y) {
  if (x.ends_at_barrier) return x;
  const WideComplex carried_q = y.q * x.a;
  const WideComplex cross = (y.q * x.b).times_power_of_two(1);
  return {
      .a = y.a * x.a,
      .b = y.a * x.b + y.b,
      .q = x.q + carried_q,
      .k = x.k + (x.q * carried_q).times_power_of_two(1) + y.k * x.a * x.a,
      .s = x.s + y.s + cross,
      .log2_z_guard = std::min(x.log2_z_guard, y.log2_z_guard - x.a.exponent),
      .log2_c_guard = std::min({x.log2_c_guard, y.log2_c_guard, kLog2Tolerance - cross.exponent}),
      .steps = x.steps + y.steps,
      .ends_at_barrier = y.ends_at_barrier,
  };
}

Skip skip_of(const Series& series) {
  if (series.steps == 0) return {};
  const double z_radius = std::min(
      {series.log2_z_guard, kLog2Guard - series.q.exponent, (kLog2Tolerance - series.k.log2_abs()) / 2});
  const double c_radius = std::min(series.log2_c_guard, kLog2Tolerance - series.s.log2_abs());
  return {series.a,    series.b, series.q, static_cast<float>(z_radius), static_cast<float>(c_radius),
          series.steps};
}

class TreeBuilder {
 public:
  TreeBuilder(std::span<const WideComplex> points, std::uint32_t barrier, std::span<Skip> entries)
      : points_(points), barrier_(barrier), entries_(entries) {}

  // Fills the nodes over `span` leaves. `subtree(leaf)` gives those over `subtree_span` leaves.
  template <typename Subtree>
  Series build(std::uint32_t leaf, std::uint32_t span, std::uint32_t subtree_span, const Subtree& subtree) {
    if (span <= subtree_span) return subtree(leaf);
    const Series left = build(leaf, span / 2, subtree_span, subtree);
    if (SKIP_INDEX(leaf, span) >= entries_.size()) return left;
    const Series whole = followed_by(left, build(leaf + span / 2, span / 2, subtree_span, subtree));
    entries_[SKIP_INDEX(leaf, span)] = skip_of(whole);
    return whole;
  }

  Series build_leaf(std::uint32_t leaf) {
    Series series;
    for (std::uint32_t position = 1 + leaf * SKIP_LEAF_STEPS; series.steps < SKIP_LEAF_STEPS; ++position) {
      series.ends_at_barrier = position == barrier_ || position + 1 == points_.size();
      if (series.ends_at_barrier) break;
      series = followed_by(series, single_step(points_[position]));
    }
    entries_[SKIP_INDEX(leaf, 1)] = skip_of(series);
    return series;
  }

 private:
  std::span<const WideComplex> points_;
  std::uint32_t barrier_;
  std::span<Skip> entries_;
};

}  // namespace

SkipTable::SkipTable(std::span<const WideComplex> points, std::uint32_t barrier, ThreadPool& pool,
                     const Progress& progress) {
  if (points.size() < 3) return;
  const std::uint32_t leaves =
      divide_rounding_up(static_cast<std::uint32_t>(points.size() - 2), SKIP_LEAF_STEPS);
  entries_.resize(2 * leaves - 1);
  TreeBuilder builder(points, barrier, entries_);
  std::vector<Series> subtrees(divide_rounding_up(leaves, kLeavesPerTask));
  pool.for_each(subtrees.size(), [&](std::size_t task) {
    progress.throw_if_cancelled();
    subtrees[task] = builder.build(task * kLeavesPerTask, kLeavesPerTask, 1,
                                   [&](std::uint32_t leaf) { return builder.build_leaf(leaf); });
  });
  builder.build(0, std::bit_ceil(leaves), kLeavesPerTask,
                [&](std::uint32_t leaf) { return subtrees[leaf / kLeavesPerTask]; });
}

}  // namespace mandelscope
