#include "output/pieces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "output/manifest.hpp"

namespace mandelscope {

namespace fs = std::filesystem;

Pieces::Pieces(fs::path folder, std::span<const Region> bands) : folder_(std::move(folder)) {
  for (std::size_t number = 1; number <= bands.size(); ++number) {
    files_.push_back({folder_ / fmt::format("band-{:05}.bin", number)});
  }
}

Pieces::Pieces(fs::path folder, std::span<const KeyframePlan> keyframes)
    : folder_(std::move(folder)), files_(keyframes.size()) {
  for (std::size_t piece = 0; piece < keyframes.size(); ++piece) {
    for (std::size_t colouring = 0; colouring < keyframes[piece].coloured_frames.size(); ++colouring) {
      files_[piece].push_back(folder_ / fmt::format("keyframe-{:05}-{}.png", piece + 1, colouring + 1));
    }
  }
}

const fs::path* Pieces::first_missing_file(std::size_t piece) const {
  std::error_code error;
  for (const fs::path& file : files_[piece]) {
    if (!fs::exists(file, error)) return &file;
  }
  return nullptr;
}

std::vector<std::size_t> Pieces::missing(Shard shard) const {
  std::vector<std::size_t> pieces;
  for (std::size_t piece = 0; piece < files_.size(); ++piece) {
    if (shard.owns(piece) && !has(piece)) pieces.push_back(piece);
  }
  return pieces;
}

void Pieces::require_all(int shards) const {
  constexpr std::size_t kMostNames = 8;
  std::vector<std::string> names;
  std::set<std::size_t> owners;
  for (std::size_t piece = 0; piece < files_.size(); ++piece) {
    if (const fs::path* file = first_missing_file(piece)) {
      names.push_back(file->filename());
      owners.insert(piece % shards + 1);
    }
  }
  const std::size_t count = names.size();
  if (count == 0) return;
  if (count > kMostNames) {
    names.resize(kMostNames);
    names.emplace_back("...");
  }
  throw InputError(fmt::format("{} is missing {} of its {} pieces ({}): run shard {}/{}", folder_.native(),
                               count, files_.size(), fmt::join(names, ", "),
                               fmt::join(owners, fmt::format("/{}, ", shards)), shards));
}

void Pieces::remove() const {
  std::error_code ignored;
  for (const auto& piece : files_) {
    for (const fs::path& file : piece) fs::remove(file, ignored);
  }
  fs::remove(manifest_path(folder_), ignored);
  fs::remove(folder_, ignored);
}

}  // namespace mandelscope
