#include "scene/view/camera_path.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "modules.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

constexpr Size kScreen{640, 360};

TEST(CameraPath, HoldsTheAnchorOfAZoomStillInBothDirections) {
  const View wide{{Decimal::parse("0"), Decimal::parse("1")}, Decimal::parse("1e400")};
  const glm::dvec2 cursor(100, 50);
  const View deep = zoomed(wide, kScreen, cursor, 6);
  const DecimalComplex anchor = point_at(wide, kScreen, cursor);
  for (const CameraPath& path : {CameraPath(wide, deep, kScreen), CameraPath(deep, wide, kScreen)}) {
    for (const double share : {0.1, 0.5, 0.9})
      EXPECT_LT(glm::distance(position_of(path.at(share), kScreen, anchor), cursor), 0.01);
    EXPECT_NEAR(path.at(0.5).zoom.log2_abs(), wide.zoom.log2_abs() + 3, 1e-6);
  }
}

TEST(CameraPath, BlendsTurnAndStretchAndKeepsAMirror) {
  const View from{.transform = kFlip};
  const View to{.transform = stretch_matrix(4, 30) * kFlip};
  const glm::dmat2 half = CameraPath(from, to, kScreen).at(0.5).transform * kFlip;
  EXPECT_NEAR(parts_of(half).stretch_octaves, 2, 1e-9);
  EXPECT_NEAR(parts_of(half).stretch_degrees, 30, 1e-9);
  EXPECT_NEAR(rotation_degrees(CameraPath({}, {}, kScreen, Drift::Centred, 720).at(0.125)), 90, 1e-9);
}

}  // namespace
}  // namespace mandelscope
