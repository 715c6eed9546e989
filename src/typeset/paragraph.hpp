#pragma once

#include <unicode/ubidi.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

#include <span>
#include <vector>

#include "typeset/font.hpp"

namespace mandelscope::typeset {

// Text with no line feed, which can be wrapped to any width. Widths are in ems. The fonts must outlive it.
class Paragraph {
 public:
  struct Line {
    std::vector<Font::Glyph> glyphs;  // from left to right
    double width = 0;
  };

  Paragraph(icu::UnicodeString text, std::span<const Font* const> fonts, bool has_even_digits);

  // The paragraph's lines: as few as fit in that width, and about equally long.
  std::vector<Line> lines(double width) const;

 private:
  // Of a unit of UTF-16.
  struct Unit {
    const Font* font = nullptr;
    UScriptCode script = USCRIPT_COMMON;
    double advance = 0;
    bool begins_word = false;  // a line may begin with it
    bool begins_cluster = false;
  };

  void choose_fonts(std::span<const Font* const> fonts);
  void find_breaks();
  int without_last_spaces(int begin, int end) const;
  double width_of(int begin, int end) const;
  // Where each line ends. Words are broken only if they are wider than `widest_word`.
  std::vector<int> line_ends(double width, double widest_word) const;
  Line shaped(int begin, int end) const;

  icu::UnicodeString text_;
  bool has_even_digits_;
  std::vector<Unit> units_;
};

}  // namespace mandelscope::typeset
