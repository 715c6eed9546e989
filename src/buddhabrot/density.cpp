#include "buddhabrot/density.hpp"

#include <numeric>
#include <random>
#include <utility>

#include "base/stopwatch.hpp"
#include "devices/gpu/device.hpp"

namespace mandelscope::buddhabrot {
namespace {

// The populations of the first epochs are kept, since a nearby view shares most of their rungs.
constexpr std::size_t kKeptEpochs = 2;
// The chains and their times double from one epoch to the next, this many times.
constexpr int kGrowingEpochs = 2;
// The shortest stage, in steps on a chain's clock.
constexpr double kLeastTime = 16384;
// An epoch counts for this many times as long as its chains took to come down the ladder.
constexpr double kCountingPerNarrowing = 6;
// Each epoch has this many seeds for its stages.
constexpr int kStagesPerEpoch = 1024;
constexpr double kSurveyCells = 1 << 13;
// Probes are the pixels at which the two halves of the chains are counted apart, to measure the noise.
constexpr std::size_t kMostProbes = 1 << 14;
// About the least weight that a chain's hit has. Rounding it to a whole number then adds little noise.
constexpr double kLeastWeight = 4;

// A quarter of what a cell holds. Bounded orbits may all end in one pixel.
constexpr double kNearlyFull = 0x1p40;

// Systematic resampling. Gives the mean weight, and leaves the points alone if that is 0.
double resample(std::span<const Pick> picks, double chance, std::span<glm::dvec2> points) {
  double total = 0;
  for (const Pick& pick : picks) total += pick.weight;
  const double spacing = total / static_cast<double>(points.size());
  double passed = 0;
  std::size_t placed = 0;
  for (const Pick& pick : picks) {
    passed += pick.weight;
    while (placed < points.size() && (static_cast<double>(placed) + chance) * spacing < passed)
      points[placed++] = pick.point;
  }
  return total / static_cast<double>(picks.size());
}

// The counts of some bands at the probes, from each half of the chains. The squared difference of two such
// estimates is four times the variance of their mean.
class Halves {
 public:
  Halves(std::span<const Cell> probes, std::size_t first_band, std::size_t last_band)
      : counts_(probes.size()), size_(probes.size() / 2) {
    for (std::size_t index = 0; index < probes.size(); ++index) {
      for (std::size_t band = first_band; band <= last_band; ++band)
        counts_[index] += probes[index].count(band);
      sums_[index / size_] += counts_[index];
    }
  }

  double mean() const { return (sums_[0] + sums_[1]) / static_cast<double>(size_); }
  // The relative standard error of a pixel, with each pixel weighted by its light.
  double noise() const {
    return std::sqrt(sum_of([](double a, double b) { return (a - b) * (a - b) / (a + b); }).value_or(1));
  }
  double dispersion() const {
    return sum_of([](double a, double b) { return (a - b) * (a - b); }).value_or(0) * (sums_[0] + sums_[1]);
  }

 private:
  // Each half is scaled to a sum of 1/2. A factor between them is no noise, since the exposure takes it out.
  template <typename Term>
  std::optional<double> sum_of(const Term& term) const {
    if (sums_[0] == 0 || sums_[1] == 0) return std::nullopt;
    double sum = 0;
    for (std::size_t index = 0; index < size_; ++index) {
      const double a = counts_[index] / sums_[0] / 2;
      const double b = counts_[size_ + index] / sums_[1] / 2;
      if (a + b > 0) sum += term(a, b);
    }
    return sum;
  }

  std::vector<double> counts_;
  std::size_t size_;
  std::array<double, 2> sums_{};
};

Size survey_size_of(Size picture) {
  const double rows = std::sqrt(kSurveyCells * picture.height / picture.width);
  const auto whole = [](double cells) {
    return static_cast<int>(std::clamp(std::round(cells), 1.0, kSurveyCells));
  };
  return {whole(kSurveyCells / rows), whole(rows)};
}

}  // namespace

Density::Density(render::Backend& backend, ThreadPool& pool)
    : counter_(devices::device_of(backend) != nullptr ? make_device_counter(backend, pool)
                                                      : make_host_counter(pool)),
      is_gpu_(backend.device().is_gpu),
      // A CPU takes steps in vectors, but makes its proposals one by one.
      overhead_(is_gpu_ ? 64 : 256),
      uniform_stay_(is_gpu_ ? 16 : 64),
      populations_(kKeptEpochs + 1) {}

void Density::begin(const Subject& subject, Region slab) {
  const Rules earlier = std::exchange(rules_, subject.rules());
  if (!subject_ || subject_->orbits.recurrence != subject.orbits.recurrence ||
      subject_->orbits.type != subject.orbits.type)
    walks_.clear();
  const bool has_same_chains =
      subject_ && subject_->orbits == subject.orbits && earlier[RULE_ROUNDING] == rules_[RULE_ROUNDING];
  for (std::vector<Population>& rungs : populations_) {
    const auto shared = std::ranges::mismatch(rungs, subject.ladder, {}, &Population::window).in1;
    rungs.erase(has_same_chains ? shared : rungs.begin(), rungs.end());
  }
  populations_.back().clear();
  subject_ = subject;
  slab_ = slab;
  running_ = Running::Nothing;
  epoch_ = epoch_rounds_ = 0;
  epoch_time_ = counted_time_ = mass_per_count_ = 0;
  state_ = {};

  int shift = 0;
  const auto probes_of = [&] {
    return Size{divide_rounding_up(subject.picture.width, 1 << shift),
                divide_rounding_up(subject.picture.height, 1 << shift)};
  };
  while (probes_of().area() > kMostProbes) ++shift;
  probes_ = probes_of().area();
  survey_size_ = survey_size_of(subject.picture);
  rules_[RULE_OVERHEAD] = overhead_;
  rules_[RULE_UNIFORM_STAY] = uniform_stay_;
  rules_[RULE_SLAB_X] = slab.x;
  rules_[RULE_SLAB_Y] = slab.y;
  rules_[RULE_SLAB_WIDTH] = slab.width;
  rules_[RULE_SLAB_HEIGHT] = slab.height;
  rules_[RULE_PROBE_SHIFT] = shift;
  rules_[RULE_PROBE_COLUMNS] = probes_of().width;
  rules_[RULE_PROBES] = static_cast<double>(probes_);
  rules_[RULE_SURVEY_COLUMNS] = survey_size_.width;
  rules_[RULE_SURVEY_ROWS] = survey_size_.height;
  counter_->clear(slab.size().area(), first_of_survey() + survey_size_.area());
}

bool Density::advance(double seconds) {
  const Stopwatch stopwatch;
  do {
    if (running_ == Running::Nothing) start_stage();
    if (!counter_->advance(seconds - stopwatch.seconds())) return false;
    if (std::exchange(running_, Running::Nothing) == Running::Counting) {
      finish_counting();
      return true;
    }
    finish_narrowing();
  } while (stopwatch.seconds() < seconds);
  return false;
}

double Density::present_density_per_count() {
  if (running_ != Running::Counting || state_.total_mean() == 0) return state_.density_per_count;
  const std::vector<Cell> gauges = counter_->first_gauges(first_of_survey());
  return state_.density_per_count * state_.total_mean() /
         Halves(std::span(gauges).subspan(FIRST_PROBE), 0, BANDS - 1).mean();
}

// The number of chains. The first epochs are small, so that the window soon has something to show.
std::size_t Density::chains() const {
  constexpr std::size_t kFirstGpuChains = 1 << 15;
  constexpr std::size_t kFirstCpuChains = 1 << 10;
  return (is_gpu_ ? kFirstGpuChains : kFirstCpuChains) << std::min(epoch_, kGrowingEpochs);
}

// How long the chains stay at each rung. With too few proposals, long orbits fall behind the windows, and the
// few that keep up get great weights.
double Density::narrowing_time() const {
  const double limit = subject_->ladder.empty() ? 0 : static_cast<double>(subject_->orbits.limits.back());
  return std::ldexp(std::max(kLeastTime, std::ceil(limit / uniform_stay_) * uniform_stay_),
                    std::min(epoch_, kGrowingEpochs));
}

std::shared_ptr<const Walk> Density::walk_of(StageKind kind) {
  std::shared_ptr<const Walk>& walk = walks_[kind];
  // A thread of a GPU has registers for fewer points.
  constexpr int kGpuSteps = 8;
  constexpr int kCpuSteps = 12;
  if (!walk)
    walk = std::make_shared<Walk>(*subject_->orbits.recurrence, subject_->orbits.type, kind,
                                  is_gpu_ ? kGpuSteps : kCpuSteps);
  return walk;
}

Rules Density::rules_of(int stage, double duration) {
  // Seeds stay below this, so that a float holds them exactly.
  constexpr int kSeeds = 1 << 24;
  duration_ = duration;
  Rules rules = rules_;
  rules[RULE_CHAINS] = static_cast<double>(chains());
  rules[RULE_SEED] = static_cast<double>((std::int64_t{epoch_} * (kStagesPerEpoch + 1) + stage) % kSeeds);
  rules[RULE_DURATION] = duration;
  return rules;
}

std::vector<Density::Population>& Density::populations() {
  return populations_[std::min<std::size_t>(epoch_, kKeptEpochs)];
}

void Density::start_stage() {
  populations().size() < subject_->ladder.size() ? start_narrowing() : start_counting();
}

void Density::start_narrowing() {
  const std::vector<Population>& rungs = populations();
  // A uniform c takes the same time on the chain's clock however long its orbit is, so a high limit needs no
  // longer a first rung.
  const double duration =
      rungs.empty() ? std::min(narrowing_time(), std::ldexp(kLeastTime, kGrowingEpochs)) : narrowing_time();
  Rules rules = rules_of(static_cast<int>(rungs.size()), duration);
  subject_->ladder[rungs.size()].write(rules, RULE_INNER_WINDOW);
  if (!rungs.empty()) {
    rungs.back().window.write(rules, RULE_WINDOW);
    rules[RULE_STRIDE] = kLongStride * rungs.back().window.reach();
  }
  counter_->start(walk_of({.is_uniform = rungs.empty(), .narrows = true}), rules,
                  rungs.empty() ? std::span<const glm::dvec2>() : rungs.back().points);
  running_ = Running::Narrowing;
}

void Density::finish_narrowing() {
  std::vector<Population>& rungs = populations();
  const std::vector<Pick> picks = counter_->picks();
  const std::size_t half = picks.size() / 2;
  Population next{subject_->ladder[rungs.size()], std::vector<glm::dvec2>(picks.size())};
  std::minstd_rand dice(epoch_ * kStagesPerEpoch + rungs.size() + 1);
  dice.discard(1);
  for (std::size_t index = 0; index < 2; ++index) {
    const double chance = static_cast<double>(dice()) / std::minstd_rand::modulus;
    const double weight = resample(std::span(picks).subspan(index * half, half), chance,
                                   std::span(next.points).subspan(index * half, half));
    next.mass[index] =
        (rungs.empty() ? subject_->orbits.domain.area() * uniform_stay_ : rungs.back().mass[index]) * weight /
        duration_;
  }
  rungs.push_back(std::move(next));
}

void Density::start_counting() {
  // Longer rounds lose less time to their last chains, but a picture is looked at only between them.
  constexpr double kLongestGpuRound = 0x1p17;
  constexpr double kLongestCpuRound = 0x1p15;
  const double longest = std::max(narrowing_time(), is_gpu_ ? kLongestGpuRound : kLongestCpuRound);
  const double so_far =
      std::floor(counted_time_ / static_cast<double>(chains()) / 2 / uniform_stay_) * uniform_stay_;
  double duration = std::clamp(so_far, narrowing_time(), longest);
  const bool is_uniform = subject_->ladder.empty();
  if (is_uniform && subject_->orbits.are_bounded) {
    // All of a round's points may land in one cell, which must not overflow before the round has ended.
    const double orbits = 2 * kNearlyFull / static_cast<double>(chains() * subject_->orbits.limits.back());
    duration = std::min(duration, std::floor(orbits) * uniform_stay_);
  }
  Rules rules = rules_of(kStagesPerEpoch - epoch_rounds_, duration);

  const double whole = subject_->orbits.domain.area() * uniform_stay_;
  const std::array<double, 2> mass = is_uniform ? std::array{whole, whole} : populations().back().mass;
  if (mass_per_count_ == 0) mass_per_count_ = std::max(mass[0], mass[1]) / (is_uniform ? 1 : kLeastWeight);
  for (std::size_t index = 0; index < 2; ++index)
    rules[RULE_WEIGHTS + index] = mass[index] > 0 ? mass[index] / mass_per_count_ : 0;
  // Once the survey has enough orbits, it takes only a share of the rest.
  constexpr double kLog2FullySurveyed = 27;
  constexpr double kMostSurveyShift = 6;
  rules[RULE_SURVEY_SHIFT] =
      std::clamp(std::floor(std::log2(counted_time_ + 1) - kLog2FullySurveyed), 0.0, kMostSurveyShift);

  const bool is_new = !is_uniform && epoch_rounds_ == 0;
  counter_->start(walk_of({.is_uniform = is_uniform}), rules,
                  is_new ? populations().back().points : std::span<const glm::dvec2>());
  running_ = Running::Counting;
}

void Density::finish_counting() {
  const double time = duration_ * static_cast<double>(chains());
  counted_time_ += time;

  epoch_time_ += duration_;
  ++state_.rounds;

  state_.density_per_count = mass_per_count_ / counted_time_ / subject_->pixel_area();
  const std::vector<Cell> gauges = counter_->first_gauges(first_of_survey() + survey_size_.area());
  // The gauge wraps around, but not twice in a round.
  constexpr double kCellRange = 0x1p32 * (1U << CARRY_BITS);
  const double gained =
      gauges.front().count(EFFORT_BAND) - std::fmod(state_.effort / EFFORT_UNIT, kCellRange);
  state_.effort += (gained < 0 ? gained + kCellRange : gained) * EFFORT_UNIT;

  state_.is_nearly_full = std::ranges::any_of(gauges.begin() + FIRST_PROBE, gauges.end(),
                                              [](const Cell& cell) { return cell.total() > kNearlyFull; });
  const std::span probes = std::span(gauges).subspan(FIRST_PROBE, 2 * probes_);
  for (std::size_t band = 0; band < BANDS; ++band) {
    state_.noise[band] = Halves(probes, 0, band).noise();
    const Halves alone(probes, band, band);
    state_.mean[band] = alone.mean();
    state_.dispersion[band] = alone.dispersion();
  }

  const double ladder_time = narrowing_time() * static_cast<double>(subject_->ladder.size());
  ++epoch_rounds_;
  // If no chain came down the ladder, new ones try at once.
  const bool has_chains = subject_->ladder.empty() || std::ranges::max(populations().back().mass) > 0;
  if (has_chains && epoch_time_ < kCountingPerNarrowing * ladder_time) return;
  ++epoch_;
  epoch_rounds_ = 0;
  epoch_time_ = 0;
  populations_.back().clear();
}

}  // namespace mandelscope::buddhabrot
