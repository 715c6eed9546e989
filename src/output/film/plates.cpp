#include "output/film/plates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <limits>

#include "scene/view/zoom_text.hpp"

namespace mandelscope::output {
namespace {

// The shares of black in the plates, out of 255.
constexpr double kZoomShade = 167;
constexpr double kCaptionShade = 200;

// Letters of 33 and 45 pixels at 1080p.
double zoom_em(Size frame) {
  return std::min(frame.width, frame.height) / 33.0;
}

double caption_em(Size frame) {
  return std::min(frame.width, frame.height) / 24.0;
}

// From the zoom's plate to the frame's edges.
int zoom_margin(Size frame) {
  constexpr int kLeastPixels = 11;
  return std::max(kLeastPixels, static_cast<int>(1.22 * zoom_em(frame)));
}

std::vector<std::uint32_t> plate_words(const typeset::Ink& ink, double em, double shade) {
  const glm::dvec2 middle(ink.size.width / 2.0, ink.size.height / 2.0);
  const double rounding = 0.4 * em;
  std::vector<std::uint32_t> words(ink.cover.begin(), ink.cover.end());
  for (int y = 0; y < ink.size.height; ++y) {
    for (int x = 0; x < ink.size.width; ++x) {
      const double outside =
          glm::length(glm::max(glm::abs(glm::dvec2(x, y) + 0.5 - middle) - middle + rounding, 0.0));
      words[y * ink.size.width + x] |=
          static_cast<std::uint32_t>(shade * std::clamp(rounding + 0.5 - outside, 0.0, 1.0)) << 8;
    }
  }
  return words;
}

}  // namespace

TextPlate zoom_plate(typeset::Typesetter& typesetter, const Decimal& zoom, Size frame) {
  constexpr int kUnbounded = std::numeric_limits<int>::max();
  const double em = zoom_em(frame);
  const typeset::Ink ink =
      typesetter.set("zoom " + scene::zoom_text(zoom), {em, {kUnbounded, kUnbounded}, true});
  const int margin = zoom_margin(frame);
  return {{margin, frame.height - margin - ink.size.height, ink.size.width, ink.size.height},
          plate_words(ink, em, kZoomShade)};
}

TextPlate caption_plate(typeset::Typesetter& typesetter, std::string_view caption, Size frame,
                        bool shows_zoom) {
  // Shares of the frame. Phones lay their own controls over the bottom of an upright video.
  constexpr double kMostWidth = 0.9;
  constexpr double kMostHeight = 0.4;
  constexpr double kRoomBelow = 0.06;
  constexpr double kRoomBelowIfUpright = 0.18;
  constexpr double kLongestLineEms = 32;  // about 60 letters
  constexpr int kZoomPlateInMargins = 3;  // with a gap above it
  const double em = caption_em(frame);
  const Size most{
      static_cast<int>(std::min(kMostWidth * frame.width, std::max(kLongestLineEms * em, 0.5 * frame.width))),
      static_cast<int>(kMostHeight * frame.height)};
  const typeset::Ink ink = typesetter.set(caption, {em, most});
  const int below = std::max(
      static_cast<int>(frame.height * (frame.height > frame.width ? kRoomBelowIfUpright : kRoomBelow)),
      shows_zoom ? kZoomPlateInMargins * zoom_margin(frame) : 0);
  return {{(frame.width - ink.size.width) / 2, std::max(0, frame.height - below - ink.size.height),
           ink.size.width, ink.size.height},
          plate_words(ink, em, kCaptionShade)};
}

std::vector<std::string> caption_warnings(typeset::Typesetter& typesetter, const scene::Tour& tour) {
  std::vector<std::string> warnings;
  for (std::size_t stop = 0; stop < tour.stops.size(); ++stop) {
    const std::string missing = typesetter.missing_from(tour.stops[stop].caption);
    if (missing.empty()) continue;
    warnings.push_back(fmt::format(
        "no font of this system has \"{}\" in plain outlines, so the caption of stop {} shows boxes there",
        missing, stop + 1));
  }
  return warnings;
}

}  // namespace mandelscope::output
