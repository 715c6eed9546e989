#include "deep/reference/reference.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "deep/reference/formula_reference.hpp"
#include "deep/skips/table_builder.hpp"

namespace mandelscope::deep {
namespace {

// The orbit is exact to 2^-kGuardBits pixel, and serves until a pixel is only 2^kNeededBits times that.
constexpr int kGuardBits = 56;
constexpr int kNeededBits = 28;
// How much deeper a Julia set may be zoomed before its orbit of zero is too short.
constexpr int kJuliaSpareBits = 16;

constexpr std::size_t kLongestHead = 1 << 22;
// A skip counts its steps in 31 bits.
constexpr std::uint64_t kMaxSteps = (1U << 31) - (1U << 24);

class ReferenceBuilder {
 public:
  ReferenceBuilder(Reference& reference, const ReferenceOptions& options, ThreadPool& pool,
                   const Progress& progress)
      : reference_(reference),
        max_bytes_(std::min<std::size_t>(options.max_bytes, (1U << 31) - 1)),
        pool_(pool),
        progress_(progress),
        builder_(reference.table, options.with_skips, pool) {
    reference.table.head =
        std::clamp<std::size_t>(std::bit_floor(max_bytes_ / 128), WAYPOINT_SPAN, kLongestHead);
  }

  void add_zero() {
    builder_.add(std::array{WideComplex()});
    ++reference_.steps;
  }

  // The orbit may fill the table up to that share of its room.
  void append(const OrbitRequest& request, double share) {
    OrbitTracer tracer(request);
    reference_.start = reference_.table.position_of(reference_.table.points.size());
    const std::size_t most = max_bytes_ / 2048;
    std::vector<WideComplex> arriving;
    std::vector<WideComplex> batch;
    while (!tracer.end() && has_room(tracer.points_traced(), share)) {
      progress_.count("reference orbit", reference_.steps + tracer.points_traced(), "steps");
      if (arriving.size() > std::min<std::size_t>(builder_.batch_size(), most)) {
        // The newest point stays, as it may be the last.
        batch.swap(arriving);
        arriving.assign(1, batch.back());
        batch.pop_back();
      }
      // The table takes one batch while the next is traced.
      pool_.for_each(batch.empty() ? 1 : 2, [&](std::size_t task) {
        if (task == 1) return builder_.add(batch);
        tracer.advance(arriving, most);
      });
      batch.clear();
    }
    builder_.add(std::span(arriving).first(arriving.size() - 1));
    reference_.end = builder_.finish(arriving.back());
    note_end(tracer);
  }

 private:
  // With a margin for the batch that is under way.
  bool has_room(std::uint64_t traced, double share) const {
    const std::size_t bytes = device_bytes_of(reference_.table);
    return traced < 2 || (static_cast<double>(bytes) < 0.875 * share * static_cast<double>(max_bytes_) &&
                          static_cast<double>(reference_.steps + traced) < share * kMaxSteps);
  }

  void note_end(const OrbitTracer& tracer) {
    reference_.centre_steps = tracer.points_traced() - 1;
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
  TableBuilder builder_;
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
  return reference;
}

}  // namespace mandelscope::deep
