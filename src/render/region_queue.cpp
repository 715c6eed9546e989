#include "render/region_queue.hpp"

#include <algorithm>

namespace mandelscope::render {
namespace {

bool overlap(const Region& a, const Region& b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

}  // namespace

void RegionQueue::push(Region region, int stride) {
  const auto first_from = [stride](int start, int end) {
    return divide_rounding_up(std::clamp(start, 0, end), stride);
  };
  const int column = first_from(region.x, grid_.width);
  const int row = first_from(region.y, grid_.height);
  const Lattice lattice{column * stride, row * stride,
                        first_from(region.x + region.width, grid_.width) - column,
                        first_from(region.y + region.height, grid_.height) - row, stride};
  if (lattice.columns <= 0 || lattice.rows <= 0) return;
  const auto overlaps = [&](const Region& other) { return overlap(region, other); };
  if (waves_.empty() || std::ranges::any_of(waves_.back().covered, overlaps)) waves_.emplace_back();
  waves_.back().lattices.push_back(lattice);
  waves_.back().covered.push_back(region);
  pushed_ += lattice.size();
}

void RegionQueue::push_wave(std::span<const Region> regions) {
  Wave& wave = waves_.emplace_back();
  wave.covered.push_back(Region::whole(grid_));
  for (const Region& region : regions) {
    wave.lattices.push_back({region.x, region.y, region.width, region.height});
    pushed_ += region.size().area();
  }
}

void RegionQueue::clear() {
  *this = RegionQueue(grid_);
}

std::optional<Lattice> RegionQueue::take(Size most) {
  if (wave_is_taken()) return std::nullopt;
  std::deque<Lattice>& lattices = waves_.front().lattices;
  Lattice piece = lattices.front();
  lattices.pop_front();
  if (piece.rows > most.height) {
    lattices.push_front({piece.x, piece.y + most.height * piece.stride, piece.columns,
                         piece.rows - most.height, piece.stride});
    piece.rows = most.height;
  }
  if (piece.columns > most.width) {
    lattices.push_front(
        {piece.x + most.width * piece.stride, piece.y, piece.columns - most.width, piece.rows, piece.stride});
    piece.columns = most.width;
  }
  taken_ += piece.size();
  return piece;
}

bool RegionQueue::start_next_wave() {
  if (!waves_.empty()) waves_.pop_front();
  if (waves_.empty()) clear();
  return !waves_.empty();
}

double RegionQueue::fraction_done(std::size_t unfinished) const {
  return pushed_ == 0 ? 1 : static_cast<double>(taken_ - unfinished) / static_cast<double>(pushed_);
}

}  // namespace mandelscope::render
