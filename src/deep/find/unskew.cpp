#include "deep/find/unskew.hpp"

#include <algorithm>

#include "deep/reference/formula_tracer.hpp"
#include "formula/catalogue/situation.hpp"

namespace mandelscope::deep {
namespace {

// Half of the stretch that a scene may have.
constexpr double kMostStretch = 5e5;

// How a map distorts circles, whatever their size: a symmetric matrix of determinant 1. Nothing if it is
// flat.
std::optional<glm::dmat2> distortion_of(const glm::dmat2& map) {
  const double area = std::abs(glm::determinant(map));
  const glm::dmat2 metric = glm::transpose(map) * map / area;
  return metric[0].x + metric[1].y < kMostStretch * kMostStretch ? std::optional(metric) : std::nullopt;
}

// The transform whose circles `distortion`, in the plane, makes round.
glm::dmat2 undoing(const glm::dmat2& transform, const glm::dmat2& distortion) {
  glm::dmat2 on_screen = glm::transpose(transform) * distortion * transform;
  on_screen /= std::sqrt(glm::determinant(on_screen));
  const glm::dmat2 root = (on_screen + glm::dmat2(1.0)) / std::sqrt(on_screen[0].x + on_screen[1].y + 2);
  const glm::dmat2 result = transform * glm::inverse(root);
  return std::isfinite(glm::determinant(result)) ? result : transform;
}

// The orbit's Jacobian at the step where it escapes, or where the view around it has grown to cover zero and
// so to show its details.
glm::dmat2 final_jacobian(const ExactProgram& program, const BigComplex& point, double log2_radius,
                          std::uint64_t limit, const Progress& progress) {
  FormulaTracer orbit(program, point);
  do {
    if (orbit.steps() % 64 == 0) progress.count("unskewing", orbit.steps(), "steps");
    orbit.step();
  } while (orbit.steps() < limit && !orbit.has_escaped() &&
           orbit.z().log2_abs() > orbit.jacobian().log2_scale() + log2_radius);
  return orbit.jacobian().values;
}

}  // namespace

glm::dmat2 unskewed_transform(const glm::dmat2& transform, const glm::dmat2& jacobian) {
  const std::optional<glm::dmat2> distortion = distortion_of(jacobian);
  return distortion ? undoing(transform, *distortion) : transform;
}

glm::dmat2 unskewed_transform(const catalogue::Fractal& fractal, const scene::View& view, std::uint64_t limit,
                              const Progress& progress) {
  // Nearer the whole set the stretch varies across the view, and the centre's says little.
  constexpr double kEvenOctaves = 40;
  constexpr Size kLattice{3, 3};
  if (catalogue::recurrence_of(fractal)->is_conformal) return undoing(view.transform, glm::dmat2(1.0));
  const std::shared_ptr<const ExactProgram> program = exact_program_of(fractal, "unskewing");
  const double octaves = view.zoom.log2_abs();
  const long bits = 96 + std::lround(std::max(0.0, octaves));
  glm::dmat2 sum(0.0);
  for (int index = 0; index < kLattice.width * kLattice.height; ++index) {
    const glm::dvec2 position = glm::dvec2(index % kLattice.width, index / kLattice.width) + 0.5;
    if (octaves > kEvenOctaves && position != scene::centre_of(kLattice)) continue;
    BigComplex point(view.centre, bits);
    point += scene::flat_offset(view, kLattice, position - scene::centre_of(kLattice));
    const std::optional<glm::dmat2> distortion =
        distortion_of(final_jacobian(*program, point, -octaves, limit, progress));
    // Weighted so that one flat direction does not outvote the rest.
    if (distortion) sum += *distortion / ((*distortion)[0].x + (*distortion)[1].y);
  }
  return undoing(view.transform, sum);
}

}  // namespace mandelscope::deep
