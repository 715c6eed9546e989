#include "formats/images/photograph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "base/error.hpp"
#include "colour/palettes/picture_palette.hpp"
#include "formats/images/jpeg_library.hpp"
#include "formats/images/png_chunks.hpp"
#include "formats/images/small_png.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::formats {
namespace {

// Exif's number for the way that a camera was held, from 1 for upright to 8. Damaged data gives 1.
unsigned orientation_in(std::string_view segment) {
  constexpr std::string_view kHeading("Exif\0\0", 6);
  constexpr unsigned kOrientationTag = 0x112;
  constexpr std::size_t kEntryBytes = 12;
  if (!segment.starts_with(kHeading)) return 1;
  const std::string_view tiff = segment.substr(kHeading.size());
  const auto number = [&](std::size_t at, std::size_t bytes) {
    unsigned value = 0;
    for (std::size_t index = 0; index < bytes && at + bytes <= tiff.size(); ++index)
      value = value << 8 |
              static_cast<unsigned char>(tiff[at + (tiff.starts_with("II") ? bytes - 1 - index : index)]);
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t index = 0; index < number(directory, 2); ++index) {
    const std::size_t entry = directory + 2 + index * kEntryBytes;
    const unsigned value = number(entry + 8, 2);
    if (number(entry, 2) == kOrientationTag && value >= 1 && value <= 8) return value;
  }
  return 1;
}

// Turns a photograph by its EXIF orientation. From 5 on, the stored rows are columns.
Bitmap upright(Bitmap stored, unsigned orientation) {
  if (orientation == 1) return stored;
  const auto [width, height] = stored.size;
  const bool is_turned = orientation >= 5;
  const bool reverses_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool reverses_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Bitmap shown{is_turned ? Size{height, width} : stored.size, std::vector<Rgba8>(stored.pixels.size())};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int column = reverses_x ? width - 1 - x : x;
      const int row = reverses_y ? height - 1 - y : y;
      shown.pixels[is_turned ? column * height + row : row * width + column] = stored.pixels[y * width + x];
    }
  }
  return shown;
}

Bitmap decode_jpeg(std::string_view bytes, JDIMENSION max_side, JDIMENSION enough_side) {
  constexpr unsigned kMostReduction = 8;
  jpeg_error_mgr errors{};
  jpeg_decompress_struct state{.err = jpeg_std_error(&errors)};
  errors.error_exit = [](j_common_ptr failed) {
    throw InputError("the JPEG cannot be read: " + jpeg_message(failed));
  };
  // The library only warns of a file that is cut short, and makes the rest grey.
  errors.emit_message = [](j_common_ptr source, int level) {
    if (level < 0 && source->err->msg_code == JWRN_JPEG_EOF) source->err->error_exit(source);
  };
  jpeg_create_decompress(&state);
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> guard(&state,
                                                                                  jpeg_destroy_decompress);
  jpeg_mem_src(&state, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_save_markers(&state, JPEG_APP0 + 1, kMaxJpegComment);
  jpeg_read_header(&state, TRUE);
  unsigned orientation = 1;
  for (const jpeg_marker_struct* marker = state.marker_list; marker != nullptr && orientation == 1;
       marker = marker->next)
    orientation = orientation_in({reinterpret_cast<const char*>(marker->data), marker->data_length});
  const JDIMENSION side = std::max(state.image_width, state.image_height);
  if (side > max_side)
    throw InputError(fmt::format("the picture has a side past the limit of {} pixels", max_side));
  state.scale_num = 1;
  state.scale_denom = std::bit_floor(std::clamp(side / enough_side, 1U, kMostReduction));
  state.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&state);
  const std::size_t width = state.output_width;
  std::vector<Rgba8> pixels(width * state.output_height);
  while (state.output_scanline < state.output_height) {
    auto* row = reinterpret_cast<JSAMPROW>(&pixels[width * state.output_scanline]);
    jpeg_read_scanlines(&state, &row, 1);
  }
  return upright({{static_cast<int>(width), static_cast<int>(state.output_height)}, std::move(pixels)},
                 orientation);
}

}  // namespace

std::string photograph_bytes(const std::filesystem::path& path) {
  constexpr std::size_t kMostBytes = std::size_t{256} << 20;
  return read_file(path, kMostBytes);
}

Bitmap decode_photograph(std::string_view bytes, int max_side, int enough_side) {
  if (bytes.starts_with(kPngSignature)) return decode_png(bytes, max_side);
  if (bytes.starts_with(kJpegMagic)) return decode_jpeg(bytes, max_side, enough_side);
  throw InputError("colours can be taken only from a PNG or a JPEG picture");
}

scene::Palette palette_of_photograph(const std::filesystem::path& path) {
  constexpr int kEnoughSide = 512;
  return colour::palette_of_pixels(
      decode_photograph(photograph_bytes(path), kMaxSmallPngSide, kEnoughSide).pixels);
}

}  // namespace mandelscope::formats
