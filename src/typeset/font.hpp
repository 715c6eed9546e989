#pragma once

#include <hb.h>
#include <stb_truetype.h>

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <vector>

#include "typeset/typesetter.hpp"

namespace mandelscope::typeset {

// One face of a font file, which HarfBuzz shapes and stb draws. Lengths are in ems, and y is down.
class Font {
 public:
  struct Glyph {
    const Font* font = nullptr;
    int id = 0;
    int cluster = 0;  // where its characters begin in the text
    glm::dvec2 offset{0.0};
    double advance = 0;
  };
  // A part of a text that has one script and one direction.
  struct Run {
    int begin = 0;
    int end = 0;
    bool is_right_to_left = false;
    bool has_even_digits = false;
  };

  // Throws InputError if the bytes are no font.
  Font(std::string bytes, int index);
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;
  ~Font() = default;

  bool has(char32_t character) const;
  // Appends the run's glyphs, from left to right.
  void shape(std::u16string_view text, const Run& run, std::vector<Glyph>& glyphs) const;
  // `pen` is on the baseline, in pixels.
  void draw(int glyph, glm::dvec2 pen, double em_pixels, Ink& ink) const;

 private:
  template <typename Object>
  using Owned = std::unique_ptr<Object, void (*)(Object*)>;

  std::string bytes_;
  stbtt_fontinfo outlines_{};
  Owned<hb_font_t> shaper_{nullptr, hb_font_destroy};
  double units_an_em_ = 1;
};

}  // namespace mandelscope::typeset
