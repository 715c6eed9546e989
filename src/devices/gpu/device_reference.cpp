#include "devices/gpu/device_reference.hpp"

#include <bit>

#include "devices/gpu/launch.hpp"

namespace mandelscope::devices {
namespace {

static_assert(ZERO_EXPONENT == kZeroExponent);
constexpr std::size_t kElementsPerTask = 1 << 13;
// The host never holds a second copy of a whole orbit.
constexpr std::size_t kElementsPerWrite = 1 << 18;

uint bits_of(double value) {
  return std::bit_cast<uint>(static_cast<float>(value));
}

uvec4 pack_point(const deep::OrbitPoint& point, bool is_last) {
  constexpr int kLeastUnit = 2 - (1 << 24);  // which a float still holds exactly
  const int unit = std::clamp(point.exponent - TINY_EXPONENT, kLeastUnit, 0);
  const double re = point.real(unit);
  const double im = point.imag(unit);
  const bool rebases = is_last || unit < 0 || STARTS_LAP(point.link);
  const double third = rebases ? double{REBASE_MARK} * (1 - unit) : -(re * re + im * im) / 2;
  return {bits_of(re), bits_of(im), bits_of(third), point.link};
}

PackedSkip pack_skip(const deep::Skip& skip) {
  return {{bits_of(skip.log2_z_radius), bits_of(skip.log2_c_radius), skip.steps_and_mark, skip.end},
          {skip.a, skip.b},
          {skip.q, skip.s},
          {bits_of(skip.t.x), bits_of(skip.t.y), skip.a_exponent, skip.b_exponent}};
}

uvec4 pack_cycle_element(const deep::Cycle& cycle, std::size_t index) {
  static_assert(CYCLE_SKIP_ELEMENTS == 1 + CYCLE_TERMS + CYCLE_BEND_TERMS / 2);
  const deep::CycleSkip& skip = cycle.skips[index / CYCLE_SKIP_ELEMENTS];
  if (index % CYCLE_SKIP_ELEMENTS == 0)
    return {bits_of(skip.log2_z_radius), bits_of(skip.log2_c_radius), skip.steps, skip.q_exponent};
  const std::size_t term = index % CYCLE_SKIP_ELEMENTS - 1;
  const bool is_bend = term >= CYCLE_TERMS;
  const std::complex<double> first = is_bend ? skip.t[2 * (term - CYCLE_TERMS)] : skip.p[term];
  const std::complex<double> second = is_bend ? skip.t[2 * (term - CYCLE_TERMS) + 1] : skip.q[term];
  return {bits_of(first.real()), bits_of(first.imag()), bits_of(second.real()), bits_of(second.imag())};
}

uvec4 pack_element(const deep::FormulaTable& table, const PackedTable& packed, std::size_t index) {
  if (index < packed.first_fixed) {
    const deep::FormulaTable::Orbit orbit = table.orbits[index];
    return {orbit.first, orbit.last, 0, 0};
  }
  const double* const words =
      index < packed.first_row    ? &table.fixed[(index - packed.first_fixed) * ELEMENT_WORDS]
      : index < packed.first_skip ? &table.rows[(index - packed.first_row) * ELEMENT_WORDS]
                                  : &table.skips[(index - packed.first_skip) * ELEMENT_WORDS];
  uvec4 element(bits_of(words[0]), bits_of(words[1]), bits_of(words[2]), bits_of(words[3]));
  // A float does not hold every number of steps.
  if (index >= packed.first_skip && (index - packed.first_skip) * ELEMENT_WORDS % table.skip_words == 0)
    element[SKIP_STEPS] = static_cast<uint>(words[SKIP_STEPS]);
  return element;
}

template <typename Pack>
std::unique_ptr<DeviceBuffer> buffer_of(std::size_t count, const Pack& pack, Device& device,
                                        ThreadPool& pool) {
  using Element = decltype(pack(0));
  auto buffer = device.make_buffer(count * sizeof(Element));
  const auto elements = std::make_unique_for_overwrite<Element[]>(std::min(count, kElementsPerWrite));
  for (std::size_t first = 0; first < count; first += kElementsPerWrite) {
    const std::size_t size = std::min(count - first, kElementsPerWrite);
    pool.for_each(divide_rounding_up(size, kElementsPerTask), [&](std::size_t task) {
      const std::size_t end = std::min(size, (task + 1) * kElementsPerTask);
      for (std::size_t i = task * kElementsPerTask; i < end; ++i) elements[i] = pack(first + i);
    });
    buffer->write(std::as_bytes(std::span(elements.get(), size)), first * sizeof(Element));
  }
  return buffer;
}

}  // namespace

std::size_t orbit_elements_of(const deep::OrbitTable& table) {
  return 2 * table.points.size() - std::min<std::size_t>(table.points.size(), table.head) + ORBIT_PADDING;
}

std::shared_ptr<const DeviceReference> upload(const deep::Reference& reference, Device& device,
                                              ThreadPool& pool) {
  if (reference.built_for.program) {
    const PackedTable packed(reference.formula_table);
    const auto element = [&](std::size_t i) { return pack_element(reference.formula_table, packed, i); };
    return std::make_shared<DeviceReference>(DeviceReference{buffer_of(packed.size, element, device, pool)});
  }
  const deep::OrbitTable& table = reference.table;
  const std::size_t in_head = std::min<std::size_t>(table.points.size(), table.head);
  const std::size_t elements = orbit_elements_of(table);
  const auto words_at = [&](std::size_t i) {
    if (i >= elements) return pack_cycle_element(reference.cycle, i - elements);
    const std::size_t index = i < in_head ? i : in_head + (i - in_head) / 2;
    if (index >= table.points.size()) return uvec4(0);
    const deep::OrbitPoint& point = table.points[index];
    if (i < in_head || (i - in_head) % 2 == 0) {
      return pack_point(point, reference.is_last(table.position_of(index)));
    }
    return uvec4(replay_words(point.real()), replay_words(point.imag()));
  };
  const auto skip_at = [&](std::size_t i) { return pack_skip(table.skips[i]); };
  return std::make_shared<DeviceReference>(DeviceReference{
      buffer_of(elements + reference.cycle.skips.size() * CYCLE_SKIP_ELEMENTS, words_at, device, pool),
      table.skips.empty() ? nullptr : buffer_of(table.skips.size(), skip_at, device, pool)});
}

}  // namespace mandelscope::devices
