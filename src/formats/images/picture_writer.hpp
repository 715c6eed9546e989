#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/geometry.hpp"
#include "base/pixel.hpp"
#include "base/thread_pool.hpp"

namespace mandelscope::formats {

inline constexpr int kMaxDpi = 65535;  // the most that JPEG can hold

enum class PictureFormat { Png8, Png16, Jpeg, Exr };

// The format, by the extension (.png, .jpg, .jpeg or .exr, in any case) and the bit depth: 8, 16, or 0 for
// the format's usual one. Throws InputError for any other extension, or a depth that the format lacks.
PictureFormat picture_format_for(const std::filesystem::path& path, int bit_depth = 0);

// Throws InputError if the format cannot hold a picture of that size.
void check_picture_size(PictureFormat format, Size size);

// What iteration found at a pixel's centre, for OpenEXR's raw channels.
struct RawPixel {
  static constexpr std::uint64_t kUnescaped = ~std::uint64_t{0};

  std::uint64_t count = kUnescaped;
  float fraction = 0;  // the escape value minus the count; it need not lie from 0 to 1
  // The distance estimate in pixels (x right, y down), pointing away from the set; zero where unknown.
  float distance_x = 0;
  float distance_y = 0;
};

// Some whole rows of a picture. Fill the members that its format takes.
struct PictureRows {
  std::span<const Rgba8> srgb;  // alpha is ignored
  std::span<const LinearRgb> linear;
  std::span<const RawPixel> raw;
  std::span<const float> further;  // pixel by pixel, a value for each of the header's further channels
  std::span<const float> alpha;    // if the header has it. The colours are not multiplied by it
};

constexpr bool takes_linear(PictureFormat format) {  // instead of sRGB
  return format == PictureFormat::Png16 || format == PictureFormat::Exr;
}

constexpr bool takes_raw(PictureFormat format) {
  return format == PictureFormat::Exr;
}

constexpr bool takes_alpha(PictureFormat format) {
  return format != PictureFormat::Jpeg;
}

struct PictureHeader {
  PictureFormat format = PictureFormat::Png8;
  Size size;
  std::string scene_text;
  std::uint64_t iterations = 0;  // the limit that the raw channels were computed under
  int jpeg_quality = 95;
  std::optional<int> dpi;
  std::vector<std::string> further_channels;  // the names of OpenEXR's, beside those of a RawPixel
  bool has_alpha = false;
  bool has_raw = true;  // if its format takes them
  bool is_panorama = false;
};

// Streams a picture to disk, top row first, in memory that does not grow with its height. The file appears
// only in finish(): a writer that is destroyed earlier leaves nothing behind. Calls throw Failure.
class PictureWriter {
 public:
  virtual ~PictureWriter() = default;

  // Any number of rows. The more at once, the more cores compress them.
  virtual void write(const PictureRows& rows) = 0;
  virtual void finish() = 0;
};

// Checks the size. The pool must outlive the writer.
std::unique_ptr<PictureWriter> open_picture(const std::filesystem::path& path, const PictureHeader& header,
                                            ThreadPool& pool);

}  // namespace mandelscope::formats
