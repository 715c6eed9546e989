#pragma once

#include <fmt/format.h>

#include "output/film/video_export.hpp"
#include "output/pictures.hpp"

namespace mandelscope {

inline VideoJob film_of(Tour tour, Size size, std::filesystem::path path = {}) {
  VideoJob job;
  job.tour = std::move(tour);
  job.size = size;
  job.path = std::move(path);
  return job;
}

// From the whole set.
inline VideoJob dive_to(const Scene& goal, double seconds, Size size, std::filesystem::path path = {}) {
  return film_of(dive(whole_set_for(goal, size), goal, seconds), size, std::move(path));
}

inline std::filesystem::path frame_path(const std::filesystem::path& folder, int frame) {
  return folder / fmt::format("frame-{:05}.png", frame);
}

// The message of the error that the work throws, or nothing.
template <typename Error, typename Work>
std::string message_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace mandelscope
