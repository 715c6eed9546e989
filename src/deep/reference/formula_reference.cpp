#include "deep/reference/formula_reference.hpp"

#include <algorithm>

#include "base/geometry.hpp"
#include "deep/reference/attraction_watch.hpp"
#include "deep/reference/formula_tracer.hpp"
#include "deep/skips/flat_series.hpp"

namespace mandelscope::deep {
namespace {

struct TracedOrbit {
  std::vector<double> rows;
  std::vector<Approach> approaches;
  std::uint64_t steps = 0;
  OrbitEnd end = OrbitEnd::Cut;
};

// Notes a new closest approach, and says whether the disc now covers the anchor. It goes by the direction in
// which the disc has grown least: rebasing rounds alike in all.
bool disc_covers_anchor(const FormulaTracer& orbit, double log2_radius, std::vector<Approach>& approaches) {
  const double record = approaches.empty() ? HUGE_VAL : approaches.back().log2_radius;
  const WideComplex z = orbit.z();
  if (orbit.jacobian().is_zero() || z.exponent - orbit.jacobian().exponent - 2 > record) return false;
  const double radius = z.is_zero() ? kZeroExponent : z.log2_abs() - orbit.jacobian().log2_least_stretch();
  if (radius < log2_radius || radius < record - 1) approaches.push_back({orbit.steps(), radius});
  return radius < log2_radius;
}

class RowWriter {
 public:
  RowWriter(const ExactProgram& program, const BigComplex& point) : perturbation_(*program.perturbation) {
    if (!perturbation_.series.empty()) series_.emplace(program, point);
  }

  // Appends the row of the orbit's latest step, or its first.
  void append(const FormulaTracer& tracer, std::vector<double>& rows) {
    const std::size_t start = rows.size();
    rows.insert(rows.end(), tracer.row().begin(), tracer.row().end());
    if (!series_) return;

    if (tracer.steps() > 0)
      std::ranges::copy(series_->coefficients(tracer.step_jacobian()),
                        &rows[start + perturbation_.careful_slot() * ELEMENT_WORDS]);
    series_->move_to(tracer.exact_z());
  }

 private:
  const passes::Perturbation& perturbation_;
  std::optional<FlatSeries> series_;
};

TracedOrbit trace_to_end(FormulaTracer& orbit, RowWriter writer, const graph::Recurrence& recurrence,
                         double log2_radius, std::uint64_t max_steps, const Progress& progress) {
  // About a millisecond's worth of steps.
  const std::uint64_t steps_per_report =
      std::max(1L, (recurrence.is_lines ? 100'000 : 5'000) / orbit.exact_z().re.bits());
  // With more variables, the first may return while the others do not.
  const bool may_return = recurrence.deciding_variables == 1;
  TracedOrbit traced;
  AttractionWatch<MatrixMultiplier> watch;
  const auto end = [&]() -> std::optional<OrbitEnd> {
    if (disc_covers_anchor(orbit, log2_radius, traced.approaches) && may_return) return OrbitEnd::Period;
    if (orbit.has_escaped()) return OrbitEnd::Escaped;
    if (may_return &&
        (orbit.z().is_zero() || watch.has_settled(orbit.z(), orbit.steps(), orbit.next_phase())))
      return OrbitEnd::Attracted;
    return orbit.steps() < max_steps ? std::nullopt : std::optional(OrbitEnd::Cut);
  };
  writer.append(orbit, traced.rows);
  std::optional<OrbitEnd> reason;
  while (!reason) {
    if (orbit.steps() % steps_per_report == 0) progress.count("reference orbit", orbit.steps(), "steps");
    orbit.step();
    watch.multiplier().take(orbit.step_jacobian());
    writer.append(orbit, traced.rows);
    reason = end();
  }
  traced.steps = orbit.steps();
  traced.end = *reason;
  return traced;
}

// Appends an orbit to the table, with a gap of at least one position after it.
void append_orbit(FormulaTable& table, TracedOrbit& orbit) {
  const auto first = static_cast<std::uint32_t>(table.rows.size() / table.row_words);
  table.orbits.push_back({first, static_cast<std::uint32_t>(first + orbit.steps)});
  if (first == 0) table.rows.swap(orbit.rows);
  table.rows.insert(table.rows.end(), orbit.rows.begin(), orbit.rows.end());
  table.rows.resize(divide_rounding_up<std::size_t>(first + orbit.steps + 2, LEAF_STEPS) * LEAF_STEPS *
                    table.row_words);
  orbit.rows = {};
}

}  // namespace

void trace_formula_orbits(Reference& reference, int guard_bits, const ReferenceOptions& options,
                          ThreadPool& pool, const Progress& progress) {
  const ReferenceNeed need = reference.built_for;
  const ExactProgram& program = *need.program;
  const graph::Recurrence& recurrence = *program.perturbation->recurrence;
  // Samples of a Julia set that pass a critical point are raised to a power, and so are the distances between
  // them.
  const int degree = recurrence.power_map ? recurrence.power_map->lines.max_degree() : 2;
  const double log2_least_gap =
      recurrence.loop_reads_point ? need.log2_pixel : degree * std::min(0.0, reference.log2_finest_pixel);
  const BigComplex centre(need.centre, 32 + guard_bits + std::lround(std::max(0.0, -log2_least_gap)));
  reference.log2_floor = static_cast<double>(-centre.re.bits());

  FormulaTable& table = reference.formula_table;
  table.phases = program.perturbation->phases.size();
  table.row_words = program.perturbation->row_slots() * ELEMENT_WORDS;
  table.skip_words = program::SkipLayout{program.perturbation->variables()}.words();
  const bool starts_at_anchor =
      std::ranges::all_of(recurrence.variables, [](const auto& each) { return each.first == each.anchor; });
  const std::size_t phases = recurrence.phases.size();
  std::vector<TracedOrbit> orbits(phases + (starts_at_anchor ? 0 : 1));
  const std::size_t own = starts_at_anchor ? 0 : phases;  // the orbit that samples start on
  const bool has_skips = options.with_skips && !program.linearisations.empty();
  // A device holds the rows and the skips as floats.
  const std::size_t position_bytes =
      (table.row_words + (has_skips ? 2 * table.skip_words / LEAF_STEPS : 0)) * sizeof(float);
  const std::uint64_t room = std::max<std::uint64_t>(std::min<std::size_t>(options.max_bytes, 1U << 31) /
                                                         position_bytes / orbits.size(),
                                                     2 * LEAF_STEPS) -
                             LEAF_STEPS - 2;
  // One step more than the limit, so that no sample has to rebase at a cut.
  const std::uint64_t max_steps = std::min(need.steps + 1, room);
  pool.for_each(orbits.size(), [&](std::size_t index) {
    FormulaTracer orbit(program, centre);
    if (index != own) orbit.start_at_anchor(index);
    if (index == own) table.fixed = orbit.fixed();
    orbits[index] = trace_to_end(orbit, {program, centre}, recurrence,
                                 index != own && !starts_at_anchor ? log2_least_gap : need.log2_radius + 1,
                                 max_steps, index == own ? progress : Progress{progress.stop});
  });

  reference.log2_end_distance = kZeroExponent;
  for (TracedOrbit& orbit : orbits) {
    append_orbit(table, orbit);
    reference.steps += orbit.steps;
    reference.is_cut |= orbit.end == OrbitEnd::Cut;
    if (orbit.end == OrbitEnd::Period)
      reference.log2_end_distance =
          std::max(reference.log2_end_distance, orbit.approaches.back().log2_radius);
  }
  reference.start = table.orbits[own].first;
  reference.end = table.orbits[own].last;
  reference.centre_steps = orbits[own].steps;
  reference.approaches = std::move(orbits[own].approaches);
  reference.is_full = reference.is_cut && max_steps <= need.steps;
  if (reference.is_full) reference.built_for.steps = max_steps - 1;
  if (has_skips) build_skips(table, program, pool, progress);
}

}  // namespace mandelscope::deep
