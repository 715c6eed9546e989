#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace mandelscope {

inline constexpr int kMaxShards = 100'000;

// Number `index` of `count`. Shard 0 is shard `count`, so that either way of counting does the whole job.
struct Shard {
  int index = 1;
  int count = 1;

  bool owns(std::size_t piece) const {
    return (piece + 1) % count == static_cast<std::size_t>(index % count);
  }
};

// Throws InputError.
void check_shard(Shard shard);

// The numbered pieces of a job in its folder. A piece is one or more files.
struct Pieces {
  std::filesystem::path folder;
  std::vector<std::vector<std::filesystem::path>> files;

  bool has(std::size_t piece) const;
  std::vector<std::size_t> missing(Shard shard = {}) const;
  // Throws an InputError that names the missing pieces and the shards that make them.
  void require_all(int shards) const;
  // Removes the pieces and the manifest, and then the folder unless it holds anything else.
  void remove() const;
};

}  // namespace mandelscope
