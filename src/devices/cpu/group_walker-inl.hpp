// Takes a group of pixels along the reference orbit. Included once for each target.
#if defined(MANDELSCOPE_GROUP_WALKER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANDELSCOPE_GROUP_WALKER_INL
#undef MANDELSCOPE_GROUP_WALKER_INL
#else
#define MANDELSCOPE_GROUP_WALKER_INL
#endif

#include "devices/cpu/cycle_lanes-inl.hpp"
#include "devices/cpu/group_tallier.hpp"
#include "devices/cpu/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mandelscope::devices::HWY_NAMESPACE {

template <typename T, bool kTallies>
class GroupWalker {
 public:
  using Group = PixelGroup<T>;

  // Lanes that cannot stay in step with their group go to `waiting`.
  GroupWalker(const PatchContext& context, Group& group, std::vector<Group>& waiting)
      : context_(context),
        reference_(*context.task.reference),
        cycle_(context.task.cycle()),
        cursor_(reference_.table),
        group_(group),
        waiting_(waiting) {}

  // Until no lane is live, or for that many skips and runs of steps.
  void walk(int moves) {
    for (; moves > 0; --moves) {
      if (group_.position == CYCLE_POSITION) {
        if (group_.count >= context_.task.limit) return stop();
        follow_cycle();
        if (group_.live == 0) return;
        continue;
      }
      settle();
      if (group_.live == 0) return;
      if (group_.count >= context_.task.limit) return stop();
      if (cycle_ != nullptr && (join_cycle() || skip_along_run())) continue;
      const std::uint64_t remaining = context_.task.limit - group_.count;
      if (STARTS_LAP(point_.link)) {
        take_lap(remaining);
      } else if (may_skip()) {
        step_scaled();
        try_skips(remaining - 1);
      } else if (can_run_fast()) {
        run_fast(remaining);
      } else {
        step_scaled();
      }
    }
  }

 private:
  using Lanes = Pack<T, Group::kLanes>;
  static constexpr LaneBits kAllLanes = ~LaneBits{0} >> (64 - Group::kLanes);
  static constexpr bool kDouble = std::is_same_v<T, double>;
  // The bits by which z may grow when a lane rebases earlier or later than it would alone. A skip errs by a
  // float's rounding of z in either type, so the spare bits of doubles serve only where no skip is near.
  static constexpr int kSlackBits = 2;
  static constexpr int kChaoticSlackBits = kDouble ? 12 : 2;
  // A lane this far below the largest leaves the group, before its square can underflow, or the float that
  // a tally takes it as.
  static constexpr int kSpreadBits = kDouble ? (kTallies ? 100 : 200) : 24;
  // From here up, z needs no exponent of its own.
  static constexpr int kFastExponent = kDouble ? -300 : -30;
  // From here up no skip is near, and the lanes wander apart.
  static constexpr int kChaoticExponent = -9;
  static constexpr double kScatteredDistance = 1.0 / 16;  // for a normalised z
  static constexpr T kCycleTolerance = kDouble ? T(0x1p-96) : 0;
  // An escaping z has such a real part at most one step late, which changes no escape value.
  static constexpr T kEscapingReal = 300;

  static HWY_INLINE Lanes load(const typename Group::Values& values) { return Lanes::load(values.data()); }
  static HWY_INLINE Lanes all(double value) { return Lanes::all(static_cast<T>(value)); }
  static HWY_INLINE Lanes power(int exponent) {
    return all(power_of_two(std::min(exponent, kDouble ? 1023 : 127)));
  }

  GroupTallier<T> tallier() const { return {context_, group_}; }

  HWY_INLINE void set_z(const Lanes& re, const Lanes& im, int exponent) {
    re.store(group_.re.data());
    im.store(group_.im.data());
    group_.exponent = exponent;
  }

  // Brings the largest lane into [1, 2), and gives about log2 of its size.
  HWY_INLINE float normalise(bool may_split = true) {
    const Lanes size = max(abs(load(group_.re)), abs(load(group_.im)));
    const double largest = size.greatest_lane();
    if (largest < std::numeric_limits<T>::min() || group_.exponent < kZeroExponent / 2) {
      set_z(all(0), all(0), kZeroExponent);
      return kZeroExponent;
    }
    const int shift = exponent_of(largest);
    const LaneBits faint = group_.live & at_most(size, power(shift - kSpreadBits));
    if (faint != 0 && may_split) waiting_.push_back(group_.split_off(faint));
    set_z(load(group_.re) * power(-shift), load(group_.im) * power(-shift), group_.exponent + shift);
    return static_cast<float>(group_.exponent) + static_cast<float>(largest * power_of_two(-shift)) - 0.75F;
  }

  // Retires the lanes that have escaped, and rebases if that is due. Leaves z normalised.
  HWY_INLINE void settle() {
    for (;;) {
      normalise();
      point_ = cursor_.at(group_.position);
      const bool is_last = reference_.is_last(group_.position);
      const bool follows_closely = group_.exponent + 3 < point_.exponent && point_.exponent < 6 && !is_last;
      if (follows_closely || !settle_against(point_, is_last) || group_.live == 0) return;
    }
  }

  // True if the group changed.
  bool settle_against(const deep::OrbitPoint& point, bool is_last) {
    const int unit = std::max(group_.exponent, point.exponent);
    const Lanes delta_re = load(group_.re) * power(group_.exponent - unit);
    const Lanes delta_im = load(group_.im) * power(group_.exponent - unit);
    const Lanes full_re = delta_re + all(point.real(unit));
    const Lanes full_im = delta_im + all(point.imag(unit));
    const Lanes full = NORM(full_re, full_im);
    if (unit >= 6 && retire_escaped(full, unit)) return true;
    if (group_.position == 0) return false;
    if (!is_last) {
      const Lanes delta = NORM(delta_re, delta_im);
      if ((group_.live & ~at_most(delta, full)) == 0) return false;
      const LaneBits too_early = group_.live & ~at_most(full, delta * power(2 * kSlackBits));
      if (too_early != 0) {
        const int slack_bits = is_chaotic() ? kChaoticSlackBits : kSlackBits;
        if ((group_.live & ~at_most(delta, full * power(2 * slack_bits))) == 0) return false;
        waiting_.push_back(group_.split_off(too_early));
      }
    }
    rebase(full_re, full_im, unit, is_last);
    return true;
  }

  bool retire_escaped(const Lanes& norm, int unit) {
    const LaneBits escaped = group_.live & ~at_most(norm, all(ESCAPE_NORM * power_of_two(-2 * unit)));
    if (escaped == 0) return false;
    typename Group::Values norms;
    (norm * power(2 * unit)).store(norms.data());
    for (LaneBits bits = escaped; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      context_.samples[group_.sample[lane]] =
          scene::Sample::escaped_with(group_.count, static_cast<float>(norms[lane]));
      if (kTallies) tallier().put_escaped(lane, point_);
    }
    group_.drop(escaped);
    return true;
  }

  // After a rebase z is the whole state of a lane, so a repeat of it is a cycle.
  HWY_INLINE void rebase(const Lanes& re, const Lanes& im, int unit, bool ends_circuit) {
    set_z(re, im, unit);
    group_.position = 0;
    watch_for_cycles(re, im, unit, ends_circuit);
  }

  HWY_INLINE void watch_for_cycles(const Lanes& re, const Lanes& im, int unit, bool ends_circuit) {
    LaneBits periodic = 0;
    if (context_.task.shortcuts && group_.rebases > 0 && std::abs(group_.seen_exponent - unit) < 32) {
      const Lanes drift_re = re - load(group_.seen_re) * power(group_.seen_exponent - unit);
      const Lanes drift_im = im - load(group_.seen_im) * power(group_.seen_exponent - unit);
      const Lanes circuit_tolerance =
          power(2 * ((ends_circuit ? context_.circuit_tolerance_exponent : kZeroExponent) - unit));
      periodic = group_.live & at_most(NORM(drift_re, drift_im),
                                       mul_add(NORM(re, im), Lanes::all(kCycleTolerance), circuit_tolerance));
    }
    retire_periodic(periodic);
    if (std::has_single_bit(++group_.rebases)) {
      group_.seen_re = group_.re;
      group_.seen_im = group_.im;
      group_.seen_exponent = unit;
    }
  }

  HWY_INLINE void retire_periodic(LaneBits periodic) {
    for (LaneBits bits = periodic; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      if (!kTallies || context_.channels->put_periodic(group_.tallies.of(lane), group_.sample[lane])) {
        context_.samples[group_.sample[lane]] = scene::Sample::make(scene::SampleKind::Interior);
      } else {
        periodic ^= LaneBits{1} << lane;
      }
    }
    group_.drop(periodic | (~group_.live & kAllLanes));
  }

  // Judged by the size that z will have after the step from here.
  HWY_INLINE bool may_skip() const {
    return HAS_SKIPS(point_.link) &&
           group_.exponent + std::max(group_.exponent, point_.exponent + 1) < LARGEST_SKIPPED_EXPONENT;
  }

  HWY_INLINE void try_skips(std::uint64_t remaining) {
    const float log2_z = normalise();
    const auto log2_c = static_cast<float>(group_.c_exponent + 1);
    if (const deep::Skip* skip = reference_.table.find(point_, log2_z, log2_c, remaining)) apply(*skip);
  }

  // The table lacks the lap's points. So a lane either takes its skip, even past the limit, or rebases before
  // it.
  void take_lap(std::uint64_t remaining) {
    const deep::Skip& lap = reference_.table.shortest_skip(point_);
    const auto log2_c = static_cast<float>(group_.c_exponent + 1);
    const int unit = std::max(group_.exponent, point_.exponent);
    const Lanes re = load(group_.re) * power(group_.exponent - unit);
    const Lanes im = load(group_.im) * power(group_.exponent - unit);
    const Lanes size = abs(re) + abs(im);
    const double point_size = std::abs(point_.real(unit)) + std::abs(point_.imag(unit));
    const bool c_fits = log2_c < std::min(lap.log2_c_radius, lap.log2_z_radius - 1);
    const Lanes stepped_size = size * (size + all(2 * point_size));
    const LaneBits fitting =
        c_fits ? group_.live & at_most(stepped_size, power(lap.z_unit() - 1 - 2 * unit)) : 0;
    if (fitting == group_.live) {
      step_scaled();
      const deep::Skip* skip = reference_.table.find(point_, normalise(false), log2_c, remaining - 1);
      return apply(skip != nullptr ? *skip : lap);
    }
    const LaneBits too_early = fitting & at_most(size * power(kSlackBits), all(point_size));
    if (too_early != 0) waiting_.push_back(group_.split_off(too_early));
    rebase(re + all(point_.real(unit)), im + all(point_.imag(unit)), unit, false);
  }

  // The lanes that should join the cycle go on as this group, and the others wait. True if any did.
  bool join_cycle() {
    const int unit = cycle_->point.exponent;
    if (group_.exponent + CYCLE_JOINING_BITS < unit || std::max(group_.exponent, point_.exponent) > unit + 3)
      return false;
    const deep::CycleSkip& shortest = cycle_->skips.front();
    if (static_cast<float>(group_.c_exponent + 1) >= shortest.log2_c_radius) return false;
    const Lanes delta_re = load(group_.re) * power(group_.exponent - unit);
    const Lanes delta_im = load(group_.im) * power(group_.exponent - unit);
    const Lanes re = delta_re + all(point_.real(unit) - cycle_->point.re);
    const Lanes im = delta_im + all(point_.imag(unit) - cycle_->point.im);
    // Well within the radius, so that the first skip is sure to fit.
    const LaneBits joining = group_.live &
                             at_most(NORM(re, im), power(2 * (shortest.z_unit() - 1 - unit) - 1)) &
                             at_most(NORM(re, im), NORM(delta_re, delta_im)) &
                             at_most(power(-2 * CYCLE_JOINING_BITS), NORM(delta_re, delta_im));
    if (joining == 0) return false;
    if (joining != group_.live) waiting_.push_back(group_.split_off(group_.live & ~joining));
    set_z(re, im, unit);
    group_.position = CYCLE_POSITION;
    group_.drop(~joining & kAllLanes);
    return true;
  }

  // Each lane that has joined the cycle goes on by itself, until no skip fits.
  void follow_cycle() {
    if (!std::has_single_bit(group_.live))
      waiting_.push_back(group_.split_off(group_.live & (group_.live - 1)));
    normalise();
    if (take_cycle_skip({}, std::numeric_limits<std::uint64_t>::max()) > 0) {
      return watch_for_cycles(load(group_.re), load(group_.im), group_.exponent, false);
    }
    const int lane = std::countr_zero(group_.live);
    const WideComplex z = WideComplex(group_.re[lane], group_.im[lane], group_.exponent) + cycle_->point;
    group_.re[lane] = static_cast<T>(z.re);
    group_.im[lane] = static_cast<T>(z.im);
    group_.exponent = z.exponent;
    group_.position = 0;
  }

  // The longest that fits all lanes, which are counted from a point at `from` from the cycle. Gives its laps.
  std::uint32_t take_cycle_skip(const WideComplex& from, std::uint64_t most_laps) {
    using Values = ComplexPack<T, Group::kLanes>;
    const Values z{load(group_.re), load(group_.im)};
    const auto from_cycle = [&](int unit) HWY_ATTR {
      return z.times_plus(Values::all(power_of_two(group_.exponent - unit)),
                          Values::all({from.real(unit), from.imag(unit)}));
    };
    const int size_unit = std::max(group_.exponent, from.exponent);
    const Values offset = from_cycle(size_unit);
    const double from_norm = std::norm(std::complex(from.real(size_unit), from.imag(size_unit)));
    const double log2_z =
        size_unit + std::log2(std::max<double>(NORM(offset.re, offset.im).greatest_lane(), from_norm)) / 2;
    const std::size_t fitting = cycle_->skips_fitting(log2_z, group_.c_exponent + 1, most_laps);
    if (fitting == 0) return 0;

    const deep::CycleSkip& skip = cycle_->skips[fitting - 1];
    const Values x = from_cycle(skip.z_unit());
    const Values c{load(group_.c_re), load(group_.c_im)};
    const Values zero = Values::all(0);
    const PolynomialAt<Values, kTallies> secant(skip.secant_terms(from), x);
    const PolynomialAt<Values, kTallies> q(skip.q, x);
    const Values t = PolynomialAt<Values, false>(skip.t, x).value;
    const Values y = c.times(power_of_two(group_.c_exponent - skip.c_unit()));
    const Values factor_of_c = t.times_plus(y, q.value);
    const int c_unit = skip.q_exponent + group_.c_exponent;
    if (kTallies) {
      const Values run = z.times(power_of_two(group_.exponent - skip.z_unit()));
      const Values by_z = q.slope.times_plus(c.times(power_of_two(c_unit - skip.z_unit())),
                                             secant.slope.times_plus(run, secant.value));
      const Values by_c = t.times_plus(y, factor_of_c);
      std::array<typename GroupTallier<T>::Rows, 2> rows;
      by_z.re.store_as_floats(rows[0].data());
      by_z.im.store_as_floats(rows[0].data() + Group::kLanes);
      by_c.re.store_as_floats(rows[1].data());
      by_c.im.store_as_floats(rows[1].data() + Group::kLanes);
      tallier().advance(
          CycleSkipBy{{rows[0].data(), Group::kLanes, 0}, {rows[1].data(), Group::kLanes, skip.q_exponent}});
    }
    const int unit = std::max(group_.exponent, c_unit);
    const Values factor = secant.value.times(power_of_two(group_.exponent - unit));
    const Values term = factor_of_c.times_plus(c.times(power_of_two(c_unit - unit)), zero);
    advance(factor.re, factor.im, term.re, term.im, unit, skip.steps, group_.position);
    if (group_.position == CYCLE_POSITION) {
      retire_periodic(group_.live &
                      at_most(NORM(secant.value.re, secant.value.im), all(CAPTURING_FACTOR_NORM)) &
                      at_most(NORM(x.re, x.im), all(CAPTURED_X_NORM)));
    }
    return cycle_->laps << (fitting - 1);
  }

  bool skip_along_run() {
    if (group_.position < cycle_->run_first || group_.position >= cycle_->run_end) return false;
    const WideComplex from = WideComplex(point_.re, point_.im, point_.exponent) - cycle_->point;
    if (group_.exponent + CYCLE_SKIPPING_BITS < from.exponent ||
        from.exponent > cycle_->skips.front().z_unit())
      return false;
    const std::uint32_t laps = take_cycle_skip(from, cycle_->run_end - group_.position);
    group_.position += laps;
    return laps > 0;
  }

  static HWY_INLINE void multiply_add(Lanes& re, Lanes& im, glm::dvec2 factor, const Lanes& term_re,
                                      const Lanes& term_im) {
    const Lanes factor_re = all(factor.x);
    const Lanes factor_im = all(factor.y);
    COMPLEX_MUL_ADD(Lanes, re, im, factor_re, factor_im, term_re, term_im)
  }

  HWY_INLINE void apply(const deep::Skip& skip) {
    if (kTallies) tallier().before_skip(skip);
    const int unit = std::max(skip.a_exponent + group_.exponent, skip.b_exponent + group_.c_exponent);
    const double a_scale = power_of_two(skip.a_exponent + group_.exponent - unit);
    const double b_scale = power_of_two(skip.b_exponent + group_.c_exponent - unit);
    const double z_scale = power_of_two(group_.exponent - skip.z_unit());
    const double c_scale = power_of_two(group_.c_exponent - skip.c_unit());
    const Lanes c_re = load(group_.c_re);
    const Lanes c_im = load(group_.c_im);

    Lanes cross_re = c_re;
    Lanes cross_im = c_im;
    multiply_add(cross_re, cross_im, glm::dvec2(skip.s) * c_scale, all(1), all(0));
    Lanes factor_re = load(group_.re);
    Lanes factor_im = load(group_.im);
    multiply_add(factor_re, factor_im, glm::dvec2(skip.q) * z_scale, cross_re, cross_im);
    multiply_add(factor_re, factor_im, skip.a * a_scale, all(0), all(0));

    Lanes term_re = c_re;
    Lanes term_im = c_im;
    multiply_add(term_re, term_im, glm::dvec2(skip.t) * (b_scale * c_scale), all(skip.b.x * b_scale),
                 all(skip.b.y * b_scale));
    COMPLEX_MUL_ADD(Lanes, term_re, term_im, c_re, c_im, all(0), all(0))
    advance(factor_re, factor_im, term_re, term_im, unit, skip.steps(), skip.end);
  }

  HWY_INLINE void step_scaled() {
    if (kTallies) tallier().before_step(point_);
    const deep::OrbitPoint& point = point_;
    const int factor_unit = std::max(group_.exponent, point.exponent);
    const int unit = std::max(factor_unit + group_.exponent, group_.c_exponent);
    const Lanes to_factor_unit = power(group_.exponent - factor_unit);
    const Lanes to_unit = power(factor_unit + group_.exponent - unit);
    advance(PERTURBED_FACTOR(all(2 * point.real(factor_unit)), load(group_.re) * to_factor_unit) * to_unit,
            PERTURBED_FACTOR(all(2 * point.imag(factor_unit)), load(group_.im) * to_factor_unit) * to_unit,
            load(group_.c_re) * power(group_.c_exponent - unit),
            load(group_.c_im) * power(group_.c_exponent - unit), unit, 1,
            reference_.table.after(group_.position));
  }

  HWY_INLINE void advance(const Lanes& factor_re, const Lanes& factor_im, const Lanes& term_re,
                          const Lanes& term_im, int unit, std::uint32_t steps, std::uint32_t position) {
    Lanes re = load(group_.re);
    Lanes im = load(group_.im);
    COMPLEX_MUL_ADD(Lanes, re, im, factor_re, factor_im, term_re, term_im)
    set_z(re, im, unit);
    group_.position = position;
    group_.count += steps;
  }

  // Watches g = Re((Z + z) / Z), which is below 1/2 where a lane would rebase, and near 0 where it must.
  // One test serves for both: a run ends once |g + shift| < margin.
  struct RebaseWatch {
    T shift;
    T margin;
  };
  static constexpr T kBelowAnyG = 1024;
  static constexpr RebaseWatch kWouldRebase{kBelowAnyG, kBelowAnyG + T(0.5)};
  static constexpr RebaseWatch kMustRebase{0, T(1) / (1 << kChaoticSlackBits)};

  static HWY_INLINE bool needs_settling(const Lanes& re, const Lanes& im, const FastStep<T>& step,
                                        RebaseWatch watch) {
    const typename Lanes::Tag tag;
    const Lanes shifted_g = mul_add(im, Lanes::all(step.inverse_im),
                                    mul_add(re, Lanes::all(step.inverse_re), Lanes::all(1 + watch.shift)));
    return !hn::AllFalse(tag, hn::Or(hn::Lt(abs(shifted_g).least(), hn::Set(tag, watch.margin)),
                                     hn::Gt(abs(re).greatest(), hn::Set(tag, kEscapingReal))));
  }

  // A late rebase leaves z far larger than it need be, and a skip errs in proportion to z. That is harmless
  // only once a pixel's width has grown to a good part of z, which shows in the lanes having drawn apart.
  HWY_INLINE bool is_chaotic() {
    if (group_.exponent < kChaoticExponent) return false;
    if (!group_.has_scattered) {
      const int lane = std::countr_zero(group_.live);
      const Lanes distance = abs(load(group_.re) - Lanes::all(group_.re[lane])) +
                             abs(load(group_.im) - Lanes::all(group_.im[lane]));
      group_.has_scattered = (group_.live & ~at_most(distance, all(kScatteredDistance))) != 0;
    }
    return group_.has_scattered;
  }

  // Writes Z + z to two rows of a trail. True if it has escaped in any lane: a tally must not be a step late.
  static HWY_INLINE bool escapes_on_trail(const Lanes& re, const Lanes& im, const FastStep<T>& step,
                                          float* rows) {
    const typename Lanes::Tag tag;
    const Lanes full_re = re + Lanes::all(step.twice_re / 2);
    const Lanes full_im = im + Lanes::all(step.twice_im / 2);
    full_re.store_as_floats(rows);
    full_im.store_as_floats(rows + Group::kLanes);
    return !hn::AllFalse(tag, hn::Gt(NORM(full_re, full_im).greatest(), hn::Set(tag, T(ESCAPE_NORM))));
  }

  // Unscaled steps, until a lane escapes or needs a rebase, or a skip may be possible again.
  HWY_INLINE void run_fast(std::uint64_t remaining) {
    const bool chaotic = is_chaotic();
    const RebaseWatch watch = chaotic ? kMustRebase : kWouldRebase;
    const StepTable::Runs runs = context_.steps->runs[group_.position];
    const std::uint64_t length = chaotic && kDouble ? runs.clear : runs.to_skips;
    const FastStep<T>* const first = context_.steps->of<T>().data() + group_.position;
    const FastStep<T>* const last = first + std::min(length, remaining);

    Lanes re = load(group_.re) * power(group_.exponent);
    Lanes im = load(group_.im) * power(group_.exponent);
    const Lanes c_re = load(group_.c_re) * power(group_.c_exponent);
    const Lanes c_im = load(group_.c_im) * power(group_.c_exponent);
    const FastStep<T>* step = first;
    constexpr std::size_t kPointRows = 2 * Group::kLanes;
    alignas(64) std::array<float, kTallies ? StepTable::kLongestRun * kPointRows : 0> trail;
    if (kTallies) escapes_on_trail(re, im, *step, trail.data());
    do {
      const Lanes factor_re = PERTURBED_FACTOR(Lanes::all(step->twice_re), re);
      const Lanes factor_im = PERTURBED_FACTOR(Lanes::all(step->twice_im), im);
      COMPLEX_MUL_ADD(Lanes, re, im, factor_re, factor_im, c_re, c_im)
    } while (++step != last && !needs_settling(re, im, *step, watch) &&
             !(kTallies && escapes_on_trail(re, im, *step, trail.data() + (step - first) * kPointRows)));
    if (kTallies) tallier().after_run(trail.data(), step - first);
    set_z(re, im, 0);
    group_.position += step - first;
    group_.count += step - first;
  }

  bool can_run_fast() const {
    const std::vector<StepTable::Runs>& runs = context_.steps->runs;
    return group_.exponent >= kFastExponent && group_.position < runs.size() &&
           runs[group_.position].clear > 0;
  }

  void stop() {
    for (LaneBits bits = group_.live; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      context_.samples[group_.sample[lane]] =
          scene::Sample::make(scene::SampleKind::Stopped, group_.count, SAMPLE_RESUMABLE);
      context_.saved[group_.sample[lane]] = {group_.re[lane], group_.im[lane], group_.exponent,
                                             group_.position};
      if (kTallies) context_.channels->put_stopped(group_.tallies.of(lane), group_.sample[lane]);
    }
    group_.live = 0;
  }

  const PatchContext& context_;
  const deep::Reference& reference_;
  const deep::Cycle* cycle_;
  deep::OrbitCursor cursor_;
  deep::OrbitPoint point_;  // at the group's position, once it is settled
  Group& group_;
  std::vector<Group>& waiting_;
};

}  // namespace mandelscope::devices::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
