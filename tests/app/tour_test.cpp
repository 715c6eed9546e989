#include <gtest/gtest.h>

#include <optional>

#include "app/actions/file_actions.hpp"
#include "app/application.hpp"
#include "app/guided_tours.hpp"
#include "formats/open.hpp"
#include "modules.hpp"
#include "platform/folders.hpp"
#include "scene/view/navigation.hpp"
#include "viewport/eventually.hpp"

namespace mandelscope {
namespace {

constexpr Size kTiny{64, 36};

class TourThreads : public testing::Test {
 protected:
  Application& start() {
    return app_.emplace(ApplicationOptions{.engine = {.backend = BackendKind::Cpu, .threads = 1},
                                           .samples = 1,
                                           .size = kTiny,
                                           .config_folder = folder_.path(),
                                           .state_folder = folder_.path(),
                                           .data_folder = folder_.path()});
  }

  static Scene zoomed_in(double octaves) {
    Scene scene;
    scene.view = zoomed(scene.view, kTiny, {20, 10}, octaves);
    return scene;
  }

  TemporaryFolder folder_;
  std::optional<Application> app_;
};

TEST(GuidedTours, LeaveTimeToReadEachCaptionAndTheFirstTakesTwoMinutes) {
  for (const GuidedTour& guided : kGuidedTours) {
    const Timeline timeline(open_guided(guided, kTiny));
    for (const std::string& note : timeline.notes())
      EXPECT_EQ(note.find("caption"), std::string::npos) << note;
    for (const TourStop& stop : timeline.tour().stops)
      EXPECT_LE(stop.scene.iterations.value(), 20'000U) << stop.name;
  }
  EXPECT_NEAR(Timeline(open_guided(kGuidedTours.front(), kTiny)).seconds(), 120, 1);
}

TEST_F(TourThreads, PlaysToTheLastStopAsOneStepOfTheHistory) {
  Application& app = start();
  const Scene before = app.scene();
  app.tour().add_stop(zoomed_in(1));
  app.tour().add_stop(zoomed_in(9));
  app.tour().play();
  double depth = 0;
  while (app.tour().is_playing()) {
    app.update(0.1, {}, {});
    app.explorer().end_gesture();
    const double next = app.explorer().shown_view().zoom.log2_abs();
    EXPECT_GT(next, depth - 1e-9);
    depth = next;
  }
  EXPECT_EQ(app.scene(), zoomed_in(9));
  app.explorer().undo();
  EXPECT_EQ(app.scene(), before);
}

TEST_F(TourThreads, StopsWhenTheUserTakesOver) {
  Application& app = start();
  app.tour().add_stop(zoomed_in(1));
  app.tour().add_stop(zoomed_in(9));
  app.tour().seek(3);
  app.tour().play();
  app.update(0.1, {}, {});
  app.explorer().drag({5, 0});
  const Scene dragged = app.scene();
  app.update(0.1, {}, {});
  EXPECT_FALSE(app.tour().is_playing());
  EXPECT_EQ(app.scene(), dragged);
}

TEST_F(TourThreads, DrawsBothSidesOfACrossFade) {
  Application& app = start();
  Scene other;
  other.fractal.formula = lines_from("tricorn");
  app.tour().add_stop({});
  app.tour().add_stop(other);
  const Timeline& timeline = *app.tour().timeline();
  app.tour().seek((timeline.departure(0) + timeline.arrival(1)) / 2);
  ASSERT_TRUE(eventually([&] {
    app.update(0.1, {}, {});
    return app.cross_fade().composition() != nullptr && app.view().shows_request();
  }));
  EXPECT_NEAR(app.cross_fade().opacity(), 0.5, 1e-6);
  EXPECT_EQ(app.cross_fade().composition()->parts.front().picture->scene().fractal, other.fractal);
  EXPECT_EQ(app.scene().fractal, Fractal());

  app.tour().seek(timeline.seconds());
  app.update(0.1, {}, {});
  EXPECT_EQ(app.cross_fade().opacity(), 1) << "the window's own viewport has no picture of it yet";
  EXPECT_TRUE(eventually([&] {
    app.update(0.1, {}, {});
    return app.cross_fade().composition() == nullptr;
  }));
}

TEST_F(TourThreads, IsEditedUndoneSavedAndKeptForTheNextStart) {
  Application& app = start();
  for (const char* name : {"a", "b", "c"}) app.tour().add_stop(zoomed_in(name[0] - 'a'), name);
  Tour moved = app.tour().tour();
  move_stop(moved, 0, 2);
  EXPECT_EQ(moved.stops[0].name + moved.stops[1].name + moved.stops[2].name, "bca");
  app.tour().set_tour(moved);
  app.files().save_tour_as(folder_ / "mine.tour");
  app.tour().set_tour({});
  app.tour().undo();
  EXPECT_EQ(start().tour().tour(), moved);

  app_->tour().set_tour({});
  EXPECT_EQ(start().tour().timeline(), nullptr);
  app_->files().show_document(open_file(folder_ / "mine.tour"));
  EXPECT_EQ(app_->tour().tour(), moved);
  EXPECT_EQ(app_->scene(), moved.stops[0].scene);
}

}  // namespace
}  // namespace mandelscope
