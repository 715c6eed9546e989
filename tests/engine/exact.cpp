#include "engine/exact.hpp"

#include <random>

#include "model/navigation.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope {
namespace {

// At a position in pixels, by the convention of docs/command-line.md.
double exact_value(const Scene& scene, Size size, double x, double y, std::uint64_t limit) {
  const long bits =
      100 + std::lround(std::max(0.0, scene.view.zoom.log2_abs()) * (scene.fractal.julia ? 2 : 1));
  const BigFloat pixel = BigFloat(4.0, bits) / BigFloat(scene.view.zoom, bits) / BigFloat(size.height, bits);
  const glm::dvec2 offset = scene.view.transform * glm::dvec2(x - size.width / 2.0, size.height / 2.0 - y);
  BigFloat re = BigFloat(scene.view.centre.re, bits) + pixel * BigFloat(offset.x, bits);
  BigFloat im = BigFloat(scene.view.centre.im, bits) + pixel * BigFloat(offset.y, bits);
  const BigFloat c_re = scene.fractal.julia ? BigFloat(scene.fractal.julia->re, bits) : re;
  const BigFloat c_im = scene.fractal.julia ? BigFloat(scene.fractal.julia->im, bits) : im;
  BigFloat cross = re;
  for (std::uint64_t count = scene.fractal.julia ? 0 : 1; count <= limit; ++count) {
    const double radius = std::hypot(re.to_double(), im.to_double());
    if (radius > 256) return static_cast<double>(count) + 1 - std::log2(std::log(radius));
    mpfr_mul(cross.get(), re.get(), im.get(), MPFR_RNDN);
    mpfr_fmms(re.get(), re.get(), re.get(), im.get(), im.get(), MPFR_RNDN);
    mpfr_add(re.get(), re.get(), c_re.get(), MPFR_RNDN);
    mpfr_add(im.get(), cross.get(), cross.get(), MPFR_RNDN);
    mpfr_add(im.get(), im.get(), c_im.get(), MPFR_RNDN);
  }
  return HUGE_VAL;
}

}  // namespace

Scene scene_at(const std::string& re, const std::string& im, const std::string& zoom,
               std::uint64_t iterations) {
  return {.view = {{Decimal::parse(re), Decimal::parse(im)}, Decimal::parse(zoom)}, .iterations = iterations};
}

Scene random_place(unsigned seed, int octaves, const std::optional<DecimalComplex>& julia) {
  constexpr Size kProbeSize{32, 32};
  constexpr int kOctavesPerMove = 2;
  Engine engine({.backend = BackendKind::Cpu, .threads = 1});
  std::mt19937 random(seed);
  Scene scene{.fractal = {julia}, .iterations = 500};
  for (int depth = 0; depth < octaves; depth += kOctavesPerMove) {
    const Picture picture = render(engine, scene, kProbeSize);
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
    std::ranges::sort(peaks, std::less(), value);
    const std::size_t chosen = peaks.at(random() % (1 + peaks.size() / 2));
    const std::size_t row = chosen / kProbeSize.width;
    scene.view.centre = point_at(scene.view, kProbeSize, glm::dvec2(chosen % kProbeSize.width, row) + 0.5);
    scene.view = zoomed(scene.view, kProbeSize, {16, 16}, kOctavesPerMove);
    scene.iterations = 500 + 2 * std::lround(value(chosen));
  }
  return scene;
}

Picture render(Engine& engine, const Scene& scene, Size size) {
  const auto grid = engine.backend().make_grid(size);
  Task task = engine.render(scene, Framing::whole(size), *grid, {}).task;
  const std::span<const Sample> samples = grid->samples();
  return {size, {samples.begin(), samples.end()}, std::move(task)};
}

testing::AssertionResult is_right(const Scene& scene, const Picture& picture) {
  constexpr int kWanted = 10;
  constexpr double kNudge = 1.0 / 64;
  std::mt19937 random(1);
  int checked = 0;
  for (int attempt = 0; attempt < 30 * kWanted && checked < kWanted; ++attempt) {
    const int x = static_cast<int>(random() % picture.size.width);
    const int y = static_cast<int>(random() % picture.size.height);
    const auto exact_at = [&](double dx, double dy) {
      return exact_value(scene, picture.size, x + 0.5 + dx, y + 0.5 + dy, picture.task.limit);
    };
    const double exact = exact_at(0, 0);
    const auto change_to = [&](double other) { return other == exact ? 0 : (other - exact) / kNudge; };
    const double slope = std::hypot(change_to(exact_at(kNudge, 0)), change_to(exact_at(0, kNudge)));
    if (!(slope < 20)) continue;
    ++checked;
    const double value = picture.samples[y * picture.size.width + x].escape_value();
    if (value != exact && !(std::abs(value - exact) <= 0.02 + slope / 20)) {
      return testing::AssertionFailure() << name_of(picture.task.method) << " gives " << value << " at (" << x
                                         << ", " << y << "), not " << exact;
    }
  }
  if (checked < kWanted)
    return testing::AssertionFailure() << "only " << checked << " pixels are well-conditioned";
  return testing::AssertionSuccess();
}

std::vector<double> values_of(std::span<const Sample> samples) {
  std::vector<double> values;
  for (const Sample& sample : samples) values.push_back(sample.escape_value());
  return values;
}

}  // namespace mandelscope
