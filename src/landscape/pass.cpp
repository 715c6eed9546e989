#include "landscape/pass.hpp"

#include <algorithm>

#include "landscape/scenery.hpp"
#include "render/sample_pattern.hpp"

namespace mandelscope::landscape {

namespace {

constexpr int kLeastSide = 8;  // of a piece

}  // namespace

Quality with_room(Quality quality, const scene::Scene& scene, const Lattice& lattice, Size picture,
                  std::size_t most_tiles) {
  constexpr int kProbedRows = 64;
  constexpr double kStep = 0.85;
  // Fewer texels than this across the height always fit.
  constexpr double kRoomyTexels = 1500;
  // The rest of the room is for the rows between the probes, and lets a piece be larger than the least.
  const std::size_t room = most_tiles * 2 / 3;
  const Scenery scenery = scenery_of(scene, picture, lattice);
  const auto fits = [&] {
    const Pyramid pyramid(scenery, picture, quality.density, lattice);
    for (int row = 0; row <= kProbedRows; ++row) {
      for (const int x : {0, picture.width / 2, picture.width - kLeastSide}) {
        const Region piece{x, (picture.height - kLeastSide) / kProbedRows * row, kLeastSide, kLeastSide};
        if (!Atlas::of(pyramid, scenery, picture, piece, room)) return false;
      }
    }
    return true;
  };
  while (quality.density * picture.height > kRoomyTexels && !fits()) quality.density *= kStep;
  return quality;
}

Pass::Pass(const scene::Scene& scene, const Lattice& lattice, Size picture, Region region, Quality quality,
           std::size_t most_tiles, Order order)
    : picture_(picture),
      region_(region),
      most_tiles_(most_tiles),
      order_(order),
      scenery_(scenery_of(scene, picture, lattice)),
      pyramid_(scenery_, picture, quality.density, lattice),
      pattern_(render::sample_pattern(quality.rays)),
      pieces_{region} {
  scenery_.level_count = static_cast<int>(pyramid_.levels.size());
  take_up_piece();
}

Size Pass::finest_picture() const {
  const double height = std::ceil(2 / pyramid_.levels.front().texel);
  const double shape = std::min(1.0 * picture_.width / picture_.height, 0x1p30 / height);
  return {static_cast<int>(std::ceil(height * shape)), static_cast<int>(height)};
}

std::optional<Atlas> Pass::atlas_of(Region piece) const {
  return Atlas::of(pyramid_, scenery_, picture_, piece, most_tiles_);
}

// Rays run far over the ground before they meet it, so pieces side by side share fewer tiles than pieces
// above each other do. That is why they are cut tall.
void Pass::take_up_piece() {
  constexpr int kTallness = 4;
  round_ = row_ = 0;
  while (!pieces_.empty()) {
    Region first = pieces_.front();
    if (std::optional<Atlas> atlas = atlas_of(first)) {
      atlas_ = std::move(*atlas);
      return;
    }
    if (std::max(first.width, first.height) <= kLeastSide)
      throw InputError("this landscape is too large for the device; lower its height, or the picture's size");
    Region& second = pieces_.front();
    if (first.width > kLeastSide && kTallness * first.width > first.height) {
      first.width /= 2;
      second.x += first.width;
      second.width -= first.width;
    } else {
      first.height /= 2;
      second.y += first.height;
      second.height -= first.height;
    }
    if (order_ == Order::Backwards) std::swap(first, second);
    pieces_.push_front(first);
  }
}

Volley Pass::next_volley(double rays) {
  constexpr int kGroupRows = 8;
  const Region piece = pieces_.front();
  const int groups = static_cast<int>(std::clamp(rays / piece.width / kGroupRows, 1.0, 1.0 * piece.height));
  const glm::dvec2 shift = 0.5 + pattern_[round_] - scene::centre_of(picture_);
  const Volley volley{.x = piece.x - region_.x,
                      .y = piece.y - region_.y + row_,
                      .width = piece.width,
                      .height = std::min(groups * kGroupRows, piece.height - row_),
                      .shift_x = static_cast<float>(shift.x),
                      .shift_y = static_cast<float>(shift.y),
                      .share = 1.0F / static_cast<float>(round_ + 1),
                      .sheet_width = region_.width,
                      .sheet_x = region_.x,
                      .sheet_y = region_.y,
                      .stagger = static_cast<float>((round_ + 0.5) / static_cast<double>(pattern_.size()))};
  row_ += volley.height;
  if (row_ < piece.height) return volley;
  row_ = 0;
  if (++round_ < std::ssize(pattern_)) return volley;
  pixels_done_ += piece.size().area();
  pieces_.pop_front();
  take_up_piece();
  return volley;
}

double Pass::fraction_done(double tiles_done) const {
  if (is_done()) return 1;
  const Region piece = pieces_.front();
  const double rays_done = (round_ + 1.0 * row_ / piece.height) / static_cast<double>(pattern_.size());
  const double of_piece = ((is_at_start_of_piece() ? tiles_done : 1) + rays_done) / 2;
  return (static_cast<double>(pixels_done_) + of_piece * static_cast<double>(piece.size().area())) /
         static_cast<double>(region_.size().area());
}

}  // namespace mandelscope::landscape
