#pragma once

#include <filesystem>
#include <vector>

#include "output/shards.hpp"

namespace mandelscope {

// The numbered files of a job in its folder.
class Pieces {
 public:
  static Pieces of_picture(std::filesystem::path folder, std::size_t count);
  static Pieces of_video(std::filesystem::path folder, std::size_t count);

  std::filesystem::path path(std::size_t piece) const;
  std::vector<std::size_t> missing(Shard shard = {}) const;
  // Throws an InputError that names the missing pieces and the shards that make them.
  void require_all(int shards) const;
  // Removes the pieces and the manifest, and then the folder unless it holds anything else.
  void remove() const;

 private:
  Pieces(std::filesystem::path folder, std::size_t count, const char* stem, const char* extension)
      : folder_(std::move(folder)), count_(count), stem_(stem), extension_(extension) {}

  std::filesystem::path folder_;
  std::size_t count_;
  const char* stem_;
  const char* extension_;
};

}  // namespace mandelscope
