#include "typeset/paragraph.hpp"

#include <unicode/brkiter.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace mandelscope::typeset {
namespace {

void check_unicode(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw Failure("the Unicode library lacks its data");
}

}  // namespace

Paragraph::Paragraph(icu::UnicodeString text, std::span<const Font* const> fonts, bool has_even_digits)
    : text_(std::move(text)), has_even_digits_(has_even_digits), units_(text_.length()) {
  choose_fonts(fonts);
  find_breaks();
  for (const Font::Glyph& glyph : shaped(0, text_.length()).glyphs) {
    units_.at(glyph.cluster).advance += glyph.advance;
    units_.at(glyph.cluster).begins_cluster = true;
  }
}

// A mark or a joiner stays in the font of its letter, and what belongs to no script continues the one before.
void Paragraph::choose_fonts(std::span<const Font* const> fonts) {
  Unit last{fonts.front()};
  for (int at = 0; at < text_.length();) {
    const UChar32 character = text_.char32At(at);
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(character, &status);
    const auto has_it = [&](const Font* font) { return font->has(character); };
    const bool stays = u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 ||
                       (script == USCRIPT_INHERITED && has_it(last.font));
    const auto found = std::ranges::find_if(fonts, has_it);
    if (!stays) last.font = found == fonts.end() ? fonts.front() : *found;
    if (script != USCRIPT_COMMON && script != USCRIPT_INHERITED) last.script = script;
    for (const int end = text_.moveIndex32(at, 1); at < end; ++at) units_[at] = last;
  }
}

void Paragraph::find_breaks() {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createLineInstance(icu::Locale::getRoot(), status));
  check_unicode(status);
  breaks->setText(text_);
  for (int at = breaks->first(); at < text_.length(); at = breaks->next()) units_[at].begins_word = true;
}

int Paragraph::without_last_spaces(int begin, int end) const {
  while (end > begin && u_isWhitespace(text_[end - 1]) != 0) --end;
  return end;
}

double Paragraph::width_of(int begin, int end) const {
  double width = 0;
  for (int at = without_last_spaces(begin, end); at-- > begin;) width += units_[at].advance;
  return width;
}

std::vector<int> Paragraph::line_ends(double width, double widest_word) const {
  const int length = text_.length();
  const auto next_after = [&](int at, bool Unit::*begins) {
    for (++at; at < length && !(units_[at].*begins);) ++at;
    return at;
  };
  std::vector<int> ends;
  int begin = 0;
  for (int word = 0; word < length;) {
    const int word_end = next_after(word, &Unit::begins_word);
    const bool is_broken = width_of(word, word_end) > widest_word;
    while (word < word_end) {
      const int end = is_broken ? std::min(word_end, next_after(word, &Unit::begins_cluster)) : word_end;
      if (word > begin && width_of(begin, end) > width) ends.push_back(begin = word);
      word = end;
    }
  }
  ends.push_back(length);
  return ends;
}

std::vector<Paragraph::Line> Paragraph::lines(double width) const {
  constexpr double kFinestEms = 0.25;
  std::vector<int> ends = line_ends(width, width);
  // The narrowest width that needs no further line evens them out.
  for (double too_narrow = 0, enough = width; ends.size() > 1 && enough - too_narrow > kFinestEms;) {
    const double middle = (too_narrow + enough) / 2;
    std::vector<int> narrower = line_ends(middle, width);
    const bool fits = narrower.size() <= ends.size();
    (fits ? enough : too_narrow) = middle;
    if (fits) ends = std::move(narrower);
  }
  std::vector<Line> lines;
  int begin = 0;
  for (const int end : ends) {
    lines.push_back(shaped(begin, without_last_spaces(begin, end)));
    begin = end;
  }
  return lines;
}

Paragraph::Line Paragraph::shaped(int begin, int end) const {
  Line line;
  if (begin == end) return line;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUBiDiPointer whole(ubidi_open());
  const icu::LocalUBiDiPointer part(ubidi_open());
  ubidi_setPara(whole.getAlias(), text_.getBuffer(), text_.length(), UBIDI_DEFAULT_LTR, nullptr, &status);
  ubidi_setLine(whole.getAlias(), begin, end, part.getAlias(), &status);
  const int directions = ubidi_countRuns(part.getAlias(), &status);
  check_unicode(status);
  const std::u16string_view text(text_.getBuffer(), units_.size());
  for (int index = 0; index < directions; ++index) {
    int first = 0;
    int count = 0;
    const bool is_right_to_left = ubidi_getVisualRun(part.getAlias(), index, &first, &count) == UBIDI_RTL;
    std::vector<Font::Run> runs;
    for (int at = begin + first; at < begin + first + count; ++at) {
      if (runs.empty() || units_[at].font != units_[at - 1].font ||
          units_[at].script != units_[at - 1].script)
        runs.push_back({at, at, is_right_to_left, has_even_digits_});
      ++runs.back().end;
    }
    if (is_right_to_left) std::ranges::reverse(runs);
    for (const Font::Run& run : runs) units_[run.begin].font->shape(text, run, line.glyphs);
  }
  for (const Font::Glyph& glyph : line.glyphs) line.width += glyph.advance;
  return line;
}

}  // namespace mandelscope::typeset
