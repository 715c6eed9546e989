#pragma once

#include <memory>
#include <span>

#include "landscape/atlas.hpp"
#include "render/backend.hpp"

namespace mandelscope::gl {
class Context;
}  // namespace mandelscope::gl

namespace mandelscope::landscape {

inline constexpr std::size_t kKeptBytes = 512 << 20;  // the most that kept samples take
inline constexpr std::size_t kAtlasTiles = 4096;

// A tile's samples in a grid, and where they are to be kept.
struct Arrival {
  int kept = 0;
  int first_sample = 0;
};

// The mean light of the rays that were cast for each pixel of a region.
class LightSheet {
 public:
  virtual ~LightSheet() = default;

  // The canvas has the sheet's size.
  virtual void add_to(render::Canvas& canvas, const colour::Shading& shading) = 0;
};

// A landscape's data and kernels on one device.
class Terrain {
 public:
  virtual ~Terrain() = default;

  // How many tiles it can keep, with that many planes of channels.
  virtual std::size_t most_kept_tiles(int planes) const = 0;

  // Makes room for the samples of that many tiles. Those that it has stay, unless the channels change.
  virtual void make_room(std::size_t tiles, scene::ChannelSet channels) = 0;
  virtual void keep(render::SampleGrid& grid, std::span<const Arrival> arrivals) = 0;

  // Gives the atlas's tiles their heights and colours. Those of its last level must be kept. The shading's
  // picture height is in half-heights.
  virtual void build(const Atlas& atlas, const Scenery& scenery, const Profile& profile,
                     colour::Shading shading) = 0;

  virtual std::unique_ptr<LightSheet> make_sheet(Size size) = 0;
  // Casts rays over the terrain that was last built, and waits for the device.
  virtual void cast(const Volley& volley, LightSheet& sheet) = 0;
};

std::unique_ptr<Terrain> make_host_terrain(ThreadPool& pool);
// A terrain for the grids and canvases of that context's back end.
std::unique_ptr<Terrain> make_gl_terrain(const gl::Context& context);

}  // namespace mandelscope::landscape
