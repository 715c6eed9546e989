#include "render/verify/exact_pixel.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "deep/reference/direct_iterator.hpp"
#include "deep/reference/formula_tracer.hpp"
#include "formula/catalogue/situation.hpp"
#include "render/verify/typed_pixel.hpp"
#include "scene/sample.hpp"

namespace mandelscope::render {
namespace {

// The most that the escape value of a well-conditioned pixel changes across it.
constexpr double kMaxSlope = 10;

// Follows any formula as QuadraticOrbit does z^2 + c, with a Jacobian in place of the derivative.
ExactPixel exact_formula_pixel(const program::ExactProgram& program, const scene::Scene& scene, Size size,
                               glm::dvec2 position, std::uint64_t limit, bool only_if_tame,
                               const Progress& progress) {
  const graph::Lines& formula = program.perturbation->recurrence->power_map->lines;
  const BigComplex point = exact_point_at(scene, size, position);
  const scene::PixelShape shape = scene::pixel_at(scene.view, size, position);
  const WideMatrix pixel =
      WideMatrix::of(WideComplex::from_log2(shape.log2_size)) * WideMatrix(shape.transform);
  deep::FormulaTracer orbit(program, point);
  int log2_spread = kZeroExponent;
  for (; !orbit.has_escaped(); orbit.step()) {
    if (orbit.steps() > 1)
      log2_spread = std::max(log2_spread, (orbit.jacobian() * pixel).exponent - orbit.z().exponent);
    if (only_if_tame && log2_spread > 24) return {};
    if (orbit.steps() >= limit) return {.is_well_conditioned = log2_spread < 0};
    if (orbit.steps() % 64 == 0) progress.throw_if_cancelled();
  }
  const WideComplex z = orbit.z();
  const WideMatrix of_ln_z = WideMatrix::of(WideComplex(1, 0) / z) * orbit.jacobian() * pixel;
  const double ln_z = z.log2_abs() * std::numbers::ln2;
  const double slope = std::hypot(of_ln_z.values[0].x, of_ln_z.values[1].x) * power_of_two(of_ln_z.exponent) /
                       (ln_z * formula.mean_log_degree());
  return {static_cast<double>(orbit.steps()) + 1 + formula.lead(orbit.steps()) -
              std::log(ln_z) / formula.mean_log_degree(),
          slope, slope <= kMaxSlope && static_cast<double>(limit - orbit.steps()) >= slope};
}

// What happens to one point, and to those a pixel away.
class QuadraticOrbit {
 public:
  QuadraticOrbit(const scene::Scene& scene, Size size, glm::dvec2 position)
      : transform_(scene::pixel_at(scene.view, size, position).transform),
        log2_stretch_(std::log2(std::max(glm::length(transform_[0]), glm::length(transform_[1])))),
        pixel_(WideComplex::from_log2(scene::pixel_at(scene.view, size, position).log2_size)),
        is_julia_(scene.fractal.julia.has_value()),
        seen_(exact_point_at(scene, size, position)),
        iterator_(seen_, scene.fractal.julia ? BigComplex(*scene.fractal.julia, seen_.re.bits()) : seen_),
        change_(pixel_) {}

  ExactPixel follow(std::uint64_t limit, bool only_if_tame, const Progress& progress) {
    WideComplex seen_z;
    for (std::uint64_t count = is_julia_ ? 0 : 1;; ++count) {
      const WideComplex z = iterator_.z().to_wide();
      if (z.exponent >= 7 && 2 * z.log2_abs() > std::log2(ESCAPE_NORM)) return escaped(z, count, limit);
      // Relative to z, since inside a deep minibrot everything is tiny. A first point may be zero by chance.
      if (count > 1) log2_spread_ = std::max(log2_spread_, change_.exponent - z.exponent + log2_stretch_);
      if (only_if_tame && log2_spread_ > 24 && !z.is_zero()) return {};
      if (count >= limit) return {.is_well_conditioned = log2_spread_ < 0};
      if (count > 1 && (z - seen_z).exponent < z.exponent - 12 && has_returned())
        return {.is_well_conditioned = log2_spread_ < 3};
      if (count % 64 == 0) progress.throw_if_cancelled();
      if ((count & (count - 1)) == 0) {
        seen_ = iterator_.z();
        seen_z = z;
      }
      change_ = z.times_power_of_two(1) * change_ + (is_julia_ ? WideComplex() : pixel_);
      iterator_.step();
    }
  }

 private:
  // To within what a minute part of a pixel changes; for a Julia set, whose gaps have any width, exactly.
  bool has_returned() const {
    const WideComplex drift = difference(iterator_.z(), seen_);
    return drift.is_zero() || (!is_julia_ && log2_spread_ < 3 && drift.exponent < change_.exponent - 48);
  }

  ExactPixel escaped(const WideComplex& z, std::uint64_t count, std::uint64_t limit) const {
    const double ln_z = z.log2_abs() * std::numbers::ln2;
    const WideComplex of_ln_z = change_ / z;
    const double slope = glm::length(glm::dvec2(of_ln_z.re, -of_ln_z.im) * transform_) *
                         power_of_two(of_ln_z.exponent) / (ln_z * std::numbers::ln2);
    return {static_cast<double>(count) + 1 - std::log2(ln_z), slope,
            slope <= kMaxSlope && static_cast<double>(limit - count) >= slope};
  }

  glm::dmat2 transform_;
  double log2_stretch_;
  WideComplex pixel_;
  bool is_julia_;
  BigComplex seen_;
  deep::DirectIterator iterator_;
  WideComplex change_;              // of z, from this pixel to the next, before the transform
  double log2_spread_ = -HUGE_VAL;  // the most that this has been, relative to z
};

}  // namespace

BigComplex exact_point_at(const scene::Scene& scene, Size size, glm::dvec2 position) {
  // Where neighbours pass a critical point with nothing to keep them apart, their distance is raised to a
  // power.
  const auto recurrence = catalogue::recurrence_of(scene.fractal);
  const int power = !recurrence->is_lines          ? 3
                    : recurrence->loop_reads_point ? 1
                                                   : recurrence->power_map->lines.max_degree();
  BigComplex point(
      scene.view.centre,
      96 + std::lround(std::max(0.0, -scene::pixel_at(scene.view, size, position).log2_size) * power));
  point += scene::offset_at(scene.view, size, position);
  return point;
}

ExactPicture::ExactPicture(const scene::Scene& scene, Size size) : scene_(scene), size_(size) {
  if (scene.fractal.formula != catalogue::Formula() && catalogue::recurrence_of(scene.fractal)->is_lines)
    program_ = deep::exact_program_of(scene.fractal, "verifying");
}

ExactPixel ExactPicture::at(glm::dvec2 position, std::uint64_t limit, bool only_if_tame,
                            const Progress& progress) const {
  const bool is_typed = scene_.fractal.formula.typed() != nullptr;
  if (!program_)
    return is_typed ? typed_pixel(scene_, size_, position, limit, only_if_tame, progress)
                    : QuadraticOrbit(scene_, size_, position).follow(limit, only_if_tame, progress);
  ExactPixel exact = exact_formula_pixel(*program_, scene_, size_, position, limit, only_if_tame, progress);
  if (is_typed && (exact.is_well_conditioned || !only_if_tame))
    exact.value = typed_value_as_lines(scene_, size_, position, limit, progress);
  return exact;
}

}  // namespace mandelscope::render
