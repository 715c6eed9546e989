#include "formats/images/trap_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/vec4.hpp>
#include <mutex>

#include "base/error.hpp"
#include "base/recently_used.hpp"
#include "colour/palettes/colour_space.hpp"
#include "formats/images/encoders.hpp"
#include "formats/images/photograph.hpp"

namespace mandelscope::formats {
namespace {

using scene::TrapPicture;

// Each new pixel is the mean light of those whose centres it covers, weighted by their alpha.
Bitmap shrunk(const Bitmap& bitmap, int longer_side) {
  const Size from = bitmap.size;
  const double scale = static_cast<double>(longer_side) / std::max(from.width, from.height);
  if (scale >= 1) return bitmap;
  const auto side = [&](int length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
  const Size to{side(from.width), side(from.height)};
  std::array<float, 256> lights{};
  for (int code = 0; code < 256; ++code)
    lights[code] = static_cast<float>(colour::linear_from_srgb(code / 255.0));
  std::vector<glm::vec4> sums(to.area(), glm::vec4(0));
  std::vector<int> counts(to.area());
  for (int y = 0; y < from.height; ++y) {
    const int first = (2 * y + 1) * to.height / (2 * from.height) * to.width;
    for (int x = 0; x < from.width; ++x) {
      const Rgba8 pixel = bitmap.pixels[static_cast<std::size_t>(y) * from.width + x];
      const int index = first + (2 * x + 1) * to.width / (2 * from.width);
      sums[index] +=
          glm::vec4(lights[pixel.r], lights[pixel.g], lights[pixel.b], 1) * static_cast<float>(pixel.a);
      ++counts[index];
    }
  }
  Bitmap small{to, std::vector<Rgba8>(to.area())};
  for (std::size_t index = 0; index < sums.size(); ++index) {
    const glm::vec4 mean = sums[index] / std::max(sums[index].a, 1.0F);
    small.pixels[index] = colour::to_srgb({mean.r, mean.g, mean.b});
    small.pixels[index].a =
        static_cast<std::uint8_t>(std::lround(sums[index].a / static_cast<float>(counts[index])));
  }
  return small;
}

// Encodes a bitmap as a PNG or, if that is too long and the picture opaque, as a JPEG.
std::string packed_small(const Bitmap& bitmap) {
  constexpr int kQuality = 92;
  std::string png = encode_png_with_alpha(bitmap);
  const bool is_opaque = std::ranges::all_of(bitmap.pixels, [](Rgba8 pixel) { return pixel.a == 255; });
  if (png.size() <= TrapPicture::kMaxBytes || !is_opaque) return png;
  return encode_jpeg(bitmap.size, bitmap.pixels, kQuality);
}

std::string trap_picture_limits() {
  return fmt::format("{} pixels a side and {} KiB", TrapPicture::kMaxSide, TrapPicture::kMaxBytes >> 10);
}

}  // namespace

std::shared_ptr<const TrapPicture> decode_trap_picture(std::string bytes) {
  if (bytes.size() > TrapPicture::kMaxBytes)
    throw InputError("the picture is past the limits of " + trap_picture_limits());
  // Layers, stops, drafts and bookmarks that carry the same bytes share one picture, while any of them lives.
  static std::mutex mutex;
  static RecentlyUsed<std::string, std::weak_ptr<const TrapPicture>> decoded;
  const std::scoped_lock lock(mutex);
  std::weak_ptr<const TrapPicture>& known = decoded[bytes];
  if (std::shared_ptr<const TrapPicture> picture = known.lock()) return picture;
  Bitmap bitmap = decode_photograph(bytes, TrapPicture::kMaxSide, TrapPicture::kMaxSide);
  auto picture = std::make_shared<const TrapPicture>(std::move(bytes), bitmap.size, std::move(bitmap.pixels));
  known = picture;
  return picture;
}

OpenedTrapPicture open_trap_picture(const std::filesystem::path& path) {
  constexpr int kEnoughSide = 2 * TrapPicture::kMaxSide;
  const Bitmap whole = decode_photograph(photograph_bytes(path), kMaxSmallPngSide, kEnoughSide);
  std::string file;
  for (int side = std::min(std::max(whole.size.width, whole.size.height), TrapPicture::kMaxSide);
       file.empty() || file.size() > TrapPicture::kMaxBytes; side = side * 4 / 5)
    file = packed_small(shrunk(whole, side));
  OpenedTrapPicture opened{decode_trap_picture(std::move(file))};
  if (const Size size = opened.picture->size; size != whole.size) {
    opened.note = fmt::format("The trap's picture was scaled down to {}x{}, since a scene holds up to {}.",
                              size.width, size.height, trap_picture_limits());
  }
  return opened;
}

}  // namespace mandelscope::formats
