#pragma once

#include <cstdint>
#include <string>

#include "model/scene.hpp"

// The texts of other programs' files. Each function stands beside the importer of its format.
namespace mandelscope {

// These formats have no Julia sets. Each throws InputError for a formula that it lacks.
std::string kalles_fraktaler_text(const Scene& scene, std::uint64_t iterations);
std::string fraktaler3_text(const Scene& scene, std::uint64_t iterations, Size size);

std::string colour_map_text(const Palette& palette);
std::string gimp_palette_text(const Palette& palette);
std::string gimp_gradient_text(const Palette& palette);

}  // namespace mandelscope
