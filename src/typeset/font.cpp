#include "typeset/font.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <span>
#include <utility>

#include "base/error.hpp"

namespace mandelscope::typeset {

Font::Font(std::string bytes, int index) : bytes_(std::move(bytes)) {
  const Owned<hb_blob_t> blob(hb_blob_create(bytes_.data(), static_cast<unsigned>(bytes_.size()),
                                             HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                              hb_blob_destroy);
  const Owned<hb_face_t> face(hb_face_create(blob.get(), index), hb_face_destroy);
  // HarfBuzz goes first, since stb does not check the file's bounds.
  const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
  if (hb_face_get_glyph_count(face.get()) == 0 ||
      stbtt_InitFont(&outlines_, data, stbtt_GetFontOffsetForIndex(data, index)) == 0)
    throw InputError("the font cannot be read");
  shaper_.reset(hb_font_create(face.get()));
  units_an_em_ = hb_face_get_upem(face.get());
}

bool Font::has(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper_.get(), character, &glyph) != 0;
}

void Font::shape(std::u16string_view text, const Run& run, std::vector<Glyph>& glyphs) const {
  const Owned<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_add_utf16(buffer.get(), reinterpret_cast<const std::uint16_t*>(text.data()),
                      static_cast<int>(text.size()), run.begin, run.end - run.begin);
  hb_buffer_set_direction(buffer.get(), run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  // Not the machine's own language, so that every shard of a film has the same letters.
  hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
  hb_buffer_guess_segment_properties(buffer.get());
  const hb_feature_t even_digits{HB_TAG('t', 'n', 'u', 'm'), run.has_even_digits ? 1U : 0U, 0,
                                 static_cast<unsigned>(text.size())};
  hb_shape(shaper_.get(), buffer.get(), &even_digits, 1);
  const unsigned count = hb_buffer_get_length(buffer.get());
  const std::span shapes(hb_buffer_get_glyph_infos(buffer.get(), nullptr), count);
  const std::span places(hb_buffer_get_glyph_positions(buffer.get(), nullptr), count);
  for (unsigned index = 0; index < count; ++index) {
    glyphs.push_back({this, static_cast<int>(shapes[index].codepoint),
                      static_cast<int>(shapes[index].cluster),
                      glm::dvec2(places[index].x_offset, -places[index].y_offset) / units_an_em_,
                      places[index].x_advance / units_an_em_});
  }
}

void Font::draw(int glyph, glm::dvec2 pen, double em_pixels, Ink& ink) const {
  const auto scale = static_cast<float>(em_pixels / units_an_em_);
  const glm::vec2 shift(glm::fract(pen));
  glm::ivec2 low;
  glm::ivec2 high;
  stbtt_GetGlyphBitmapBoxSubpixel(&outlines_, glyph, scale, scale, shift.x, shift.y, &low.x, &low.y, &high.x,
                                  &high.y);
  const Size size{high.x - low.x, high.y - low.y};
  std::vector<std::uint8_t> cover(size.area());
  stbtt_MakeGlyphBitmapSubpixel(&outlines_, cover.data(), size.width, size.height, size.width, scale, scale,
                                shift.x, shift.y, glyph);
  const glm::ivec2 corner = glm::ivec2(glm::floor(pen)) + low;
  for (int y = std::max(0, -corner.y); y < std::min(size.height, ink.size.height - corner.y); ++y) {
    for (int x = std::max(0, -corner.x); x < std::min(size.width, ink.size.width - corner.x); ++x) {
      // Joined letters share the pixels at their joints.
      std::uint8_t& total = ink.cover[(corner.y + y) * ink.size.width + corner.x + x];
      total = static_cast<std::uint8_t>(std::min(255, total + cover[y * size.width + x]));
    }
  }
}

}  // namespace mandelscope::typeset
