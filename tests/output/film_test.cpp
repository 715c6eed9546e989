// What a film's frames show, and what they cost.
#include <algorithm>
#include <cmath>

#include "colour/palettes/presets.hpp"
#include "formats/open.hpp"
#include "formula/catalogue/classics.hpp"
#include "output/film/exposure_curve.hpp"
#include "output/film/film_planner.hpp"
#include "output/films.hpp"
#include "scene/view/navigation.hpp"
#include "scene/view/transform.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

constexpr double kSameToTheEye = 35;  // in decibels

Scene smooth_scene(std::string_view zoom) {
  return scene_at("-0.2", "1.2", zoom);
}

bool is_one_map(const VideoJob& job) {
  const Storyboard board(job, {});
  return board.passages().size() == 1 && board.passages().front().is_mapped;
}

class Films : public Exports {
 protected:
  std::vector<Bitmap> frames_of(VideoJob job, Engine& engine) {
    job.path = folder_ / "frames";
    fs::remove_all(job.path);
    std::vector<Bitmap> frames(export_video(engine, job, {}).frames);
    for (std::size_t frame = 0; frame < frames.size(); ++frame)
      frames[frame] = read_png(frame_path(job.path, static_cast<int>(frame)));
    return frames;
  }
  std::vector<Bitmap> frames_of(const VideoJob& job) { return frames_of(job, engine_); }

  // Of the film that was made last.
  Scene scene_of(int frame) const { return open_file(frame_path(folder_ / "frames", frame)).scene.value(); }

  Bitmap picture_of(const Scene& scene, Size size) {
    export_picture(engine_, {.scene = scene, .size = size, .samples = 4, .path = folder_ / "direct.png"}, {});
    return read_png(folder_ / "direct.png");
  }

  // The last frame is held against the last stop itself, whose contrast is its own.
  void expect_direct_renders(const VideoJob& job, int stride = 1) {
    const std::vector<Bitmap> frames = frames_of(job);
    const int last = job.frames() - 1;
    for (int frame = last; frame >= 0; frame -= stride) {
      const Scene scene = frame == last ? job.tour.stops.back().scene : scene_of(frame);
      EXPECT_GT(psnr(frames[frame], picture_of(scene, job.size)), kSameToTheEye) << "frame " << frame;
    }
  }
};

TEST(Storyboard, ADiveIsSteadyWithEasedEnds) {
  const Scene goal = near_i("1e14");
  const VideoJob job = film_of(dive(whole_set_for(goal, {16, 9}), goal, 20, 90), {160, 90});
  const Storyboard board(job, {});
  const auto view_at = [&](int frame) { return board.at(frame).scene.view; };
  const auto speed = [&](int frame) {
    return view_at(frame + 1).zoom.log2_abs() - view_at(frame).zoom.log2_abs();
  };
  EXPECT_EQ(view_at(0).centre, View().centre);
  EXPECT_NEAR(rotation_degrees(view_at(0)), -90, 1e-9);
  EXPECT_EQ(view_at(599), goal.view);
  EXPECT_NEAR(speed(100), speed(500), 1e-9);
  EXPECT_LT(std::max(speed(0), speed(598)), speed(300) / 100);
  for (int frame = 1; frame < 599; ++frame) EXPECT_NEAR(speed(frame), speed(frame - 1), speed(300) / 25);
}

TEST(Storyboard, MapsCoverTheirFramesAndKeepAllStripsOfEach) {
  const VideoJob job = film_of(dive(scene_at("-2", "0", "1e4"), near_i("1e5"), 10, 200), {320, 180});
  const Storyboard board(job, {});
  int mapped = 0;
  for (int frame = 0; frame < board.frames(); ++frame) {
    if (!board.passage_at(frame).is_mapped) continue;
    ++mapped;
    const ExponentialMap map = board.map_of(board.passage_at(frame));
    const View view = board.at(frame).scene.view;
    ASSERT_TRUE(map.covers(view)) << frame;
    for (std::size_t tier = 0; tier < map.tiers().size(); ++tier) {
      const auto [first, last] = map.strips_for(tier, log2_scale_of(view, job.size));
      ASSERT_LT(last - first, map.tiers()[tier].slots) << frame;
    }
  }
  EXPECT_GT(mapped, board.frames() * 3 / 4);
}

TEST(Storyboard, PlanningCanBeCancelled) {
  std::stop_source stop;
  stop.request_stop();
  const VideoJob job = dive_to(Scene(), 33333, {16, 9});
  EXPECT_THROW(Storyboard(job, {stop.get_token()}), Cancelled);
}

TEST(ExposureCurve, HidesAnOddReadingAndNeverLowersTheLimitOnTheWayIn) {
  const VideoJob job = dive_to(near_i("1e9"), 20, {16, 9});
  const Storyboard board(job, {});
  ExposureCurve curve(board.takes().front(), job.fps);
  for (ExposureCurve::Reading& reading : curve.readings()) reading.exposure = {2000, {{10, 110}}};
  ExposureCurve::Reading& odd = curve.readings()[10];
  odd.exposure = {8000, {{10, 410}}};
  curve.smooth();
  EXPECT_LT(curve.contrast_at(odd.frame, Look()).range.high, 300);
  EXPECT_EQ(curve.limit_at(0), 2000U);
  EXPECT_EQ(curve.limit_at(odd.frame), 8000U);
  for (int frame = 1; frame < board.frames(); ++frame) {
    EXPECT_GE(curve.limit_at(frame), curve.limit_at(frame - 1));
    EXPECT_NEAR(curve.contrast_at(frame, Look()).range.high, curve.contrast_at(frame - 1, Look()).range.high,
                8);
  }
}

TEST(Yuv, GivesTheCodesOfBt709) {
  ThreadPool pool(1);
  const std::pair<Rgba8, std::array<int, 3>> bars[] = {{{0, 0, 0}, {16, 128, 128}},
                                                       {{255, 255, 255}, {235, 128, 128}},
                                                       {{255, 0, 0}, {63, 102, 240}},
                                                       {{0, 255, 0}, {173, 42, 26}},
                                                       {{0, 0, 255}, {32, 240, 118}}};
  for (const auto& [colour, codes] : bars) {
    std::vector<std::byte> planes(frame_bytes({3, 3}, FrameFormat::Yuv420));
    convert_to_yuv({3, 3}, std::vector(9, colour), planes, pool);
    for (std::size_t at = 0; at < planes.size(); ++at)
      EXPECT_EQ(static_cast<int>(planes[at]), codes[at < 9 ? 0 : at < 13 ? 1 : 2]) << at;
  }
}

TEST_F(Films, AFormulaThatReadsThePictureOrTheLimitGetsThoseOfEachFrame) {
  for (const std::string term : {"(real(scrnpix) > real(scrnmax)/2)", "maxit/100"}) {
    Scene start = smooth_scene("10");
    start.fractal.formula = formula_from("z = 0, c = pixel + flip(" + term + ") : z = z*z + c, |z| <= 1e4");
    start.iterations = 20;
    start.look.contrast = ContrastMode::Off;
    start.look.base().cycle_length = 1;
    Scene goal = start;
    goal.view = smooth_scene("20").view;
    goal.iterations = 90;
    expect_direct_renders(film_of(dive(start, goal, 1), {96, 54}), 14);
  }
}

TEST_F(Films, AFormulaHasOnePictureInEachSpellingWithRawValuesAndAsALastFrame) {
  constexpr Size kSpelledSize{96, 54};
  std::optional<Bitmap> named;
  for (const char* text : {"tricorn", "negy sqr add", "z = 0 : z = conj(z)^2 + pixel, |z| <= 4"}) {
    SCOPED_TRACE(text);
    Scene goal = smooth_scene("20");
    goal.fractal.formula = formula_from(text);
    const Bitmap picture = picture_of(goal, kSpelledSize);
    if (!named) named = picture;
    EXPECT_EQ(psnr(picture, *named), HUGE_VAL);
    for (const Channel channel : {Channel::Value, Channel::Count, Channel::Distance}) {
      PictureJob job{.scene = goal, .size = kSpelledSize, .path = folder_ / "beside.png"};
      job.raw_path = folder_ / "raw.npy";
      job.raw_channel = channel;
      export_picture(engine_, job, {});
      // Another loop may round a colour the other way.
      EXPECT_GT(psnr(read_png(job.path), *named), 50) << name_of(channel);
    }
    Scene start = goal;
    start.view = smooth_scene("10").view;
    EXPECT_GT(psnr(frames_of(film_of(dive(start, goal, 0.5), kSpelledSize)).back(), *named), kSameToTheEye);
  }
}

TEST_F(Films, ADiveMatchesDirectRenders) {
  for (const double spin : {0, 40}) {
    SCOPED_TRACE(spin);
    const VideoJob job = film_of(dive(smooth_scene("10"), smooth_scene("40"), 1, spin), {240, 136});
    EXPECT_TRUE(is_one_map(job));
    expect_direct_renders(job);
  }
}

TEST_F(Films, ATourThatPansTurnsStretchesAndChangesItsLookMatchesDirectRenders) {
  Tour tour;
  for (const Scene& scene :
       {smooth_scene("40"), scene_at("0.1", "1.25", "60"), scene_at("0.1", "1.25", "15")})
    tour.stops.push_back({.scene = scene, .travel = 1.5, .hold = 0.1});
  tour.stops[1].scene.view.transform = with_stretch(rotation_matrix(50), {2, 30});
  tour.stops[2].scene.look.offset = 0.4;
  for (TourStop& stop : tour.stops) stop.scene.view.transform *= kFlip;
  expect_direct_renders(film_of(tour, {160, 90}), 5);
}

TEST_F(Films, AJuliaMorphShowsEachConstant) {
  Scene start;
  Scene goal;
  start.fractal.julia = {Decimal::parse("-0.8"), Decimal::parse("0.3")};
  goal.fractal.julia = {Decimal::parse("-0.5"), Decimal::parse("0.7")};
  expect_direct_renders(film_of(dive(start, goal, 0.3), {96, 54}));
  for (int frame = 1; frame < 9; ++frame)
    EXPECT_GT(scene_of(frame).fractal.julia.value().re.to_double(),
              scene_of(frame - 1).fractal.julia.value().re.to_double());
}

TEST_F(Films, ACrossFadeMixesInLinearLight) {
  Scene black = scene_at("0", "0", "100");
  black.look.interior = {0, 0, 0};
  Scene white = black;
  white.look.interior = {255, 255, 255};
  white.fractal.formula = lines_from("tricorn");
  white.look.contrast = ContrastMode::Off;
  VideoJob job = film_of(dive(black, white, 1), {8, 8});
  job.fps = 5;
  const std::vector<Bitmap> frames = frames_of(job);
  EXPECT_EQ(frames[0].pixels[9].g, 0);
  EXPECT_NEAR(frames[2].pixels[9].g, 188, 1);
  EXPECT_EQ(frames[4].pixels[9].g, 255);
}

TEST_F(Films, MotionBlurIsTheMeanOfTheMomentsThatTheShutterIsOpen) {
  Scene start = near_i("1e3");
  Scene goal = near_i("4e3");
  for (Scene* scene : {&start, &goal}) scene->look.contrast = ContrastMode::Off;
  VideoJob job = film_of(dive(start, goal, 1, 60), {96, 54});
  job.samples = 5;  // so that no moment is smoothed by keyframes
  job.fps = 81;
  const std::vector<Bitmap> moments = frames_of(job);
  Bitmap mean = moments[40];
  for (std::size_t at = 0; at < mean.pixels.size(); ++at) {
    for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b}) {
      double light = 0;
      for (int moment = 38; moment <= 42; ++moment)
        light += std::pow(moments[moment].pixels[at].*channel, 2.2) / 5;
      mean.pixels[at].*channel = static_cast<std::uint8_t>(std::lround(std::pow(light, 1 / 2.2)));
    }
  }
  job.fps = 17;
  job.shutter = 1;
  EXPECT_GT(psnr(frames_of(job)[8], mean), psnr(moments[40], mean) + 6);
}

TEST_F(Films, TheZoomIsWrittenInOneCorner) {
  VideoJob job = dive_to(near_i("1e3"), 0.01, {320, 180});
  const Bitmap plain = frames_of(job).front();
  job.shows_zoom = true;
  const Bitmap written = frames_of(job).front();
  int white = 0;
  for (int at = 0; at < 320 * 180; ++at) {
    if (written.pixels[at] == plain.pixels[at]) continue;
    ASSERT_TRUE(at % 320 < 100 && at / 320 > 140) << at;
    white += written.pixels[at].r > 180 ? 1 : 0;
  }
  EXPECT_GT(white, 20);
}

TEST_F(Films, OpenGlMakesTheFramesOfTheCpu) {
  Engine gl({.backend = BackendKind::Gl});
  Scene other = smooth_scene("30");
  other.fractal.formula = lines_from("tricorn");
  Tour tour = dive(smooth_scene("10"), smooth_scene("40"), 1, 30);
  tour.stops[1].travel = 2;
  tour.stops.push_back({.scene = other, .travel = 1, .hold = 0});
  VideoJob job = film_of(tour, {98, 54});
  job.samples = 3;  // at 4, only the CPU would use keyframes
  job.shutter = 0.5;
  job.shows_zoom = true;
  const std::vector<Bitmap> expected = frames_of(job);
  const std::vector<Bitmap> frames = frames_of(job, gl);
  for (std::size_t frame = 0; frame < frames.size(); ++frame)
    EXPECT_GT(psnr(frames[frame], expected[frame]), 50) << frame;

  // Frames that are kept reach the movie through the host's conversion.
  job.path = folder_ / "device.mp4";
  job.checkpoints = Checkpoints::None;
  export_video(gl, job, {});
  job.path = folder_ / "host.mp4";
  job.checkpoints = Checkpoints::All;
  export_video(gl, job, {});
  EXPECT_TRUE(bytes_of(folder_ / "device.mp4") == bytes_of(job.path));
}

TEST_F(Films, AMinuteToE14IteratesASixthOfTheSamples) {
  VideoJob job = dive_to(near_i("1e14"), 60, {160, 90}, folder_ / "pieces");
  job.samples = 1;
  EXPECT_LE(export_shard(engine_, job, {}, {}).effort.samples, job.size.area() * job.frames() / 6);
}

TEST_F(Films, ADiveCostsTheSameAtAnyFrameRate) {
  const auto samples_at = [&](double fps) {
    VideoJob job =
        film_of(dive(near_i("10"), near_i("1e4"), 1), {128, 72}, folder_ / fmt::format("at-{}", fps));
    job.fps = fps;
    return static_cast<double>(export_video(engine_, job, {}).effort.samples);
  };
  EXPECT_NEAR(samples_at(120) / samples_at(30), 1, 0.02);
}

TEST_F(Films, ACrossFadeThroughTheInteriorRaisesNoLimit) {
  Scene ship = scene_at("-1.76", "-0.036", "30");
  ship.fractal.formula = lines_from("burning-ship");
  const Scene spiral = scene_at("-0.7746806", "-0.1374169", "1e4");
  const VideoJob job = film_of(dive(spiral, ship, 1.6), {48, 27});
  const Storyboard board(job, {});
  Effort effort;
  const FilmPlanner planner(engine_, job, board, effort, {});
  ASSERT_EQ(board.takes().size(), 2U);
  const Take& take = board.takes().back();
  // A picture of the first moment searches far.
  ASSERT_GT(survey(engine_, board.scene_in(1, take.first), job.size, kSurveySamples, effort, {}).limit,
            65'536U);
  for (int frame = take.first; frame <= take.last(); ++frame) {
    EXPECT_EQ(board.scene_in(1, frame).fractal, ship.fractal) << frame;
    if (board.at(frame).scene.view.centre.re.to_double() > -1) {
      EXPECT_LE(planner.exposures(1).limit_at(frame), 16'384U) << frame;
    }
  }
}

TEST_F(Films, WarnOfWhatPicturesWouldBeforeTheFirstFrame) {
  Scene too_deep = near_i("1e9");
  too_deep.precision = Precision::Float;
  Scene lacking;
  lacking.fractal.formula = formula_from("z = 0 : z = sin(z) + pixel, |z| < 50");
  lacking.look.layers.push_back(layer_of(ColourSource::InteriorMultiplier, {}));
  Scene undecided = scene_at("0", "0", "1");
  undecided.fractal.formula = formula_from("z = 0 : z = z + 1, z < 1e9");
  for (const Scene& goal : {too_deep, lacking, undecided}) {
    const Size size{16, 10};
    const std::vector<std::string> expected =
        export_picture(engine_, {.scene = goal, .size = size, .path = folder_ / "a.png"}, {}).effort.warnings;
    ASSERT_FALSE(expected.empty());
    std::stop_source stop;
    std::string heard;
    const Progress until_the_frames{.stop = stop.get_token(),
                                    .listener =
                                        [&](std::string_view stage, double) {
                                          if (stage == "Making frames") stop.request_stop();
                                        },
                                    .warner = [&](std::string_view warning) { heard += warning; }};
    EXPECT_THROW(export_video(engine_, dive_to(goal, 0.2, size, folder_ / "frames"), until_the_frames),
                 Cancelled);
    // The subject of a warning may be a frame instead of the picture.
    for (const std::string& warning : expected)
      EXPECT_NE(heard.find(warning.substr(warning.size() / 2)), std::string::npos) << warning << "\n"
                                                                                   << heard;
  }
}

TEST_F(Films, EndInTheRecordedContrastOfTheirGoal) {
  Scene goal = near_i("100");
  const Contrast contrast{{3, 70}};
  record_contrast(goal, contrast);
  const std::size_t frames = frames_of(dive_to(goal, 0.2, {16, 10})).size();
  EXPECT_EQ(recorded_contrast(scene_of(static_cast<int>(frames) - 1)), contrast);
  EXPECT_NE(recorded_contrast(scene_of(0)).value(), contrast);
}

TEST_F(Films, AFrameWhoseChannelsPassTheDevicesBuffersIsMadeInBands) {
  Engine gl({.backend = BackendKind::Gl});
  Scene scene = scene_at("3", "3", "100");
  scene.iterations = 10;
  scene.look = preset_named("flames");
  const DeviceInfo& device = gl.backend().device();
  const auto rows = static_cast<int>(device.max_samples_with(channels_of(scene).set) / 4096) + 2;
  if (rows > 2160) GTEST_SKIP() << "the buffers of " << device.name << " hold a 4K frame";
  VideoJob job = film_of({.stops = {{.scene = scene, .hold = 0}}}, {4096, rows});
  job.samples = 1;
  const Bitmap frame = frames_of(job, gl).at(0);
  EXPECT_GT(psnr(frame, frames_of(job).at(0)), 50);
}

TEST(ExponentialMap, IsCutSoThatEachStripFitsAGrid) {
  const ExponentialMap map({}, glm::dmat2(1.0), {3840, 2160}, 2200, 2, {});
  constexpr std::size_t kMost = 1'000'000;
  const int sectors = map.sectors_within(SIZE_MAX, {}, kMost);
  ASSERT_GT(sectors, 1);
  for (std::size_t tier = 0; tier < map.tiers().size(); ++tier)
    EXPECT_LE(map.framing_of(tier, 0, sectors).region.size().area(), kMost);
}

}  // namespace
}  // namespace mandelscope
