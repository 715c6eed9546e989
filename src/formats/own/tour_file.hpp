#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "formats/document.hpp"

namespace mandelscope::formats {

// Our own format, described in docs/tours.md. Users' files go to open_file.
// Version 2 added captions, and 3 the pictures of traps.
inline constexpr int kTourFormatVersion = 3;
inline constexpr std::string_view kTourExtension = ".tour";

// The scene of a stop that names the document. What that does not say is as in `other`: the look for a place
// without colours, and all but the place for bare coordinates.
scene::Scene stop_from(const scene::Scene& other, const Document& document);

// ASCII TOML that holds every stop's whole scene, and names no file.
std::string tour_text(const scene::Tour& tour);

// The inverse of tour_text, for text that we stored ourselves. Throws InputError, naming the line and cause.
scene::Tour parse_tour(std::string_view text);

// Writes the file whole or not at all. Throws InputError for a tour that could not be opened again.
void save_tour(const std::filesystem::path& path, const scene::Tour& tour);

}  // namespace mandelscope::formats
