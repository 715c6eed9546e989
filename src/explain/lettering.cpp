#include "explain/lettering.hpp"

#include <stb_truetype.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "resources/resources.hpp"

namespace mandelscope::explain {
namespace {

struct SizedFont {
  explicit SizedFont(double height) {
    stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(asset("interface.font").data()), 0);
    scale = stbtt_ScaleForPixelHeight(&info, static_cast<float>(height));
  }

  double advance_of(int letter) const {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&info, letter, &advance, nullptr);
    return advance * double{scale};
  }

  stbtt_fontinfo info{};
  float scale = 0;
};

std::vector<int> letters_of(std::string_view words) {
  std::vector<int> letters;
  utf8::utf8to32(words.begin(), words.end(), std::back_inserter(letters));
  return letters;
}

}  // namespace

double width_of(std::string_view words, double height) {
  const SizedFont font(height);
  double width = 0;
  for (const int letter : letters_of(words)) width += font.advance_of(letter);
  return width;
}

std::vector<std::string> wrapped(std::string_view words, double height, double width) {
  std::vector<std::string> lines;
  for (const std::string_view word : split(words, " ")) {
    const std::string longer = lines.empty() ? "" : lines.back() + " " + std::string(word);
    if (lines.empty() || width_of(longer, height) > width) {
      lines.emplace_back(word);
    } else {
      lines.back() = longer;
    }
  }
  return lines;
}

void rasterise(const Text& text, Region region, const std::function<void(int x, int y, double cover)>& ink) {
  const SizedFont font(text.height);
  int ascent = 0;
  stbtt_GetFontVMetrics(&font.info, &ascent, nullptr, nullptr);
  const auto baseline = static_cast<int>(std::lround(text.corner.y + ascent * double{font.scale}));
  double pen = text.corner.x;
  for (const int letter : letters_of(text.words)) {
    const auto column = static_cast<int>(std::floor(pen));
    const auto shift = static_cast<float>(pen - column);
    pen += font.advance_of(letter);
    glm::ivec2 low;
    glm::ivec2 high;
    stbtt_GetCodepointBitmapBoxSubpixel(&font.info, letter, font.scale, font.scale, shift, 0, &low.x, &low.y,
                                        &high.x, &high.y);
    const Region glyph{column + low.x, baseline + low.y, high.x - low.x, high.y - low.y};
    const int top = std::max(glyph.y, region.y);
    const int bottom = std::min(glyph.y + glyph.height, region.y + region.height);
    if (top >= bottom) continue;
    std::vector<unsigned char> cover(glyph.size().area());
    stbtt_MakeCodepointBitmapSubpixel(&font.info, cover.data(), glyph.width, glyph.height, glyph.width,
                                      font.scale, font.scale, shift, 0, letter);
    for (int y = top; y < bottom; ++y) {
      for (int x = std::max(glyph.x, region.x); x < std::min(glyph.x + glyph.width, region.x + region.width);
           ++x)
        ink(x, y, cover[static_cast<std::size_t>(y - glyph.y) * glyph.width + x - glyph.x] / 255.0);
    }
  }
}

}  // namespace mandelscope::explain
