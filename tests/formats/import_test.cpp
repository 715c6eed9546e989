#include <cmath>

#include "colour/palettes/palettes.hpp"
#include "formats/images/png_chunks.hpp"
#include "formats/images/small_png.hpp"
#include "formats/recipe.hpp"
#include "formats/support.hpp"
#include "platform/folders.hpp"

namespace mandelscope {
namespace {

constexpr Rgba8 kOrange{255, 128, 0};
constexpr Rgba8 kBlue{0, 64, 192};
const std::vector<ColourStop> kTwoStops = {{0, kOrange}, {0.5, kBlue}};

TEST(Locations, EveryFormatGivesTheSamePlace) {
  for (const char* name :
       {"place.kfr", "place.f3.toml", "place.toml", "place.xpf", "places.par", "coordinates.txt"}) {
    SCOPED_TRACE(name);
    const Scene scene = open_file(sample(name)).scene.value();
    EXPECT_EQ(scene.view.centre.re.text(), "-0.74360000000000000000000012");
    EXPECT_EQ(scene.view.centre.im.text(), "0.1318");
    EXPECT_EQ(scene.view.zoom.to_double(), 2.5e20);
    EXPECT_EQ(scene.iterations, 5000U);
    EXPECT_FALSE(scene.fractal.julia);
  }
}

TEST(Locations, EachFormatHasItsOwnOrderOfFlipTurnAndStretch) {
  const auto view_of = [](const char* name) { return scene_of(sample_text(name)).view; };
  expect_axes(view_of("place.kfr"), {0, 0.5}, {2, 0});
  expect_axes(scene_of(sample_text("place.kfr") + "ImagPointsUp: 1").view, {0, -0.5}, {2, 0});
  expect_axes(scene_of("Re: 0\nIm: 0\nRotate: 1.5707963267949").view, {0, -1}, {-1, 0});
  expect_axes(view_of("place.f3.toml"), {0, -2}, {-0.5, 0});
  expect_axes(view_of("place.toml"), {0, 1}, {1, 0});
  expect_axes(view_of("place.xpf"), {0, -1}, {-1, 0});
  expect_axes(view_of("places.par"), {0, -2}, {1, -1});
  expect_axes(view_of("coordinates.txt"), {1, 0}, {0, 1});
}

TEST(Locations, AbsentKeysTakeTheirProgramsDefaults) {
  EXPECT_EQ(scene_of("program = 'fraktaler-3'").iterations, 1024U);
  EXPECT_EQ(scene_of("real = '0'\nimag = '0'").iterations, 1000U);
  EXPECT_EQ(scene_of("(initstate)").view.zoom.to_double(), 1.6);
  const Scene fractint = scene_of("a { reset }");
  EXPECT_EQ(fractint.iterations, 150U);
  EXPECT_EQ(fractint.view.centre.re.text(), "-0.5");
  EXPECT_NEAR(fractint.view.zoom.to_double(), 4.0 / 3, 1e-12);
}

TEST(Locations, BringTheirColours) {
  const Look kalles = scene_of(sample_text("place.kfr")).look;
  EXPECT_EQ(colour_at(kalles.base().palette, 0.5), kBlue);
  EXPECT_EQ(kalles.interior, (Rgba8{1, 2, 3}));
  EXPECT_EQ(kalles.contrast, ContrastMode::Off);
  EXPECT_EQ(kalles.base().cycle_length, 512);
  EXPECT_EQ(kalles.offset, 0.25);
  EXPECT_EQ(scene_of(sample_text("place.toml")).look.base().cycle_length, 40);
  const Look fractint = scene_of(sample_text("places.par")).look;
  EXPECT_EQ(fractint.base().palette.stops,
            (std::vector<ColourStop>{{0, {170, 0, 85}}, {1.0 / 3, {85, 0, 170}}, {2.0 / 3, {0, 0, 255}}}));
  EXPECT_EQ(fractint.interior, (Rgba8{170, 0, 85}));
}

TEST(Locations, SayWhatWasLeftOut) {
  EXPECT_EQ(open_file(sample("place.f3.toml")).notes,
            std::vector<std::string>{"The colouring shader was left out."});
  EXPECT_EQ(open_text(replaced(sample_text("place.xpf"), "edge", "threed")).notes,
            std::vector<std::string>{"The filter 'threed' was left out."});
  EXPECT_EQ(open_text("Re: 0\nIm: 0\nRatio: 400").notes.size(), 1U);
  EXPECT_TRUE(open_file(sample("place.kfr")).notes.empty());
}

TEST(Locations, OtherFormulasAreRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"FractalType: 91", "type 91"},
      {"Re: 0\nIm: 0\nPower: 2.5", "power 2.5"},
      {"UseHybridFormula: 1\nHybridFormula: 0/1|0,0,0,0,2,1,0;0,0,0,0,3,1,0;0", "adds two terms"},
      {"UseHybridFormula: 1\nHybridFormula: 0/1|0,0,0,0,2,2,0;0,0,0,0,0,0,0;0", "multiplies by 2"},
      {"Zoom: 1e9\nUseHybridFormula: 1\nHybridFormula: 0/1|0,0,0,0,2,0,1;0,0,0,0,0,0,0;0",
       "multiplies by 0+1i"},
      {"UseHybridFormula: 1\nHybridFormula: "
       "1/1|0,0,0,0,3,1,0;0,0,0,0,0,0,0;0/1|0,0,0,0,2,1,0;0,0,0,0,0,0,0;0",
       "only once"},
      {"[[formula]]\npower = 4000", "cannot be drawn"},
      {"[[formula]]\nopcodes = 'sin add'", "sin"},
      {sample_text("place.toml") + "phases = 'ship,nova'", "nova"},
      {"a { type=plasma }", "plasma"},
      {replaced(sample_text("place.fct"), "(3.0,0.0)", "warp"), "warped"},
      {replaced(sample_text("place.fct"), "Mandelbar", "Knot"), "Knot"},
      {replaced(sample_text("place.fct"), "@a=", "formula=[\n]\n@a="), "written in the file"},
      {"a {\n::qF3x+Zn\n}", "compressed"},
      {"x = 0, y = 0, fractal = Lyapunov", "lyapunov"},
      {"(formula 'koch)", "koch"},
      {"(formula 'user)(usrform \"rand(z)\")", "rand"},
      {"a { type=formula formulaname=Knot }", "Knot"},
      {"a {\nfractal:\ngradient:\n index=0 color=0 }", "Ultra Fractal"},
      {"a { type=julia invert=1 }", "inverted"},
      {"a { type=mandel 3d=yes }", "3D"},
      {replaced(sample_text("place.mandelscope"), "\"julia\"", "\"plasma\""), "plasma"},
  };
  for (const auto& [text, name] : cases) EXPECT_TRUE(is_refused(text, {"line ", "formula", name}));
}

TEST(Locations, BringTheirFormulas) {
  const std::string hybrid = "UseHybridFormula: 1\nHybridFormula: ";
  const std::string square = "|0,0,0,0,2,1,0;0,0,0,0,0,0,0;0";
  const std::string ship = "|1,1,0,0,2,1,0;0,0,0,0,0,0,0;0";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"FractalType: 1\nPower: 3", "absx absy store sqr mul add"},
      {"FractalType: 4\nPower: 3", "negx store sqr mul add"},
      {"FractalType: 4\nPower: 4", "negy sqr sqr add"},
      {"FractalType: 17", "absx negy sqr sqr add"},
      {hybrid + "0/2" + square + "/1" + ship, "sqr add | sqr add | absx absy sqr add"},
      {hybrid + "1/1" + ship + "/1" + square + "/1" + ship, "absx absy sqr add | sqr add"},
      {hybrid + "0/1" + square + "|1,0,0,0,1,-1,0;0,0,0,0,0,0,0;0", "sqr absx negx negy add"},
      {hybrid + "0/1|0,0,0,0,1,1,0;1,1,0,0,2,0,1;2", "store absx absy sqr mul rot{90} add"},
      {"[[formula]]\n[[formula]]\nabs_x = true\nabs_y = true\n[[formula]]",
       "sqr add | absx absy sqr add | sqr add"},
      {"[[formula]]\npower = 6\nneg_y = true", "negy store sqr mul sqr add"},
      {"[[formula]]\npower = 4\nopcodes = 'sqr rot{30} add'", "sqr rot{30} add"},
      {sample_text("place.toml") + "fractal_type = 'burningship'", "absx absy sqr add"},
      {sample_text("place.toml") + "phases = 'mandelbrot, Burning_Ship'", "sqr add | absx absy sqr add"},
      {sample_text("place.toml") + "opcodes = 'sqr add negy sqr'", "sqr add | negy sqr add"},
      {"(formula 'mandel9)", "store sqr sqr sqr mul add"},
      {"(formula 'mbar)", "negy sqr add"},
      {"a { type=julzpower params=0.1/0.2/5/0 }", "store sqr sqr mul add"},
      {"a { type=burning-ship }", "absx absy negx sqr add"},
      {"x = 0, y = 0, fractal = Burning Ship", "absx absy sqr add"},
  };
  for (const auto& [text, operations] : cases)
    EXPECT_TRUE(underlying_lines(scene_of(text).fractal).value().formula == lines_from(operations)) << text;
  EXPECT_EQ(scene_of(sample_text("place.toml") + "[[formula]]\npower = 3").view,
            scene_of(sample_text("place.toml")).view);
}

TEST(Locations, GnofractAndUltraFractalOpenTheirStandardFormulas) {
  const Scene gnofract = scene_of(sample_text("place.fct"));
  EXPECT_TRUE(gnofract.fractal.formula == lines_from("negy store sqr mul add"));
  EXPECT_NEAR(gnofract.view.zoom.to_double(), 4 / 0.0003, 1e-6);
  expect_axes(gnofract.view, {0, -1}, {-1, 0});
  const Scene julia = scene_of(replaced(sample_text("place.fct"), "xy=", "z=0.5\nyw=1.5707963267949\nxz="));
  EXPECT_EQ(julia.fractal.julia, gnofract.view.centre);
  EXPECT_EQ(julia.view.centre.re.text(), "0.5");

  const Scene ultra = scene_of(sample_text("place.upr"));
  EXPECT_EQ(ultra.view.centre, gnofract.view.centre);
  EXPECT_EQ(ultra.view.zoom.to_double(), 250);
  EXPECT_EQ(ultra.fractal.julia.value().im.text(), "0.156");
  EXPECT_TRUE(ultra.fractal.formula == lines_from("store sqr mul add"));
  EXPECT_EQ(ultra.look.base().palette.stops, kTwoStops);
}

TEST(Locations, KnownFormatsThatAreNotReadAreNamed) {
  EXPECT_TRUE(is_refused("mdz fractal settings\nxmin 0\n 0 1 2\n 3 4 5", {"MDZ"}));
  EXPECT_TRUE(
      is_refused("GIF89a\x01!\xff\x0b"
                 "fractint001",
                 {"Fractint GIF"}));
  EXPECT_TRUE(is_refused("Location {\n Size: 1e-9\n Re: 0\n Im: 1\n}", {"Imagina"}));
  EXPECT_TRUE(is_refused(std::string("UltraFractal\1\0\0\0", 16) + sample_text("place.upr"), {".ufr"}));
  EXPECT_TRUE(is_refused("4\n-0.5\n0.1\ncolorizer=CMAP\n", {"Gnofract 4D"}));
  EXPECT_TRUE(is_refused("app=Fractadyne\nformat_version=1\ncenter_re=0", {"Fractadyne"}));
}

TEST(Xaos, AFormulaCommandResetsTheViewAndJulia) {
  const std::string julia = "(formula 'mandel)(juliaseed -0.8 0.156)(julia #t)(view 1 1 2 2)";
  EXPECT_EQ(scene_of(julia).fractal.julia.value().im.text(), "0.156");
  EXPECT_EQ(scene_of(julia + "(formula 'mandel)"), scene_of("(formula 'mandel)"));
}

TEST(Fractint, OpensTheChosenEntryOrTheFirstThatCanBeDrawn) {
  const Document first = open_file(sample("places.par"));
  EXPECT_EQ(first.entries, (std::vector<std::string>{"Ring", "Deep", "Leaning"}));
  EXPECT_EQ(first.entry, "Deep");
  EXPECT_THROW(open_file(sample("places.par"), "Ring"), InputError);
  EXPECT_THROW(open_file(sample("places.par"), "Absent"), InputError);

  const Scene leaning = scene_of(sample_text("places.par"), "leaning");
  EXPECT_EQ(leaning.fractal.julia.value().re.text(), "-0.8");
  EXPECT_EQ(leaning.view.centre.re.text(), "1.5");
  EXPECT_NEAR(leaning.view.zoom.to_double(), 4.0 / 3, 1e-12);
  expect_axes(leaning.view, {1, 0}, {1.0 / 3, 1});
}

TEST(Fractint, CornersMayLieBeyondADoublesRange) {
  const std::string start = "0.5" + std::string(400, '0');
  const Scene scene = scene_of("a { corners=" + start + "1/" + start + "5/0/3e-402 }");
  EXPECT_EQ(scene.view.centre.re.text(), start + "3");
  EXPECT_NEAR(scene.view.zoom.log2_abs(), std::log2(4.0 / 3) + 402 * std::log2(10), 1e-9);
  expect_axes(scene.view, {1, 0}, {0, 1});
}

TEST(Fractint, FindsANamedMapBesideTheFile) {
  const TemporaryFolder folder;
  write_file(folder / "a.par", "a { type=mandel colors=@COLOURS.MAP }");
  EXPECT_EQ(open_file(folder / "a.par").notes.size(), 1U);
  write_file(folder / "colours.map", sample_text("colours.map"));
  EXPECT_EQ(open_file(folder / "a.par").palette.value().stops, kTwoStops);
}

TEST(Palettes, EveryFormatGivesTheSameColours) {
  for (const char* name :
       {"colours.map", "colours.gpl", "colours.ugr", "place.kfr", "place.toml", "place.xpf"}) {
    EXPECT_EQ(open_palette(sample(name)).stops, kTwoStops) << name;
  }
  EXPECT_EQ(open_palette(sample("colours.ugr")).name, "Two; {colours}");
  EXPECT_EQ(open_palette(sample("colours.map")).name, "colours");
  EXPECT_THROW(open_palette(sample("place.f3.toml")), InputError);
}

TEST(Palettes, GimpSegmentsKeepTheirMiddlesHuesAndSteps) {
  const Palette palette = open_palette(sample("colours.ggr"));
  EXPECT_NEAR(colour_at(palette, 0.1).g, 128, 1);
  EXPECT_NEAR(colour_at(palette, 0.25).g, 191, 2);
  EXPECT_EQ(colour_at(palette, 0.6), (Rgba8{0, 255, 0}));
  EXPECT_EQ(colour_at(palette, 0.899), (Rgba8{0, 255, 0}));
  EXPECT_EQ(colour_at(palette, 0.901), (Rgba8{0, 0, 255}));
}

TEST(Palettes, AKallesPaletteChangesOnlyTheColours) {
  const TemporaryFolder folder;
  write_file(folder / "a.KFP", "Re: 1\nIm: 1\nFractalType: 1\nColors: 0,128,255,192,64,0,");
  Scene expected = scene_of(sample_text("place.mandelscope"));
  const Scene result = applied_to(expected, open_file(folder / "a.KFP"));
  expected.look.base().palette = {"a", kTwoStops};
  EXPECT_EQ(result, expected);
}

TEST(Pictures, OpenAsTheTextThatTheyCarry) {
  const TemporaryFolder folder;
  for (const char* name : {"place.mandelscope", "place.kfr", "place.f3.toml", "place.xpf"}) {
    std::string png = encode_png({1, 1}, std::vector<Rgba8>(1), "2026-01-02, 12.5");
    png.insert(png.size() - 12, png_chunk("tEXt", std::string("Comment") + '\0' + sample_text(name)));
    write_file(folder / "misnamed.toml", png);
    EXPECT_EQ(open_file(folder / "misnamed.toml").scene.value().view, scene_of(sample_text(name)).view)
        << name;
  }
  EXPECT_TRUE(is_refused(encode_png({1, 1}, std::vector<Rgba8>(1)), {"no scene"}));
}

}  // namespace
}  // namespace mandelscope
