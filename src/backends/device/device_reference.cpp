#include "backends/device/device_reference.hpp"

#include <limits>

#include "backends/device/launch.hpp"

namespace mandelscope {
namespace {

static_assert(ZERO_EXPONENT == kZeroExponent);
constexpr std::size_t kElementsPerTask = 1 << 14;

vec4 pack_point(const WideComplex& point, bool is_last) {
  const int unit = point.is_zero() ? kZeroExponent : std::min(0, point.exponent - TINY_EXPONENT);
  const double re = point.is_zero() ? 0 : point.real(unit);
  const double im = point.is_zero() ? 0 : point.imag(unit);
  return {re, im, is_last ? std::numeric_limits<float>::max() : -(re * re + im * im) / 2, unit};
}

PackedSkip pack_skip(const Skip& skip) {
  return {{skip.log2_z_radius, skip.log2_c_radius, skip.q.re, skip.q.im},
          {skip.a.re, skip.a.im, skip.b.re, skip.b.im},
          {skip.a.exponent, skip.b.exponent, skip.q.exponent, skip.steps}};
}

template <typename Pack>
std::unique_ptr<DeviceBuffer> buffer_of(std::size_t count, const Pack& pack, Device& device,
                                        ThreadPool& pool) {
  using Element = decltype(pack(0));
  const auto elements = std::make_unique_for_overwrite<Element[]>(count);
  pool.for_each(divide_rounding_up(count, kElementsPerTask), [&](std::size_t task) {
    const std::size_t end = std::min(count, (task + 1) * kElementsPerTask);
    for (std::size_t i = task * kElementsPerTask; i < end; ++i) elements[i] = pack(i);
  });
  auto buffer = device.make_buffer(count * sizeof(Element));
  buffer->write(std::as_bytes(std::span(elements.get(), count)));
  return buffer;
}

}  // namespace

std::shared_ptr<const DeviceReference> upload(const Reference& reference, Device& device, ThreadPool& pool) {
  const auto point_at = [&](std::size_t i) {
    return i < reference.points.size() ? pack_point(reference.points[i], reference.is_last(i)) : vec4(0);
  };
  const std::span<const Skip> skips = reference.skips.entries();
  const auto skip_at = [&](std::size_t i) { return pack_skip(skips[i]); };
  return std::make_shared<DeviceReference>(
      DeviceReference{buffer_of(reference.points.size() + ORBIT_PADDING, point_at, device, pool),
                      skips.empty() ? nullptr : buffer_of(skips.size(), skip_at, device, pool)});
}

}  // namespace mandelscope
