#include "image/small_png.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <mutex>

#include "base/error.hpp"
#include "image/deflate.hpp"
#include "image/png_chunks.hpp"

namespace mandelscope {
namespace {

// Stands in for stb's compressor, which is many times slower. stb frees the result.
unsigned char* compress_for_stb(const unsigned char* data, int size, int* compressed_size, int /*quality*/) {
  const DeflatedPart part = deflate_part({data, static_cast<std::size_t>(size)});
  ZlibFrame frame;
  frame.add(part);
  const std::string stream = std::string(ZlibFrame::kOpening) + part.bytes + frame.closing();
  auto* result = static_cast<unsigned char*>(std::malloc(stream.size()));
  if (result != nullptr) std::copy(stream.begin(), stream.end(), result);
  *compressed_size = static_cast<int>(stream.size());
  return result;
}

}  // namespace
}  // namespace mandelscope

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS mandelscope::compress_for_stb
#include <stb_image_write.h>

namespace mandelscope {
namespace {

void check_side(std::size_t width, std::size_t height) {
  if (std::max(width, height) > kMaxSmallPngSide) {
    throw InputError(fmt::format("the picture has a side past the limit of {} pixels", kMaxSmallPngSide));
  }
}

void append_to_string(void* string, void* bytes, int count) {
  static_cast<std::string*>(string)->append(static_cast<const char*>(bytes), count);
}

// `begin_read` opens the source, and returns zero if it cannot.
template <typename BeginRead>
Bitmap decode(BeginRead begin_read) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> guard(&image, png_image_free);
  const auto check = [&image](int succeeded) {
    if (succeeded == 0) throw InputError(fmt::format("the PNG cannot be read: {}", image.message));
  };
  check(begin_read(&image));
  check_side(image.width, image.height);
  Bitmap bitmap{{static_cast<int>(image.width), static_cast<int>(image.height)}};
  bitmap.pixels.resize(bitmap.size.area());
  image.format = PNG_FORMAT_RGBA;
  check(png_image_finish_read(&image, nullptr, bitmap.pixels.data(), 0, nullptr));
  return bitmap;
}

}  // namespace

std::string encode_png(Size size, std::span<const Rgba8> pixels, std::string_view scene_text) {
  check_side(size.width, size.height);
  if (pixels.empty() || pixels.size() != size.area())
    throw std::logic_error("the pixels do not fit the size");
  std::vector<std::array<std::uint8_t, 3>> rgb(pixels.size());
  std::transform(pixels.begin(), pixels.end(), rgb.begin(), [](Rgba8 pixel) {
    return std::array{pixel.r, pixel.g, pixel.b};
  });
  // Trying all five filters on every row takes most of the time and gains nothing. The setting is a global.
  static std::once_flag filter_chosen;
  std::call_once(filter_chosen, [] { stbi_write_force_png_filter = 3; });
  std::string file;
  if (stbi_write_png_to_func(append_to_string, &file, size.width, size.height, 3, rgb.data(), 0) == 0) {
    throw Failure("out of memory for the PNG");
  }
  constexpr std::size_t kHeaderChunkBytes = 25;
  file.insert(kPngSignature.size() + kHeaderChunkBytes, png_metadata(scene_text));
  return file;
}

Bitmap decode_png(std::string_view bytes) {
  return decode(
      [&](png_image* image) { return png_image_begin_read_from_memory(image, bytes.data(), bytes.size()); });
}

Bitmap read_png(const std::filesystem::path& path) {
  return decode(
      [&](png_image* image) { return png_image_begin_read_from_file(image, path.string().c_str()); });
}

}  // namespace mandelscope
