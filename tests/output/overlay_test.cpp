#include <glm/trigonometric.hpp>

#include "colour/palettes/colour_space.hpp"
#include "output/picture/overlay_painter.hpp"
#include "output/pictures.hpp"

namespace mandelscope {
namespace {

TEST(OverlayPainter, PaintsTheSameInBandsAsWholeAndInLinearLightAsInSrgb) {
  constexpr Size kPage{400, 300};
  constexpr Rgba8 kGround{90, 20, 160};
  const Overlays all{true, true, true, false, DecimalComplex::from({-0.12, 0.74})};
  const OverlayPainter painter(picture_marks(all, {}, kPage, 100, {}), {});
  std::vector whole(kPage.area(), kGround);
  painter.paint(Region::whole(kPage), whole);
  EXPECT_GT(std::ranges::count(whole, kHighlight), 100);

  std::vector banded(kPage.area(), kGround);
  std::vector linear(kPage.area(), to_linear(kGround));
  for (std::size_t top = 0; top < kPage.height; top += 12) {
    const Region band{0, static_cast<int>(top), kPage.width, 12};
    painter.paint(band, std::span(banded).subspan(top * kPage.width, band.size().area()));
    painter.paint(band, std::span(linear).subspan(top * kPage.width, band.size().area()));
  }
  EXPECT_TRUE(banded == whole);
  Bitmap encoded{kPage};
  for (const LinearRgb light : linear) encoded.pixels.push_back(to_srgb(light));
  EXPECT_GT(psnr(encoded, {kPage, whole}), 50);
}

TEST(OverlayPainter, GivesAStrokeItsAreaAtAnySlope) {
  constexpr Size kPage{120, 120};
  for (int degrees = 0; degrees < 360; degrees += 15) {
    const glm::dvec2 half =
        50.0 * glm::dvec2(std::cos(glm::radians(1.0 * degrees)), std::sin(glm::radians(1.0 * degrees)));
    std::vector pixels(kPage.area(), Rgba8());
    OverlayPainter({Stroke{60.0 - half, 60.0 + half, 4, {255, 255, 255}}}, {})
        .paint(Region::whole(kPage), pixels);
    double area = 0;
    for (const Rgba8 pixel : pixels) area += pixel.g / 255.0;
    EXPECT_NEAR(area, 100 * 4 + 4 * std::acos(-1), 10) << degrees;  // a tenth of a pixel in width
  }
}

}  // namespace
}  // namespace mandelscope
