#include "colour/palettes/picture_palette.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>
#include <random>
#include <tuple>

#include "base/error.hpp"
#include "colour/palettes/colour_space.hpp"

namespace mandelscope::colour {
namespace {

// Hues count for more than they do in Oklab, or a photograph would give only its many greys.
const Oklab kClusterScale(1, 2.5, 2.5);

struct ColourCluster {
  Oklab sum{0.0};
  double count = 0;
};

std::vector<Oklab> probed_colours(std::span<const Rgba8> pixels) {
  constexpr std::size_t kProbes = 16384;
  constexpr int kHalfOpaque = 128;
  // One from each run of pixels, at no fixed place, which could meet the same few columns in every row.
  std::minstd_rand random(static_cast<unsigned>(pixels.size()));
  const std::size_t run = 1 + pixels.size() / kProbes;
  std::vector<Oklab> colours;
  for (std::size_t first = 0; first + run <= pixels.size(); first += run) {
    const Rgba8 pixel = pixels[first + random() % run];
    if (pixel.a >= kHalfOpaque) colours.push_back(to_oklab(to_linear(pixel)) * kClusterScale);
  }
  return colours;
}

std::size_t nearest_centre(const std::vector<Oklab>& centres, const Oklab& colour) {
  const auto away = [&](const Oklab& centre) { return glm::dot(centre - colour, centre - colour); };
  return std::ranges::min_element(centres, {}, away) - centres.begin();
}

// Lloyd's k-means. A centre that draws only a few stray colours is dropped.
void settle_centres(std::vector<Oklab>& centres, const std::vector<Oklab>& colours) {
  constexpr int kRounds = 8;
  constexpr double kLeastShare = 0.002;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<ColourCluster> clusters(centres.size());
    for (const Oklab& colour : colours) {
      ColourCluster& cluster = clusters[nearest_centre(centres, colour)];
      cluster.sum += colour;
      ++cluster.count;
    }
    centres.clear();
    for (const ColourCluster& cluster : clusters) {
      if (cluster.count > kLeastShare * static_cast<double>(colours.size()))
        centres.push_back(cluster.sum / cluster.count);
    }
  }
}

// Each new centre starts at a colour that those so far miss by far, past the few worst, which may be specks.
std::vector<Oklab> main_colours(const std::vector<Oklab>& colours) {
  constexpr int kMostColours = 8;
  constexpr std::size_t kColoursPerSpeck = 200;
  constexpr double kSameColour = 0.02;
  std::vector<Oklab> centres{colours.front()};
  settle_centres(centres, colours);
  std::vector<std::pair<double, std::size_t>> misses(colours.size());
  for (int added = 1; added < kMostColours; ++added) {
    for (std::size_t index = 0; index < colours.size(); ++index)
      misses[index] = {glm::distance(centres[nearest_centre(centres, colours[index])], colours[index]),
                       index};
    const auto missed = misses.end() - 1 - static_cast<std::ptrdiff_t>(misses.size() / kColoursPerSpeck);
    std::nth_element(misses.begin(), missed, misses.end());
    if (missed->first < kSameColour) break;
    centres.push_back(colours[missed->second]);
    settle_centres(centres, colours);
  }
  return centres;
}

// There are few enough to try every order.
std::vector<Oklab> smoothest_ring(std::vector<Oklab> colours) {
  const auto is_darker = [](const Oklab& a, const Oklab& b) {
    return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
  };
  std::ranges::sort(colours, is_darker);
  std::vector<Oklab> best;
  double least = std::numeric_limits<double>::infinity();
  for (bool has_more = true; has_more;
       has_more = std::next_permutation(colours.begin() + 1, colours.end(), is_darker)) {
    double squares = 0;
    for (std::size_t index = 0; index < colours.size(); ++index) {
      const Oklab step = colours[(index + 1) % colours.size()] - colours[index];
      squares += glm::dot(step, step);
    }
    if (squares >= least) continue;
    least = squares;
    best = colours;
  }
  return best;
}

}  // namespace

scene::Palette palette_of_pixels(std::span<const Rgba8> pixels) {
  const std::vector<Oklab> colours = probed_colours(pixels);
  if (colours.empty()) throw InputError("the picture is transparent, and has no colours to take");
  const std::vector<Oklab> ring = smoothest_ring(main_colours(colours));
  scene::Palette palette;
  for (const Oklab& colour : ring) {
    const double position = static_cast<double>(palette.stops.size()) / static_cast<double>(ring.size());
    palette.stops.push_back({position, to_srgb(from_oklab(colour / kClusterScale))});
  }
  return palette;
}

}  // namespace mandelscope::colour
