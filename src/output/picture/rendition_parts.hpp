#pragma once

#include <functional>

#include "output/picture/band_colours.hpp"
#include "output/picture/survey.hpp"
#include "renditions/renditions.hpp"

// Draws landscapes and Buddhabrots, for pictures and films.
namespace mandelscope::output {

// Draws a request's region to the end, from the top, in runs of rows that fit the rendition. `take` is called
// with each run, while the rendition holds it finished.
void draw_in_parts(render::Rendition& rendition, render::Rendition::Request request, Effort& effort,
                   const Progress& progress, const std::function<void(Region)>& take);

// Measures an exposure as `survey` does, on a preview that the rendition draws.
Exposure survey_rendition(render::Rendition& rendition, const scene::Scene& scene, Size picture,
                          std::size_t samples, Effort& effort, const Progress& progress);
// Measures a Buddhabrot's exposure. A preview would be off by its noise, so this uses the picture's own
// counts, which the rendition keeps for its bands.
Exposure expose_buddhabrot(render::Rendition& rendition, const scene::Scene& scene, Size picture, int samples,
                           Effort& effort, const Progress& progress);

// The scene with a fixed limit and a recorded contrast, which all parts of its picture then share.
scene::Scene with_exposure(scene::Scene scene, std::uint64_t limit, const scene::Contrast& contrast);

// Draws one band. The request's region is one from cut_into_bands, and any glow is that of the whole picture.
Band draw_band(render::Rendition& rendition, const render::Rendition::Request& request, Planes planes,
               const colour::Glow* glow, ThreadPool& pool, Effort& effort, const Progress& progress);

}  // namespace mandelscope::output
