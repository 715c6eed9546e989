#include "tour/timeline.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <initializer_list>
#include <string>

#include "modules.hpp"
#include "scene/view/transform.hpp"

namespace mandelscope {
namespace {

Scene scene_at(const std::string& re, const std::string& im, const std::string& zoom) {
  Scene scene;
  scene.view = {{Decimal::parse(re), Decimal::parse(im)}, Decimal::parse(zoom)};
  return scene;
}

Scene julia_of(const std::string& re, const std::string& im, const std::string& zoom) {
  Scene scene = scene_at("0", "0", zoom);
  scene.fractal.julia = {Decimal::parse(re), Decimal::parse(im)};
  return scene;
}

Tour tour_of(std::initializer_list<Scene> scenes) {
  Tour tour;
  for (const Scene& scene : scenes) tour.stops.emplace_back().scene = scene;
  return tour;
}

Scene deep_west() {
  return scene_at("-1.7" + std::string(1003, '3'), "0", "1e1000");
}

Scene deep_east() {
  return scene_at("0.25" + std::string(1003, '1'), "0.01", "1e1000");
}

double depth_at(const Timeline& timeline, double seconds) {
  return timeline.at(seconds).scene.view.zoom.log2_abs();
}

double halfway_to(const Timeline& timeline, std::size_t stop) {
  return (timeline.departure(stop - 1) + timeline.arrival(stop)) / 2;
}

TEST(Timeline, ShowsEachStopExactlyAndScalesAllTimes) {
  Tour tour = tour_of({Scene(), deep_west(), julia_of("-0.8", "0.156", "1"), deep_east()});
  tour.colours_travel = true;
  tour.stops[2].travel = 40;
  tour.stops[2].hold = 5;
  const Timeline natural(tour);
  EXPECT_EQ(natural.arrival(2) - natural.departure(1), 40);
  EXPECT_EQ(natural.departure(2) - natural.arrival(2), 5);
  tour.seconds = 60;
  const Timeline scaled(tour);
  EXPECT_EQ(scaled.seconds(), 60);
  for (std::size_t stop = 0; stop < tour.stops.size(); ++stop) {
    EXPECT_EQ(scaled.at(scaled.arrival(stop)).scene, tour.stops[stop].scene);
    EXPECT_EQ(scaled.at(scaled.departure(stop)).scene, tour.stops[stop].scene);
    EXPECT_NEAR(scaled.arrival(stop) / 60, natural.arrival(stop) / natural.seconds(), 1e-12);
  }
}

TEST(Timeline, SpendsADeepJourneyInDivesOfSteadySpeed) {
  const Timeline timeline(tour_of({deep_west(), deep_east()}));
  double now = 0;
  double diving = 0;
  for (const Shot& shot : timeline.shots()) {
    EXPECT_EQ(shot.begin, now);
    now = shot.end;
    if (shot.kind != Shot::Kind::Dive) continue;
    diving += shot.end - shot.begin;
    for (const double share : {0.001, 0.5, 0.999}) {
      const Moment moment = timeline.at(std::lerp(shot.begin, shot.end, share));
      EXPECT_EQ(moment.stop, shot.stop);
      EXPECT_EQ(moment.scene.view.centre, timeline.tour().stops[shot.stop].scene.view.centre);
    }
  }
  EXPECT_EQ(now, timeline.seconds());
  EXPECT_GT(diving, 0.99 * timeline.seconds());
  const auto speed = [&](double time) {
    return (depth_at(timeline, time + 0.01) - depth_at(timeline, time));
  };
  EXPECT_NEAR(-speed(10), speed(timeline.seconds() - 10), 1e-6);
  EXPECT_LT(std::abs(speed(timeline.departure(0)) / speed(10)), 1e-3);
}

TEST(Timeline, PassesAStopWithoutAHoldAndCutsToOneWithoutTravel) {
  Tour tour = tour_of({scene_at("0", "1", "10"), scene_at("0", "1", "1e10"), scene_at("0", "1", "1e20")});
  tour.stops[1].hold = 0;
  const Timeline passing(tour);
  const double time = passing.arrival(1);
  const double coming = depth_at(passing, time) - depth_at(passing, time - 0.01);
  EXPECT_GT(coming, 0.01);
  EXPECT_NEAR(depth_at(passing, time + 0.01) - depth_at(passing, time), coming, 1e-4);
  tour.stops[1].travel = 0;
  const Timeline cut(tour);
  EXPECT_EQ(cut.at(cut.arrival(1) - 1e-6).scene, tour.stops[0].scene);
  EXPECT_EQ(cut.at(cut.arrival(1)).scene, tour.stops[1].scene);
}

TEST(Timeline, MorphsAJuliaSetFromWhereThatCanBeFollowed) {
  const Timeline wide(tour_of({julia_of("-0.8", "0.2", "1.2"), julia_of("-0.4", "0.6", "1.2")}));
  const Scene middle = wide.at(halfway_to(wide, 1)).scene;
  EXPECT_EQ(middle.view, wide.tour().stops[0].scene.view);
  EXPECT_NEAR(middle.fractal.julia.value_or(DecimalComplex()).im.to_double(), 0.4, 1e-9);
  EXPECT_TRUE(wide.notes().empty());

  const Timeline deep(tour_of({julia_of("-0.8", "0.2", "1e50"), julia_of("-0.4", "0.6", "1e50")}));
  EXPECT_LT(depth_at(deep, halfway_to(deep, 1)), 3);
  EXPECT_EQ(deep.at(halfway_to(deep, 1) / 2).scene.fractal, deep.tour().stops[0].scene.fractal);
}

TEST(Timeline, BlendsTheParametersOfATypedFormula) {
  Tour tour = tour_of({Scene(), Scene()});
  TypedFormula formula("z = 0: z = z^p1 + pixel, |z| <= p2");
  formula.arguments.parameters = {DecimalComplex::from(2), DecimalComplex::from(4)};
  tour.stops[0].scene.fractal.formula = formula;
  formula.arguments.parameters = {DecimalComplex::from({4, 1}), DecimalComplex::from(1000)};
  tour.stops[1].scene.fractal.formula = formula;
  const Timeline timeline(tour);
  const Moment middle = timeline.at(halfway_to(timeline, 1));
  EXPECT_FALSE(middle.incoming);
  EXPECT_EQ(middle.scene.view, View());
  ASSERT_TRUE(middle.scene.fractal.formula.typed());
  const auto power = middle.scene.fractal.formula.typed()->arguments.parameters[0].rounded();
  EXPECT_NEAR(power.real(), 3, 1e-9);
  EXPECT_NEAR(power.imag(), 0.5, 1e-9);
}

TEST(Timeline, BlendsTheLookAndTheLimit) {
  Tour tour = tour_of({Scene(), Scene()});
  tour.stops[0].scene.iterations = 100;
  tour.stops[1].scene.iterations = 10'000;
  tour.stops[0].scene.look.lighting.slope_lighting = 0;
  tour.stops[1].scene.look.lighting.slope_lighting = 1;
  const Timeline timeline(tour);
  const Moment middle = timeline.at(halfway_to(timeline, 1));
  EXPECT_FALSE(middle.incoming);
  EXPECT_EQ(middle.scene.iterations, 1000U);
  EXPECT_NEAR(middle.scene.look.lighting.slope_lighting, 0.5, 1e-9);
}

TEST(Timeline, CrossFadesWhatCannotBlendAndSaysSo) {
  using Change = void (*)(Scene&);
  for (const Change change : std::initializer_list<Change>{
           [](Scene& scene) { scene.fractal.formula = lines_from("tricorn"); },
           [](Scene& scene) { scene.fractal.julia.emplace(); },
           [](Scene& scene) { scene.fractal.formula = TypedFormula("z = 0: z = z^3 + pixel, |z| <= 4"); },
           [](Scene& scene) { scene.view.transform = kFlip; },
           [](Scene& scene) { scene.look.base().mapping = Mapping::Linear; },
           [](Scene& scene) { scene.iterations = 20; },
           [](Scene& scene) { scene.precision = Precision::Float; }}) {
    Tour tour = tour_of({Scene(), Scene()});
    change(tour.stops[1].scene);
    const Timeline timeline(tour);
    const Moment middle = timeline.at(halfway_to(timeline, 1));
    EXPECT_EQ(middle.scene, tour.stops[0].scene);
    EXPECT_EQ(middle.incoming, tour.stops[1].scene);
    EXPECT_NEAR(middle.fade, 0.5, 1e-6);
    EXPECT_EQ(timeline.notes().size(), 1U);
    EXPECT_EQ(timeline.shots()[1].kind, Shot::Kind::Fade);
  }
}

TEST(Timeline, TurnsThePaletteWithoutAJump) {
  Tour tour = tour_of({deep_west(), deep_east(), Scene()});
  tour.colours_travel = true;
  tour.seconds = 120;
  tour.stops[2].scene.look.animation = 0.1;
  const Timeline timeline(tour);
  double turned = 0;
  double last = 0;
  for (int frame = 1; frame <= 1200; ++frame) {
    const Look look = timeline.at(frame / 10.0).scene.look;
    const double step = std::abs(std::remainder(look.offset - last, 1));
    ASSERT_LT(step, 0.03) << frame;
    ASSERT_EQ(look.animation, 0);
    turned += step;
    last = look.offset;
  }
  EXPECT_GT(turned, 8);
}

TEST(Timeline, SaysWhenTheColoursCannotTravel) {
  const auto travelling = [](const Scene& goal) {
    Tour tour = dive(Scene(), goal, 2);
    tour.colours_travel = true;
    return Timeline(tour);
  };
  EXPECT_TRUE(travelling(deep_west()).notes().empty());
  EXPECT_NEAR(travelling(deep_west()).at(1).scene.look.offset, 0.5, 0.01);
  EXPECT_EQ(travelling(scene_at("-0.6", "0", "1000")).notes().size(), 1U);
  Scene ramp = deep_west();
  ramp.look.base().repeats = false;
  EXPECT_TRUE(travelling(ramp).notes().back().starts_with("The colours do not travel"));
}

}  // namespace
}  // namespace mandelscope
