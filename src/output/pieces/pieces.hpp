#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace mandelscope::output {

inline constexpr int kMaxShards = 100'000;

// Number `index` of `count`. Shard 0 is shard `count`, so that either way of counting does the whole job.
struct Shard {
  int index = 1;
  int count = 1;
};

// Throws InputError.
void check_shard(Shard shard);

// The files of a job in its folder, such as band-00001.bin for piece 0.
struct Pieces {
  std::filesystem::path folder;
  std::string stem;
  std::string extension;
  std::size_t count = 0;
  std::size_t run = 1;  // how many pieces in a row go to one shard

  std::filesystem::path file(std::size_t piece) const;
  bool has(std::size_t piece) const;
  std::vector<std::size_t> missing(Shard shard = {}) const;
  // The shard's pieces that are missing, or for which `check` throws an InputError. `warn` hears of the
  // latter.
  std::vector<std::size_t> missing_or_damaged(Shard shard, const std::function<void(std::size_t)>& check,
                                              const std::function<void(const std::string&)>& warn) const;
  // Throws the InputError that reading a piece gave, with the shard that mends it.
  [[noreturn]] void refuse(std::size_t piece, int shards, const InputError& damage) const;
  // Throws an InputError that names the missing pieces and the shards that make them.
  void require_all(int shards) const;
  // Removes the pieces and the manifest, and then the folder unless it holds anything else.
  void remove() const;
};

}  // namespace mandelscope::output
