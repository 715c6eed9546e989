#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formats/images/picture_writer.hpp"
#include "scene/sample.hpp"
#include "scene/scene.hpp"

namespace mandelscope::output {

// Which members of a Band are wanted.
struct Planes {
  bool srgb = false;
  bool linear = false;
  bool raw = false;
  bool samples = false;
  scene::ChannelSet further;
  std::optional<scene::Channel> values;
  bool alpha = false;

  static Planes of(formats::PictureFormat format, const scene::Scene& scene);
  bool has_values() const { return raw || samples || values; }  // at the pixel centres
  bool has_colour() const { return srgb || linear; }
  std::size_t bytes_per_pixel() const {
    return srgb * sizeof(Rgba8) + linear * sizeof(LinearRgb) + raw * sizeof(formats::RawPixel) +
           samples * sizeof(scene::Sample) + (further.planes() + alpha) * sizeof(float) +
           (values ? sizeof(double) : 0);
  }
};

// Some whole rows of a picture.
struct Band {
  Region region;
  std::uint64_t limit = 0;
  std::vector<Rgba8> srgb;
  std::vector<LinearRgb> linear;
  std::vector<formats::RawPixel> raw;
  std::vector<scene::Sample> samples;
  std::vector<float> further;  // as in PictureRows
  std::vector<double> values;  // of one channel
  std::vector<float> alpha;

  Band(Region place, Planes planes, std::uint64_t iteration_limit);
  formats::PictureRows rows() const { return {srgb, linear, raw, further, alpha}; }
};

// Copies a region of the picture between two arrays, which hold the pixels of `from_place` and of `to_place`.
template <typename Pixel>
void copy_region(Region region, const Pixel* from, Region from_place, std::vector<Pixel>& to, Region to_place,
                 std::size_t per_pixel = 1) {
  for (int y = region.y; y < region.y + region.height; ++y) {
    std::copy_n(from + from_place.index_of(region.x, y) * per_pixel, region.width * per_pixel,
                to.data() + to_place.index_of(region.x, y) * per_pixel);
  }
}

// Cuts a picture into bands, from the top, that are small enough to hold in memory. There are enough for that
// many machines to share the work evenly, where the picture has the rows for it.
std::vector<Region> cut_into_bands(Size picture, Planes planes, int machines = 1);

}  // namespace mandelscope::output
