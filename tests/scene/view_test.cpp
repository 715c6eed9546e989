#include <gtest/gtest.h>

#include "base/error.hpp"
#include "modules.hpp"
#include "scene/sample.hpp"
#include "scene/scene.hpp"
#include "scene/view/limits.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

constexpr Size kSize{640, 360};

View view_at(const char* zoom) {
  return {{Decimal::parse("-0.75"), Decimal::parse("0.125")}, Decimal::parse(zoom)};
}

TEST(View, PutsTheTopLeftPixelUpAndToTheLeft) {
  const DecimalComplex point = point_at(view_at("2"), kSize, {0.5, 0.5});
  EXPECT_NEAR(point.re.to_double(), -0.75 - 319.5 / 180, 1e-10);
  EXPECT_NEAR(point.im.to_double(), 0.125 + 179.5 / 180, 1e-10);
}

TEST(Navigation, ZoomKeepsThePointUnderTheCursorAtAnyDepth) {
  const glm::dvec2 cursor(100, 300);
  for (const char* zoom : {"1", "1e15", "1e3000"}) {
    const View before = with_rotation(view_at(zoom), 30);
    const View after = zoomed(before, kSize, cursor, 2.5);
    const glm::dvec2 position = position_of(after, kSize, point_at(before, kSize, cursor));
    EXPECT_NEAR(position.x, cursor.x, 1e-6) << zoom;
    EXPECT_NEAR(position.y, cursor.y, 1e-6) << zoom;
    EXPECT_NEAR(after.zoom.log2_abs() - before.zoom.log2_abs(), 2.5, 1e-9);
  }
}

TEST(Navigation, ThePictureFollowsADrag) {
  const View before = with_rotation(view_at("1e400"), -110);
  const glm::dvec2 moved = position_map(before, kSize, panned(before, kSize, {25, -40}), kSize)({10, 50});
  EXPECT_NEAR(moved.x, 35, 1e-6);
  EXPECT_NEAR(moved.y, 10, 1e-6);
}

TEST(Limits, AllowWhatRealFilesHoldAndNoMore) {
  EXPECT_NO_THROW(check_zoom(Decimal::parse("1e52465")));
  EXPECT_THROW(check_zoom(Decimal::parse("1e1000001")), InputError);
  EXPECT_THROW(check_zoom(Decimal::parse("-1")), InputError);
  EXPECT_THROW(check_iterations(kMaxIterations + 1), InputError);
  EXPECT_THROW(check_size({0, 5}), InputError);
}

TEST(Sample, KeepsItsFractionBesideAHugeCount) {
  const Sample sample = Sample::escaped_with(kMaxIterations, 1e6F);
  EXPECT_EQ(sample.count(), kMaxIterations);
  EXPECT_NEAR(sample.fraction(), 1 - std::log2(std::log(1e3)), 1e-5);
}

}  // namespace
}  // namespace mandelscope
