#include "formats/encoding.hpp"

#include <wx/convauto.h>
#include <wx/string.h>

#include <algorithm>

#include "base/error.hpp"

namespace mandelscope {
namespace {

std::wstring decoded(std::string_view bytes) {
  constexpr std::size_t kLongestMark = 4;
  std::wstring text = wxString(bytes.data(), wxConvAuto(), bytes.size()).ToStdWstring();
  if (text.empty() && bytes.size() > kLongestMark) throw InputError("the text's encoding is damaged");
  return text;
}

std::string encoded(std::wstring text) {
  const auto is_no_character = [](char32_t code) {
    return code > 0x10ffff || (sizeof(wchar_t) > 2 && code >= 0xd800 && code <= 0xdfff);
  };
  std::ranges::replace_if(text, is_no_character, L'\ufffd');
  return wxString(text).utf8_string();
}

// Zero for a character that does not show. Windows keeps dashes and quotes among Latin-1's control codes.
wchar_t plain_form(wchar_t code, bool straighten_quotes) {
  const auto within = [code](wchar_t first, wchar_t last) { return code >= first && code <= last; };
  if (code < 0x80) return code == 0x1a ? 0 : code;  // the end-of-file mark of DOS
  if (within(0x2010, 0x2015) || within(0x96, 0x97) || code == 0x2212 || code == 0xfe63) return L'-';
  if (within(0x2000, 0x200a) || code == 0xa0 || code == 0x202f || code == 0x3000) return L' ';
  if (within(0x200b, 0x200f) || within(0x202a, 0x202e) || code == 0xad || code == 0x2060 || code == 0xfeff)
    return 0;
  if (straighten_quotes && (within(0x201c, 0x201e) || within(0x93, 0x94))) return L'"';
  if (within(0x2028, 0x2029)) return L'\n';
  if (within(0xff01, 0xff5e)) return code - 0xff01 + L'!';  // the full-width forms
  return within(0x80, 0x9f) ? L'\ufffd' : code;
}

}  // namespace

std::string plain_text(std::string_view bytes) {
  const std::wstring characters = decoded(bytes);
  // Beside straight quotes, curly ones are part of some name or comment.
  const bool straighten_quotes = characters.find(L'"') == std::wstring::npos;
  std::wstring text;
  wchar_t previous = 0;
  for (const wchar_t given : characters) {
    const wchar_t code = plain_form(given, straighten_quotes);
    if (code == 0) continue;
    if (code != L'\n' || previous != L'\r') text += code == L'\r' ? L'\n' : code;
    previous = code;
  }
  return encoded(std::move(text));
}

std::string utf8_text(std::string_view bytes) {
  return encoded(decoded(bytes));
}

}  // namespace mandelscope
