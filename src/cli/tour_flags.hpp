#pragma once

#include "cli/view_flags.hpp"
#include "scene/tour.hpp"

namespace mandelscope::cli {

inline constexpr double kDefaultDiveSeconds = 30;

// The tour of the request's FILE, under the flags that name no place. Throws InputError for the others.
scene::Tour tour_of_file(const CommandLine& arguments, const ViewRequest& request);

// The tour that `video` is asked for: a tour file, or the way to the request's scene, for a picture of that
// size. What its files left out is added to the request's notes. Throws InputError.
scene::Tour read_tour(const CommandLine& arguments, ViewRequest& request, Size size);

}  // namespace mandelscope::cli
