#pragma once

#include <cstdint>
#include <memory>
#include <numbers>
#include <string>
#include <string_view>

#include "formula/program/program.hpp"
#include "scene/scene.hpp"
#include "scene/view/lens.hpp"

namespace mandelscope::colour {
struct TallyPlan;
}  // namespace mandelscope::colour

namespace mandelscope::deep {
struct Cycle;
struct Reference;
struct ReferenceNeed;
struct SkipTallies;
}  // namespace mandelscope::deep

namespace mandelscope::render {

class ProgramCache;

// Which samples of a picture a grid holds.
struct Framing {
  Size picture;
  // May reach outside the picture. Tiles match an untiled render exactly if their edges are multiples of
  // kAlignment, or the picture's own edges.
  Region region;
  glm::dvec2 jitter{0.0};     // added to every sample's position, in pixels
  std::uint32_t scatter = 0;  // moves each sample by an amount of its own: see render/scatter.h
  // Above 0, the region is part of an exponential map around the picture's middle, with that many columns to
  // a turn. Its samples are square: a pixel apart in row 0, and ever wider in the rows that lie further out.
  int turn = 0;
  // Where one of a strip's sections ends, if the region is of that and not of the last.
  std::optional<int> section_end;

  static constexpr int kAlignment = 8;
  static Framing whole(Size size) { return {size, Region::whole(size)}; }
  // The framing of one of scene::sections_of.
  static Framing of_section(Size size, Region section) {
    return {.picture = size, .region = section, .section_end = section.x + section.width};
  }
  float polar_step() const { return turn > 0 ? static_cast<float>(2 * std::numbers::pi / turn) : 0; }
};

enum class Method { PlainFloat, PlainDouble, PerturbedFloat, PerturbedDouble };

// The smallest pixels that plain iteration gets right: its roundings must add up to under 1/20 pixel.
inline constexpr double kLog2FloatPixel = -16;
inline constexpr double kLog2DoublePixel = -44;
// A precision is warned about only once neighbouring pixels are a few roundings apart.
inline constexpr double kLog2WarningSlack = 2;

// "float", "double", "perturbation-float" or "perturbation-double".
std::string_view name_of(Method method);

inline bool is_perturbed(Method method) {
  return method == Method::PerturbedFloat || method == Method::PerturbedDouble;
}

// A scene's iteration, reduced to the numbers that a kernel needs.
struct Task {
  Method method = Method::PlainFloat;
  Framing framing;
  std::uint64_t limit = 0;
  bool may_fall_short = false;  // whether a limit that no orbit has room for is lowered instead of refused
  bool shortcuts = true;
  std::shared_ptr<const graph::Recurrence> recurrence;  // of its fractal
  std::shared_ptr<const program::Program> program;      // null where z^2 + c's own loops draw it
  // For the tasks that do its doubtful samples again.
  std::shared_ptr<ProgramCache> programs;
  std::size_t max_orbit_bytes = 0;
  scene::Channels channels;  // without those of the look that the formula lacks, which `warning` names
  bool julia = false;
  glm::dvec2 julia_constant{0.0};
  // For a Julia set that is dust, so that every point escapes: after how many steps zero does. Otherwise 0.
  std::uint64_t dust_steps = 0;
  // The sample at p pixels from the picture's middle is the point (origin + axes * p) * 2^exponent, counted
  // from the reference if there is one. A warp first replaces p by its lens's offset.
  scene::Lens lens;

  glm::dvec2 origin{0.0};
  glm::dmat2 axes{1.0};
  int exponent = 0;
  std::shared_ptr<const deep::Reference> reference;
  std::shared_ptr<const deep::ReferenceNeed>
      need;  // this view's; the reference may have been built for another
  std::shared_ptr<const deep::SkipTallies> skip_tallies;  // if a channel looks at steps that are skipped
  // Not empty if the method cannot draw this view right.
  std::string warning;

  // Added to a sample's x and y in the whole picture, this gives p. All tiles of a picture share it.
  // In an exponential map it gives the column and the row of render/polar.h.
  glm::dvec2 to_middle() const {
    if (framing.turn > 0) return {-framing.turn / 2.0, 0.0};
    if (!lens.is_flat()) return 0.5 + framing.jitter - lens.origin();
    return glm::dvec2(1 - framing.picture.width, 1 - framing.picture.height) / 2.0 + framing.jitter;
  }
  // The reference's, if samples may take its skips, which carry no tally of their points. Otherwise null.
  const deep::Cycle* cycle() const;
  // No sample is stopped at a higher count: a lap or a cycle's skip may take it past the limit.
  std::uint64_t highest_count() const;
  // A plain orbit that returns within this distance of itself is periodic; negative where none is looked for.
  double cycle_tolerance() const;
  // A perturbed one is, if it ends a circuit of the reference within 2^this of where it ended an earlier one.
  int circuit_tolerance_exponent() const;
  // Whether a sample in the main cardioid or the disc of period 2 may go without its orbit.
  bool tests_for_interior() const;
  colour::TallyPlan tally_plan() const;
  // The View bank of its program.
  std::array<double, VIEW_WORDS> view_words() const;
};

}  // namespace mandelscope::render
