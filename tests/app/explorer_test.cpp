#include "app/view/explorer.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "app/actions/formula_actions.hpp"
#include "app/forms/place_form.hpp"
#include "app/wording.hpp"
#include "base/error.hpp"
#include "formats/open.hpp"
#include "formula/catalogue/classics.hpp"
#include "modules.hpp"
#include "numeric/decimal_arithmetic.hpp"
#include "scene/view/navigation.hpp"
#include "viewport/picture.hpp"

namespace mandelscope {
namespace {

constexpr Size kSize{1280, 720};
constexpr double kFrame = 1.0 / 60;

Scene deep_scene() {
  const std::string digits(500, '3');
  return {
      .view = {{Decimal::parse("-0.7" + digits), Decimal::parse("0.1" + digits)}, Decimal::parse("2.5e400")}};
}

void come_to_rest(Explorer& explorer) {
  for (int frame = 0; frame < 1000 && explorer.is_moving(); ++frame) explorer.advance(kFrame, {}, {});
  ASSERT_FALSE(explorer.is_moving());
}

double octaves(const View& view) {
  return view.zoom.log2_abs();
}

TEST(Explorer, ABuddhabrotStopsAtItsDepthAndLeadsBackToThePlane) {
  Explorer explorer(deep_scene(), kSize);
  explorer.toggle_buddhabrot();
  EXPECT_NO_THROW(check_limits(explorer.scene()));
  explorer.toggle_buddhabrot();
  EXPECT_EQ(explorer.scene(), deep_scene());

  explorer.toggle_buddhabrot();
  const glm::dvec2 cursor(500, 300);
  const DecimalComplex point = point_at(explorer.scene().view, kSize, cursor);
  for (int notch = 0; notch < 60; ++notch) explorer.scroll(cursor, 1, 0);
  EXPECT_EQ(explorer.scene().view.zoom.to_double(), Buddhabrot::kMaxZoom);
  EXPECT_LT(glm::distance(position_of(explorer.scene().view, kSize, point), cursor), 0.1);
  const View deepest = explorer.scene().view;
  for (int frame = 0; frame < 20; ++frame) explorer.advance(kFrame, {.zoom = 1, .anchor = cursor}, {});
  EXPECT_EQ(explorer.scene().view, deepest);

  explorer.toggle_autopilot();
  for (int frame = 0; frame < 20; ++frame) explorer.advance(kFrame, {}, {point});
  EXPECT_FALSE(explorer.is_on_autopilot());
  explorer.zoom_to_box({10, 10}, {20, 20});
  EXPECT_NO_THROW(check_limits(explorer.scene()));
  explorer.fly_to(deep_scene().view);
  come_to_rest(explorer);
  EXPECT_NO_THROW(check_limits(explorer.scene()));
}

TEST(Explorer, TheWheelEasesInWhileThePointUnderTheCursorHoldsStill) {
  for (const double notches : {3.0, -3.0, 0.2}) {
    Explorer explorer(deep_scene(), kSize);
    const glm::dvec2 cursor(200, 600);
    const DecimalComplex point = point_at(explorer.scene().view, kSize, cursor);
    explorer.scroll(cursor, notches, 0);
    int frames = 0;
    for (; explorer.is_moving(); ++frames) {
      const View before = explorer.shown_view();
      explorer.advance(kFrame, {}, {});
      EXPECT_GT((octaves(explorer.shown_view()) - octaves(before)) * notches, 0);
      EXPECT_LT(glm::distance(position_of(explorer.shown_view(), kSize, point), cursor), 0.01);
    }
    EXPECT_GT(frames, 5);
    EXPECT_NEAR(octaves(explorer.shown_view()) - octaves(deep_scene().view), notches * std::log2(1.25), 1e-9);
  }
}

TEST(Explorer, EachGestureIsOneStepToUndoAndKeepsEveryDigit) {
  Explorer explorer(deep_scene(), kSize);
  for (int notch = 0; notch < 4; ++notch) explorer.scroll({10, 10}, 1, 0);
  const Scene scrolled = explorer.scene();
  for (int step = 0; step < 4; ++step) explorer.drag({5, 5});
  explorer.end_gesture();
  Scene recoloured = explorer.scene();
  const Scene dragged = recoloured;
  for (const double offset : {0.11, 0.22}) {
    recoloured.look.offset = offset;
    explorer.adjust(recoloured);
  }
  for (const Scene& expected : {dragged, scrolled, deep_scene(), deep_scene()}) {
    explorer.undo();
    EXPECT_EQ(explorer.scene(), expected);
  }
  for (const Scene& expected : {scrolled, dragged, recoloured}) {
    explorer.redo();
    EXPECT_EQ(explorer.scene(), expected);
  }
}

TEST(Explorer, APauseOfTheWheelStartsANewStep) {
  Explorer explorer({}, kSize);
  explorer.scroll({10, 10}, 1, 0);
  const Scene first = explorer.scene();
  explorer.advance(2, {}, {});
  explorer.scroll({10, 10}, 1, 0);
  explorer.undo();
  EXPECT_EQ(explorer.scene(), first);
}

TEST(Explorer, HeldKeysPanByWholePixelsAndCoastToAStop) {
  Explorer explorer({}, kSize);
  for (int frame = 0; frame < 20; ++frame) explorer.advance(kFrame, {.pan = {1, 0}}, {});
  come_to_rest(explorer);
  const glm::dvec2 shift = position_map({}, kSize, explorer.scene().view, kSize).shift;
  EXPECT_LT(shift.x, -100);
  EXPECT_NEAR(shift.x, std::round(shift.x), 1e-6);
  explorer.undo();
  EXPECT_EQ(explorer.scene(), Scene());
}

TEST(Explorer, ABoxFillsTheWindow) {
  Explorer explorer({}, kSize);
  explorer.zoom_to_box({420, 280}, {100, 100});
  const PositionMap map = position_map({}, kSize, explorer.scene().view, kSize);
  EXPECT_LT(glm::length(map({100, 100})), 1e-6);
  EXPECT_LT(glm::distance(map({420, 280}), {1280, 720}), 1e-6);
}

TEST(Explorer, TheJuliaKeyReturnsToExactlyWhereItEntered) {
  Explorer explorer(deep_scene(), kSize);
  explorer.toggle_julia({300, 200});
  EXPECT_EQ(explorer.scene().fractal.julia, point_at(deep_scene().view, kSize, {300, 200}));
  explorer.scroll({1, 1}, 5, 0);
  explorer.toggle_julia({0, 0});
  EXPECT_EQ(explorer.scene(), deep_scene());
}

TEST(Explorer, AFlightKeepsItsGoalInSightAndLandsOnIt) {
  const View goal = deep_scene().view;
  Explorer explorer({.view = panned(zoomed(goal, kSize, centre_of(kSize), -200), kSize, {300, 100})}, kSize);
  explorer.fly_to(goal);
  for (int frame = 0; frame < 1000 && explorer.is_moving(); ++frame) {
    explorer.advance(kFrame, {}, {});
    ASSERT_LT(glm::distance(position_of(explorer.shown_view(), kSize, goal.centre), centre_of(kSize)), 320);
  }
  EXPECT_EQ(explorer.shown_view(), goal);
}

TEST(Explorer, TheAutopilotCentresItsTargetWaitsForPicturesAndYieldsToTheUser) {
  const DecimalComplex target = point_at({}, kSize, {900, 200});
  const auto dive = [&](double blur) {
    Explorer explorer({}, kSize);
    explorer.toggle_autopilot();
    for (int frame = 0; frame < 600; ++frame) explorer.advance(kFrame, {}, {target, blur});
    return explorer;
  };
  Explorer quick = dive(1);
  EXPECT_GT(octaves(quick.scene().view), 10);
  EXPECT_LT(glm::distance(position_of(quick.scene().view, kSize, target), centre_of(kSize)), 30);
  EXPECT_LT(octaves(dive(50).scene().view), 2);
  quick.drag({1, 0});
  EXPECT_FALSE(quick.is_on_autopilot());
}

TEST(PlaceForm, ConfirmedUnchangedItChangesNothing) {
  Scene scene = deep_scene();
  scene.view.transform = rotation_matrix(12.3456789012) * glm::dmat2(1, 0, 0.3, -2);
  scene.fractal.julia = scene.view.centre;
  EXPECT_EQ(PlaceForm(scene).applied_to(scene), scene);
}

TEST(PlaceForm, TakesLongNumbersAndWholePlacesAndNamesABadField) {
  PlaceForm form({});
  form.fields.re = deep_scene().view.centre.re.text();
  EXPECT_EQ(form.applied_to({}).view.centre.re, deep_scene().view.centre.re);
  form.fields.re = "-0.75, 0.1, 1e5";
  EXPECT_EQ(form.applied_to({}).view.centre.im.text(), "0.1");
  EXPECT_EQ(form.applied_to({}).view.zoom.to_double(), 1e5);
  form.fields.zoom = "-3";
  try {
    form.applied_to({});
    FAIL() << "a negative zoom was taken";
  } catch (const InputError& error) {
    EXPECT_TRUE(std::string_view(error.what()).starts_with("Zoom: "));
  }
}

TEST(PlaceForm, BareCoordinatesStayInThePresentFractal) {
  const Scene scene{.fractal = {DecimalComplex::from({-0.75, 0.25}), formula_from("burning-ship")}};
  PlaceForm form(scene);
  form.fields.re = "-0.2, 0, 1000";
  EXPECT_EQ(form.applied_to(scene).fractal, scene.fractal);
  EXPECT_EQ(form.applied_to(scene).view.zoom.to_double(), 1000);
}

TEST(Explorer, ShowsALandmarkOnlyNearTheDepthOfItsSearch) {
  const Scene scene{.view = {{Decimal::parse("-1.75"), {}}, Decimal::parse("200")}};
  Explorer explorer(scene, kSize);
  explorer.set_landmark({scene.fractal, scene.view, Decimal::parse("100"), 3});
  EXPECT_NE(explorer.landmark(), nullptr);
  explorer.go_to_whole_set(scene);
  EXPECT_EQ(explorer.landmark(), nullptr);
  explorer.go_to(scene);
  EXPECT_NE(explorer.landmark(), nullptr);
}

TEST(Wording, GivesAChosenStartAndTestInTheFormulasOwnNotation) {
  const TypedFormula cubic = *formula_from("z^3 + a z + c").typed();
  EXPECT_EQ(in_mathematics(cubic.choices().start, cubic), "sqrt(-a/3)");
  EXPECT_EQ(in_mathematics(cubic.choices().test, cubic), "|z| <= 256");
  const TypedFormula newton = *formula_from("newton(z^3 - 1)").typed();
  EXPECT_EQ(in_mathematics(newton.choices().start, newton), "c");
  EXPECT_EQ(in_mathematics(newton.choices().test, newton), "|z - previous z| > 0.0001");
  const TypedFormula given = *formula_from("z^2 + c, |z|^2 <= 2 + a").typed();
  EXPECT_EQ(in_mathematics(given.choices().test, given), "|z|^2 <= 2 + a");
  EXPECT_EQ(in_mathematics("|z| <= 100 && |z - before| > 0.25", given),
            "|z| <= 10 and |z - previous z| > 0.5");
}

TEST(Wording, RoundsWithoutLosingTheMagnitude) {
  EXPECT_EQ(zoom_text(Decimal::parse("9.9999e5000")), "1.00e5001");
  EXPECT_EQ(zoom_text(Decimal::parse("2500")), "2500");
  EXPECT_EQ(count_text(10'000'000'000), "10 000 000 000");
  EXPECT_EQ(duration_text(0.9999), "1.0 s");
}

TEST(Explorer, AMoveDoesNotLeaveTheViewHalfTilted) {
  Explorer explorer({}, kSize);
  for (const double tilt : {Explorer::kUsualTilt, 0.0}) {
    explorer.toggle_landscape();
    for (int frame = 0; frame < 20; ++frame) explorer.advance(kFrame, {}, {});
    explorer.scroll({600, 400}, 1, 0);
    come_to_rest(explorer);
    EXPECT_EQ(explorer.scene().view.tilt, tilt);
  }
}

TEST(Explorer, KeepsABuddhabrotsSettingsThroughFormulasAndOtherKindsOfPicture) {
  Scene scene{.iterations = 100'000};
  scene.buddhabrot.emplace().gamma = 2;
  Explorer explorer(scene, kSize);
  show_formula(explorer, {.formula = formula_from("burning-ship")});
  explorer.advance(kFrame, {}, {});
  explorer.toggle_landscape();
  come_to_rest(explorer);
  explorer.toggle_buddhabrot();
  EXPECT_EQ(explorer.scene().buddhabrot, scene.buddhabrot);
  EXPECT_EQ(explorer.scene().iterations, scene.iterations);
}

TEST(Explorer, KeepsAWarpWhereverItGoes) {
  constexpr Warp kWarp{Form::Sphere, 5};
  Scene scene = deep_scene();
  scene.view.warp = kWarp;
  Explorer explorer(scene, kSize);
  const std::array<std::function<void()>, 6> moves{
      [&] { explorer.go_home(); },
      [&] {
        explorer.toggle_julia({500, 300});
      },
      [&] { explorer.toggle_julia({}); },
      [&] { explorer.fly_to(View()); },
      [&] { show_formula(explorer, {.formula = formula_from("burning-ship")}); },
      [&] { explorer.go_to(applied_to(explorer.scene(), open_text("-0.75, 0.1, zoom 100"))); }};
  for (const std::function<void()>& move : moves) {
    move();
    come_to_rest(explorer);
    EXPECT_EQ(explorer.scene().view.warp, kWarp) << &move - moves.data();
  }
}

TEST(Explorer, TheWheelKeepsWhatIsUnderTheCursorInAWarp) {
  const glm::dvec2 cursor(900, 200);
  for (const Warp warp : {Warp{Form::Flat, 6}, {Form::Inversion}, {Form::Sphere}}) {
    Scene scene = deep_scene();
    scene.view.warp = warp;
    Explorer explorer(scene, kSize);
    explorer.scroll(cursor, 3, 0);
    const DecimalComplex before = point_at(scene.view, kSize, cursor);
    EXPECT_LT(difference(point_at(explorer.scene().view, kSize, cursor), before).log2_abs(),
              log2_pixel_size(scene.view, kSize) - 8);
    EXPECT_GT(explorer.scene().view.zoom.log2_abs(), scene.view.zoom.log2_abs() + 0.9);
  }
}

}  // namespace
}  // namespace mandelscope
