#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <vector>

#include "base/thread_pool.hpp"
#include "buddhabrot/tone_layout.h"
#include "buddhabrot/walk.hpp"
#include "render/backend.hpp"

namespace mandelscope::devices {
class Device;
}  // namespace mandelscope::devices

namespace mandelscope::buddhabrot {

// The numbers of a stage, indexed as in shaders/buddhabrot/layout.h, and of an exposure, as in tone_layout.h.
using Rules = std::array<double, RULES>;
using Tones = std::array<float, TONES>;

// The weighted hits of one pixel. They are whole numbers, so the order in which they come does not matter.
struct Cell {
  std::array<std::uint32_t, CELL_WORDS> words{};

  double count(std::size_t band) const {
    return words[band] + 0x1p32 * (words[BANDS] >> (band * CARRY_BITS) & ((1U << CARRY_BITS) - 1));
  }
  double total() const { return count(0) + count(1) + count(2); }
};

// The orbit that a chain has kept for the next stage.
struct Pick {
  glm::dvec2 point{0.0};
  double weight = 0;
};

// Runs chains on one device, and holds what they count. It belongs to its engine's thread.
class Counter {
 public:
  virtual ~Counter() = default;

  // Makes that many empty cells and gauges.
  virtual void clear(std::size_t cells, std::size_t gauges) = 0;

  // Abandons any stage that is running. Without `points`, each chain starts from its last pick.
  virtual void start(const std::shared_ptr<const Walk>& walk, const Rules& rules,
                     std::span<const glm::dvec2> points) = 0;
  // Works for about that long. True once every chain has had its time.
  virtual bool advance(double seconds) = 0;
  virtual std::vector<Pick> picks() = 0;

  virtual std::vector<Cell> first_gauges(std::size_t count) = 0;
  virtual std::span<const Cell> cells() = 0;  // valid until the next call
  // The statistics of the first level, as those tones expose a rectangle of the gauges.
  virtual colour::Statistics measure(const Tones& tones) = 0;
  // Mixes the rectangle `of_cells` into levels, smooths the rectangle `of_levels` of those, and adds its
  // light to a canvas of the same back end.
  virtual void develop(const Tones& of_cells, const Tones& of_levels, render::Canvas& canvas,
                       const colour::Shading& shading) = 0;
};

inline Size size_of(const Tones& tones) {
  return {static_cast<int>(tones[TONE_WIDTH]), static_cast<int>(tones[TONE_HEIGHT])};
}

std::unique_ptr<Counter> make_host_counter(ThreadPool& pool);
// The back end is OpenGL's or OpenCL's.
std::unique_ptr<Counter> make_device_counter(render::Backend& backend, ThreadPool& pool);

}  // namespace mandelscope::buddhabrot
