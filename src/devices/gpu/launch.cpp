#include "devices/gpu/launch.hpp"

#include "colour/channels/tally_plan.hpp"
#include "deep/reference/reference.hpp"
#include "devices/gpu/device_reference.hpp"

namespace mandelscope::devices {

using colour::TallyRules;
using scene::WarpRules;
namespace {

constexpr int kMaxGroupsAcross = 32768;

template <typename real>
struct Launch {
#include "devices/launch_fields.h"
};

template <typename real>
void describe_points(Launch<real>& fields, const render::Task& task) {
  fields.origin_re = static_cast<real>(task.origin.x);
  fields.origin_im = static_cast<real>(task.origin.y);
  fields.right_re = static_cast<real>(task.axes[0].x);
  fields.right_im = static_cast<real>(task.axes[0].y);
  fields.down_re = static_cast<real>(task.axes[1].x);
  fields.down_im = static_cast<real>(task.axes[1].y);
  fields.to_middle_x = static_cast<real>(task.to_middle().x);
  fields.to_middle_y = static_cast<real>(task.to_middle().y);
  fields.julia_re = static_cast<real>(task.julia_constant.x);
  fields.julia_im = static_cast<real>(task.julia_constant.y);
  fields.cycle_tolerance = static_cast<real>(task.cycle_tolerance());
  fields.warp = task.lens.rules();
  fields.polar_step = task.framing.polar_step();
  fields.exponent = task.exponent;
  fields.region_x = task.framing.region.x;
  fields.region_y = task.framing.region.y;
  fields.scatter = task.framing.scatter;
  fields.width = task.framing.region.width;
  fields.height = task.framing.region.height;
}

template <typename real>
void describe_orbit(Launch<real>& fields, const deep::Reference& reference) {
  fields.orbit_start = reference.start;
  fields.orbit_end = reference.end;
  if (reference.built_for.program) {
    const PackedTable packed(reference.formula_table);
    fields.first_row = packed.first_row;
    fields.first_skip = packed.first_skip;
    fields.skip_count = reference.formula_table.skip_count();
    fields.log2_floor = static_cast<float>(reference.log2_floor);
    return;
  }
  const deep::OrbitTable& table = reference.table;
  fields.reference_x = static_cast<real>(table.constant_re - 0.25);
  fields.reference_y = static_cast<real>(table.constant_im);
  fields.critical_end = reference.critical_end;

  fields.orbit_head = table.head;
  fields.first_link = table.points.front().link;
  fields.replay_re_high = replay_words(table.constant_re).x;
  fields.replay_re_low = replay_words(table.constant_re).y;
  fields.replay_im_high = replay_words(table.constant_im).x;
  fields.replay_im_low = replay_words(table.constant_im).y;

  const deep::Cycle& cycle = reference.cycle;
  fields.first_cycle_skip = orbit_elements_of(table);
  fields.cycle_skips = cycle.skips.size();
  fields.cycle_re = static_cast<float>(cycle.point.re);
  fields.cycle_im = static_cast<float>(cycle.point.im);
  fields.cycle_re_rest = static_cast<float>(cycle.point.re - fields.cycle_re);
  fields.cycle_im_rest = static_cast<float>(cycle.point.im - fields.cycle_im);
  fields.cycle_laps = cycle.laps;
  fields.run_first = cycle.run_first;
  fields.run_end = cycle.run_end;
  fields.cycle_exponent = cycle.point.exponent;
  fields.attraction_unit = cycle.attraction.c_unit;
  fields.attraction_re = cycle.attraction.slope.real();
  fields.attraction_im = cycle.attraction.slope.imag();
  fields.attraction_bend = cycle.attraction.bend;
  fields.attraction_level = cycle.attraction.level;
}

template <typename real>
Launch<real> fields_for(const render::Task& task, const Slice& slice) {
  Launch<real> fields{};
  if (!task.channels.set.empty()) fields.rules = task.tally_plan().rules;
  describe_points(fields, task);
  fields.lattice_x = slice.lattice.x;
  fields.lattice_y = slice.lattice.y;
  fields.columns = slice.lattice.columns;
  fields.rows = slice.lattice.rows;
  fields.stride = slice.lattice.stride;
  fields.queued = slice.queued;
  fields.spread = slice.spread;
  fields.ring_head = slice.ring_head;
  fields.ring_mask = slice.ring_size - 1;
  fields.flags = (task.julia ? LAUNCH_JULIA : 0) | (task.shortcuts ? LAUNCH_SHORTCUTS : 0) |
                 (slice.fresh ? LAUNCH_FRESH : 0);
  if (task.tests_for_interior()) fields.flags |= LAUNCH_TESTS_INTERIOR;
  if (slice.watches_circuits) fields.flags |= LAUNCH_WATCHES_CIRCUITS;
  if (slice.saves_by_ring) fields.flags |= LAUNCH_SAVES_BY_RING;
  fields.state_slots = slice.state_slots;
  fields.circuit_tolerance_exponent = task.circuit_tolerance_exponent();
  fields.budget = slice.budget;
  fields.limit_low = static_cast<uint>(task.limit);
  fields.limit_high = static_cast<uint>(task.limit >> 32);
  fields.first_resumable_low = static_cast<uint>(slice.first_resumable_count);
  fields.first_resumable_high = static_cast<uint>(slice.first_resumable_count >> 32);
  if (task.reference) describe_orbit(fields, *task.reference);
  fields.shift_x = slice.shift.x;
  fields.shift_y = slice.shift.y;
  fields.moved_planes = task.channels.set.planes();
  return fields;
}

Size groups_for(const Slice& slice) {
  if (slice.queued == 0) {
    return {divide_rounding_up<int>(slice.lattice.columns, GROUP_COLUMNS),
            divide_rounding_up<int>(slice.lattice.rows, GROUP_ROWS)};
  }
  const auto groups = static_cast<int>(divide_rounding_up(slice.queued << slice.spread, GROUP_SIZE));
  const int rows = divide_rounding_up(groups, kMaxGroupsAcross);
  return {divide_rounding_up(groups, rows), rows};
}

}  // namespace

glm::uvec2 replay_words(double value) {
  const auto bits = static_cast<std::int64_t>(std::clamp(value, -4.0, 4.0) * 0x1p60);
  return {static_cast<uint>(bits >> 32), static_cast<uint>(bits)};
}

void launch(Device& device, const Kernel& kernel, const render::Task& task, const Slice& slice,
            const KernelBuffers& buffers) {
  const auto send = [&](const auto& fields) {
    device.launch(kernel, std::as_bytes(std::span(&fields, 1)), buffers, groups_for(slice));
  };
  if (kernel.has_doubles()) {
    send(fields_for<double>(task, slice));
  } else {
    send(fields_for<float>(task, slice));
  }
}

}  // namespace mandelscope::devices
