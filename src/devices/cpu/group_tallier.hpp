#pragma once

#include "devices/cpu/patch.hpp"
#include "devices/cpu/pixel_group.hpp"
#include "devices/cpu/tally_loops.hpp"

namespace mandelscope::devices {

// Tells a group's tallies of its moves along the orbit of z^2 + c. `point` is the reference's, where it
// stands.
template <typename T>
struct GroupTallier {
  static constexpr std::size_t kLanes = PixelGroup<T>::kLanes;
  using Rows = std::array<float, 2 * kLanes>;

  const PatchContext& context;
  PixelGroup<T>& group;

  [[gnu::always_inline]] void before_step(const deep::OrbitPoint& point) const {
    if (group.count == 0 && !context.task.julia) return;  // a fresh tally is past the step from zero
    const int unit = std::max(group.exponent, point.exponent);
    const double scale = power_of_two(group.exponent - unit);
    Rows z;
    fill_row(z.data(), group.re.data(), kLanes, scale, point.real(unit));
    fill_row(z.data() + kLanes, group.im.data(), kLanes, scale, point.imag(unit));
    advance(WideStep{{z.data(), kLanes, unit}});
  }

  [[gnu::always_inline]] void before_skip(const deep::Skip& skip) const {
    Rows z;
    Rows c;
    fill_row(z.data(), group.re.data(), kLanes);
    fill_row(z.data() + kLanes, group.im.data(), kLanes);
    fill_row(c.data(), group.c_re.data(), kLanes);
    fill_row(c.data() + kLanes, group.c_im.data(), kLanes);
    advance(
        QuadraticSkipFrom{skip,
                          context.channels->tally_of_skip(&skip - context.task.reference->table.skips.data()),
                          {z.data(), kLanes, group.exponent},
                          {c.data(), kLanes, group.c_exponent}});
  }

  void after_run(const float* trail, std::size_t steps) const { advance(PlainSteps{{trail, kLanes}, steps}); }

  void put_escaped(int lane, const deep::OrbitPoint& point) const {
    const std::uint32_t index = group.sample[lane];
    const WideComplex z = WideComplex(point.re, point.im, point.exponent) +
                          WideComplex(group.re[lane], group.im[lane], group.exponent);
    context.channels->put_escaped(group.tallies.of(lane), index, z);
  }

  void advance(const TallyMove& move) const {
    advance_tallies(context.channels->plan(), group.tallies.of(0), kLanes, move);
  }
};

}  // namespace mandelscope::devices
