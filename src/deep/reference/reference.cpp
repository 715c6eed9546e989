#include "deep/reference/reference.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>

#include "deep/reference/formula_reference.hpp"
#include "deep/skips/table_builder.hpp"

namespace mandelscope::deep {
namespace {

// The orbit is exact to 2^-kGuardBits pixel, and serves until a pixel is only 2^kNeededBits times that.
constexpr int kGuardBits = 56;
constexpr int kNeededBits = 28;
// How much deeper a Julia set may be zoomed before its orbit of zero is too short.
constexpr int kJuliaSpareBits = 16;

// The table keeps every point of an orbit up to this position, and only waypoints after it.
constexpr std::size_t kLongestHead = 1 << 22;
// Laps shorter than this take more room than the waypoints of their steps would. They are taken only until
// that share of the table is full.
constexpr std::uint64_t kRoomyLap = 512;
constexpr double kShareOfShortLaps = 0.125;

class ReferenceBuilder {
 public:
  ReferenceBuilder(Reference& reference, const ReferenceOptions& options, ThreadPool& pool,
                   const Progress& progress)
      : reference_(reference),
        max_bytes_(std::min<std::size_t>(options.max_bytes, (1U << 31) - 1)),
        pool_(pool),
        progress_(progress),
        options_(options),
        builder_(reference.table, options.with_skips, pool) {
    reference.table.head =
        std::clamp<std::size_t>(std::bit_floor(max_bytes_ / 128), WAYPOINT_SPAN, kLongestHead);
  }

  void add_zero() {
    builder_.add({.points = {WideComplex()}});
    ++reference_.steps;
  }

  // Traces an orbit into the table. It may fill the table up to that share of its room.
  void append(OrbitRequest request, double share) {
    request.least_lap_seconds = options_.least_lap_seconds;
    tracer_ = std::make_unique<OrbitTracer>(request, pool_, progress_, tracer_.get());
    OrbitTracer& tracer = *tracer_;
    reference_.start = reference_.table.position_of(reference_.table.points.size());
    const std::size_t most = max_bytes_ / 2048;
    Segment arriving;
    Segment batch;
    double used = share_used();
    std::size_t batch_size = 0;
    const auto is_batch = [&] {
      return arriving.points.size() > batch_size || arriving.laps.size() > most / 8;
    };
    // The table must keep a margin for the batches that are under way.
    constexpr double kFullShare = 0.875;
    const auto goes_on = [&] { return !tracer.end() && (tracer.steps() == 0 || used < kFullShare * share); };
    while (goes_on()) {
      progress_.count("reference orbit", reference_.steps + tracer.steps(), "steps");
      if (batch_size == 0 || is_batch()) {
        std::swap(batch, arriving);
        used = share_used();
        batch_size = std::min(builder_.batch_size(), most);
      }
      const std::uint64_t shortest_lap = !options_.with_skips ? std::numeric_limits<std::uint64_t>::max()
                                         : used < kShareOfShortLaps ? 0
                                                                    : kRoomyLap;
      // The table takes one batch while the next is traced. Where batches end does not depend on which is
      // quicker.
      std::atomic<bool> is_adding = false;
      pool_.for_each(batch.points.empty() ? 1 : 2, [&](std::size_t task) {
        if (task == 1) {
          is_adding = true;
          builder_.add(batch);
          is_adding = false;
          return;
        }
        do tracer.advance(arriving, most, shortest_lap);
        while (is_adding && goes_on() && !is_batch() && !progress_.stop.stop_requested());
      });
      batch.points.clear();
      batch.laps.clear();
    }
    builder_.add(arriving);
    reference_.end = builder_.finish(tracer.point());
    note_end(tracer);
  }

  // Looks for the cycle that the orbit lingers at, in its longest run of equal laps. Samples start again from
  // zero, so a later run wins only if it is twice as long.
  void find_cycle() {
    const OrbitTable& table = reference_.table;
    if (table.lap_lengths.empty()) return;
    const auto steps_of = [&](std::size_t index) {
      return STARTS_LAP(table.points[index].link) ? table.shortest_skip(table.points[index]).steps() + 1 : 0;
    };
    std::size_t most = 0;
    std::size_t start = 0;
    for (std::size_t first = 0, end = 0; first < table.points.size(); first = end) {
      const std::uint32_t steps = steps_of(first);
      while (end < table.points.size() && steps_of(end) == steps) ++end;
      if (steps == 0 || end - first <= 2 * most) continue;
      most = end - first;
      start = first;
    }
    if (most < kLingeringLaps) return;
    std::vector<WideComplex> points;
    for (const OrbitPoint& point :
         std::span(table.points).subspan(start + (most - kLingeringLaps) / 2, kLingeringLaps))
      points.emplace_back(point.re, point.im, point.exponent);
    reference_.cycle = cycle_among(tracer_->polynomial_of(steps_of(start)), points, most);
    reference_.cycle.run_first = static_cast<std::uint32_t>(std::min<std::size_t>(start, table.head));
    reference_.cycle.run_end = static_cast<std::uint32_t>(std::min<std::size_t>(start + most, table.head));
  }

 private:
  double share_used() const {
    return static_cast<double>(device_bytes_of(reference_.table)) / static_cast<double>(max_bytes_);
  }

  void note_end(const OrbitTracer& tracer) {
    reference_.centre_steps = tracer.steps();
    reference_.steps += reference_.centre_steps;
    reference_.approaches = tracer.approaches();
    reference_.is_cut |= tracer.end().value_or(OrbitEnd::Cut) == OrbitEnd::Cut;
    reference_.log2_end_distance =
        tracer.end() == OrbitEnd::Period ? tracer.approaches().back().log2_radius : kZeroExponent;
    if (tracer.end() == OrbitEnd::Period) reference_.log2_end_derivative = tracer.derivative().log2_abs();
    if (tracer.end()) return;
    reference_.is_full = true;
    reference_.built_for.steps = std::max<std::uint64_t>(reference_.centre_steps, 2) - 1;
  }

  Reference& reference_;
  std::size_t max_bytes_;
  ThreadPool& pool_;
  const Progress& progress_;
  const ReferenceOptions& options_;
  TableBuilder builder_;
  std::unique_ptr<OrbitTracer> tracer_;  // of the latest orbit
};

}  // namespace

std::uint64_t Reference::steps_to_spread(double log2_radius) const {
  const auto covers = [&](const Approach& approach) { return approach.log2_radius < log2_radius; };
  const auto found = std::find_if(approaches.begin(), approaches.end(), covers);
  return found == approaches.end() ? centre_steps : found->step;
}

std::size_t device_bytes_of(const OrbitTable& table) {
  constexpr std::size_t kPointBytes = 16;
  constexpr std::size_t kSkipBytes = 64;
  const std::size_t waypoints = table.has_tail() ? table.points.size() - table.head : 0;
  return std::max((table.points.size() + waypoints) * kPointBytes, table.skips.size() * kSkipBytes);
}

Reference build_reference(const ReferenceNeed& need, const ReferenceOptions& options, ThreadPool& pool,
                          const Progress& progress) {
  Reference reference{.built_for = need};
  const std::optional<DecimalComplex>& julia = need.fractal.julia;
  reference.table.constant_re = julia.value_or(need.centre).re.to_double();
  reference.table.constant_im = julia.value_or(need.centre).im.to_double();
  reference.log2_finest_pixel = need.log2_pixel - (julia ? kJuliaSpareBits : kGuardBits - kNeededBits);
  if (need.program) {
    trace_formula_orbits(reference, kGuardBits, options, pool, progress);
    return reference;
  }
  ReferenceBuilder builder(reference, options, pool, progress);
  // One step more than the limit, so that no pixel has to rebase at a cut.
  if (julia) {
    // Pixels that pass zero are squared, and so are the distances between them. From there they follow the
    // orbit of c as they would any other point's.
    const double log2_squared_pixel = 2 * std::min(0.0, reference.log2_finest_pixel);
    builder.add_zero();
    builder.append({*julia, julia, log2_squared_pixel, log2_squared_pixel - kGuardBits, need.steps + 1}, 0.5);
    reference.critical_end = reference.end;
  }
  builder.append(
      {need.centre, julia, need.log2_radius + 1, need.log2_pixel - kGuardBits, reference.built_for.steps + 1},
      1);
  if (!julia) reference.critical_end = reference.end;
  builder.find_cycle();
  return reference;
}

}  // namespace mandelscope::deep
