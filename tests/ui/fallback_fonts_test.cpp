#include "ui/shell/fallback_fonts.hpp"

#include <gtest/gtest.h>

#include "modules.hpp"

namespace mandelscope {
namespace {

TEST(FallbackFonts, ArabicIsJoinedAndReversedWithinALatinName) {
  EXPECT_EQ(in_drawing_order(U"a \u0628\u062a.png"), U"a \ufe96\ufe91.png");
}

}  // namespace
}  // namespace mandelscope
