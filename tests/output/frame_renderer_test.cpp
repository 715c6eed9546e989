// Keyframes, short orbits and captions.
#include "output/film/frame_renderer.hpp"

#include "colour/palettes/presets.hpp"
#include "deep/reference/reference.hpp"
#include "formats/open.hpp"

#include "output/films.hpp"

namespace mandelscope {
namespace {

// A job's frames, in any order.
struct Shoot {
  Shoot(Engine& on, VideoJob film) : engine(on), job(std::move(film)), board(job, {}) {}

  Bitmap frame(int number) {
    const Frame made = renderer.wait(renderer.start(number, FrameFormat::Rgba, {}));
    scene = made.scene;
    return {job.size, {made.pixels().begin(), made.pixels().end()}};
  }

  std::size_t frames_between_keyframes() {
    const FilmPlanner planner(engine, job, board, effort, {});
    std::size_t count = 0;
    for (const Passage& passage : board.passages()) {
      const KeyframePlan plan(job, board, planner, passage, engine.pool(), {});
      for (int number = passage.first; number <= passage.last; ++number)
        count += plan.mix_at(number).value_or(KeyframePlan::Mix()).share > 0 ? 1 : 0;
    }
    return count;
  }

  Engine& engine;
  VideoJob job;
  Storyboard board;
  Effort effort;
  FrameRenderer renderer{engine, job, board, effort, {}};
  Scene scene;  // of the last frame
};

VideoJob slow_dive(const Look& look, double spin_degrees = 0) {
  Scene start = near_i("1e3");
  Scene goal = near_i("3e3");
  start.look = goal.look = look;
  return film_of(dive(start, goal, 2, spin_degrees), {96, 54});
}

TEST_F(Exports, FramesFromKeyframesAreAsCloseToTheTruthAsThosePaintedOneByOne) {
  constexpr double kErrorOfAFade = 42;  // in decibels: two steps of 8 bits

  Engine gl({.backend = BackendKind::Gl});
  for (const auto& [look, spin] : {std::pair("default", 0), {"default", 30}, {"flames", 0}}) {
    const VideoJob job = slow_dive(preset_named(look), spin);
    Shoot film(engine_, job);
    Shoot one_by_one(gl, job);
    EXPECT_GT(film.frames_between_keyframes(), 30U) << look;
    for (const int number : {0, 13, 27, 30, 33, 46, 59}) {
      const Bitmap frame = film.frame(number);
      export_picture(engine_,
                     {.scene = film.scene, .size = job.size, .samples = 32, .path = folder_ / "a.png"}, {});
      const Bitmap truth = read_png(folder_ / "a.png");
      EXPECT_GT(psnr(frame, truth), std::min(psnr(one_by_one.frame(number), truth) - 1, kErrorOfAFade))
          << look << ", frame " << number;
    }
  }
}

TEST_F(Exports, NoFadeStandsInForColoursThatRaceOrForMovingEdges) {
  Look racing;
  racing.animation = 3;
  Look circling;
  circling.animation = 30.0 / 4;
  Look banded;
  banded.animation = 0.2;
  banded.base().steps = 6;
  for (const Look& look : {racing, circling, banded})
    EXPECT_EQ(Shoot(engine_, slow_dive(look)).frames_between_keyframes(), 0U) << look.animation;
}

TEST_F(Exports, AFilmHasTheMaskAndTheVignetteOfAPicture) {
  Look look{.finishing = {.saturation = 0.5, .vignette = 0.9}};
  look.layers.push_back({.palette = {"reef"}, .mask = {mask_of(ColourSource::EscapeValue)}});
  const VideoJob job = slow_dive(look);
  EXPECT_EQ(Shoot(engine_, job).frames_between_keyframes(), 0U);
  Engine gl({.backend = BackendKind::Gl});
  for (Engine* engine : {&engine_, &gl}) {
    Shoot film(*engine, job);
    const Bitmap frame = film.frame(27);
    export_picture(engine_, {.scene = film.scene, .size = job.size, .samples = 32, .path = folder_ / "a.png"},
                   {});
    EXPECT_GT(psnr(frame, read_png(folder_ / "a.png")), 30);
  }
}

TEST_F(Exports, AFrameBetweenKeyframesDoesNotDependOnThoseBeforeIt) {
  VideoJob job = slow_dive({}, 20);
  job.tour.stops.push_back({.scene = near_i("1e3"), .travel = 4, .hold = 1});
  job.tour.stops[1].hold = 1;
  job.tour.stops[1].travel = 4;
  job.tour.seconds = 5;
  job.shutter = 0.5;
  Shoot in_order(engine_, job);
  std::vector<Bitmap> frames(in_order.board.frames());
  for (std::size_t number = 0; number < frames.size(); ++number)
    frames[number] = in_order.frame(static_cast<int>(number));
  Shoot jumping(engine_, job);
  for (const int number : {149, 31, 70, 100, 5, 61, 134})
    EXPECT_EQ(psnr(jumping.frame(number), frames[number]), HUGE_VAL) << number;
}

TEST_F(Exports, AMinibrotOnTheWayIsDrawnWithAnOrbitOfItsOwnPeriod) {
  // The goal lies just beside a minibrot of period 16, and has a period of 226 itself.
  Scene goal = scene_at("0.41289211327250987830", "0.149502468447918098", "1e17");
  goal.iterations = 100'000;
  Engine floats({.backend = BackendKind::Gl, .doubles = false});
  const VideoJob job = film_of(dive(near_i("1"), goal, 0.1), {16, 10});
  const Storyboard board(job, {});
  Effort effort;
  FilmPlanner planner(floats, job, board, effort, {});
  const auto orbit_steps_at = [&](const char* zoom) {
    Scene passing = goal;
    passing.view.zoom = Decimal::parse(zoom);
    return planner.plan(board.passages().back(), passing, Framing::whole({1920, 1080}), 100'000, {})
        .reference->centre_steps;
  };
  EXPECT_EQ(orbit_steps_at("3e4"), 16U);
  EXPECT_EQ(orbit_steps_at("1e17"), 226U);
  EXPECT_EQ(orbit_steps_at("3e4"), 16U);
}

TEST_F(Exports, ACaptionFadesAndFitsFramesOfEveryShapeOnEveryDevice) {
  Scene black = scene_at("0", "0", "100");
  black.look.interior = {0, 0, 0};
  Tour tour;
  tour.stops = {{.scene = black, .hold = 1}, {.scene = black, .travel = 1, .hold = 8}};
  tour.stops[1].caption =
      "A caption that is far too long for one line of an upright frame, or of a square one";
  Engine gl({.backend = BackendKind::Gl});
  for (const Size size : {Size{320, 180}, {180, 320}, {180, 180}}) {
    VideoJob job = film_of(tour, size);
    job.fps = 5.1;  // a frame every 0.2 s
    Shoot film(engine_, job);
    const auto brightest = [&](int number) {
      return std::ranges::max(film.frame(number).pixels, {}, &Rgba8::g).g;
    };
    EXPECT_EQ(brightest(7), 0);
    EXPECT_NEAR(brightest(9), brightest(10) / 2.0, 12);
    EXPECT_GT(brightest(10), 200);
    const Bitmap frame = film.frame(10);
    for (int at = 0; at < std::ssize(frame.pixels); ++at) {
      const double x = 1.0 * (at % size.width) / size.width;
      const double y = 1.0 * at / size.width / size.height;
      ASSERT_TRUE(frame.pixels[at].g == 0 || (x > 0.05 && x < 0.95 && y > 0.5 && y < 0.95)) << x << ", " << y;
    }
    EXPECT_GT(psnr(Shoot(gl, job).frame(9), film.frame(9)), 50);
  }
}

TEST_F(Exports, AFilmWarnsOfCharactersThatNoFontHas) {
  VideoJob job = dive_to(near_i("2"), 0.1, {16, 10});
  job.tour.stops[1].caption = "a\u0378";
  const std::vector<std::string> warnings = Shoot(engine_, job).effort.warnings;
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find("\"\u0378\""), std::string::npos);
}

}  // namespace
}  // namespace mandelscope
