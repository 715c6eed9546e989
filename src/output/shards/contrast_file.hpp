#pragma once

#include <filesystem>

#include "scene/scene.hpp"

// The contrast of a poster's pieces. It lies beside them as a scene file, so that all shards agree on it and
// the merge can record it.
namespace mandelscope::output {

// The contrast that an earlier shard recorded, or else `measured`, which is then written to the folder.
scene::Contrast agree_on_contrast(const std::filesystem::path& folder, scene::Scene scene,
                                  const scene::Contrast& measured);

// The recorded contrast, if the folder has one. Throws InputError if it is damaged.
std::optional<scene::Contrast> contrast_of_pieces(const std::filesystem::path& folder);

}  // namespace mandelscope::output
