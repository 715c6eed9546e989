#include "output/pieces/pieces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "output/pieces/manifest.hpp"

namespace mandelscope::output {

namespace fs = std::filesystem;

namespace {

// The shard that makes a piece, counted from 1.
int owner_of(const Pieces& pieces, std::size_t piece, int shards) {
  return static_cast<int>(piece / pieces.run % shards) + 1;
}

bool owns(Shard shard, const Pieces& pieces, std::size_t piece) {
  return owner_of(pieces, piece, shard.count) == (shard.index == 0 ? shard.count : shard.index);
}

}  // namespace

void check_shard(Shard shard) {
  if (shard.count < 1 || shard.count > kMaxShards || shard.index < 0 || shard.index > shard.count) {
    throw InputError(fmt::format("a shard is I/N, with N from 1 to {} and I from 1 to N", kMaxShards));
  }
}

fs::path Pieces::file(std::size_t piece) const {
  return folder / fmt::format("{}-{:05}{}", stem, piece + 1, extension);
}

bool Pieces::has(std::size_t piece) const {
  std::error_code unreadable;
  return fs::exists(file(piece), unreadable);
}

std::vector<std::size_t> Pieces::missing(Shard shard) const {
  std::vector<std::size_t> pieces;
  for (std::size_t piece = 0; piece < count; ++piece) {
    if (owns(shard, *this, piece) && !has(piece)) pieces.push_back(piece);
  }
  return pieces;
}

std::vector<std::size_t> Pieces::missing_or_damaged(
    Shard shard, const std::function<void(std::size_t)>& check,
    const std::function<void(const std::string&)>& warn) const {
  const auto is_sound = [&](std::size_t piece) {
    try {
      check(piece);
      return true;
    } catch (const InputError& damage) {
      warn(fmt::format("{}; rendering it again", damage.what()));
      return false;
    }
  };
  std::vector<std::size_t> pieces;
  for (std::size_t piece = 0; piece < count; ++piece) {
    if (owns(shard, *this, piece) && !(has(piece) && is_sound(piece))) pieces.push_back(piece);
  }
  return pieces;
}

void Pieces::refuse(std::size_t piece, int shards, const InputError& damage) const {
  throw InputError(
      fmt::format("{}: run shard {}/{} again", damage.what(), owner_of(*this, piece, shards), shards));
}

void Pieces::require_all(int shards) const {
  constexpr std::size_t kMostNames = 8;
  std::vector<std::string> names;
  std::set<int> owners;
  for (const std::size_t piece : missing()) {
    names.push_back(file(piece).filename().string());
    owners.insert(owner_of(*this, piece, shards));
  }
  const std::size_t lacking = names.size();
  if (lacking == 0) return;
  if (lacking > kMostNames) {
    names.resize(kMostNames);
    names.emplace_back("...");
  }
  throw InputError(fmt::format("{} is missing {} of its {} pieces ({}): run shard {}/{}", folder.string(),
                               lacking, count, fmt::join(names, ", "),
                               fmt::join(owners, fmt::format("/{}, ", shards)), shards));
}

void Pieces::remove() const {
  std::error_code ignored;
  for (std::size_t piece = 0; piece < count; ++piece) fs::remove(file(piece), ignored);
  fs::remove(tour_path(folder), ignored);
  fs::remove(manifest_path(folder), ignored);
  fs::remove(folder, ignored);
}

}  // namespace mandelscope::output
