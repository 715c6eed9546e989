#include "devices/exact.hpp"
#include "deep/find/unskew.hpp"

#include <complex>
#include <numbers>
#include <numeric>
#include <random>

#include "formula/catalogue/situation.hpp"
#include "numeric/big_float.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

struct Exact {
  double value = HUGE_VAL;
  double slope = 0;  // the value's change across a pixel
};

struct ExactOrbit {
  double value = HUGE_VAL;
  std::vector<std::complex<double>> points;  // if it does not escape
};

BigComplex exact_step(const graph::FormulaLine& line, BigComplex z, const BigComplex& c) {
  using Kind = graph::Operation::Kind;
  BigComplex kept = z;
  for (const auto& [kind, degrees, rotor] : line) {
    mpfr_ptr part = (kind == Kind::AbsX || kind == Kind::NegX ? z.re : z.im).get();
    if (kind == Kind::Store) kept = z;
    if (kind == Kind::Multiply || kind == Kind::Square) z = z * (kind == Kind::Square ? z : kept);
    if (kind == Kind::AbsX || kind == Kind::AbsY) mpfr_abs(part, part, MPFR_RNDN);
    if (kind == Kind::NegX || kind == Kind::NegY) mpfr_neg(part, part, MPFR_RNDN);
    if (kind == Kind::Rotate) z = z * BigComplex(WideComplex(rotor.cosine, rotor.sine), 53);
  }
  return {z.re + c.re, z.im + c.im};
}

// By the definitions of docs/formulas.md, but to a radius so large that no rule for high powers is needed.
ExactOrbit formula_orbit(const graph::Lines& formula, BigComplex z, const BigComplex& c,
                         std::uint64_t limit) {
  double mean = 0;
  for (const graph::FormulaLine& line : formula.lines())
    mean += std::log(graph::degree_of(line)) / std::ssize(formula.lines());
  double sum = 0;
  ExactOrbit orbit;
  for (std::uint64_t count = 0; count <= limit; ++count) {
    if (z.to_wide().log2_abs() > 12)
      return {1 + (sum - std::log(z.to_wide().log2_abs() * std::numbers::ln2)) / mean};
    z = exact_step(formula.line_of_step(count), z, c);
    sum += std::log(graph::degree_of(formula.line_of_step(count)));
    orbit.points.emplace_back(z.re.to_double(), z.im.to_double());
  }
  return orbit;
}

// The slope comes from two more orbits, a tiny step away.
Exact formula_exact_at(const Scene& scene, const BigComplex& point, const BigFloat& pixel,
                       std::uint64_t limit) {
  constexpr double kStep = 1e-7;
  const auto orbit_at = [&](glm::dvec2 offset) {
    const BigComplex moved(point.re + pixel * BigFloat(offset.x, 53),
                           point.im + pixel * BigFloat(offset.y, 53));
    if (!scene.fractal.julia)
      return formula_orbit(*scene.fractal.formula.lines(), {WideComplex(), pixel.bits()}, moved, limit);
    return formula_orbit(*scene.fractal.formula.lines(), moved, {*scene.fractal.julia, pixel.bits()}, limit);
  };
  const ExactOrbit here = orbit_at({0, 0});
  const auto slope_along = [&](int axis) {
    const ExactOrbit beside = orbit_at(kStep * scene.view.transform[axis]);
    if (!std::isinf(here.value) || !std::isinf(beside.value)) return (beside.value - here.value) / kStep;
    // Orbits that have been far apart may meet again in a cycle, while those between them escape.
    // In a minibrot they part only near zero, so the gap counts as a share of z.
    constexpr double kChaoticGap = 20;
    for (std::size_t step = 0; step < here.points.size(); ++step) {
      if (std::abs(beside.points[step] - here.points[step]) >
          kChaoticGap * kStep * std::abs(here.points[step]))
        return HUGE_VAL;
    }
    return std::abs(beside.points.back() - here.points.back()) / kStep;
  };
  const double slope = std::hypot(slope_along(0), slope_along(1));
  // The radius decides whether one that escapes right at the limit does.
  return {here.value, std::abs(here.value - static_cast<double>(limit)) < 8 ? HUGE_VAL : slope};
}

BigFloat exact_pixel_size(const Scene& scene, Size size) {
  const long bits =
      100 + std::lround(std::max(0.0, scene.view.zoom.log2_abs()) *
                        (scene.fractal.julia ? scene.fractal.formula.lines()->max_degree() : 1));
  return BigFloat(4.0, bits) / BigFloat(scene.view.zoom, bits) / BigFloat(size.height, bits);
}

// At a position in pixels, by the convention of docs/command-line.md.
BigComplex exact_point(const Scene& scene, Size size, double x, double y) {
  const BigFloat pixel = exact_pixel_size(scene, size);
  const long bits = pixel.bits();
  const glm::dvec2 offset = scene.view.transform * glm::dvec2(x - size.width / 2.0, size.height / 2.0 - y);
  return {BigFloat(scene.view.centre.re, bits) + pixel * BigFloat(offset.x, bits),
          BigFloat(scene.view.centre.im, bits) + pixel * BigFloat(offset.y, bits)};
}

Exact exact_at(const Scene& scene, Size size, double x, double y, std::uint64_t limit) {
  const auto& julia = scene.fractal.julia;
  const BigFloat pixel = exact_pixel_size(scene, size);
  const long bits = pixel.bits();
  auto [re, im] = exact_point(scene, size, x, y);
  if (!scene.fractal.formula.lines()->is_quadratic()) return formula_exact_at(scene, {re, im}, pixel, limit);
  const BigFloat c_re = julia ? BigFloat(julia->re, bits) : re;
  const BigFloat c_im = julia ? BigFloat(julia->im, bits) : im;
  BigFloat cross = re;
  // Long doubles have the range for the derivative at every depth that the tests visit.
  using Complex = std::complex<long double>;
  const long double gain = mpfr_get_ld(pixel.get(), MPFR_RNDN);
  Complex change = gain;
  for (std::uint64_t count = julia ? 0 : 1; count <= limit; ++count) {
    const Complex z = julia ? Complex(mpfr_get_ld(re.get(), MPFR_RNDN), mpfr_get_ld(im.get(), MPFR_RNDN))
                            : Complex(re.to_double(), im.to_double());
    if (std::norm(z) > 256 * 256) {
      const auto ln_z = static_cast<double>(std::log(std::abs(z)));
      const Complex of_ln_z = change / z;
      const glm::dvec2 gradient = glm::dvec2(of_ln_z.real(), -of_ln_z.imag()) * scene.view.transform;
      return {static_cast<double>(count) + 1 - std::log2(ln_z),
              std::hypot(gradient.x, gradient.y) / (ln_z * std::numbers::ln2)};
    }
    change = 2.0L * z * change + (julia ? 0 : gain);
    mpfr_mul(cross.get(), re.get(), im.get(), MPFR_RNDN);
    mpfr_fmms(re.get(), re.get(), re.get(), im.get(), im.get(), MPFR_RNDN);
    mpfr_add(re.get(), re.get(), c_re.get(), MPFR_RNDN);
    mpfr_add(im.get(), cross.get(), cross.get(), MPFR_RNDN);
    mpfr_add(im.get(), im.get(), c_im.get(), MPFR_RNDN);
  }
  return {.slope = static_cast<double>(std::abs(change))};
}

}  // namespace

std::vector<ExactPoint> exact_orbit(const Scene& scene, Size size, glm::dvec2 position) {
  const graph::Lines& formula = *scene.fractal.formula.lines();
  const BigComplex point = exact_point(scene, size, position.x, position.y);
  const BigComplex c = scene.fractal.julia ? BigComplex(*scene.fractal.julia, point.re.bits()) : point;
  BigComplex z = scene.fractal.julia ? point : BigComplex(WideComplex(), point.re.bits());
  std::vector<ExactPoint> orbit;
  for (std::uint64_t step = 0;; z = exact_step(formula.line_of_step(step++), z, c)) {
    orbit.emplace_back(mpfr_get_ld(z.re.get(), MPFR_RNDN), mpfr_get_ld(z.im.get(), MPFR_RNDN));
    if (std::norm(orbit.back()) > formula.escape_norm(step) || step == scene.iterations) return orbit;
  }
}

Scene scene_at(const std::string& re, const std::string& im, const std::string& zoom,
               std::uint64_t iterations) {
  return {.view = {{Decimal::parse(re), Decimal::parse(im)}, Decimal::parse(zoom)}, .iterations = iterations};
}

Scene random_place(unsigned seed, int octaves, const std::optional<DecimalComplex>& julia,
                   const graph::Lines& formula) {
  constexpr Size kProbeSize{32, 32};
  constexpr int kOctavesPerMove = 2;
  Engine engine({.backend = BackendKind::Cpu, .threads = 1});
  std::mt19937 random(seed);
  Scene scene{.fractal = {julia, formula}, .iterations = 500};
  for (int depth = 0; depth < octaves; depth += kOctavesPerMove) {
    const Picture picture = render_whole(engine, scene, kProbeSize);
    const auto value = [&](std::size_t i) {
      return picture.samples[i].escaped() ? picture.samples[i].escape_value() : 0;
    };
    // A peak among its neighbours lies on a filament. The lower peaks lead to open country, not to noise.
    std::vector<std::size_t> peaks;
    for (std::size_t i = kProbeSize.width; i + kProbeSize.width < picture.samples.size(); ++i) {
      const double around =
          std::max({value(i - 1), value(i + 1), value(i - kProbeSize.width), value(i + kProbeSize.width)});
      if (picture.samples[i].escaped() && (i + 1) % kProbeSize.width > 1 && value(i) > around)
        peaks.push_back(i);
    }
    // A fold can leave nothing but a smooth shore.
    if (peaks.empty())
      peaks.push_back(std::ranges::max_element(
                          picture.samples, {},
                          [](const Sample& each) { return each.escaped() ? each.escape_value() : 0; }) -
                      picture.samples.begin());
    std::ranges::sort(peaks, std::less(), value);
    const std::size_t chosen = peaks.at(random() % (1 + peaks.size() / 2));
    const std::size_t row = chosen / kProbeSize.width;
    scene.view.centre = point_at(scene.view, kProbeSize, glm::dvec2(chosen % kProbeSize.width, row) + 0.5);
    scene.view = zoomed(scene.view, kProbeSize, {16, 16}, kOctavesPerMove);
    scene.iterations = 500 + 2 * std::lround(value(chosen));
    if (!recurrence_of(scene.fractal)->is_conformal)
      scene.view.transform = unskewed_transform(scene.fractal, scene.view, *scene.iterations, {});
  }
  return scene;
}

Picture render_whole(Engine& engine, const Scene& scene, Size size) {
  const auto grid = engine.backend().make_grid(size);
  Task task = engine.render(scene, Framing::whole(size), *grid, {}).task;
  const std::span<const Sample> samples = grid->samples();
  const std::span<const float> planes = grid->channel_planes().values;
  return {size, {samples.begin(), samples.end()}, std::move(task), {planes.begin(), planes.end()}};
}

testing::AssertionResult is_right(const Scene& scene, const Picture& picture, int escaping_wanted) {
  constexpr int kInsideWanted = 10;
  std::vector<int> order(picture.samples.size());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(1));
  int escaping = 0;
  int inside = 0;
  for (const int index : order) {
    const double value = picture.samples[index].escape_value();
    if (std::isinf(value) && inside++ >= kInsideWanted) continue;
    const int x = index % picture.size.width;
    const int y = index / picture.size.width;
    const Exact exact = exact_at(scene, picture.size, x + 0.5, y + 0.5, picture.task.limit);
    if (!(exact.slope < (std::isinf(exact.value) ? 1.0 / 16 : 20))) continue;
    if (value != exact.value && !(std::abs(value - exact.value) <= 0.02 + exact.slope / 20)) {
      return testing::AssertionFailure() << name_of(picture.task.method) << " gives " << value << " at (" << x
                                         << ", " << y << "), not " << exact.value;
    }
    if (!std::isinf(value) && ++escaping == escaping_wanted) return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "only " << escaping << " escaping pixels are well-conditioned";
}

std::vector<double> values_of(std::span<const Sample> samples) {
  std::vector<double> values;
  for (const Sample& sample : samples) values.push_back(sample.escape_value());
  return values;
}

}  // namespace mandelscope
