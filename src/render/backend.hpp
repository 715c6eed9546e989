#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/pixel.hpp"
#include "base/progress.hpp"
#include "colour/paint/shading.hpp"
#include "render/plan/task.hpp"

namespace mandelscope::colour {
struct Float4;
}  // namespace mandelscope::colour

namespace mandelscope::gl {
class SharedTexture;
}  // namespace mandelscope::gl

// A back end, its grids and its canvases belong to the thread that opened it, and the back end must outlive
// the rest. Any call may throw DeviceFailure.
namespace mandelscope::render {

class FrameMaker;

// A rectangle of samples on a device, computed in short slices.
class SampleGrid {
 public:
  static constexpr int kMaxStride = 16;

  virtual ~SampleGrid() = default;

  virtual Size size() const = 0;

  // Makes every sample pending and empties the queue. The task's region has the grid's size.
  virtual void begin(const Task& task) = 0;
  // Like begin, for the same picture moved by whole pixels: sample (x, y) lives on at (x + dx, y + dy).
  virtual void begin_shifted(const Task& task, int dx, int dy) = 0;
  // Takes a task from Planner::raised and empties the queue. Stopped samples go on from where they were, once
  // they are queued again.
  virtual void raise_limit(const Task& task) = 0;

  // Queues the unfinished samples of a region (in the grid's own coordinates) whose x and y are multiples of
  // `stride`, a power of two up to kMaxStride. Regions are started in the order that they were queued.
  virtual void enqueue(Region region, int stride) = 0;
  // Instead, straight after `begin`: all samples of any number of small regions that do not overlap.
  virtual void enqueue_parts(std::span<const Region> parts) = 0;
  // Works on the queue for about that long, and waits for the device. True once the queue is empty.
  virtual bool advance(double seconds) = 0;
  // The share of what was queued, since the queue was last empty, that is finished.
  virtual double fraction_done() const = 0;

  virtual colour::Statistics statistics() = 0;
  // Row by row from the top, valid until the next call on this grid.
  virtual std::span<const scene::Sample> samples() = 0;
  // The channels of the task that it last began, valid until it next works or begins.
  virtual scene::ChannelPlanes channel_planes() = 0;
};

// A canvas's pixels, left on the GPU for a display to draw.
struct CanvasTexture {
  static constexpr int kBlockSide = 16;

  std::shared_ptr<gl::SharedTexture> texture;
  // For each block of pixels, row by row: the coarsest stride in it, or 0 if it has a gap.
  std::vector<std::uint8_t> block_strides;
};

// Averages the colours of grids in linear light.
class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual void clear() = 0;
  // Colours a grid of this size from the same back end. In the first, an unfinished sample borrows from the
  // finest lattice (stride 2, 4, 8, 16) that is finished around it; later it adds nothing. Shading looks one
  // sample to each side.
  virtual void add(SampleGrid& grid, const colour::Shading& shading) = 0;
  // Instead, takes a ready colour for each pixel, row by row: linear light from 0 to 1, and then 1. Of the
  // shading, only the look's finishing counts, with the picture's size and the canvas's place in it.
  virtual void add_light(std::span<const colour::Float4> light, const colour::Shading& shading) = 0;

  // Dithered sRGB. Alpha is the stride that the pixel's colour came from, or 0 if there was none.
  // (x, y) is the canvas's place in the whole picture, which anchors the dither.
  virtual void read(std::span<Rgba8> pixels, int x, int y) = 0;
  virtual void read_linear(std::span<LinearRgb> pixels) = 0;
  // What `read` gives. Nothing unless the canvas is on the display's own device.
  virtual std::optional<CanvasTexture> to_texture() { return std::nullopt; }
  // The same with the glow of a whole picture. Where a canvas gives nothing, colour::Glow adds it on the
  // host.
  virtual std::optional<CanvasTexture> to_glowing_texture(const scene::Finishing& /*finishing*/) {
    return std::nullopt;
  }
};

enum class BackendKind { Auto, Gl, Cpu, OpenCl };

// "auto", "gl", "cpu" or "opencl".
std::string_view name_of(BackendKind kind);
// The name as people write it: "OpenGL".
std::string_view title_of(BackendKind kind);

struct DeviceInfo {
  BackendKind backend = BackendKind::Cpu;
  int index = 0;  // among this back end's devices
  std::string name;
  bool is_gpu = false;
  bool has_doubles = true;
  bool emulates_doubles = false;  // they are slow to compile and to run
  std::string vendor;
  std::size_t max_grid_samples = 0;
  std::size_t max_orbit_bytes = 0;  // for an orbit's points, and again for its skips

  // Fewer than max_grid_samples, where the channels take more room than the samples do.
  std::size_t max_samples_with(scene::ChannelSet channels) const;
};

// The largest orbit that fits in that much memory, with the copies that the host and a device make of it.
inline std::size_t max_orbit_bytes_in(std::size_t memory_bytes) {
  return memory_bytes / 6;
}

class Backend {
 public:
  virtual ~Backend() = default;

  virtual const DeviceInfo& device() const = 0;
  // Whether plain doubles beat perturbed floats here. Any thread may ask, once the back end's own
  // has: the first call may measure it.
  virtual bool has_fast_doubles() = 0;
  // Builds the kernel for a task now, so that its first slice does not have to.
  virtual void prepare(const Task& /*task*/, const Progress& /*progress*/) {}
  // Plain float steps a second, for choosing between GPUs.
  virtual double speed() { return 0; }
  virtual std::unique_ptr<SampleGrid> make_grid(Size size) = 0;
  virtual std::unique_ptr<Canvas> make_canvas(Size size) = 0;
  // Null where the back end colours on the host.
  virtual std::unique_ptr<FrameMaker> make_frame_maker(Size size);
};

}  // namespace mandelscope::render
