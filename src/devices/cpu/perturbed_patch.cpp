#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "devices/cpu/perturbed_patch.cpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "devices/cpu/group_tallier.hpp"
#include "devices/cpu/patch.hpp"
#include "devices/cpu/pixel_group.hpp"
#include "quadratic/formula.h"
// This order is Highway's.
#include <hwy/foreach_target.h>

#include "devices/cpu/group_walker-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mandelscope::devices::HWY_NAMESPACE {
namespace {

template <typename T>
class PerturbedPatch final : public Patch {
 public:
  PerturbedPatch(const PatchContext& context, const render::Lattice& lattice)
      : context_(context), lattice_(lattice) {
    const deep::Cycle* cycle = context.task.cycle();
    if (cycle != nullptr && context.task.tests_for_interior()) attraction_ = &cycle->attraction;
  }

  bool run(Deadline deadline) override {
    do {
      while (waiting_.empty()) {
        if (!gather_next_block()) return true;
      }
      Group group = std::move(waiting_.back());
      waiting_.pop_back();
      if (context_.channels != nullptr) {
        GroupWalker<T, true>(context_, group, waiting_).walk(kMovesPerClockRead);
      } else {
        GroupWalker<T, false>(context_, group, waiting_).walk(kMovesPerClockRead);
      }
      if (group.live != 0) waiting_.push_back(std::move(group));
    } while (!has_passed(deadline));
    return false;
  }

 private:
  using Group = PixelGroup<T>;
  static constexpr int kMovesPerClockRead = 1024;

  bool gather_next_block() {
    const int blocks_across = divide_rounding_up(lattice_.columns, Group::kColumns);
    const int first_column = next_block_ % blocks_across * Group::kColumns;
    const int first_row = next_block_++ / blocks_across * Group::kRows;
    if (first_row >= lattice_.rows) return false;
    std::array<glm::dvec2, Group::kLanes> points{};
    Group block;
    block.tallies = context_.make_tallies(Group::kLanes);
    for (int lane = 0; lane < Group::kLanes; ++lane) {
      const int column = first_column + lane % Group::kColumns;
      const int row = first_row + lane / Group::kColumns;
      if (column >= lattice_.columns || row >= lattice_.rows) continue;
      const int x = lattice_.x + column * lattice_.stride;
      const int y = lattice_.y + row * lattice_.stride;
      block.sample[lane] = static_cast<std::uint32_t>(context_.index_of(x, y));
      if (context_.samples[block.sample[lane]].is_final(context_.task.limit)) continue;
      points[lane] = context_.point_at(x, y);
      if (is_attracted(points[lane])) {
        context_.samples[block.sample[lane]] = scene::Sample::make(scene::SampleKind::Interior);
        if (context_.channels == nullptr) continue;
        context_.channels->start(block.tallies.of(lane), block.sample[lane], points[lane], false);
        context_.channels->put_periodic(block.tallies.of(lane), block.sample[lane]);
        continue;
      }
      block.live |= LaneBits{1} << lane;
      if (context_.channels == nullptr) continue;
      context_.channels->start(block.tallies.of(lane), block.sample[lane], points[lane],
                               context_.can_resume(context_.samples[block.sample[lane]]));
    }
    if (block.live == 0) return true;
    place(block, points);
    while (block.live != 0) take_cohort(block);
    return true;
  }

  bool is_attracted(glm::dvec2 point) const {
    return attraction_ != nullptr &&
           deep::attracts_at(*attraction_, {point.x, point.y, context_.task.exponent});
  }

  // Puts the lanes at their first step.
  void place(Group& block, const std::array<glm::dvec2, Group::kLanes>& points) const {
    double largest = 0;
    for (const glm::dvec2& point : points)
      largest = std::max({largest, std::abs(point.x), std::abs(point.y)});
    const int shift = exponent_of(largest);
    const bool julia = context_.task.julia;
    for (int lane = 0; lane < Group::kLanes; ++lane) {
      (julia ? block.re : block.c_re)[lane] = static_cast<T>(points[lane].x * power_of_two(-shift));
      (julia ? block.im : block.c_im)[lane] = static_cast<T>(points[lane].y * power_of_two(-shift));
    }
    (julia ? block.exponent : block.c_exponent) = context_.task.exponent + shift;
    block.position = context_.task.reference->start;
  }

  // Moves the lanes that go on from the same step as the first into a waiting group.
  void take_cohort(Group& block) {
    const auto origin_of = [&](int lane) {
      const scene::Sample& sample = context_.samples[block.sample[lane]];
      if (!context_.can_resume(sample)) return std::tuple(false, block.count, block.position, block.exponent);
      const SavedPoint& saved = context_.saved[block.sample[lane]];
      return std::tuple(true, sample.count(), saved.position, saved.exponent);
    };
    const auto origin = origin_of(std::countr_zero(block.live));
    LaneBits cohort = 0;
    for (int lane = 0; lane < Group::kLanes; ++lane) {
      if ((block.live >> lane & 1) != 0 && origin_of(lane) == origin) cohort |= LaneBits{1} << lane;
    }
    Group& group = waiting_.emplace_back(block.split_off(cohort));
    bool resumes = false;
    std::tie(resumes, group.count, group.position, group.exponent) = origin;
    for (; resumes && cohort != 0; cohort &= cohort - 1) {
      const int lane = std::countr_zero(cohort);
      group.re[lane] = static_cast<T>(context_.saved[group.sample[lane]].re);
      group.im[lane] = static_cast<T>(context_.saved[group.sample[lane]].im);
    }
  }

  const PatchContext& context_;
  render::Lattice lattice_;
  const deep::Attraction* attraction_ = nullptr;
  int next_block_ = 0;
  std::vector<Group> waiting_;
};

}  // namespace

Patch* new_perturbed_patch(const PatchContext& context, const render::Lattice& lattice) {
  if (context.task.method == render::Method::PerturbedFloat)
    return new PerturbedPatch<float>(context, lattice);
  return new PerturbedPatch<double>(context, lattice);
}

}  // namespace mandelscope::devices::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mandelscope::devices {

HWY_EXPORT(new_perturbed_patch);

std::unique_ptr<Patch> make_perturbed_patch(const PatchContext& context, const render::Lattice& lattice) {
  return std::unique_ptr<Patch>(HWY_DYNAMIC_DISPATCH(new_perturbed_patch)(context, lattice));
}

}  // namespace mandelscope::devices
#endif
