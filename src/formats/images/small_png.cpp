#include "formats/images/small_png.hpp"

#include <fmt/format.h>
#include <png.h>
#ifdef MANDELSCOPE_HAS_STB_IMAGE_WRITE
#include <stb_image_write.h>
#endif

#include <algorithm>
#include <array>
#include <memory>

#include "base/error.hpp"
#include "formats/images/png_chunks.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::formats {
namespace {

constexpr std::size_t kHeaderBytes = kPngSignature.size() + 25;  // with the IHDR chunk

void check_side(std::size_t width, std::size_t height, std::size_t max_side = kMaxSmallPngSide) {
  if (std::max(width, height) > max_side) {
    throw InputError(fmt::format("the picture has a side past the limit of {} pixels", max_side));
  }
}

// Of RGB, or with four channels of RGBA.
std::string bare_png(Size size, int channels, const void* pixels) {
  std::string file;
#ifdef MANDELSCOPE_HAS_STB_IMAGE_WRITE
  const auto append = [](void* string, void* bytes, int count) {
    static_cast<std::string*>(string)->append(static_cast<const char*>(bytes), count);
  };
  stbi_write_png_to_func(append, &file, size.width, size.height, channels, pixels, 0);
#else
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(size.width),
                  .height = static_cast<png_uint_32>(size.height),
                  .format = channels == 4 ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB};
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
  file.resize(length);
  if (png_image_write_to_memory(&image, file.data(), &length, 0, pixels, 0, nullptr) == 0)
    throw Failure(fmt::format("the PNG could not be compressed: {}", image.message));
  file.resize(length);
  // Between the header and the pixels is libpng's own sRGB chunk, which the metadata would repeat.
  file.erase(kHeaderBytes, file.find("IDAT", kHeaderBytes) - sizeof(std::uint32_t) - kHeaderBytes);
#endif
  if (file.empty()) throw Failure("out of memory for the PNG");
  return file;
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
  std::string file = bare_png(size, 3, rgb.data());
  file.insert(kHeaderBytes, png_metadata(scene_text));
  return file;
}

std::string encode_png_with_alpha(const Bitmap& bitmap) {
  return bare_png(bitmap.size, 4, bitmap.pixels.data());
}

Bitmap decode_png(std::string_view bytes, int max_side) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> guard(&image, png_image_free);
  const auto check = [&image](int succeeded) {
    if (succeeded == 0) throw InputError(fmt::format("the PNG cannot be read: {}", image.message));
  };
  check(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  check_side(image.width, image.height, max_side);
  Bitmap bitmap{{static_cast<int>(image.width), static_cast<int>(image.height)}};
  bitmap.pixels.resize(bitmap.size.area());
  image.format = PNG_FORMAT_RGBA;
  check(png_image_finish_read(&image, nullptr, bitmap.pixels.data(), 0, nullptr));
  return bitmap;
}

Bitmap read_png(const std::filesystem::path& path) {
  return decode_png(read_file(path, sizeof(Rgba8) * kMaxSmallPngSide * kMaxSmallPngSide));
}

}  // namespace mandelscope::formats
