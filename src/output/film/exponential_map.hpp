#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/film/frame_maker.hpp"

namespace mandelscope::output {

// log2 of the side of a square that has a pixel's area in the plane.
double log2_scale_of(const scene::View& view, Size size);

// The shape of an exponential map around a point, for frames of one size.
//
// Its rows are circles, cut into strips that are computed one at a time. A frame's outer part comes from the
// first tier. Each further tier has a quarter of the columns and serves the next two octaves inwards, so what
// lies far ahead costs little time and memory.
class ExponentialMap {
 public:
  // How much further than its radius a frame may reach.
  static constexpr double kOverreach = 1.2;
  // No strip's pixel is smaller than a frame's by more than this.
  static constexpr double kFinestOctaves = 9;

  struct Tier {
    int turn = 0;  // columns
    int strip_rows = 0;
    int slots = 0;               // as many strips as a frame can need
    std::int64_t first_row = 0;  // of strip 0
    // The radii that it serves, in pixels.
    double log2_inner = 0;
    double log2_outer = 0;

    double rows_per_octave() const;
    int slot_of(std::int64_t strip) const;
  };
  // Numbered outwards.
  struct Strips {
    std::int64_t first = 0;
    std::int64_t last = 0;
  };

  // The frames that a map is made for.
  struct Use {
    double log2_finest = 0;  // the scale of the deepest
    double octaves = 0;      // that they travel
    // How much wider than a frame a picture that is painted from the map may be.
    double spare_octaves = 0;
  };

  // The rows are round under that transform. Within `radius` pixels of the hub, a frame has at least
  // `density` samples to a pixel.
  ExponentialMap(DecimalComplex hub, const glm::dmat2& transform, Size size, double radius, double density,
                 const Use& use);

  // How far the view's corners are from a point, in pixels that are square under that transform.
  static double reach(const scene::View& view, Size size, const DecimalComplex& hub,
                      const glm::dmat2& transform);
  bool covers(const scene::View& view) const;

  std::span<const Tier> tiers() const { return tiers_; }
  double samples_per_octave() const;
  // The map is stored in a power of two of sectors, for devices whose buffers are small.
  std::size_t sector_samples(int sectors) const { return first_sample(tiers_.size(), sectors); }
  // The fewest sectors whose strips have at most that many samples too, or 0 if it cannot be cut that fine.
  int sectors_within(std::size_t bytes, scene::ChannelSet channels, std::size_t strip_samples) const;

  // The strips for a picture with pixels of that scale, which reaches as far as a frame at `log2_widest`
  // does.
  Strips strips_for(std::size_t tier, double log2_scale, double log2_widest) const;
  Strips strips_for(std::size_t tier, double log2_scale) const {
    return strips_for(tier, log2_scale, log2_scale);
  }
  // What a task needs to compute a strip's sector, and where that is kept.
  scene::View view_of(std::size_t tier, std::int64_t strip) const;
  render::Framing framing_of(std::size_t tier, int sector, int sectors) const;
  std::size_t place_of(std::size_t tier, std::int64_t strip, int sectors) const;

  // The projection for sample `index` of `count` in each pixel, which lies at `jitter`. It leaves out the
  // limit and channels.
  render::Projection projection_of(const scene::View& view, glm::dvec2 jitter, int index, int count,
                                   int sectors) const;

 private:
  std::size_t first_sample(std::size_t tier, int sectors) const;

  DecimalComplex hub_;
  glm::dmat2 transform_;  // it keeps areas
  Size size_;
  double radius_;
  std::vector<Tier> tiers_;
};

}  // namespace mandelscope::output
