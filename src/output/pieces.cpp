#include "output/pieces.hpp"

#include <fmt/format.h>

#include <set>

#include "output/manifest.hpp"

namespace mandelscope {

namespace fs = std::filesystem;

Pieces Pieces::of_picture(fs::path folder, std::size_t count) {
  return {std::move(folder), count, "band", "bin"};
}

Pieces Pieces::of_video(fs::path folder, std::size_t count) {
  return {std::move(folder), count, "keyframe", "png"};
}

fs::path Pieces::path(std::size_t piece) const {
  return folder_ / fmt::format("{}-{:05}.{}", stem_, piece + 1, extension_);
}

std::vector<std::size_t> Pieces::missing(Shard shard) const {
  std::vector<std::size_t> pieces;
  std::error_code error;
  for (std::size_t piece = 0; piece < count_; ++piece) {
    if (shard.owns(piece) && !fs::exists(path(piece), error)) pieces.push_back(piece);
  }
  return pieces;
}

void Pieces::require_all(int shards) const {
  constexpr std::size_t kMostNames = 8;
  const std::vector<std::size_t> pieces = missing();
  if (pieces.empty()) return;
  std::vector<std::string> names;
  std::set<std::size_t> owners;
  for (const std::size_t piece : pieces) {
    if (names.size() <= kMostNames)
      names.push_back(names.size() < kMostNames ? path(piece).filename() : "...");
    owners.insert(piece % shards + 1);
  }
  throw InputError(fmt::format("{} is missing {} of its {} pieces ({}): run shard {}/{}", folder_.native(),
                               pieces.size(), count_, fmt::join(names, ", "),
                               fmt::join(owners, fmt::format("/{}, ", shards)), shards));
}

void Pieces::remove() const {
  std::error_code ignored;
  for (std::size_t piece = 0; piece < count_; ++piece) fs::remove(path(piece), ignored);
  fs::remove(manifest_path(folder_), ignored);
  fs::remove(folder_, ignored);
}

}  // namespace mandelscope
