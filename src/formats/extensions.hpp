#pragma once

#include <array>
#include <string_view>

#include "formats/own/scene_file.hpp"
#include "formats/own/tour_file.hpp"

namespace mandelscope::formats {

// The usual extensions of the files that open_file reads, in lower case. It goes by their content, so these
// serve only to filter a list of files.
inline constexpr auto kPictureExtensions = std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".exr"});
inline constexpr auto kPlaceExtensions =
    std::to_array<std::string_view>({kSceneExtension, kTourExtension, ".toml", ".kfr", ".xpf", ".par", ".frm",
                                     ".upr", ".fct", ".ini", ".txt"});
inline constexpr auto kPaletteExtensions =
    std::to_array<std::string_view>({".kfp", ".map", ".ugr", ".ggr", ".gpl"});

}  // namespace mandelscope::formats
