#pragma once

#include <complex>
#include <vector>

#include "colour/paint/host_painter.hpp"
#include "colour/paint/style.hpp"
#include "modules.hpp"
#include "scene/scene.hpp"

namespace mandelscope {

// Samples to colour, with what a painter needs beside them.
struct Grid {
  static constexpr std::uint64_t kLimit = 200;

  Size size;
  std::vector<Sample> samples;
  std::uint64_t limit = kLimit;
  ChannelSet channels;
  std::vector<float> planes;

  Sample& at(int x, int y) { return samples[y * size.width + x]; }

  // `make` takes x and y and returns a Sample.
  template <typename Make>
  static Grid of(Size size, const Make& make) {
    Grid grid{size};
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) grid.samples.push_back(make(x, y));
    }
    return grid;
  }

  // The whole Mandelbrot set, with `extra` added to every count.
  static Grid whole_set(Size size, std::uint64_t extra = 0) {
    Grid grid = of(size, [&](int x, int y) {
      const std::complex<double> c((x + 0.5 - size.width / 2.0) * 2.5 / size.height - 0.6,
                                   (y + 0.5) * 2.5 / size.height - 1.2);
      std::complex<double> z;
      for (std::uint64_t count = 1; count <= kLimit; ++count) {
        z = z * z + c;
        if (std::norm(z) < 256 * 256) continue;
        const double detail = std::log2(std::log(std::abs(z))) * SAMPLE_DETAIL_UNIT;
        return Sample::make(SampleKind::Escaped, count + extra, static_cast<uint>(detail));
      }
      return Sample::make(x % 2 == 0 ? SampleKind::Stopped : SampleKind::Interior, kLimit + extra);
    });
    grid.limit += extra;
    return grid;
  }

  // With planes for those channels. `make` takes the plane's number, x and y, and returns the value.
  template <typename Make>
  Grid with(ChannelSet set, const Make& make) const {
    Grid grid = *this;
    grid.channels = set;
    for (int plane = 0; plane < set.planes(); ++plane) {
      for (int i = 0; i < std::ssize(samples); ++i)
        grid.planes.push_back(static_cast<float>(make(plane, i % size.width, i / size.width)));
    }
    return grid;
  }

  // With waves between 0 and 1 in every plane that the look reads, at any size the same.
  Grid with_waves_for(const Look& look) const {
    return with(channels_of(look).set, [&](int plane, int x, int y) {
      return 0.5 + 0.4 * std::sin(plane + ((x + 0.5) * 3 + (y + 0.5) * (plane + 2)) / size.height);
    });
  }

  // With only the samples of that lattice left in a region.
  Grid thinned(int stride, Region region) const {
    Grid grid = *this;
    for (int y = region.y; y < region.y + region.height; ++y) {
      for (int x = region.x; x < region.x + region.width; ++x) {
        if (x % stride != 0 || y % stride != 0) grid.at(x, y) = {};
      }
    }
    return grid;
  }

  Statistics statistics(int threads = 1) const {
    ThreadPool pool(threads);
    return statistics_of(samples, pool);
  }

  Shading shading(const Look& look = {}) const {
    return {look, contrast_for(look, statistics()), limit, static_cast<double>(size.height)};
  }

  std::vector<Rgba8> paint(const Shading& shading, int x = 0, int y = 0, int threads = 1) const {
    ThreadPool pool(threads);
    HostPainter painter(size, pool);
    painter.add(samples, shading, {channels, planes});
    std::vector<Rgba8> pixels(size.area());
    painter.read(pixels, x, y);
    return pixels;
  }
};

inline Look unlit(Look look = {}) {
  look.lighting = {.distance_shading = 0, .slope_lighting = 0};
  return look;
}

inline Look single_colour(Rgba8 colour, Look look = {}) {
  look.base().palette.stops = {{0, colour}};
  return look;
}

inline Grid level(double value, Size size = {8, 8}) {
  return Grid::of(size, [&](int, int) { return sample_with_value(value); });
}

inline int colour_distance(Rgba8 a, Rgba8 b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

// The largest difference in any colour channel; a difference in alpha counts as 256.
inline int largest_difference(const std::vector<Rgba8>& a, const std::vector<Rgba8>& b) {
  int largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    largest = std::max(largest, a[i].a == b[i].a ? colour_distance(a[i], b[i]) : 256);
  }
  return largest;
}

}  // namespace mandelscope
