#include "formats/images/photograph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "colour/palettes/picture_palette.hpp"
#include "formats/images/jpeg_library.hpp"
#include "formats/images/png_chunks.hpp"
#include "formats/images/small_png.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::formats {
namespace {

// A large one is decoded at an eighth of its size, which is ample for its colours.
std::vector<Rgba8> pixels_of_jpeg(const std::string& bytes) {
  constexpr JDIMENSION kLargeSide = 1024;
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
  jpeg_read_header(&state, TRUE);
  const JDIMENSION side = std::max(state.image_width, state.image_height);
  if (side > kMaxSmallPngSide)
    throw InputError(fmt::format("the picture has a side past the limit of {} pixels", kMaxSmallPngSide));
  state.scale_num = 1;
  state.scale_denom = side > kLargeSide ? 8 : 1;
  state.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&state);
  const std::size_t width = state.output_width;
  std::vector<Rgba8> pixels(width * state.output_height);
  while (state.output_scanline < state.output_height) {
    auto* row = reinterpret_cast<JSAMPROW>(&pixels[width * state.output_scanline]);
    jpeg_read_scanlines(&state, &row, 1);
  }
  return pixels;
}

}  // namespace

scene::Palette palette_of_photograph(const std::filesystem::path& path) {
  constexpr std::size_t kMostBytes = std::size_t{256} << 20;
  const std::string bytes = read_file(path, kMostBytes);
  if (bytes.starts_with(kPngSignature)) return colour::palette_of_pixels(decode_png(bytes).pixels);
  if (bytes.starts_with(kJpegMagic)) return colour::palette_of_pixels(pixels_of_jpeg(bytes));
  throw InputError("colours can be taken only from a PNG or a JPEG picture");
}

}  // namespace mandelscope::formats
