#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "output/flight.hpp"
#include "output/shards.hpp"

namespace mandelscope {

// The numbered pieces of a job in its folder. A piece is one or more files.
class Pieces {
 public:
  Pieces(std::filesystem::path folder, std::span<const Region> bands);
  Pieces(std::filesystem::path folder, std::span<const KeyframePlan> keyframes);

  std::span<const std::filesystem::path> files(std::size_t piece) const { return files_[piece]; }
  bool has(std::size_t piece) const { return first_missing_file(piece) == nullptr; }
  std::vector<std::size_t> missing(Shard shard = {}) const;
  // Throws an InputError that names the missing pieces and the shards that make them.
  void require_all(int shards) const;
  // Removes the pieces and the manifest, and then the folder unless it holds anything else.
  void remove() const;

 private:
  const std::filesystem::path* first_missing_file(std::size_t piece) const;

  std::filesystem::path folder_;
  std::vector<std::vector<std::filesystem::path>> files_;
};

}  // namespace mandelscope
