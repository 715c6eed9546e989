// The colour that another program's file gives to a point, through its formula and its look, held against
// that program's rule in plain arithmetic.
#include <fmt/format.h>

#include <array>
#include <complex>
#include <functional>
#include <numbers>

#include "colour/grids.hpp"
#include "formats/recipe.hpp"
#include "formats/save.hpp"
#include "formats/support.hpp"
#include "formula/catalogue/situation.hpp"
#include "formula/syntax/orbit.hpp"
#include "platform/folders.hpp"

namespace mandelscope {
namespace {

using Place = std::complex<double>;

constexpr auto kEscapingPlaces = std::to_array<Place>(
    {{0.41, 0.47}, {-0.63, 0.52}, {-1.13, 0.39}, {0.17, -0.93}, {0.83, 0.11}, {-1.7, -0.6}});

// Negative for the interior.
double shade_at(const Scene& scene, Place point) {
  syntax::Orbit orbit(scene.fractal.formula.typed()->tree(), situation_of(scene, {4, 3}),
                      {WideComplex(point.real(), point.imag()), 64});
  bool goes_on = true;
  while (goes_on && orbit.passes() < scene.iterations.value()) goes_on = orbit.pass();
  if (goes_on && !scene.fractal.formula.typed()->tree().reads[syntax::kInside]) return -1;
  return orbit.value_with(static_cast<double>(orbit.passes()) - 0.5);
}

// Beside other shades, so that the painter counts from a fractional origin.
Rgba8 colour_at_place(const Scene& scene, Place point) {
  const double shade = shade_at(scene, point);
  if (shade < 0) return scene.look.interior;
  const Grid grid = Grid::of({4, 4}, [&](int x, int) { return sample_with_value(x < 3 ? shade : 3.3); });
  return grid.paint(grid.shading(scene.look))[5];
}

testing::AssertionResult is_colour(Rgba8 found, Rgba8 expected, int tolerance = 1) {
  if (colour_distance(found, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("{} {} {} is not {} {} {}", found.r, found.g, found.b,
                                                    expected.r, expected.g, expected.b);
}

struct Escape {
  int steps = 0;
  Place z;
};

Escape escape_of(
    Place z, Place c, const std::function<bool(Place)>& goes_on = [](Place z) { return std::norm(z) < 4; }) {
  Escape escape{1, z * z + c};
  for (; goes_on(escape.z); ++escape.steps) escape.z = escape.z * escape.z + c;
  return escape;
}

// Colour n has a red of n, and a green that tells it from its neighbours.
Scene with_numbered_colours(const std::string& commands, const std::string& formula = "") {
  std::string colours;
  for (int index = 0; index < 256; ++index) colours += fmt::format("#{:02x}{:02x}00", index, index % 4 * 60);
  return scene_of(fmt::format("a {{ {} colors={} }}\n{}", commands, colours, formula));
}

int index_at(const Scene& scene, Place point) {
  const Rgba8 colour = colour_at_place(scene, point);
  return colour.r + std::lround(std::remainder(colour.g / 60.0 - colour.r, 4));
}

TEST(FractintLikeness, APowerKeepsItsOwnRadiusTestAndMode) {
  const auto in_strip = [](Place z) { return z.real() * z.real() < 4; };
  const auto turns = [](Place z) { return std::arg(-z) / (2 * std::numbers::pi) + 0.5; };
  for (const Place c : kEscapingPlaces) {
    SCOPED_TRACE(testing::PrintToString(c));
    const Escape usual = escape_of(c, c);
    const Escape wide = escape_of(c, c, [](Place z) { return std::norm(z) < 100; });
    const std::vector<std::pair<std::string, int>> cases = {
        {"type=mandel", usual.steps},
        {"bailout=100", wide.steps},
        {"bailout=0.8", escape_of(c, c, [](Place z) { return std::norm(z) < 0.8; }).steps},
        {"bailoutest=real", escape_of(c, c, in_strip).steps},
        {"outside=imag", usual.steps + static_cast<int>(usual.z.imag()) + 7},
        {"outside=-2", usual.steps + static_cast<int>(usual.z.real()) + 7},
        {"outside=9", 9},
        {"decomp=2", usual.z.imag() < 0 ? 2 : 1},
        {"decomp=100", 1 + static_cast<int>(64 * turns(usual.z))},
        {"decomp=2048", static_cast<int>(128 * turns(usual.z))},
        {"biomorph=200", std::min(std::abs(wide.z.real()), std::abs(wide.z.imag())) < 10 ? 200 : wide.steps},
        {"type=julia params=0.4/0.3", std::max(1, escape_of(c, {0.4, 0.3}).steps - 1)},
        {"type=test", escape_of(0, c).steps},
    };
    for (const auto& [commands, index] : cases)
      EXPECT_EQ(index_at(with_numbered_colours("reset=2004 " + commands), c), index) << commands;
  }
}

TEST(FractintLikeness, TheInsideHasItsIndex) {
  const double fixed = (1 - std::sqrt(1.8)) / 2;  // of z^2 - 0.2
  const std::vector<std::pair<std::string, int>> cases = {
      {"inside=77", 77},
      {"inside=maxiter maxiter=300", 45},
      {"inside=zmag maxiter=400", static_cast<int>(fixed * fixed * 200 + 1)},
      {"inside=zmag potential=200/100", 200},
      {"inside=3 periodicity=-1", 7},
      {"inside=startrail", 1},
  };
  for (const auto& [commands, index] : cases)
    EXPECT_EQ(index_at(with_numbered_colours("type=mandel " + commands), -0.2), index) << commands;
  // An orbit that escapes in the last pass has not been seen to.
  const int steps = escape_of(0.3, 0.3).steps;
  EXPECT_EQ(index_at(with_numbered_colours(fmt::format("type=mandel inside=99 maxiter={}", steps)), 0.3), 99);
  EXPECT_EQ(index_at(with_numbered_colours(fmt::format("type=mandel maxiter={}", steps + 1)), 0.3), steps);
}

TEST(FractintLikeness, WithNoColoursItHasThoseOfVgaOrOfItsMap) {
  const std::vector<ColourStop> vga = open_text("a { type=mandel }").palette.value().stops;
  ASSERT_EQ(vga.size(), 256U);
  for (const auto& [index, colour] : {std::pair{1, Rgba8{0, 0, 170}},
                                      {6, {170, 85, 0}},
                                      {14, {255, 255, 85}},
                                      {31, {255, 255, 255}},
                                      {32, {0, 0, 255}},
                                      {41, {255, 65, 0}},
                                      {48, {0, 255, 0}},
                                      {255, {0, 0, 0}}})
    EXPECT_EQ(vga[index].colour, colour) << index;
  const TemporaryFolder folder;
  write_file(folder / "a.par", "a { type=mandel map=Dusk }");
  EXPECT_EQ(open_file(folder / "a.par").notes.size(), 1U);
  write_file(folder / "dusk.map", "1 2 3\n4 5 6\n");
  EXPECT_EQ(open_file(folder / "a.par").scene.value().look.interior, (Rgba8{4, 5, 6}));
  EXPECT_FALSE(open_text("center-mag=0/1/500 maxiter=900").palette);
  EXPECT_EQ(scene_of("center-mag=0/1/500 maxiter=900").fractal, Fractal());
}

TEST(FractintLikeness, ASymmetryCopiesWhatFractintComputes) {
  // The index tells the quadrant and the height.
  const auto index = [](const std::string& commands, const std::string& symmetry, Place point) {
    const std::string formula =
        "frm:b" + symmetry +
        " { n = 0, z = pixel: n = n + 1, n < 40 + 10*imag(pixel) + 50*(real(pixel) > 0) }";
    return index_at(with_numbered_colours("type=formula formulaname=b " + commands, formula), point);
  };
  const Place lower_right(0.5, -0.75);
  EXPECT_EQ(index("", "", lower_right), 83);
  EXPECT_EQ(index("symmetry=xaxis", "", lower_right), 98);
  EXPECT_EQ(index("", "(YAXIS)", lower_right), 33);
  EXPECT_EQ(index("", " (XYAXIS)", lower_right), 48);
  EXPECT_EQ(index("symmetry=origin", "", lower_right), 48);
  EXPECT_EQ(index("symmetry=none", "(XYAXIS)", lower_right), 83);
  EXPECT_EQ(index("params=1", "(XAXIS_NOPARM)", lower_right), 83);
  EXPECT_EQ(index("center-mag=0/0/1/1/30", "(XAXIS)", lower_right), 83);
  // Only as much is copied as the screen has above the axis.
  EXPECT_EQ(index("corners=-2/2/-2.5/0.5", "(XAXIS)", lower_right), 83);
  EXPECT_EQ(index("corners=-2/2/-2.5/0.5", "(XAXIS)", {0.5, -0.25}), 93);
}

TEST(FractintLikeness, LyapunovsExponentPicksTheColour) {
  const double a = 3.3;
  const double b = 2.7;
  double x = 0.3;
  double sum = 0;
  for (int cycle = 0; cycle < 10 + 20; ++cycle) {
    for (const double rate : {a, a, b, b}) {
      x = rate * x * (1 - x);
      if (cycle >= 10) sum += std::log(std::abs(rate * (1 - 2 * x)));
    }
  }
  const Scene scene = with_numbered_colours("type=lyapunov params=2/0.3/10 maxiter=40 inside=0");
  EXPECT_EQ(index_at(scene, {b, a}), 1 + static_cast<int>(255 * (1 - std::exp(sum / 80))));
  EXPECT_EQ(index_at(scene, {3.99, 3.99}), 0);
  EXPECT_EQ(index_at(scene, {5, 5}), 0);
}

TEST(FractintLikeness, TypesWithACountOfTheirOwn) {
  EXPECT_EQ(index_at(with_numbered_colours("type=circle params=1000"), {0.5, 0.2501}), 312 % 256);
  // 15 z^2 is within the unit disc, which is the Julia set of 0, at the third level.
  EXPECT_EQ(index_at(with_numbered_colours("type=escher_julia params=0/0"), 0.6), 3 * 3 + 1);
  // The top side of the triangle maps to itself, and the others are its images by a third of a turn.
  const Scene froth = with_numbered_colours("type=frothybasin params=2/0/1");
  EXPECT_EQ(index_at(froth, {0.5, 0.5}), 1 + 42);
  EXPECT_EQ(index_at(froth, Place(0.5, 0.5) * std::polar(1.0, 2 * std::numbers::pi / 3)), 1 + 2 * 42);
  EXPECT_EQ(index_at(froth, 3), 0);
}

TEST(FractintLikeness, WhatIsLeftOutIsSaid) {
  for (const char* commands :
       {"finattract=y", "passes=b fillcolor=3", "passes=o", "logmap=2", "symmetry=pi", "inside=atan",
        "inside=sparkle", "distest=200/50", "viewwindows=1/1/yes/0/0", "type=lyapunov params=0/1"})
    EXPECT_EQ(open_text(fmt::format("a {{ reset=2004 {} }}", commands)).notes.size(), 1U) << commands;
  EXPECT_TRUE(
      open_text("a { reset=2004 inside=atan periodicity=0 decomp=9 passes=g fillcolor=3 }").notes.empty());
}

// Entry n of its palette has a red of 4n, up to 56.
const std::string kXaosRamp =
    R"((initstate)(palettecolors "000000" "200000" "400000" "600000" "800000" "a00000" "c00000" "e00000"))";

TEST(XaosLikeness, APowerKeepsItsOwnRadiusAndMode) {
  const auto red = [](double entry) {
    return Rgba8{static_cast<std::uint8_t>(std::lround(4 * (entry + 1))), 0, 0};
  };
  for (const Place c : kEscapingPlaces) {
    const Escape usual = escape_of(c, c);
    EXPECT_TRUE(is_colour(colour_at_place(scene_of(kXaosRamp), c), red(usual.steps)));
    EXPECT_TRUE(is_colour(colour_at_place(scene_of(kXaosRamp + "(outcoloring 2)(shiftpalette 9)"), c),
                          red(usual.steps + usual.z.imag() + 9), 2));
  }
  EXPECT_TRUE(is_colour(colour_at_place(scene_of(kXaosRamp), 3), red(0)));
  EXPECT_TRUE(is_colour(colour_at_place(scene_of(kXaosRamp + "(outcoloring 1)"), 5), red(5)));
}

TEST(XaosLikeness, TrueColourLiesBesideThePalette) {
  const auto level = [](double value) { return static_cast<std::uint8_t>(std::clamp(value, 0.0, 255.0)); };
  const Scene outside = scene_of(kXaosRamp + "(outcoloring 10)(outtcoloring 8)(incoloring 1)(maxiter 100)");
  for (const Place c : kEscapingPlaces) {
    const Place z = escape_of(c, c).z;
    EXPECT_TRUE(
        is_colour(colour_at_place(outside, c),
                  {level(64 * std::abs(z.real() * c.imag())), level(64 * std::abs(z.real() * c.real())),
                   level(64 * std::abs(z.imag() * c.imag()))},
                  2));
  }
  EXPECT_TRUE(is_colour(colour_at_place(outside, 0), {8, 0, 0}));
  EXPECT_TRUE(
      is_colour(colour_at_place(scene_of(kXaosRamp + "(incoloring 10)(intcoloring 12)"), 0), {255, 50, 50}));
}

TEST(XaosLikeness, TheBuiltInPaletteRepeatsAfter31Keys) {
  const Scene scene = scene_of("(initstate)(outcoloring 1)");
  EXPECT_TRUE(is_colour(colour_at_place(scene, 7), {120, 119, 238}, 3));
  EXPECT_TRUE(is_colour(colour_at_place(scene, 7 + 248), {120, 119, 238}, 3));
  EXPECT_TRUE(is_colour(colour_at_place(scene_of("(initstate)(defaultpalette 4)(outcoloring 1)"), 3),
                        {120, 119, 238}, 3));
}

TEST(XaosLikeness, ARandomPaletteReachesDownToTheLowestSine) {
  for (int seed = 1; seed <= 8; ++seed) {
    const std::string file = fmt::format("(initstate)(outcoloring 1)(palette 2 {} 0)", 1000003 * seed);
    EXPECT_TRUE(is_colour(colour_at_place(scene_of(file), -255),
                          colour_at_place(scene_of(file + "(shiftpalette -260)"), 5), 8))
        << seed;
  }
}

TEST(XaosLikeness, TheEdgeFiltersKeepOneSideOfAnEdgeOrBoth) {
  const auto reds = [](const std::string& filters) {
    const Grid grid = Grid::of({4, 1}, [](int x, int) { return sample_with_value(x < 2 ? 4 : 9); });
    std::vector<int> row;
    for (const Rgba8 colour : grid.paint(grid.shading(scene_of(kXaosRamp + filters).look)))
      row.push_back((colour.r + 2) / 4);
    return row;
  };
  EXPECT_EQ(reds("(filter 'edge #t)"), (std::vector{0, 5, 10, 0}));
  EXPECT_EQ(reds("(filter 'edge2 #t)"), (std::vector{0, 0, 10, 0}));
  EXPECT_EQ(reds("(filter 'edge2 #t)(filter 'edge2 #f)"), (std::vector{5, 5, 10, 10}));
  EXPECT_EQ(open_text("(initstate)(filter 'emboss #t)(filter 'blur #f)").notes,
            std::vector<std::string>{"The filter 'emboss' was left out."});
}

std::string gnofract_file(const std::string& top, const std::string& colours) {
  return "gnofract4d parameter file\nversion=2.0\n" + top + "\n[colors]\n" + colours + "\n[endsection]\n";
}

TEST(GnofractLikeness, EveryFormOfColoursGivesTheSameRamp) {
  const TemporaryFolder folder;
  std::string map = "9 9 9\n";
  for (int level = 0; level < 255; ++level) map += fmt::format("0 {} 0\n", level);
  write_file(folder / "green.map", map);
  for (const char* colours : {"file=/usr/share/maps/green.map", "colordata=09090900000000ff00",
                              "colorlist=[\n0.0=000000ff\n1.0=00ff00ff\n]",
                              "gradient=\nGIMP Gradient\n1\n0 0.5 1 0 0 0 1 0 1 0 1 0 0"}) {
    write_file(folder / "a.fct", gnofract_file("outer=5", colours));
    const Document document = open_file(folder / "a.fct");
    EXPECT_TRUE(document.notes.empty()) << colours;
    for (const Place c : kEscapingPlaces) {
      const double turns = std::arg(-escape_of(0, c).z) / (2 * std::numbers::pi) + 0.5;
      EXPECT_TRUE(is_colour(colour_at_place(document.scene.value(), c),
                            {0, static_cast<std::uint8_t>(255 * turns), 0}, 3))
          << colours;
    }
  }
  EXPECT_EQ(open_text(gnofract_file("", "file=absent.map")).notes.size(), 1U);
}

TEST(GnofractLikeness, PlainRgbClimbsWithTheCount) {
  const Scene scene = scene_of(gnofract_file("", "colorizer=0\nred=9\ngreen=0\nblue=99"));
  const int count = escape_of(0, 0.3).steps - 1;
  const auto level = [&](int rate) { return static_cast<std::uint8_t>(count * rate * 255 / 256); };
  EXPECT_TRUE(is_colour(colour_at_place(scene, 0.3), {level(10), level(1), level(100)}, 2));
}

TEST(GnofractLikeness, AnObliqueSliceMovesTheStartWithThePixelUnderItsOwnTest) {
  const Scene scene = scene_of(
      gnofract_file("x=0.3\ny=0.4\nz=0.1\nxz=0.5\nbailfunc=1\nbailout=9\nouter=1", "colordata=000000ffffff"));
  EXPECT_EQ(scene.view.centre, DecimalComplex());
  for (const Place point : {Place(0.41, 0.47), Place(0.83, 0.11)}) {
    const Escape escape = escape_of(0.1 + point.real() * std::sin(0.5),
                                    Place(0.3 + point.real() * std::cos(0.5), 0.4 + point.imag()),
                                    [](Place z) { return z.real() + z.imag() < 9; });
    EXPECT_NEAR(shade_at(scene, point), escape.steps - 1 + 9 / std::norm(escape.z), 1e-6);
  }
}

TEST(Likeness, AFilesOwnTestHoldsAtDepthAndItsSetCanStillBeNamedAndSaved) {
  const TemporaryFolder folder;
  for (const std::string& text :
       {std::string("a { type=mandel }"), std::string("a { type=mandel inside=zmag outside=real }"),
        std::string("a { type=formula formulaname=b }\nfrm:b { z = 0: z = z*z + pixel, |z| < 9 }"),
        kXaosRamp + "(incoloring 2)", gnofract_file("", "colordata=000000ffffff")}) {
    const Scene scene = scene_of(text);
    EXPECT_FALSE(recurrence_of(scene.fractal)->is_lines) << text;
    EXPECT_TRUE(recurrence_of(scene.fractal)->can_be_perturbed()) << text;
    EXPECT_EQ(underlying_lines(scene.fractal), Fractal()) << text;
    EXPECT_EQ(parse_scene(scene_text(scene)), scene) << text;
    EXPECT_EQ(save_scene(folder / "a.kfr", scene).front(),
              "The formula's own test and colouring were left out.");
  }
  EXPECT_FALSE(underlying_lines(scene_of("a { type=mandel bailout=1 }").fractal));
}

}  // namespace
}  // namespace mandelscope
