#pragma once

#include <gtest/gtest.h>

#include "formats/images/small_png.hpp"
#include "modules.hpp"
#include "output/picture/picture.hpp"
#include "platform/atomic_file.hpp"
#include "platform/folders.hpp"
#include "platform/read_file.hpp"

namespace mandelscope {

inline Scene scene_at(std::string_view re, std::string_view im, std::string_view zoom) {
  return {.view = {{Decimal::parse(re), Decimal::parse(im)}, Decimal::parse(zoom)}};
}

// Thin filaments among bands of colour, at every depth.
inline Scene near_i(std::string_view zoom) {
  return scene_at("0", "1", zoom);
}

inline std::string bytes_of(const std::filesystem::path& path) {
  return read_file(path, std::size_t{1} << 26);
}

inline double psnr(const Bitmap& a, const Bitmap& b) {
  double sum = 0;
  for (std::size_t at = 0; at < a.pixels.size(); ++at) {
    for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b}) {
      sum += std::pow(a.pixels[at].*channel - b.pixels.at(at).*channel, 2);
    }
  }
  return 10 * std::log10(255.0 * 255 * 3 * a.pixels.size() / sum);
}

class Exports : public testing::Test {
 protected:
  long entries() const { return std::distance(std::filesystem::directory_iterator(folder_.path()), {}); }

  TemporaryFolder folder_;
  Engine engine_{{.backend = BackendKind::Cpu}};
};

}  // namespace mandelscope
