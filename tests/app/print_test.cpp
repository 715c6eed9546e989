#include <gtest/gtest.h>

#include "app/running_application.hpp"
#include "app/storage/settings.hpp"
#include "app/storage/thumbnails.hpp"
#include "app/view/crop_frame.hpp"
#include "app/view/explorer.hpp"
#include "formats/save.hpp"
#include "output/picture/estimate.hpp"
#include "platform/atomic_file.hpp"
#include "platform/folders.hpp"
#include "scene/whole_set.hpp"

namespace mandelscope {
namespace {

constexpr Size kOnScreen{800, 400};

TEST(CropFrame, TheExportShowsWhatTheFrameHolds) {
  CropFrame frame{{4000, 2000}};
  EXPECT_EQ(frame.cropped(View()), View());
  frame.drag_corner({500, 50}, kOnScreen, false);
  EXPECT_EQ(frame.size, (Size{2667, 4000}));
  const PositionMap map = position_map(frame.cropped(View()), frame.size, View(), kOnScreen);
  EXPECT_LT(glm::distance(map({0, 0}), {300, 50}), 0.1);
  EXPECT_EQ(frame.cropped(View()).centre, View().centre);
}

TEST(CropFrame, KeepsALockedAspectAndStaysInThePicture) {
  CropFrame frame{{4000, 2000}};
  frame.resize({4000, 1000}, kOnScreen);
  EXPECT_NEAR(frame.extent(kOnScreen).x, 800, 1.5);
  frame.drag_corner({600, 210}, kOnScreen, true);
  EXPECT_EQ(frame.size, (Size{4000, 1000}));
  EXPECT_EQ(frame.extent(kOnScreen), glm::dvec2(400, 100));
  frame.drag_corner({-900, 900}, kOnScreen, true);
  EXPECT_NEAR(frame.extent(kOnScreen).x, 800, 1.5);
}

TEST(Estimate, OfTheFileSizeIsWithinAFactorOfTwo) {
  const TemporaryFolder folder;
  Engine engine({.backend = BackendKind::Cpu});
  const PictureJob job{.size = {640, 360}, .samples = 1, .path = folder / "a.jpg"};
  const PictureEstimate estimate = estimate_picture(engine, job, {});
  EXPECT_FALSE(exists(job.path));
  export_picture(engine, job, {});
  EXPECT_NEAR(std::log2(estimate.bytes / static_cast<double>(file_size(job.path))), 0, 1);
}

TEST(Thumbnails, AreDrawnForPlacesAndNotForOtherFiles) {
  const TemporaryFolder folder;
  save_scene(folder / "a.mandelscope", Scene());
  write_file(folder / "notes.txt", "milk, eggs");
  const Bitmap home = thumbnail_of_file(folder / "a.mandelscope", {32, 18}, {}).value();
  EXPECT_EQ(home.pixels.at(9 * 32 + 18).b, Look().interior.b);
  EXPECT_NE(home.pixels.at(0).b, Look().interior.b);
  EXPECT_FALSE(thumbnail_of_file(folder / "notes.txt", {32, 18}, {}));
}

TEST(Settings, KeepTheWindowAndTheRecentFiles) {
  Settings settings;
  settings.window_size = {5120, 2880};
  settings.interface_percent = 150;
  settings.morph_depth = 0.875;
  for (const char* name : {"a.png", "b, 'c'.png", "a.png"}) settings.remember_file(name);
  ASSERT_EQ(settings.recent_files.size(), 2);
  EXPECT_TRUE(settings.recent_files.front().ends_with("a.png"));
  EXPECT_EQ(parse_settings(settings_text(settings)), settings);
  EXPECT_EQ(parse_settings(settings_text({})), Settings());
}

TEST(Explorer, LockedZoomKeepsEveryDigitOfTheCentre) {
  Explorer explorer({}, kOnScreen);
  explorer.toggle_zoom_lock();
  explorer.scroll({10, 10}, 5, 0);
  explorer.advance(0.1, {.zoom = 1, .anchor = {10, 10}}, {});
  EXPECT_EQ(explorer.scene().view.centre, View().centre);
  EXPECT_GT(explorer.scene().view.zoom.to_double(), 4.3);
}

TEST(Explorer, TheJuliaHandleFollowsADrag) {
  Explorer explorer({}, kOnScreen);
  explorer.toggle_julia({380, 170});
  const Scene before = explorer.scene();
  const glm::dvec2 handle = explorer.julia_handle().value();
  EXPECT_TRUE(explorer.is_on_julia_handle(handle + 3.0));
  explorer.drag_julia_constant({20, 0});
  explorer.drag_julia_constant({0, -7});
  EXPECT_LT(glm::distance(explorer.julia_handle().value(), handle + glm::dvec2(20, -7)), 1e-6);
  EXPECT_EQ(explorer.scene().view, before.view);
  explorer.undo();
  EXPECT_EQ(explorer.scene(), before);
}

TEST(Explorer, TheWholeSetFollowsTheWindowsShapeAndASavedViewDoesNot) {
  constexpr Size kUpright{400, 800};
  Explorer explorer({}, kOnScreen);
  explorer.resize(kUpright);
  EXPECT_EQ(explorer.scene().view, View());
  explorer.go_home();
  EXPECT_EQ(explorer.scene().view.zoom.to_double(), 0.7);
  explorer.resize(kOnScreen);
  EXPECT_EQ(explorer.scene().view, View());
  explorer.toggle_julia({380, 170});
  explorer.resize(kUpright);
  EXPECT_EQ(explorer.scene().view, fitted_home(explorer.scene().fractal, kUpright));
  explorer.drag({5, 0});
  const View moved = explorer.scene().view;
  explorer.resize(kOnScreen);
  EXPECT_EQ(explorer.scene().view, moved);
}

TEST_F(ApplicationThreads, ARecordedContrastIsShownUntilTheViewIsMoved) {
  const Contrast recorded{{7, 300}};
  Scene scene;
  record_contrast(scene, recorded);
  Application& app = start(scene);
  ASSERT_TRUE(comes_to_rest());
  EXPECT_EQ(app.view().status().contrast, recorded);
  app.explorer().drag({5, 0});
  ASSERT_TRUE(comes_to_rest());
  EXPECT_EQ(app.view().status().contrast, contrast_for(scene.look, *app.view().status().statistics));
}

TEST_F(ApplicationThreads, PlacingACropKeepsTheContrast) {
  Application& app = start(Scene());
  ASSERT_TRUE(comes_to_rest());
  const Contrast before = app.view().status().contrast;
  const auto rests_while_held = [&] {
    app.contrast_hold().hold();
    return runs_until([&] {
      app.contrast_hold().hold();
      return !app.explorer().is_moving() && !app.view().is_busy();
    });
  };
  ASSERT_TRUE(rests_while_held());
  app.explorer().drag({30, 10});
  app.explorer().scroll({20, 20}, 6, 0);
  ASSERT_TRUE(rests_while_held());
  EXPECT_EQ(app.view().status().contrast, before);
  EXPECT_EQ(recorded_contrast(app.scene()), before);

  ASSERT_TRUE(comes_to_rest());
  app.update(0.05, {}, {});
  EXPECT_EQ(recorded_contrast(app.scene()), before);
  app.explorer().drag({1, 0});
  ASSERT_TRUE(comes_to_rest());
  EXPECT_NE(app.view().status().contrast, before);
}

TEST_F(ApplicationThreads, AJobsWarningsComeWhileItRuns) {
  Application& app = start();
  app.jobs().start(Job::Kind::Background, "film", [](const Progress& progress) {
    progress.warner("too deep");
    EXPECT_TRUE(eventually([&] { return progress.stop.stop_requested(); }));
    return Job::Finish();
  });
  EXPECT_TRUE(runs_until([&] { return says("film: too deep"); }));
  EXPECT_TRUE(app.jobs().has(Job::Kind::Background));
}

}  // namespace
}  // namespace mandelscope
