#include "typeset/typesetter.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "platform/read_file.hpp"
#include "resources/resources.hpp"
#include "typeset/paragraph.hpp"

namespace mandelscope::typeset {
namespace {

// In ems.
constexpr double kLineHeight = 1.32;
constexpr double kBaseline = 1.02;  // below the top of a line; it centres capitals and digits
constexpr glm::dvec2 kMargins{0.6, 0.25};

constexpr double kLeastEmPixels = 9;

// Line feeds part the paragraphs, and other control characters are spaces.
std::vector<icu::UnicodeString> paragraphs_in(std::string_view text) {
  const auto whole = icu::UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())});
  std::vector<icu::UnicodeString> paragraphs(1);
  for (int at = 0; at < whole.length(); ++at) {
    const char16_t unit = whole[at];
    if (unit == u'\n' || unit == u'\u2028' || unit == u'\u2029') {
      paragraphs.emplace_back();
    } else {
      paragraphs.back() += u_charType(unit) == U_CONTROL_CHAR ? u' ' : unit;
    }
  }
  return paragraphs;
}

// The characters that show.
std::set<char32_t> shown_characters(const std::vector<icu::UnicodeString>& paragraphs) {
  std::set<char32_t> characters;
  for (const icu::UnicodeString& text : paragraphs) {
    for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
      const UChar32 character = text.char32At(at);
      if (u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0 &&
          u_isUWhiteSpace(character) == 0)
        characters.insert(character);
    }
  }
  return characters;
}

double height_of(std::size_t lines) {
  return static_cast<double>(lines) * kLineHeight + 2 * kMargins.y;
}

Ink drawn(const std::vector<Paragraph::Line>& lines, double em) {
  const double width = std::ranges::max(lines, {}, &Paragraph::Line::width).width + 2 * kMargins.x;
  Ink ink{{static_cast<int>(width * em), static_cast<int>(height_of(lines.size()) * em)}};
  ink.cover.resize(ink.size.area());
  double top = kMargins.y;
  for (const Paragraph::Line& line : lines) {
    // A baseline between pixels would blur.
    glm::dvec2 pen((width - line.width) / 2 * em, std::round((top + kBaseline) * em));
    for (const Font::Glyph& glyph : line.glyphs) {
      glyph.font->draw(glyph.id, pen + glyph.offset * em, em, ink);
      pen.x += glyph.advance * em;
    }
    top += kLineHeight;
  }
  return ink;
}

}  // namespace

Typesetter::Typesetter() : own_(std::make_unique<Font>(std::string(asset("interface.font")), 0)) {}

Typesetter::~Typesetter() = default;

const Font* Typesetter::loaded(const FontFile& file) {
  constexpr std::size_t kMaxFontBytes = 256 << 20;
  for (const auto& [known, font] : others_) {
    if (known == file) return font.get();
  }
  std::unique_ptr<Font>& font = others_.emplace_back(file, nullptr).second;
  try {
    font = std::make_unique<Font>(read_file(file.path, kMaxFontBytes), file.index);
  } catch (const InputError&) {
    return nullptr;  // its characters count as missing
  }
  return font.get();
}

std::vector<const Font*> Typesetter::fonts_for(const std::set<char32_t>& characters) {
  std::vector<const Font*> fonts{own_.get()};
  std::set<char32_t> lacking = characters;
  std::erase_if(lacking, [&](char32_t character) { return own_->has(character); });
  if (lacking.empty()) return fonts;
  if (std::exchange(sought_, lacking) != lacking) found_ = fonts_with(lacking);
  for (const FontFile& file : found_) {
    if (const Font* font = loaded(file)) fonts.push_back(font);
  }
  return fonts;
}

Ink Typesetter::set(std::string_view text, const Layout& layout) {
  constexpr double kShrinking = 0.92;
  const std::vector<icu::UnicodeString> texts = paragraphs_in(text);
  const std::vector<const Font*> fonts = fonts_for(shown_characters(texts));
  std::vector<Paragraph> paragraphs;
  paragraphs.reserve(texts.size());
  for (const icu::UnicodeString& each : texts) paragraphs.emplace_back(each, fonts, layout.has_even_digits);
  for (double em = std::max(kLeastEmPixels, layout.em);; em = std::max(kLeastEmPixels, kShrinking * em)) {
    std::vector<Paragraph::Line> lines;
    for (const Paragraph& paragraph : paragraphs) {
      for (Paragraph::Line& line : paragraph.lines(layout.most.width / em - 2 * kMargins.x))
        lines.push_back(std::move(line));
    }
    if (em == kLeastEmPixels || height_of(lines.size()) * em <= layout.most.height) return drawn(lines, em);
  }
}

std::string Typesetter::missing_from(std::string_view text) {
  const std::set<char32_t> characters = shown_characters(paragraphs_in(text));
  const std::vector<const Font*> fonts = fonts_for(characters);
  icu::UnicodeString missing;
  for (const char32_t character : characters) {
    if (std::ranges::none_of(fonts, [&](const Font* font) { return font->has(character); }))
      missing += static_cast<UChar32>(character);
  }
  std::string utf8;
  return missing.toUTF8String(utf8);
}

}  // namespace mandelscope::typeset
