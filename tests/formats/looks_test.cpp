// The colours that other programs' files give to an escape value.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "colour/grids.hpp"
#include "colour/palettes/palettes.hpp"
#include "formats/support.hpp"

namespace mandelscope {
namespace {

// Of z^2 + c, midway through the band of the points that pass that radius at this step.
double value_at_step(int step, double radius = 2) {
  return step + 0.5 - std::log2(std::log(radius));
}

Rgba8 painted(const Look& look, double value) {
  const Grid grid = Grid::of({4, 4}, [&](int, int) {
    return Sample::with_excess(static_cast<std::uint64_t>(value),
                               static_cast<float>(value - std::floor(value)));
  });
  return grid.paint(grid.shading(look))[5];
}

void expect_colour(Rgba8 found, Rgba8 expected) {
  EXPECT_LE(colour_distance(found, expected), 2) << +found.r << " " << +found.g << " " << +found.b;
}

// Colour n is (n, 0, 0) in odd places and (0, n, 0) in even ones.
Rgba8 numbered_colour(int index) {
  const auto level = static_cast<std::uint8_t>(index);
  return index % 2 == 1 ? Rgba8{level, 0, 0} : Rgba8{0, level, 0};
}

Look numbered_look(const std::string& commands) {
  std::string colours;
  for (int index = 0; index < 256; ++index) {
    const Rgba8 colour = numbered_colour(index);
    colours += fmt::format("#{:02x}{:02x}00", colour.r, colour.g);
  }
  return scene_of("a { " + commands + " colors=" + colours + " }").look;
}

TEST(FractintLook, CyclesThroughAllColoursButTheFirst) {
  const Look look = numbered_look("type=mandel maxiter=2000 inside=200");
  for (const auto& [count, index] : {std::pair{40, 40}, {255, 255}, {256, 1}, {255 + 91, 91}})
    expect_colour(painted(look, count - 0.5), numbered_colour(index));
  EXPECT_EQ(look.interior, numbered_colour(200));
}

TEST(FractintLook, CountsATypedFormulasPassesWhetherOrNotItZoomsWithoutLimit) {
  const auto look_of = [](const std::string& step) {
    return scene_of("a { type=formula formulaname=b colors=000z000z000z }\nfrm:b { z = 0: z = " + step +
                    " + pixel, |z| < 100 }")
        .look;
  };
  expect_colour(painted(look_of("z*z"), 4.5), {0, 255, 0});
  expect_colour(painted(look_of("sin(z)"), 4.1), {0, 255, 0});
  expect_colour(painted(look_of("sin(z)"), 4.9), {0, 255, 0});
}

TEST(FractintLook, LogmapAndRangesSqueezeTheCounts) {
  const Look logarithmic = numbered_look("type=mandel maxiter=1100 logmap=100");
  const int far = static_cast<int>(254 * std::log(500) / std::log(1000)) + 1;
  for (const auto& [count, index] : {std::pair{50, 1}, {101, 1}, {140, 40}, {600, far}})
    expect_colour(painted(logarithmic, count - 0.5), numbered_colour(index));
  const Look ranged = scene_of("a { type=mandel maxiter=100 ranges=10/20/-5/100 colors=000z000z000z }").look;
  expect_colour(painted(ranged, 14.5), {255, 0, 0});
  expect_colour(painted(ranged, 22.5), {0, 255, 0});
  expect_colour(painted(ranged, 27.5), {0, 0, 255});
}

TEST(FractintLook, KeepsTheModesThatChannelsGiveAtAnyDepth) {
  for (const auto& [commands, channel] : {std::pair{"inside=bof60", Channel::Trap},
                                          {"inside=bof61", Channel::Atom},
                                          {"inside=period", Channel::Period},

                                          {"distest=1/71", Channel::Distance}})
    EXPECT_EQ(channels_of(numbered_look(std::string("type=mandel ") + commands)).set, ChannelSet{channel})
        << commands;
}

TEST(KallesLook, CountsFromItsOwnEscapeRadius) {
  // With 4 keys and IterDiv 1/256, each iteration is a key further on.
  const std::string text = "IterDiv: 0.00390625\nFlat: 1\nColors: 0,0,0,0,0,255,0,255,0,255,0,0,\n";
  expect_colour(painted(scene_of(text).look, value_at_step(10, 1e4)), {255, 0, 0});
  expect_colour(painted(scene_of(text + "BailoutRadiusPreset: 1").look, value_at_step(11)), {0, 255, 0});
}

TEST(KallesLook, DistanceMethodsDrawDarkLinesOnWhite) {
  const Look look =
      scene_of(
          "ColorMethod: 7\nDifferences: 7\nIterDiv: 0.02\nColors: 255,255,255,0,0,0,0,0,0,0,0,0,0,0,0,"
          "0,0,0,0,0,0,0,0,0,")
          .look;
  const auto at_distance = [&](float pixels) {
    const Grid grid = Grid::of({1, 1}, [](int, int) { return Sample::with_excess(9, 1); });
    const std::array planes{pixels, 0.0F};
    Shading shading = grid.shading(look);
    shading.picture_height = 360;
    ThreadPool pool(1);
    HostPainter painter(grid.size, pool);
    painter.add(grid.samples, shading, {{Channel::Distance}, planes});
    std::array<Rgba8, 1> colour;
    painter.read(colour, 0, 0);
    return colour[0];
  };
  expect_colour(at_distance(100), {255, 255, 255});
  // Half way to the second key: ln(1 + 1 / distance) / 0.02 = 64.
  expect_colour(at_distance(1 / std::expm1(1.28F)), {128, 128, 128});
  expect_colour(at_distance(0.01F), {0, 0, 0});
}

TEST(KallesLook, StretchingTurnsThePaletteAsOftenAsItSays) {
  const Look look = scene_of("ColorMethod: 4\nIterDiv: 0.25\nColors: 0,0,0,9,9,9,").look;
  EXPECT_TRUE(is_fitted(look.base(), look.contrast));
  EXPECT_EQ(look.base().cycles, 4);
}

TEST(GnofractLook, ComesOutOfACompressedFile) {
  // It has red, green and blue at density 2, and an interior of 010203.
  const std::string text = R"(gnofract4d parameter file
version=4.3
compressed=[
H4sIAAAAAAAAA11OywrCMBC871f0LobtS70EvBUPBe+lSDQbCaQJJCm0fr2xtggu7DCzwzIz8T2y
Y1UeYObI8jI/QdAvShwRKxjEpCN5XicFnRrtI2pne1DOD6MRShviT1VJpvwAm81bYSWZu3cRzren
F1KTjbyD5tJes2bVUABmyIo6QZ3lWRILbouwS81+zvfWQ0dWBlp7dG5M9fpftCQlRvPJlWSDjjMv
GP79PJxxPvQQnNEypF64jFKAORZYJvIX8wZ9MKBHJgEAAA==
])";
  const Scene scene = scene_of(text);
  EXPECT_EQ(scene.view.centre.re.text(), "-0.7436");
  EXPECT_EQ(scene.iterations, 5000U);
  EXPECT_EQ(scene.look.interior, (Rgba8{1, 2, 3}));
  expect_colour(painted(scene.look, 64.0), {0, 255, 0});
  expect_colour(colour_at(scene.look.base().palette, 0.75), {0, 128, 128});
  EXPECT_TRUE(is_refused(text.substr(0, text.size() - 20), {"line 3", "damaged"}));
}

}  // namespace
}  // namespace mandelscope
