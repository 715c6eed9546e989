#pragma once

#include <cstdint>
#include <vector>

#include "base/progress.hpp"
#include "base/thread_pool.hpp"
#include "deep/laps/cycle_skips.hpp"
#include "deep/reference/orbit.hpp"
#include "deep/reference/orbit_table.hpp"
#include "deep/skips/formula_table.hpp"
#include "formula/catalogue/fractal.hpp"

namespace mandelscope::deep {

// The pixels that a reference is wanted for.
struct ReferenceNeed {
  DecimalComplex centre;
  catalogue::Fractal fractal;
  double log2_pixel = 0;
  double log2_radius = 0;
  std::uint64_t steps = 0;
  std::shared_ptr<const program::ExactProgram> program;  // the fractal's; null for z^2 + c
};

// An orbit for pixels to follow by perturbation, with its skips. It never changes once built.
//
// The table begins with the orbit of zero, which a pixel rebases to. For a Julia set the orbit of the centre
// follows it.
struct Reference {
  ReferenceNeed built_for;
  OrbitTable table;            // for z^2 + c
  Cycle cycle;                 // that the table lingers at
  FormulaTable formula_table;  // for any other formula
  std::uint64_t steps = 0;     // of both orbits
  // Positions in the table.
  std::uint32_t start = 0;           // where a pixel begins
  std::uint32_t critical_end = 0;    // the last point of the orbit of zero
  std::uint32_t end = 0;             // the last of all
  std::vector<Approach> approaches;  // of the centre's orbit
  std::uint64_t centre_steps = 0;
  bool is_cut = false;   // whether it serves only built_for.steps
  bool is_full = false;  // whether it was cut for lack of room, short of the steps that were asked for
  double log2_finest_pixel = 0;
  double log2_floor = 0;  // of the roundings of a formula table's orbits
  // Rebasing at the end of the orbit rounds as if the centre were this far from the pixels.
  double log2_end_distance = 0;
  // How far a change of c moves the last point, if the orbit ends at its period.
  double log2_end_derivative = kZeroExponent;

  std::size_t bytes() const { return table.bytes() + formula_table.bytes(); }
  // A pixel that arrives here must rebase.
  bool is_last(std::uint32_t position) const { return position == critical_end || position == end; }
  bool is_long_enough_for(std::uint64_t limit) const { return !is_cut || limit <= built_for.steps; }
  // The steps that a disc of that radius around the centre takes to cover zero. No pixel escapes much sooner.
  std::uint64_t steps_to_spread(double log2_radius) const;
};

struct ReferenceOptions {
  std::size_t max_bytes = 0;  // that the points may take on a device, and the skips
  bool with_skips = true;
  // Laps need kernels of their own, which are a little slower. So they are used only if they save this many
  // seconds, or if the orbit lingers in them.
  double least_lap_seconds = 0.02;
};

// The bytes of a table's points or of its skips, whichever is more, as a device packs them.
std::size_t device_bytes_of(const OrbitTable& table);

Reference build_reference(const ReferenceNeed& need, const ReferenceOptions& options, ThreadPool& pool,
                          const Progress& progress);

}  // namespace mandelscope::deep
