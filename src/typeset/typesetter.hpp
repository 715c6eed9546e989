#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/geometry.hpp"
#include "platform/fonts/system_fonts.hpp"

namespace mandelscope::typeset {

class Font;

// How much of each pixel letters cover, out of 255, row by row.
struct Ink {
  Size size;
  std::vector<std::uint8_t> cover;
};

// In pixels.
struct Layout {
  double em = 16;
  // Both include the margins. A text that would be higher gets smaller letters, while they can still be read.
  Size most;
  bool has_even_digits = false;  // so that a running number holds still
};

// Draws users' text in any script, with no window: shaped, in the order of its directions, wrapped into even
// lines and centred, inside margins. What the program's own font lacks comes from the system's. One thread at
// a time may use it. A result does not depend on earlier calls.
class Typesetter {
 public:
  Typesetter();
  Typesetter(const Typesetter&) = delete;
  Typesetter& operator=(const Typesetter&) = delete;
  ~Typesetter();

  // The text is UTF-8.
  Ink set(std::string_view text, const Layout& layout);
  // The text's characters that no font has, each once. They are drawn as boxes.
  std::string missing_from(std::string_view text);

 private:
  // The program's own comes first.
  std::vector<const Font*> fonts_for(const std::set<char32_t>& characters);
  const Font* loaded(const FontFile& file);

  std::unique_ptr<Font> own_;
  // The last search of the system's fonts, which takes many milliseconds.
  std::set<char32_t> sought_;
  std::vector<FontFile> found_;
  std::list<std::pair<FontFile, std::unique_ptr<Font>>> others_;  // null for one that cannot be read
};

}  // namespace mandelscope::typeset
