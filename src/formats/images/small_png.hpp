#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.hpp"
#include "base/pixel.hpp"

// PNGs that fit in memory whole: screenshots and thumbnails. Larger ones go through PictureWriter.
namespace mandelscope::formats {

inline constexpr int kMaxSmallPngSide = 16384;

struct Bitmap {
  Size size;
  std::vector<Rgba8> pixels;  // row by row from the top
};

// The bytes of an opaque PNG file; alpha is ignored. An empty `scene_text` is left out.
std::string encode_png(Size size, std::span<const Rgba8> pixels, std::string_view scene_text = {});
// With no metadata.
std::string encode_png_with_alpha(const Bitmap& bitmap);

// Each throws InputError if the picture is damaged or has a side past the limit.
Bitmap decode_png(std::string_view bytes, int max_side = kMaxSmallPngSide);
Bitmap read_png(const std::filesystem::path& path);

}  // namespace mandelscope::formats
