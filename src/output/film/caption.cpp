#include "output/film/caption.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "resources/resources.hpp"

namespace mandelscope::output {
namespace {

class Lettering {
 public:
  explicit Lettering(int height) {
    stbtt_InitFont(&font_, reinterpret_cast<const unsigned char*>(asset("interface.font").data()), 0);
    scale_ = stbtt_ScaleForPixelHeight(&font_, static_cast<float>(height));
  }

  int width_of(char letter) const { return advance_of(letter >= '0' && letter <= '9' ? '0' : letter); }

  // Ink is squared, since it is mixed in linear light and would look bold.
  void draw(char letter, glm::ivec2 pen, Caption& caption) const {
    glm::ivec2 low;
    glm::ivec2 high;
    stbtt_GetCodepointBitmapBox(&font_, letter, scale_, scale_, &low.x, &low.y, &high.x, &high.y);
    const Size size{high.x - low.x, high.y - low.y};
    std::vector<unsigned char> ink(size.area());
    stbtt_MakeCodepointBitmap(&font_, ink.data(), size.width, size.height, size.width, scale_, scale_,
                              letter);
    const glm::ivec2 corner = pen + low + glm::ivec2((width_of(letter) - advance_of(letter)) / 2, 0);
    for (int y = std::max(0, -corner.y); y < std::min(size.height, caption.region.height - corner.y); ++y) {
      for (int x = std::max(0, -corner.x); x < std::min(size.width, caption.region.width - corner.x); ++x) {
        const std::uint32_t cover = ink[y * size.width + x];
        caption.words[(corner.y + y) * caption.region.width + corner.x + x] |= cover * cover / 255;
      }
    }
  }

 private:
  int advance_of(char letter) const {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font_, letter, &advance, nullptr);
    return static_cast<int>(std::lround(static_cast<float>(advance) * scale_));
  }

  stbtt_fontinfo font_{};
  float scale_ = 0;
};

}  // namespace

Caption caption_for(std::string_view text, Size frame) {
  constexpr double kShade = 225;    // the opacity of the plate, out of 255
  constexpr int kLeastHeight = 11;  // of the letters, in pixels: smaller ones cannot be read
  constexpr int kLinesAFrame = 27;  // letters of 40 pixels at 1080p
  const int height = std::max(kLeastHeight, std::min(frame.width, frame.height) / kLinesAFrame);
  const Lettering lettering(height);
  Size size{height, height * 3 / 2};
  for (const char letter : text) size.width += lettering.width_of(letter);

  Caption caption{{height, frame.height - height - size.height, size.width, size.height}};
  const glm::dvec2 middle(size.width / 2.0, size.height / 2.0);
  const double rounding = height / 3.0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const double outside =
          glm::length(glm::max(glm::abs(glm::dvec2(x, y) + 0.5 - middle) - middle + rounding, 0.0));
      caption.words.push_back(
          static_cast<std::uint32_t>(kShade * std::clamp(rounding + 0.5 - outside, 0.0, 1.0)) << 8);
    }
  }
  glm::ivec2 pen(height / 2, height * 21 / 20);  // on the baseline that centres digits on the plate
  for (const char letter : text) {
    lettering.draw(letter, pen, caption);
    pen.x += lettering.width_of(letter);
  }
  return caption;
}

}  // namespace mandelscope::output
