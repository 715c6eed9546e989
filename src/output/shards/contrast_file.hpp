#pragma once

#include <filesystem>

#include "model/scene.hpp"

// The contrast of a poster's pieces. It lies beside them as a scene file, so that all shards agree on it and
// the merge can record it.
namespace mandelscope {

// The contrast that an earlier shard recorded, or else `measured`, which is then written to the folder.
Contrast agree_on_contrast(const std::filesystem::path& folder, Scene scene, const Contrast& measured);

// The recorded contrast, if the folder has one. Throws InputError if it is damaged.
std::optional<Contrast> contrast_of_pieces(const std::filesystem::path& folder);

}  // namespace mandelscope
