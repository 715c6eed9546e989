#include "buddhabrot/buddhabrot.hpp"

#include <gtest/gtest.h>

#include <complex>
#include <numeric>
#include <random>

#include "buddhabrot/darkroom.hpp"
#include "buddhabrot/plain_sampling.hpp"
#include "modules.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

using buddhabrot::make_buddhabrot;
using Point = std::complex<double>;

const EngineOptions kCpu{.backend = BackendKind::Cpu};
constexpr Size kCoarse{6, 4};

Scene buddhabrot_at(const char* re, const char* im, const char* zoom, std::uint64_t limit) {
  Scene scene{.view = {{Decimal::parse(re), Decimal::parse(im)}, Decimal::parse(zoom)}, .iterations = limit};
  scene.buddhabrot.emplace();
  return scene;
}

Scene with_noise(Scene scene, double noise) {
  scene.buddhabrot->noise = noise;
  return scene;
}

void finish(Rendition& rendition, const Rendition::Request& request, double slice_seconds = 1) {
  rendition.begin(request);
  while (!rendition.advance(slice_seconds, {})) {
  }
}

std::vector<double> density_of(Engine& engine, const Scene& scene, Size size, int samples = 0) {
  const auto rendition = make_buddhabrot(engine);
  finish(*rendition, {scene, size, Region::whole(size), samples});
  return rendition->values(Channel::Density);
}

std::vector<Rgba8> colours_of(Rendition& rendition, const Rendition::Request& request,
                              double slice_seconds = 1) {
  finish(rendition, request, slice_seconds);
  std::vector<Rgba8> pixels(request.region.size().area());
  rendition.draw().canvas->read(pixels, request.region.x, request.region.y);
  return pixels;
}

double sum_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

// The share of the light that is in other pixels than expected, or missing, or too much.
double misplaced(const std::vector<double>& found, const std::vector<double>& expected) {
  double difference = 0;
  for (std::size_t index = 0; index < expected.size(); ++index)
    difference += std::abs(found.at(index) - expected[index]);
  return difference / sum_of(expected);
}

Point quadratic(Point z, Point c) {
  return {z.real() * z.real() - z.imag() * z.imag() + c.real(), 2 * z.real() * z.imag() + c.imag()};
}

TEST(Buddhabrot, IsTheDensityOfPlainSampling) {
  Engine engine(kCpu);
  // A low limit shows a count of steps that is off by one.
  for (const std::uint64_t limit : {3, 4, 40}) {
    const Scene scene = with_noise(buddhabrot_at("-0.3", "0.2", "1", limit), 0.006);
    EXPECT_LT(misplaced(density_of(engine, scene, kCoarse), plain_density(scene, kCoarse, quadratic, 1000)),
              0.012)
        << limit;
  }
}

TEST(Buddhabrot, HasNoBiasWhenZoomedIn) {
  Engine engine(kCpu);
  Scene scene = with_noise(buddhabrot_at("-0.12", "0.85", "20", 100), 0.012);
  scene.view = with_rotation(scene.view, 30);
  const std::vector<double> expected = plain_density(scene, kCoarse, quadratic, 3000);
  ASSERT_GT(std::ranges::max(expected), 2 * std::ranges::min(expected));
  for (const Precision precision : {Precision::Float, Precision::Double}) {
    scene.precision = precision;
    ASSERT_FALSE(buddhabrot::Subject(scene, kCoarse, engine.backend()).ladder.empty());
    const std::vector<double> found = density_of(engine, scene, kCoarse);
    EXPECT_LT(misplaced(found, expected), 0.025);
    EXPECT_NEAR(sum_of(found) / sum_of(expected), 1, 0.015);
  }
}

// Under a limit of 3, the only point is z_2 = c^2 + c, whose two roots each give a density of 1 / |2c + 1|^2.
TEST(Buddhabrot, HasTheExactDensityAtTheDeepestZoom) {
  Engine engine(kCpu);
  const Point z(1.2, 0.9);
  const Point root = std::sqrt(1.0 + 4.0 * z);
  double expected = 0;
  for (const Point c : {(root - 1.0) / 2.0, (-root - 1.0) / 2.0})
    expected += std::abs(c) <= 2 && std::abs(z * z + c) > 2 ? 1 / std::norm(root) : 0;
  ASSERT_GT(expected, 0);
  Scene scene = with_noise(buddhabrot_at("1.2", "0.9", "10000", 3), 0.01);
  for (const Precision precision : {Precision::Float, Precision::Double}) {
    scene.precision = precision;
    const std::vector<double> found = density_of(engine, scene, kCoarse);
    const double mean = sum_of(found) / static_cast<double>(found.size());
    EXPECT_LT(misplaced(found, std::vector(found.size(), mean)), 0.02);
    // Each of 13 windows adds a little error to the unit.
    EXPECT_NEAR(mean / expected, 1, 0.1);
  }
}

TEST(Buddhabrot, CountsEveryPeriodOfBoundedOrbits) {
  Engine engine(kCpu);
  for (const char* zoom : {"1.2", "15"}) {
    Scene scene = with_noise(buddhabrot_at("-0.45", "0.2", zoom, 121), 0.02);
    scene.buddhabrot->orbits = Buddhabrot::Orbits::Bounded;
    EXPECT_LT(misplaced(density_of(engine, scene, kCoarse), plain_density(scene, kCoarse, quadratic, 700)),
              0.05)
        << zoom;
  }
}

TEST(Buddhabrot, DrawsOtherFormulas) {
  Engine engine(kCpu);
  const auto check = [&](const Fractal& fractal, const Step& step, const char* zoom) {
    Scene scene = with_noise(buddhabrot_at("0.1", "-0.4", zoom, 30), 0.015);
    scene.fractal = fractal;
    // Few orbits reach a small view, and with a coarser grid of c the plain count is itself 2.6% off.
    const int side = scene.view.zoom.to_double() > 1 ? 3000 : 1500;
    EXPECT_LT(misplaced(density_of(engine, scene, kCoarse), plain_density(scene, kCoarse, step, side)), 0.03)
        << zoom;
  };
  for (const char* zoom : {"1", "12"}) {
    check(
        {.formula = lines_from("burning-ship")},
        [](Point z, Point c) {
          return quadratic({std::abs(z.real()), std::abs(z.imag())}, c);
        },
        zoom);
    check(
        {.julia = DecimalComplex::from({-0.75, 0.25})},
        [](Point z, Point) {
          return quadratic(z, {-0.75, 0.25});
        },
        zoom);
    check(
        {.formula = TypedFormula("z = 0 : z = z*z + 0.5*conj(z) + pixel, |z| <= 4")},
        [](Point z, Point c) { return quadratic(z, c) + 0.5 * std::conj(z); }, zoom);
  }
}

TEST(Buddhabrot, IsTheSameOnDevices) {
  Engine cpu(kCpu);
  for (const BackendKind backend : {BackendKind::Gl, BackendKind::OpenCl}) {
    Engine engine({.backend = backend, .doubles = false});
    const auto rendition = make_buddhabrot(engine);
    for (const char* zoom : {"1", "12"}) {
      Rendition::Request request{buddhabrot_at("-0.12", "0.8", zoom, 60), kCoarse, Region::whole(kCoarse),
                                 1024};
      const auto on_cpu = make_buddhabrot(cpu);
      const std::vector<Rgba8> expected = colours_of(*on_cpu, request);
      const Contrast contrast = on_cpu->report().contrast;
      finish(*rendition, request);
      EXPECT_LT(misplaced(rendition->values(Channel::Density), on_cpu->values(Channel::Density)), 0.03);
      for (std::size_t index = 0; index < contrast.quantiles.size(); ++index)
        EXPECT_NEAR(rendition->report().contrast.quantiles[index], contrast.quantiles[index],
                    0.2 * contrast.quantiles[index]);

      record_contrast(request.scene, contrast);
      const std::vector<Rgba8> found = colours_of(*rendition, request);
      double difference = 0;
      for (std::size_t index = 0; index < found.size(); ++index)
        difference +=
            std::abs(found[index].r - expected[index].r) + std::abs(found[index].b - expected[index].b);
      EXPECT_LT(difference / static_cast<double>(found.size()), 6) << name_of(backend) << " at zoom " << zoom;
      EXPECT_GT(std::ranges::max(found, {}, &Rgba8::r).r, 100);
    }
  }
}

TEST(Buddhabrot, DependsOnNeitherThreadsNorSlicesNorEarlierViews) {
  constexpr Size kSize{64, 48};
  Engine one({.backend = BackendKind::Cpu, .threads = 1});
  Engine many({.backend = BackendKind::Cpu, .threads = 5});
  const auto used = make_buddhabrot(many);
  for (const char* zoom : {"1", "80", "100"}) {
    const Rendition::Request request{buddhabrot_at("-1.25", "0.2", zoom, 500), kSize, Region::whole(kSize),
                                     16};
    const auto fresh = make_buddhabrot(one);
    EXPECT_TRUE(colours_of(*fresh, request) == colours_of(*used, request, 1e-4)) << zoom;
    EXPECT_TRUE(fresh->values(Channel::Density) == used->values(Channel::Density)) << zoom;
  }
}

TEST(Buddhabrot, HasNoSeamsBetweenRegions) {
  constexpr Size kSize{60, 45};
  constexpr int kRows = 15;
  Engine engine(kCpu);
  Rendition::Request request{buddhabrot_at("-1.25", "0.2", "100", 500), kSize, Region::whole(kSize), 8};
  request.scene.look.finishing.vignette = 0.5;
  const std::vector<Rgba8> whole = colours_of(*make_buddhabrot(engine), request);
  // From the bottom up, so that each is counted anew.
  const auto rendition = make_buddhabrot(engine);
  for (int y = kSize.height - kRows; y >= 0; y -= kRows) {
    request.region = {0, y, kSize.width, kRows};
    const std::vector<Rgba8> band = colours_of(*rendition, request);
    EXPECT_TRUE(std::equal(band.begin(), band.end(), whole.begin() + y * kSize.width)) << y;
  }
}

TEST(Buddhabrot, ReportsItsTrueNoise) {
  constexpr Size kSize{96, 64};
  Engine engine(kCpu);
  for (const char* zoom : {"2", "100"}) {
    Scene scene = buddhabrot_at("-1.25", "0.2", zoom, 200);
    scene.buddhabrot->colouring = Buddhabrot::Colouring::Density;
    const auto rendition = make_buddhabrot(engine);
    finish(*rendition, {scene, kSize, Region::whole(kSize), 2});
    const std::vector<double> rough = rendition->values(Channel::Density);
    const double reported = rendition->report().noise.value();
    const std::vector<double> fine = density_of(engine, with_noise(scene, reported / 4), kSize);
    const double scale = sum_of(fine) / sum_of(rough);
    double squares = 0;
    for (std::size_t index = 0; index < fine.size(); ++index)
      squares += fine[index] > 0 ? std::pow(rough[index] * scale - fine[index], 2) / fine[index] : 0;
    EXPECT_NEAR(std::sqrt(squares / sum_of(fine)) / reported, 1, 0.15) << zoom;
  }
}

TEST(Buddhabrot, SharpensLiveAndKeepsItsOrbitsForAnotherLook) {
  constexpr Size kSize{320, 200};
  Engine engine(kCpu);
  const auto rendition = make_buddhabrot(engine);
  Rendition::Request request{buddhabrot_at("-0.4", "0", "1.4", 500), kSize, Region::whole(kSize), 1,
                             Rendition::Purpose::Live};
  request.focus = glm::dvec2(160, 100);
  rendition->begin(request);
  EXPECT_EQ(rendition->draw().canvas, nullptr);
  while (rendition->draw().canvas == nullptr) rendition->advance(0, {});
  EXPECT_LT(rendition->draw().size.width, kSize.width);
  const double first_noise = rendition->report().noise.value();
  const std::vector<Rgba8> before = colours_of(*rendition, request);
  EXPECT_EQ(rendition->draw().size, kSize);
  EXPECT_LT(rendition->report().noise.value(), first_noise / 2);
  EXPECT_TRUE(rendition->report().detail.has_value());

  std::swap(request.scene.buddhabrot->colours[0], request.scene.buddhabrot->colours[2]);
  rendition->begin(request);
  EXPECT_EQ(rendition->fraction_done(), 1);
  EXPECT_FALSE(colours_of(*rendition, request) == before);
}

TEST(Buddhabrot, KeepsARecordedContrastAtAnotherSize) {
  Engine engine(kCpu);
  const auto rendition = make_buddhabrot(engine);
  Scene scene = buddhabrot_at("-0.4", "0", "1.4", 500);
  const auto mean_red = [&](Size size, int samples) {
    const std::vector<Rgba8> pixels = colours_of(*rendition, {scene, size, Region::whole(size), samples});
    return std::accumulate(pixels.begin(), pixels.end(), 0.0,
                           [](double sum, Rgba8 pixel) { return sum + pixel.r; }) /
           static_cast<double>(pixels.size());
  };
  const double measured = mean_red({90, 60}, 16);
  Contrast contrast = rendition->report().contrast;
  record_contrast(scene, contrast);
  EXPECT_NEAR(mean_red({180, 120}, 6) / measured, 1, 0.04);
  for (const int span : {1, 5, 9}) contrast.quantiles[span] *= 2;
  record_contrast(scene, contrast);
  EXPECT_LT(mean_red({90, 60}, 16), 0.7 * measured);
  scene.iterations = 600;
  EXPECT_FALSE(recorded_contrast(scene));
}

TEST(Buddhabrot, SaysWhenNoOrbitComesNear) {
  Engine engine(kCpu);
  const auto rendition = make_buddhabrot(engine);
  finish(*rendition, {buddhabrot_at("3", "0", "100", 50), kCoarse, Region::whole(kCoarse), 1});
  EXPECT_EQ(sum_of(rendition->values(Channel::Density)), 0);
  EXPECT_NE(rendition->report().warning.find("no escaping orbit"), std::string::npos);
}

TEST(Buddhabrot, RefusesWhatIsPastItsLimits) {
  EXPECT_NO_THROW(check_limits(buddhabrot_at("0", "0", "10000", 1'000'000)));
  EXPECT_THROW(check_limits(buddhabrot_at("0", "0", "10001", 100)), InputError);
  EXPECT_THROW(check_limits(buddhabrot_at("0", "0", "1e400", 100)), InputError);
  EXPECT_THROW(check_limits(buddhabrot_at("0", "0", "1", 1'000'001)), InputError);
  Scene random = buddhabrot_at("0", "0", "1", 100);
  random.fractal.formula = TypedFormula("z = rand : z = z*z + pixel, |z| <= 4");
  EXPECT_THROW(check_limits(random), InputError);
}

}  // namespace
}  // namespace mandelscope
