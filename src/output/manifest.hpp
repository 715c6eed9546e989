#pragma once

#include <filesystem>
#include <variant>

#include "output/video.hpp"

// A folder of pieces holds one file that says which job they belong to.
namespace mandelscope {

struct Manifest {
  std::variant<PictureJob, VideoJob> job;  // only what the pieces depend on is kept
  int shards = 1;
};

std::filesystem::path manifest_path(const std::filesystem::path& folder);

// Makes the folder and its manifest, or joins in if it has the same one. Many processes may call this at
// once. Throws InputError if the folder belongs to another job.
void claim_folder(const std::filesystem::path& folder, const Manifest& manifest);

// Throws InputError.
Manifest read_manifest(const std::filesystem::path& folder);

}  // namespace mandelscope
