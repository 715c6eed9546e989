#include "render/plan/task.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "colour/channels/tally_plan.hpp"
#include "deep/reference/reference.hpp"

namespace mandelscope::render {

std::string_view name_of(Method method) {
  switch (method) {
    case Method::PlainFloat:
      return "float";
    case Method::PlainDouble:
      return "double";
    case Method::PerturbedFloat:
      return "perturbation-float";
    case Method::PerturbedDouble:
      return "perturbation-double";
  }
  return {};
}

const deep::Cycle* Task::cycle() const {
  const bool serves =
      reference && !reference->cycle.skips.empty() && (channels.set.bits() & TALLY_POINTS) == 0;
  return serves ? &reference->cycle : nullptr;
}

std::uint64_t Task::highest_count() const {
  if (cycle() != nullptr)
    return limit + std::max(cycle()->skips.back().steps, reference->table.longest_lap());
  return limit + (reference ? reference->table.longest_lap() : 0);
}

double Task::cycle_tolerance() const {
  if (!shortcuts) return -1;
  // How slowly a Julia orbit can crawl depends on the constant, not on the pixel: only a repeat is proof.
  // The same goes for a test of a formula's own, which may be one of convergence.
  if (julia || reference || (recurrence && !recurrence->is_lines)) return 0;
  const double pixel = std::min(glm::length(axes[0]), glm::length(axes[1]));
  return std::min(pixel, 0x1p-8) * 0x1p-12;
}

// A shift of c by 1/128 pixel would close the cycle. Rounding keeps a long one from ever repeating exactly.
int Task::circuit_tolerance_exponent() const {
  constexpr double kLog2Shift = -7;
  if (!shortcuts || julia || !need || program) return kZeroExponent;
  return static_cast<int>(std::floor(
      std::max<double>(need->log2_pixel + reference->log2_end_derivative + kLog2Shift, kZeroExponent)));
}

bool Task::tests_for_interior() const {
  const bool needs_orbit =
      channels.set.has_any({scene::Channel::Atom, scene::Channel::Period, scene::Channel::Multiplier}) ||
      std::ranges::any_of(channels.statistics, &scene::Statistic::describes_interior);
  return shortcuts && !julia && recurrence && recurrence->is_quadratic() && !needs_orbit;
}

colour::TallyPlan Task::tally_plan() const {
  const glm::dvec2 constant =
      reference ? glm::dvec2(reference->table.constant_re, reference->table.constant_im) : julia_constant;
  return {channels, !program, julia, constant, axes, exponent};
}

std::array<double, VIEW_WORDS> Task::view_words() const {
  return {axes[0].x,
          axes[0].y,
          axes[1].x,
          axes[1].y,
          static_cast<double>(exponent),
          reference ? reference->log2_floor : 0,
          cycle_tolerance()};
}

}  // namespace mandelscope::render
