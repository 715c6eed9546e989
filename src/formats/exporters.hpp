#pragma once

#include <cstdint>
#include <string>

#include "scene/scene.hpp"

// The texts of other programs' files. Each function stands beside the importer of its format.
namespace mandelscope::formats {

// These formats have no Julia sets. Each throws InputError for a formula that it lacks.
std::string kalles_fraktaler_text(const scene::Scene& scene, std::uint64_t iterations);
std::string fraktaler3_text(const scene::Scene& scene, std::uint64_t iterations, Size size);

std::string colour_map_text(const scene::Palette& palette);
std::string gimp_palette_text(const scene::Palette& palette);
std::string gimp_gradient_text(const scene::Palette& palette);

}  // namespace mandelscope::formats
