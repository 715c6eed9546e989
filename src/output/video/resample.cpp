#include "output/video/resample.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "colour/colour_space.hpp"

namespace mandelscope {
namespace {

using Light = LightImage::Light;

// The sRGB transfer function as tables, fine enough that every code comes back unchanged.
class SrgbTables {
 public:
  SrgbTables() {
    for (std::size_t code = 0; code < light_.size(); ++code) light_[code] = linear_from_srgb(code / 255.0);
    for (std::size_t step = 0; step < code_.size(); ++step) {
      code_[step] = 255 * srgb_from_linear(static_cast<double>(step) / kSteps);
    }
  }

  Light decode(Rgba8 colour) const { return Light{light_[colour.r], light_[colour.g], light_[colour.b], 0}; }
  // To codes from 0 to 255, not yet rounded.
  Light encode(Light light) const {
    using Steps = int __attribute__((vector_size(16)));
    const Steps steps = __builtin_convertvector(light * float{kSteps} + 0.5F, Steps);
    const auto code = [&](int lane) { return code_[std::clamp(steps[lane], 0, kSteps)]; };
    return Light{code(0), code(1), code(2), 0};
  }

 private:
  static constexpr int kSteps = 1 << 13;
  std::array<float, 256> light_{};
  std::array<float, kSteps + 1> code_{};
};

const SrgbTables& srgb_tables() {
  static const SrgbTables tables;
  return tables;
}

// The four pixels around a position on one axis, and their weights.
struct Taps {
  std::array<int, 4> index;
  Light weight;

  Taps(double position, int length) {
    const double before = std::floor(position - 0.5);
    const auto t = static_cast<float>(position - 0.5 - before);
    weight =
        ((Light{-0.5F, 1.5F, -1.5F, 0.5F} * t + Light{1, -2.5F, 2, -0.5F}) * t + Light{-0.5F, 0, 0.5F, 0}) *
            t +
        Light{0, 1, 0, 0};
    for (int tap = 0; tap < 4; ++tap)
      index[tap] = std::clamp(static_cast<int>(before) + tap - 1, 0, length - 1);
  }

  template <typename Read>
  Light filter(const Read& read) const {
    return read(index[0]) * weight[0] + read(index[1]) * weight[1] + read(index[2]) * weight[2] +
           read(index[3]) * weight[3];
  }
};

// Adds an image to rows of the result. Where it is not turned, the filter is applied one axis at a
// time.
class WarpedReader {
 public:
  WarpedReader(const WarpedImage& warped, Size size) : warped_(warped) {
    constexpr double kLevel = 1e-9;
    if (std::abs(warped.map.linear[0].y) + std::abs(warped.map.linear[1].x) > kLevel) return;
    for (int x = 0; x < size.width; ++x)
      columns_.emplace_back(warped.map({x + 0.5, 0}).x, warped.image->size.width);
  }

  void add_row(int y, std::span<Light> sums, std::vector<Light>& scratch) const {
    const Size size = warped_.image->size;
    if (columns_.empty()) return add_turned_row(y, sums);
    const Taps rows(warped_.map({0, y + 0.5}).y, size.height);
    scratch.resize(std::max<std::size_t>(scratch.size(), size.width));
    for (int x = columns_.front().index.front(); x <= columns_.back().index.back(); ++x) {
      scratch[x] = rows.filter([&](int row) { return pixel(x, row); });
    }
    for (std::size_t x = 0; x < sums.size(); ++x) {
      sums[x] += weighted(columns_[x].filter([&](int column) { return scratch[column]; }));
    }
  }

 private:
  Light weighted(Light light) const { return tables_.encode(light) * warped_.weight; }

  Light pixel(int x, int y) const {
    return warped_.image->pixels[static_cast<std::size_t>(y) * warped_.image->size.width + x];
  }

  void add_turned_row(int y, std::span<Light> sums) const {
    for (std::size_t x = 0; x < sums.size(); ++x) {
      const glm::dvec2 position = warped_.map({x + 0.5, y + 0.5});
      const Taps columns(position.x, warped_.image->size.width);
      const auto filtered_row = [&](int row) {
        return columns.filter([&](int column) { return pixel(column, row); });
      };
      sums[x] += weighted(Taps(position.y, warped_.image->size.height).filter(filtered_row));
    }
  }

  const SrgbTables& tables_ = srgb_tables();
  WarpedImage warped_;
  std::vector<Taps> columns_;
};

Rgba8 rounded(Light codes) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): codes are never negative, and lround is far slower
  const auto code = [&](int lane) { return static_cast<std::uint8_t>(codes[lane] + 0.5F); };
  return {code(0), code(1), code(2)};
}

}  // namespace

LightImage::LightImage(const Bitmap& bitmap, ThreadPool& pool) : size(bitmap.size), pixels(size.area()) {
  const SrgbTables& tables = srgb_tables();
  pool.for_each(size.height, [&](std::size_t y) {
    for (std::size_t at = y * size.width; at < (y + 1) * size.width; ++at)
      pixels[at] = tables.decode(bitmap.pixels[at]);
  });
}

Bitmap resample(std::span<const WarpedImage> images, Size size, ThreadPool& pool) {
  constexpr int kRowsPerJob = 16;
  std::vector<WarpedReader> readers;
  for (const WarpedImage& warped : images) readers.emplace_back(warped, size);
  Bitmap result{size, std::vector<Rgba8>(size.area())};
  pool.for_each(divide_rounding_up(size.height, kRowsPerJob), [&](std::size_t job) {
    std::vector<Light> sums;
    std::vector<Light> scratch;
    const int first = static_cast<int>(job) * kRowsPerJob;
    for (int y = first; y < std::min(size.height, first + kRowsPerJob); ++y) {
      sums.assign(size.width, Light{});
      for (const WarpedReader& reader : readers) reader.add_row(y, sums, scratch);
      std::ranges::transform(sums, &result.pixels[static_cast<std::size_t>(y) * size.width], rounded);
    }
  });
  return result;
}

}  // namespace mandelscope
