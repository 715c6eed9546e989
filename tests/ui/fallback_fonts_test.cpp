#include "ui/fallback_fonts.hpp"

#include <gtest/gtest.h>

namespace mandelscope {
namespace {

TEST(FallbackFonts, AFontIsFoundForArabicAndNoneForAnUnassignedCharacter) {
  const std::vector<FontFile> fonts = fonts_with({U'\u0628'});
  ASSERT_EQ(fonts.size(), 1);
  EXPECT_TRUE(std::filesystem::exists(fonts[0].path));
  EXPECT_TRUE(fonts_with({U'\U000D1234'}).empty());
}

TEST(FallbackFonts, ArabicIsJoinedAndReversedWithinALatinName) {
  EXPECT_EQ(in_drawing_order(U"a \u0628\u062a.png"), U"a \ufe96\ufe91.png");
}

}  // namespace
}  // namespace mandelscope
