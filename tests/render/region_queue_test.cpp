#include "render/region_queue.hpp"

#include <gtest/gtest.h>

#include "modules.hpp"

namespace mandelscope {
namespace {

constexpr Size kGrid{50, 30};

// How often the current wave holds each sample.
std::vector<int> take_wave(RegionQueue& queue) {
  std::vector<int> taken(kGrid.area());
  while (const auto piece = queue.take({7, 4})) {
    EXPECT_LE(piece->size(), 28U);
    for (int row = 0; row < piece->rows; ++row) {
      for (int column = 0; column < piece->columns; ++column) {
        ++taken.at((piece->y + row * piece->stride) * kGrid.width + piece->x + column * piece->stride);
      }
    }
  }
  return taken;
}

TEST(RegionQueue, GivesTheLatticeInsideBothRegionAndGrid) {
  RegionQueue queue(kGrid);
  queue.push({5, -3, 100, 20}, 4);
  const std::vector<int> taken = take_wave(queue);
  for (int y = 0; y < kGrid.height; ++y) {
    for (int x = 0; x < kGrid.width; ++x) {
      EXPECT_EQ(taken[y * kGrid.width + x], x >= 5 && y < 17 && x % 4 == 0 && y % 4 == 0 ? 1 : 0);
    }
  }
  EXPECT_FALSE(queue.start_next_wave());
}

TEST(RegionQueue, KeepsOverlappingRegionsInSeparateWaves) {
  RegionQueue queue(kGrid);
  queue.push({0, 0, 25, 30}, 1);
  queue.push({25, 0, 25, 30}, 1);
  queue.push(Region::whole(kGrid), 1);
  EXPECT_EQ(take_wave(queue), std::vector<int>(kGrid.area(), 1));
  EXPECT_DOUBLE_EQ(queue.fraction_done(0), 0.5);
  ASSERT_TRUE(queue.start_next_wave());
  EXPECT_EQ(take_wave(queue), std::vector<int>(kGrid.area(), 1));
}

}  // namespace
}  // namespace mandelscope
