#pragma once

#include <list>
#include <optional>
#include <unordered_map>

#include "landscape/terrain.hpp"

namespace mandelscope::landscape {

// Computes the samples of tiles in batches, and keeps those that were used last in a terrain.
class TileStore {
 public:
  TileStore(render::Backend& backend, Terrain& terrain) : backend_(backend), terrain_(terrain) {}

  // Forgets every tile. Those to come have these channels.
  void reset(scene::ChannelSet channels);
  // The most tiles that an atlas may have.
  std::size_t most_tiles() const;

  // What tiles are computed with.
  struct Source {
    const Lattice& lattice;
    const Pyramid& pyramid;
    const render::Task& task;
    bool is_rough = false;  // its orbit is only good for a preview
  };

  // Points the atlas's tiles at their samples. Gives the number that have none, or were computed under
  // another limit than `wanted_limit`. With 0, any will do.
  std::size_t find(Atlas& atlas, const Pyramid& pyramid, std::uint64_t wanted_limit);
  // Works on the tiles that `find` has counted, for about that long, from the coarsest level. Call `find`
  // before and after.
  void compute(const Atlas& atlas, const Source& source, std::uint64_t wanted_limit, double seconds,
               const Progress& progress);

  std::uint64_t samples_computed() const { return samples_computed_; }

 private:
  struct KeyHash {
    std::size_t operator()(const TileKey& key) const {
      return key.column + 4099 * (key.row + 4099 * static_cast<std::size_t>(key.exponent));
    }
  };
  struct Entry {
    TileKey key;
    int kept = 0;
    std::uint64_t limit = 0;  // 0 if it is rough
  };
  // Tiles of one level that the grid is working on. It outlasts the view that asked for it.
  struct Batch {
    std::vector<std::pair<TileKey, int>> tiles;  // in order, with their first samples
    std::uint64_t limit = 0;
  };

  bool lacks(const TileKey& key, std::uint64_t wanted_limit) const;
  bool serves(const Batch& batch, const Atlas& atlas, const Pyramid& pyramid,
              std::uint64_t wanted_limit) const;
  bool start_batch(const Atlas& atlas, const Source& source, std::uint64_t wanted_limit, bool is_hurried,
                   const Progress& progress);
  void enqueue(std::span<const glm::ivec2> tiles);
  void keep_batch();
  Entry& entry_for(const TileKey& key);

  render::Backend& backend_;
  Terrain& terrain_;
  scene::ChannelSet channels_;
  std::size_t capacity_ = 0;
  std::list<Entry> entries_;  // the last used first
  std::unordered_map<TileKey, std::list<Entry>::iterator, KeyHash> index_;
  int batch_side_ = 0;  // in tiles
  std::unique_ptr<render::SampleGrid> grid_;
  std::optional<Batch> batch_;
  std::uint64_t samples_computed_ = 0;
};

}  // namespace mandelscope::landscape
