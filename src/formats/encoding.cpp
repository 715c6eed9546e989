#include "formats/encoding.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace mandelscope {
namespace {

constexpr char32_t kReplacement = 0xfffd;

bool is_character(char32_t code) {
  return code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
}

// Latin-1, but for the punctuation that can turn up in numbers.
char32_t from_windows_1252(std::uint8_t byte) {
  if (byte == 0x93 || byte == 0x94) return U'\u201c';
  if (byte == 0x96 || byte == 0x97) return U'-';
  return byte < 0xa0 ? kReplacement : byte;
}

char32_t take_utf8(std::string_view& rest) {
  constexpr std::array<char32_t, 5> kLeastOfLength = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<std::uint8_t>(rest.front());
  rest.remove_prefix(1);
  if (lead < 0x80) return lead;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || rest.size() < length - 1) return from_windows_1252(lead);
  char32_t code = lead & (0x7f >> length);
  for (const char byte : rest.substr(0, length - 1)) {
    if ((byte & 0xc0) != 0x80) return from_windows_1252(lead);
    code = code << 6 | (byte & 0x3f);
  }
  if (code < kLeastOfLength[length] || !is_character(code)) return from_windows_1252(lead);
  rest.remove_prefix(length - 1);
  return code;
}

void append_utf8(std::string& text, char32_t code) {
  const int followers = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> kLead = {0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(kLead[followers] | code >> (6 * followers));
  for (int i = followers - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

std::u32string wide_characters(std::string_view bytes, std::size_t width, std::endian order) {
  std::u32string characters;
  for (; bytes.size() >= width; bytes.remove_prefix(width)) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < width; ++i) {
      unit = unit << 8 | static_cast<std::uint8_t>(bytes[order == std::endian::big ? i : width - 1 - i]);
    }
    const bool ends_pair = unit >> 10 == 0x37 && !characters.empty() && characters.back() >> 10 == 0x36;
    if (ends_pair) {
      characters.back() = 0x10000 + ((characters.back() & 0x3ff) << 10 | (unit & 0x3ff));
    } else {
      characters += unit;
    }
  }
  return characters;
}

// Without a mark, the zero bytes of a first ASCII character give the encoding away.
std::u32string decoded(std::string_view bytes) {
  const auto zero_at = [bytes](std::size_t i) { return i < bytes.size() && bytes[i] == '\0'; };
  if (zero_at(0) && zero_at(1)) return wide_characters(bytes, 4, std::endian::big);
  if (zero_at(2) && zero_at(3)) return wide_characters(bytes, 4, std::endian::little);
  if (zero_at(0) || bytes.starts_with("\xfe\xff")) return wide_characters(bytes, 2, std::endian::big);
  if (zero_at(1) || bytes.starts_with("\xff\xfe")) return wide_characters(bytes, 2, std::endian::little);
  return characters_of(bytes);
}

// Zero for a character that does not show.
char32_t plain_form(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (code < 0x80) return code == 0x1a ? 0 : code;  // the end-of-file mark of DOS
  if (within(0x2010, 0x2015) || code == 0x2212 || code == 0xfe63) return U'-';
  if (within(0x2000, 0x200a) || code == 0xa0 || code == 0x202f || code == 0x3000) return U' ';
  if (within(0x200b, 0x200f) || within(0x202a, 0x202e) || code == 0xad || code == 0x2060 || code == 0xfeff)
    return 0;
  if (within(0x2028, 0x2029) || code == 0x85) return U'\n';
  if (within(0xff01, 0xff5e)) return code - 0xff01 + U'!';  // the full-width forms
  return is_character(code) ? code : kReplacement;
}

}  // namespace

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  characters.reserve(text.size());
  while (!text.empty()) characters += take_utf8(text);
  return characters;
}

std::string plain_text(std::string_view bytes) {
  const std::u32string characters = decoded(bytes);
  // Beside straight quotes, curly ones are part of some name or comment.
  const bool straighten_quotes = characters.find(U'"') == std::u32string::npos;
  std::string text;
  text.reserve(characters.size());
  char32_t previous = 0;
  for (const char32_t given : characters) {
    char32_t code = plain_form(given);
    if (straighten_quotes && code >= U'\u201c' && code <= U'\u201e') code = U'"';
    if (code != 0 && !(code == U'\n' && previous == U'\r')) append_utf8(text, code == U'\r' ? U'\n' : code);
    previous = code;
  }
  return text;
}

}  // namespace mandelscope
