#include <cmath>
#include <random>

#include "colour/palettes/palettes.hpp"
#include "formats/save.hpp"
#include "formats/support.hpp"
#include "formula/catalogue/classics.hpp"
#include "platform/folders.hpp"

namespace mandelscope {
namespace {

constexpr int kSeeds = 200;

class RandomScene {
 public:
  explicit RandomScene(int seed) : random_(seed) {}

  Scene scene() {
    Scene scene{.view = view(), .precision = static_cast<Precision>(below(3)), .look = look()};
    if (below(2) == 0) scene.fractal.julia = {coordinate(), coordinate()};
    if (below(2) == 0) scene.iterations = 1 + below(1'000'000'000'000);
    return scene;
  }

  View view() {
    View view{{coordinate(), coordinate()},
              Decimal::parse("1." + digits(30) + "e" + std::to_string(below(50000)))};
    if (below(4) > 0) view.transform = {within(-2, 2), within(-2, 2), within(-2, 2), within(-2, 2)};
    return view;
  }

 private:
  std::uint64_t below(std::uint64_t end) { return random_() % end; }
  double within(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }

  std::string digits(std::uint64_t most) {
    std::string text(1 + below(most), '0');
    for (char& digit : text) digit = static_cast<char>('0' + below(10));
    return text;
  }

  Decimal coordinate() {
    return Decimal::parse((below(2) == 0 ? "-1." : "0.") + digits(300) +
                          (below(2) == 0 ? "" : "e-" + digits(3)));
  }

  Rgba8 colour() {
    const auto level = [this] { return static_cast<std::uint8_t>(below(256)); };
    return {level(), level(), level()};
  }

  Palette palette() {
    if (below(3) == 0) return {built_in_palettes()[below(built_in_palettes().size())].name};
    constexpr std::array kPieces = {"a",  " ", "\"", "'''",    "\\",     "\n",
                                    "\t", "#", "[",  "\u00e9", "\u2212", "\U0001f308"};
    Palette palette;
    while (below(6) > 0) palette.name += kPieces[below(kPieces.size())];
    double position = within(0, 0.5);
    while (position < 1) {
      palette.stops.push_back({position, colour()});
      position += within(0, 0.3);
    }
    return palette;
  }

  Look look() {
    Look look;
    look.base().palette = palette();
    look.base().mapping = static_cast<Mapping>(below(4));
    look.base().cycles = within(0, 50);
    look.base().cycle_length = within(1e-3, 1e6);
    look.contrast = static_cast<ContrastMode>(below(3));
    look.range = {within(-3, 1e9), within(1e9, 1e12), within(1e-6, 10)};
    look.offset = within(-1, 1);
    look.animation = within(-1, 1);
    look.lighting = {
        .distance_shading = within(0, 1), .slope_lighting = within(0, 1), .light_degrees = within(-360, 360)};
    look.interior = colour();
    return look;
  }

  std::mt19937_64 random_;
};

TEST(RoundTrip, OurTextKeepsEverything) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Scene scene = RandomScene(seed).scene();
    const PictureSettings picture = seed % 2 == 0 ? PictureSettings() : PictureSettings{Size{seed, 7}, 3, 99};
    const std::string text = scene_text(scene, picture);
    const Document document = open_text(text);
    ASSERT_EQ(document.scene, scene) << text;
    ASSERT_EQ(document.picture, picture);
    ASSERT_EQ(parse_scene(text), scene);
    ASSERT_TRUE(document.notes.empty());
    ASSERT_EQ(text.find('\''), std::string::npos);
  }
}

TEST(RoundTrip, ASceneMayNameAClassic) {
  std::string text = scene_text(Scene());
  text.replace(text.find("mandelbrot"), 10, "Newton");
  EXPECT_TRUE(parse_scene(text).fractal.formula == formula_from("newton"));
}

TEST(RoundTrip, AMillionDigitsSurvive) {
  Scene scene;
  scene.view.centre.im = Decimal::parse("0." + std::string(1'000'000, '7') + "0");
  scene.view.zoom = Decimal::parse("1e999990");
  EXPECT_TRUE(open_text(scene_text(scene)).scene == scene);
}

// Their transforms keep area, so a change of scale moves into the zoom.
TEST(RoundTrip, OtherProgramsFilesShowTheSameView) {
  const TemporaryFolder folder;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Scene scene{.view = RandomScene(seed).view(), .iterations = 10'000'000'000 + seed};
    const std::filesystem::path path = folder / (seed % 2 == 0 ? "a.kfr" : "a.f3.toml");
    SCOPED_TRACE(seed);
    save_scene(path, scene);
    const Scene read = open_file(path).scene.value();
    EXPECT_EQ(read.view.centre, scene.view.centre);
    EXPECT_EQ(read.iterations, scene.iterations);
    const double scale = std::exp2(read.view.zoom.log2_abs() - scene.view.zoom.log2_abs());
    expect_axes(read.view, scene.view.transform[0] * scale, scene.view.transform[1] * scale);
    EXPECT_TRUE(scene.view.transform != glm::dmat2(1) || read.view.zoom == scene.view.zoom);
  }
}

TEST(RoundTrip, FormulasSurviveEveryFormatThatHasThem) {
  const TemporaryFolder folder;
  for (const char* text : {"absx absy sqr add", "negy store sqr mul add", "sqr absx add",
                           "store absx absy sqr mul add", "sqr add | sqr add | absx absy sqr add",
                           "sqr rot{-33.5} add | store sqr mul absy add", "sqr sqr sqr sqr add"}) {
    const Scene scene{
        .view = {.zoom = Decimal::parse("1e30")}, .fractal = {.formula = lines_from(text)}, .iterations = 9};
    for (const char* name : {"a.kfr", "a.f3.toml", "a.mandelscope"}) {
      save_scene(folder / name, scene);
      EXPECT_TRUE(open_file(folder / name).scene.value().fractal == scene.fractal) << text << " in " << name;
    }
  }
}

TEST(SceneFormat, AJuliaSetIsNamedAndAnotherFormulaIsSpelledOut) {
  Scene scene{.fractal = {.julia = DecimalComplex()}};
  EXPECT_NE(scene_text(scene).find("format_version = 5\nformula = \"julia\""), std::string::npos);
  scene.fractal.formula = lines_from("tricorn");
  EXPECT_NE(scene_text(scene).find("format_version = 5\nformula = \"negy sqr add\""), std::string::npos);
  EXPECT_EQ(parse_scene(scene_text(scene)), scene);
}

TEST(RoundTrip, PalettesKeepTheirColours) {
  const TemporaryFolder folder;
  for (const char* name : {"a.kfp", "a.map", "a.ggr", "a.gpl"}) {
    save_scene(folder / name, Scene());
    const Palette read = open_palette(folder / name);
    for (int i = 0; i < 64; ++i) {
      const Rgba8 expected = colour_at(Scene().look.base().palette, i / 64.0);
      const Rgba8 found = colour_at(read, i / 64.0);
      EXPECT_LE(
          std::abs(found.r - expected.r) + std::abs(found.g - expected.g) + std::abs(found.b - expected.b), 2)
          << name << " at " << i;
    }
  }
}

TEST(Saving, RefusesWhatTheFormatCannotHold) {
  const TemporaryFolder folder;
  EXPECT_THROW(save_scene(folder / "a.kfr", {.fractal = {DecimalComplex()}}), InputError);
  EXPECT_THROW(save_scene(folder / "a.kfr", {.fractal = {.formula = lines_from("absx mul add")}}),
               InputError);
  EXPECT_THROW(save_scene(folder / "a.doc", Scene()), InputError);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  EXPECT_FALSE(save_scene(folder / "a.f3.toml", Scene(), {.iterations = 1234}).empty());
  EXPECT_EQ(open_file(folder / "a.f3.toml").scene.value().iterations, 1234U);
}

// Every later version must go on reading this file.
TEST(SceneFormat, VersionOneOpensWhole) {
  const Document document = open_file(sample("place.mandelscope"));
  const auto number = Decimal::parse;
  const Scene expected{{{number("-0.1250000000000000000000000000000000000010"), number("0.25")},
                        number("2.5e30"),
                        {0, 1, 2, 0}},
                       {.julia = DecimalComplex{number("-0.8"), number("0.156")}},
                       10'000'000'000,
                       Precision::Double,
                       {.layers = {{.palette = {"Gl\u00fcck", {{0, {255, 128, 0}}, {0.625, {0, 64, 192}}}},
                                    .mapping = Mapping::SquareRoot,
                                    .cycles = 3,
                                    .cycle_length = 64}},
                        .contrast = ContrastMode::Locked,
                        .range = {10, 2000.5, 0.5},
                        .offset = 0.25,
                        .animation = -0.5,
                        .lighting = {.distance_shading = 0.125, .slope_lighting = 0.75, .light_degrees = 30},
                        .interior = {1, 2, 3}}};
  EXPECT_EQ(document.scene, expected);
  EXPECT_EQ(document.picture, (PictureSettings{Size{640, 480}, 4, 777}));
}

TEST(SceneFormat, ANewerVersionIsRefusedAndAStrayKeyIsNoted) {
  const std::string text = sample_text("place.mandelscope");
  EXPECT_TRUE(is_refused(replaced(text, "format_version = 1", "format_version = 6"), {"line 2", "newer"}));
  EXPECT_TRUE(is_refused(replaced(text, "locked", "lcked"), {"line 19", "automatic, locked, off"}));
  EXPECT_EQ(open_text(replaced(text, "cycles", "cylces")).notes.size(), 1U);
}

}  // namespace
}  // namespace mandelscope
