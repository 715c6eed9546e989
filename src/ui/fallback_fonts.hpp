#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace mandelscope {

// For names in scripts that the window's own font lacks.

// The system's fonts that between them have as many of those characters as can be had.
struct FontFile {
  std::filesystem::path path;
  int index = 0;  // within a collection

  bool operator==(const FontFile&) const = default;
};
std::vector<FontFile> fonts_with(const std::set<char32_t>& characters);

// As it must be drawn from left to right: Arabic letters joined, and right-to-left runs reversed.
std::u32string in_drawing_order(std::u32string_view line);

}  // namespace mandelscope
