#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/own/scene_file.hpp"

namespace mandelscope::formats {

// Whether save_scene knows the file's extension: .mandelscope or .toml (ours), .kfr, .f3.toml, or for the
// palette alone .kfp, .map, .ggr and .gpl.
bool is_scene_path(const std::filesystem::path& path);

// Whether the file's format has no automatic iterations.
bool needs_fixed_limit(const std::filesystem::path& path);

// Throws what save_scene would, so that it comes before the slow work.
void check_can_save(const std::filesystem::path& path, const scene::Scene& scene);

// Writes the file whole or not at all, and returns a sentence for each thing that its format cannot hold.
// Other programs have no automatic iterations: for those, give picture.iterations. Throws InputError for an
// unknown extension or a formula that the format lacks.
std::vector<std::string> save_scene(const std::filesystem::path& path, const scene::Scene& scene,
                                    const PictureSettings& picture = {});

}  // namespace mandelscope::formats
