#include "backends/device/job.hpp"

#include "orbit/reference.hpp"

namespace mandelscope {
namespace {

constexpr int kMaxGroupsAcross = 32768;

template <typename real>
struct Job {
#include "iterate/job_fields.h"
};

template <typename real>
void describe_points(Job<real>& job, const Task& task) {
  job.origin_re = static_cast<real>(task.origin.x);
  job.origin_im = static_cast<real>(task.origin.y);
  job.right_re = static_cast<real>(task.axes[0].x);
  job.right_im = static_cast<real>(task.axes[0].y);
  job.down_re = static_cast<real>(task.axes[1].x);
  job.down_im = static_cast<real>(task.axes[1].y);
  job.to_middle_x = static_cast<real>(task.to_middle().x);
  job.to_middle_y = static_cast<real>(task.to_middle().y);
  job.julia_re = static_cast<real>(task.julia_constant.x);
  job.julia_im = static_cast<real>(task.julia_constant.y);
  job.cycle_tolerance = static_cast<real>(task.cycle_tolerance());
  job.exponent = task.exponent;
  job.region_x = task.framing.region.x;
  job.region_y = task.framing.region.y;
  job.width = task.framing.region.width;
  job.height = task.framing.region.height;
}

template <typename real>
Job<real> job_for(const Task& task, const Slice& slice) {
  Job<real> job{};
  describe_points(job, task);
  job.lattice_x = slice.lattice.x;
  job.lattice_y = slice.lattice.y;
  job.columns = slice.lattice.columns;
  job.rows = slice.lattice.rows;
  job.stride = slice.lattice.stride;
  job.queued = slice.queued;
  job.ring_head = slice.ring_head;
  job.ring_mask = slice.ring_size - 1;
  job.flags =
      (task.julia ? JOB_JULIA : 0) | (task.shortcuts ? JOB_SHORTCUTS : 0) | (slice.fresh ? JOB_FRESH : 0);
  job.budget = slice.budget;
  job.limit_low = static_cast<uint>(task.limit);
  job.limit_high = static_cast<uint>(task.limit >> 32);
  job.first_resumable_low = static_cast<uint>(slice.first_resumable_count);
  job.first_resumable_high = static_cast<uint>(slice.first_resumable_count >> 32);
  if (task.reference) {
    // The first step from zero arrives at the point itself.
    const WideComplex& point = task.reference->points.at(1);
    job.reference_x = static_cast<real>(point.real(0) - 0.25);
    job.reference_y = static_cast<real>(point.imag(0));
    job.orbit_start = task.reference->start;
    job.skip_count = static_cast<uint>(task.reference->skips.entries().size());
    job.skip_top_span = std::max(1U, std::bit_floor(job.skip_count));
  }
  job.shift_x = slice.shift.x;
  job.shift_y = slice.shift.y;
  return job;
}

Size groups_for(const Slice& slice) {
  if (slice.queued == 0) {
    return {divide_rounding_up<int>(slice.lattice.columns, GROUP_COLUMNS),
            divide_rounding_up<int>(slice.lattice.rows, GROUP_ROWS)};
  }
  const auto groups = static_cast<int>(divide_rounding_up(slice.queued, GROUP_SIZE));
  const int rows = divide_rounding_up(groups, kMaxGroupsAcross);
  return {divide_rounding_up(groups, rows), rows};
}

}  // namespace

void launch(Device& device, const Kernel& kernel, const Task& task, const Slice& slice,
            const KernelBuffers& buffers) {
  const auto send = [&](const auto& job) {
    device.launch(kernel, std::as_bytes(std::span(&job, 1)), buffers, groups_for(slice));
  };
  if (kernel.has_doubles()) {
    send(job_for<double>(task, slice));
  } else {
    send(job_for<float>(task, slice));
  }
}

}  // namespace mandelscope
