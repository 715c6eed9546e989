// The plain loop of z^2 + c. Points are iterated in rounds with no test inside; those that escaped in a round
// are then replayed step by step, and the rest close ranks, so no lane idles.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "devices/cpu/plain_patch.cpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "devices/cpu/patch.hpp"
#include "devices/cpu/tally_loops.hpp"
#include "quadratic/formula.h"
// This order is Highway's.
#include <hwy/foreach_target.h>

#include "devices/cpu/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mandelscope::devices::HWY_NAMESPACE {
namespace {

HWY_INLINE double mul_add(double a, double b, double c) {
  return a * b + c;
}

template <typename Lanes>
HWY_INLINE void take_steps(int steps, Lanes& re, Lanes& im, const Lanes& c_re, const Lanes& c_im) {
  for (int step = 0; step < steps; ++step) PLAIN_STEP(Lanes, re, im, c_re, c_im)
}

template <typename T>
class PlainPatch final : public Patch {
 public:
  PlainPatch(const PatchContext& context, const render::Lattice& lattice)
      : context_(context), lattice_(lattice) {
    live_.tallies = escaped_.tallies = context.make_tallies(kSide * kSide);
  }

  bool run(Deadline deadline) override {
    do {
      if (live_.size == 0 && !gather()) return true;
      for (std::size_t work = 0; live_.size > 0 && work < kWorkPerClockRead;)
        work += context_.channels != nullptr ? tallied_round() : round<false>();
    } while (!has_passed(deadline));
    return false;
  }

 private:
  using Lanes = Pack<T, 4 * kVectorLanes<T>>;
  static constexpr std::size_t kLanes = 4 * kVectorLanes<T>;
  static constexpr std::size_t kWorkPerClockRead = 1 << 18;

  struct Points {
    using Column = std::array<T, kSide * kSide>;
    Column re{}, im{}, c_re{}, c_im{};
    std::array<std::uint32_t, kSide * kSide> sample{};
    Tallies tallies;
    std::size_t size = 0;

    template <bool kTallies>
    void copy(std::size_t to, const Points& source, std::size_t from) {
      re[to] = source.re[from];
      im[to] = source.im[from];
      c_re[to] = source.c_re[from];
      c_im[to] = source.c_im[from];
      sample[to] = source.sample[from];
      if (kTallies) tallies.copy(to, source.tallies, from);
    }
    LaneBits lanes_from(std::size_t first) const {
      return ~LaneBits{0} >> (64 - std::min(kLanes, size - first));
    }
  };

  // Takes the unfinished samples that go on from one count. False if there are none.
  bool gather() {
    const render::Task& task = context_.task;
    const bool tests_for_interior = task.tests_for_interior();
    std::optional<std::uint64_t> cohort;
    for (int row = 0; row < lattice_.rows && more_to_gather_; ++row) {
      for (int column = 0; column < lattice_.columns; ++column) {
        const int x = lattice_.x + column * lattice_.stride;
        const int y = lattice_.y + row * lattice_.stride;
        const std::size_t index = context_.index_of(x, y);
        scene::Sample& sample = context_.samples[index];
        if (sample.is_final(task.limit)) continue;
        const glm::dvec2 point = context_.point_at(x, y);
        if (tests_for_interior && IS_KNOWN_INTERIOR(point.x, point.y)) {
          sample = scene::Sample::make(scene::SampleKind::Interior);
          if (context_.channels != nullptr) context_.channels->put_zeros(index);
          continue;
        }
        const bool resumes = context_.can_resume(sample);
        const std::uint64_t count = resumes ? sample.count() : task.julia ? 0 : 1;
        if (!cohort) cohort = count;
        if (count != *cohort) {
          ++left_behind_;
          continue;
        }
        if (context_.channels != nullptr)
          context_.channels->start(live_.tallies.of(live_.size), index, point, resumes);
        const SavedPoint* const saved = &context_.saved[index];
        add(index, resumes ? glm::dvec2(saved->re, saved->im) : point,
            task.julia ? task.julia_constant : point);
      }
    }
    more_to_gather_ = std::exchange(left_behind_, 0) > 0;
    count_ = next_snapshot_ = cohort.value_or(0);
    return cohort.has_value();
  }

  void add(std::size_t index, glm::dvec2 z, glm::dvec2 c) {
    const std::size_t slot = live_.size++;
    live_.re[slot] = static_cast<T>(z.x);
    live_.im[slot] = static_cast<T>(z.y);
    live_.c_re[slot] = static_cast<T>(c.x);
    live_.c_im[slot] = static_cast<T>(c.y);
    live_.sample[slot] = static_cast<std::uint32_t>(index);
  }

  // A cycle is seen when its period divides the steps since the snapshot, hence lengths with many divisors.
  int round_length() const {
    const int length = count_ < 24 ? 6 : count_ < 240 ? 12 : count_ < 2400 ? 60 : 120;
    return static_cast<int>(std::min<std::uint64_t>(length, context_.task.limit - count_));
  }

  // Kept apart, so that it takes no registers from the loops without tallies.
  HWY_NOINLINE std::size_t tallied_round() {
    trail_.resize(2 * kLanes * std::max(round_length(), 1));
    return round<true>();
  }

  template <bool kTallies>
  std::size_t round() {
    if (count_ >= next_snapshot_) {
      std::copy_n(live_.re.begin(), live_.size, seen_re_.begin());
      std::copy_n(live_.im.begin(), live_.size, seen_im_.begin());
      next_snapshot_ = count_ + std::max<std::uint64_t>(count_ / 2, 24);
    }
    const int steps = round_length();
    const double tolerance = steps > 0 ? context_.task.cycle_tolerance() : -1;
    const std::size_t packs = divide_rounding_up(live_.size, kLanes);
    // Backwards, since a finished point's place is taken by the last one.
    for (std::size_t pack = packs; pack-- > 0;)
      iterate<kTallies>(pack * kLanes, steps, static_cast<T>(tolerance));
    for (std::size_t first = 0; first < escaped_.size; first += kLanes) replay<kTallies>(first, steps);
    escaped_.size = 0;
    count_ += steps;
    if (count_ >= context_.task.limit) stop_all();
    return packs * kLanes * steps;
  }

  // Also leaves the points that the steps start from in the trail.
  HWY_INLINE void take_trailed_steps(int steps, Lanes& re, Lanes& im, const Lanes& c_re, const Lanes& c_im) {
    float* row = trail_.data();
    for (int step = 0; step < steps; ++step, row += 2 * kLanes) {
      re.store_as_floats(row);
      im.store_as_floats(row + kLanes);
      take_steps(1, re, im, c_re, c_im);
    }
  }

  void tally_trail(Points& points, std::size_t first, std::size_t steps) {
    advance_tallies(context_.channels->plan(), points.tallies.of(first),
                    std::min(kLanes, points.size - first), PlainSteps{{trail_.data(), kLanes}, steps});
  }

  template <bool kTallies>
  void iterate(std::size_t first, int steps, T tolerance) {
    Lanes re = Lanes::load(&live_.re[first]);
    Lanes im = Lanes::load(&live_.im[first]);
    const Lanes c_re = Lanes::load(&live_.c_re[first]);
    const Lanes c_im = Lanes::load(&live_.c_im[first]);
    if constexpr (kTallies) {
      take_trailed_steps(steps, re, im, c_re, c_im);
    } else {
      take_steps(steps, re, im, c_re, c_im);
    }

    const LaneBits used = live_.lanes_from(first);
    const LaneBits escaped = used & ~at_most(NORM(re, im), Lanes::all(ESCAPE_NORM));
    const Lanes drift = abs(re - Lanes::load(&seen_re_[first])) + abs(im - Lanes::load(&seen_im_[first]));
    const LaneBits periodic = used & ~escaped & at_most(drift, Lanes::all(tolerance));
    for (LaneBits bits = escaped; bits != 0; bits &= bits - 1) {
      escaped_.template copy<kTallies>(escaped_.size++, live_, first + std::countr_zero(bits));
    }
    re.store(&live_.re[first]);
    im.store(&live_.im[first]);
    if (kTallies && escaped != used) tally_trail(live_, first, steps);
    for (LaneBits bits = escaped | periodic; bits != 0; bits ^= std::bit_floor(bits)) {
      const std::size_t slot = first + std::bit_width(bits) - 1;
      if ((periodic & std::bit_floor(bits)) != 0) {
        if (kTallies && !context_.channels->put_periodic(live_.tallies.of(slot), live_.sample[slot]))
          continue;
        context_.samples[live_.sample[slot]] = scene::Sample::make(scene::SampleKind::Interior);
      }
      live_.template copy<kTallies>(slot, live_, --live_.size);
      seen_re_[slot] = seen_re_[live_.size];
      seen_im_[slot] = seen_im_[live_.size];
    }
  }

  template <bool kTallies>
  void replay(std::size_t first, int steps) {
    Lanes re = Lanes::load(&escaped_.re[first]);
    Lanes im = Lanes::load(&escaped_.im[first]);
    const Lanes c_re = Lanes::load(&escaped_.c_re[first]);
    const Lanes c_im = Lanes::load(&escaped_.c_im[first]);
    LaneBits waiting = escaped_.lanes_from(first);
    for (int step = 0; waiting != 0; ++step) {
      const Lanes norm = NORM(re, im);
      LaneBits out = step == steps ? waiting : waiting & ~at_most(norm, Lanes::all(ESCAPE_NORM));
      waiting ^= out;
      std::array<T, kLanes> norms;
      if (out != 0) norm.store(norms.data());
      if constexpr (kTallies) {
        take_trailed_steps(1, re, im, c_re, c_im);
      } else {
        take_steps(1, re, im, c_re, c_im);
      }
      for (; out != 0; out &= out - 1) {
        const int lane = std::countr_zero(out);
        const std::uint32_t index = escaped_.sample[first + lane];
        context_.samples[index] = scene::Sample::escaped_with(count_ + step, static_cast<float>(norms[lane]));
        if (!kTallies) continue;
        context_.channels->put_escaped(escaped_.tallies.of(first + lane), index,
                                       {trail_[lane], trail_[kLanes + lane]});
      }
      if (kTallies && waiting != 0) tally_trail(escaped_, first, 1);
    }
  }

  void stop_all() {
    for (std::size_t slot = 0; slot < live_.size; ++slot) {
      context_.samples[live_.sample[slot]] =
          scene::Sample::make(scene::SampleKind::Stopped, count_, SAMPLE_RESUMABLE);
      context_.saved[live_.sample[slot]] = {live_.re[slot], live_.im[slot], 0, 0};
      if (context_.channels != nullptr)
        context_.channels->put_stopped(live_.tallies.of(slot), live_.sample[slot]);
    }
    live_.size = 0;
  }

  const PatchContext& context_;
  render::Lattice lattice_;
  bool more_to_gather_ = true;
  int left_behind_ = 0;
  std::uint64_t count_ = 0;
  std::uint64_t next_snapshot_ = 0;
  Points live_;
  Points escaped_;
  typename Points::Column seen_re_{}, seen_im_{};
  std::vector<float> trail_;  // for PlainSteps
};

}  // namespace

Patch* new_plain_patch(const PatchContext& context, const render::Lattice& lattice) {
  if (context.task.method == render::Method::PlainFloat) return new PlainPatch<float>(context, lattice);
  return new PlainPatch<double>(context, lattice);
}

}  // namespace mandelscope::devices::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mandelscope::devices {

HWY_EXPORT(new_plain_patch);

std::unique_ptr<Patch> make_plain_patch(const PatchContext& context, const render::Lattice& lattice) {
  return std::unique_ptr<Patch>(HWY_DYNAMIC_DISPATCH(new_plain_patch)(context, lattice));
}

}  // namespace mandelscope::devices
#endif
