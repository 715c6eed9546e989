#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace mandelscope::render {

// The samples (x + column * stride, y + row * stride) of a grid.
struct Lattice {
  int x = 0;
  int y = 0;
  int columns = 0;
  int rows = 0;
  int stride = 1;

  std::size_t size() const { return Size{columns, rows}.area(); }
};

// What a grid still has to start, in waves. No sample is in one wave twice, so a wave can run in any order.
class RegionQueue {
 public:
  explicit RegionQueue(Size grid) : grid_(grid) {}

  void push(Region region, int stride);
  // A wave of its own, of regions in the grid that do not overlap.
  void push_wave(std::span<const Region> regions);
  void clear();

  // The next piece of the current wave, at most that many columns and rows; nothing once all of it is taken.
  std::optional<Lattice> take(Size most);
  // Call when all that was taken is finished. False if the queue is empty.
  bool start_next_wave();

  bool wave_is_taken() const { return waves_.empty() || waves_.front().lattices.empty(); }
  // The share of what was pushed since the queue was last empty that is taken, less `unfinished` samples.
  double fraction_done(std::size_t unfinished) const;

 private:
  struct Wave {
    std::deque<Lattice> lattices;
    std::vector<Region> covered;
  };

  Size grid_;
  std::deque<Wave> waves_;
  std::size_t pushed_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace mandelscope::render
