#pragma once

#include <filesystem>
#include <optional>

#include "output/picture/picture_bands.hpp"

namespace mandelscope::app {

// The middle of the picture, as much as fits.
formats::Bitmap thumbnail_of(const formats::Bitmap& picture, Size size);
using output::draw_thumbnail;

// Draws a thumbnail on one core. Nothing if it fails or takes longer.
std::optional<formats::Bitmap> thumbnail_within(double seconds, const scene::Scene& scene, Size size,
                                                const Progress& progress);

// The thumbnail of a picture, a place or a palette. Nothing for any other file, or a place that takes more
// than a moment.
std::optional<formats::Bitmap> thumbnail_of_file(const std::filesystem::path& path, Size size,
                                                 const Progress& progress);

}  // namespace mandelscope::app
