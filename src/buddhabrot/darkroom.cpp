#include "buddhabrot/darkroom.hpp"

#include <glm/geometric.hpp>

#include "colour/palettes/colour_space.hpp"

namespace mandelscope::buddhabrot {
namespace {

// How one of the three colours follows the counts.
struct Filter {
  std::array<double, BANDS> bands;
  double black;  // as a share of the level in the faintest parts
  double gamma;
  double light;  // at the level of the brightest parts
};
using Filters = std::array<Filter, 3>;

Filters filters_of(const scene::Buddhabrot& settings) {
  const bool are_bounded = settings.orbits == scene::Buddhabrot::Orbits::Bounded;
  const bool is_nebula = settings.colouring == scene::Buddhabrot::Colouring::Nebula;
  if (are_bounded || !is_nebula) {
    // Bounded orbits gather on their cycles, which gives a far wider range, and much the same in every band.
    const double power = are_bounded ? 0.5 : 1;
    const double rest = is_nebula ? 0 : 1;
    return {{{{1, rest, rest}, 0.75, 1.1 * power, are_bounded ? 0.45 : 0.3},
             {{rest, 1, rest}, 0.85, 4.2 * power, 1.3},
             {{rest, rest, 1}, 0.85, 2.6 * power, 1.0}}};
  }
  // The shorter orbits count for less than in the classic Nebulabrot, which keeps the colours apart.
  return {
      {{{1, 0, 0}, 0.72, 2.5, 1.15}, {{0.25, 1, 0}, 0.88, 3.0, 1.15}, {{0.0625, 0.25, 1}, 0.88, 2.3, 1.15}}};
}

// The places of a filter's numbers among the quantiles of a contrast.
constexpr std::size_t kBlack = 0;
constexpr std::size_t kSpan = 1;
constexpr std::size_t kGammaFactor = 2;
constexpr std::size_t kMean = 3;
constexpr std::size_t kNumbersPerFilter = 4;

// Where a few spots outshine all else, as in Julia sets, a lower gamma keeps the rest in sight. `level` is
// that of a cell among the brighter ones, where the brightest have 1.
double gamma_factor_for(double level) {
  constexpr double kUsualLevel = 0.15;
  constexpr double kLeastFactor = 0.25;
  return level >= kUsualLevel
             ? 1
             : std::max(std::log(kUsualLevel) / std::log(std::max(level, 1e-9)), kLeastFactor);
}

double mixed(const Filter& filter, const std::array<double, BANDS>& counts) {
  return filter.bands[0] * counts[0] + filter.bands[1] * counts[1] + filter.bands[2] * counts[2];
}

// The mean level between two quantiles. A single quantile would jump from frame to frame.
double mean_between(const colour::Statistics& levels, double from, double to) {
  constexpr int kSteps = 16;
  double sum = 0;
  for (int step = 0; step < kSteps; ++step)
    sum += levels.quantile(std::lerp(from, to, (step + 0.5) / kSteps));
  return sum / kSteps;
}

void set_rectangle(Tones& tones, Size grid, Region rectangle) {
  tones[TONE_GRID_WIDTH] = static_cast<float>(grid.width);
  tones[TONE_GRID_HEIGHT] = static_cast<float>(grid.height);
  tones[TONE_X] = static_cast<float>(rectangle.x);
  tones[TONE_Y] = static_cast<float>(rectangle.y);
  tones[TONE_WIDTH] = static_cast<float>(rectangle.width);
  tones[TONE_HEIGHT] = static_cast<float>(rectangle.height);
}

}  // namespace

scene::Contrast measure_contrast(Density& density, const scene::Buddhabrot& settings) {
  constexpr double kFaintShare = 0.1;
  // The brightest cells, and the brighter ones, as shares of the cells that have any light.
  constexpr double kBrightShare = 0.025;
  constexpr double kBrighterShare = 0.2;
  // A nearly even haze is not stretched to full brightness.
  constexpr double kLeastSpan = 0.6;
  // The mean count is scaled to this level, since the histogram is coarse below a level of 1.
  constexpr double kMeanLevel = 4096;
  const Density::State& state = density.state();
  const Size survey = density.survey_size();
  const double pixels_per_cell =
      static_cast<double>(density.subject().picture.area()) / static_cast<double>(survey.area());
  const double density_per_count = density.present_density_per_count() / pixels_per_cell;
  const Filters filters = filters_of(settings);
  scene::Contrast contrast;
  for (std::size_t index = 0; index < filters.size(); ++index) {
    const Filter& filter = filters[index];
    const double gain = kMeanLevel / std::max(mixed(filter, state.mean) * pixels_per_cell, 1.0);
    Tones tones{};
    set_rectangle(tones, survey, Region::whole(survey));
    tones[TONE_FIRST_CELL] = static_cast<float>(density.first_of_survey());
    tones[TONE_SHRINK] = 1;
    for (std::size_t band = 0; band < BANDS; ++band)
      tones[TONE_EXPOSURES + EXPOSURE_GAINS + band] = static_cast<float>(gain * filter.bands[band]);
    const colour::Statistics levels = density.counter().measure(tones);
    if (levels.max <= 0) continue;
    const double faint = mean_between(levels, 0, kFaintShare);
    const double lit = 1 - levels.share_below(1);
    const double black = filter.black * faint;
    const double span =
        std::hypot(mean_between(levels, 1 - kBrightShare * lit, 1) - black, kLeastSpan * faint);
    const double brighter = mean_between(levels, 1 - kBrighterShare * lit, 1 - kBrighterShare / 2 * lit);
    const std::span numbers = std::span(contrast.quantiles).subspan(index * kNumbersPerFilter);
    numbers[kBlack] = black / gain * density_per_count;
    numbers[kSpan] = span / gain * density_per_count;
    numbers[kMean] = levels.mean / gain * density_per_count;
    numbers[kGammaFactor] = gamma_factor_for(brighter / (black + span));
  }
  return contrast;
}

scene::Contrast with_means_of(scene::Contrast contrast, const scene::Contrast& measured) {
  for (std::size_t first = 0; first < BANDS * kNumbersPerFilter; first += kNumbersPerFilter) {
    const std::span numbers = std::span(contrast.quantiles).subspan(first);
    const double factor = numbers[kMean] > 0 ? measured.quantiles[first + kMean] / numbers[kMean] : 0;
    for (const std::size_t density : {kBlack, kSpan, kMean}) numbers[density] *= factor;
  }
  return contrast;
}

std::optional<double> noise_of(const Density::State& state, const scene::Buddhabrot& settings) {
  if (state.total_mean() == 0) return std::nullopt;
  if (settings.colouring == scene::Buddhabrot::Colouring::Density) return state.noise.back();
  const auto first = static_cast<std::size_t>(
      std::ranges::find_if(state.mean, [](double mean) { return mean > 0; }) - state.mean.begin());
  double variance = 0;
  for (std::size_t band = first; band < BANDS; ++band) variance += state.noise[band] * state.noise[band];
  return std::sqrt(variance / static_cast<double>(BANDS - first));
}

Region with_apron(Region region, Size picture) {
  return grown(region, SMOOTHING_REACH, picture);
}

Size shrunk(Size size, int shrink) {
  return {divide_rounding_up(size.width, shrink), divide_rounding_up(size.height, shrink)};
}

void develop(Density& density, const scene::Buddhabrot& settings, Region region, int shrink,
             const colour::Shading& shading, render::Canvas& canvas) {
  // At the usual smoothing, a detail that stands out by this many standard errors is kept at half strength.
  constexpr double kKeptErrors = 2;
  const Density::State& state = density.state();
  const double density_per_count = density.present_density_per_count();
  const Filters filters = filters_of(settings);
  Tones tones{};
  for (std::size_t index = 0; index < filters.size(); ++index) {
    const Filter& filter = filters[index];
    const std::span numbers = std::span(shading.contrast.quantiles).subspan(index * kNumbersPerFilter);
    const double span = numbers[kSpan];
    const std::span words = std::span(tones).subspan(TONE_EXPOSURES + index * EXPOSURE_WORDS, EXPOSURE_WORDS);
    if (!(span > 0)) continue;
    const double gain = density_per_count / span;
    double variance = 0;
    for (std::size_t band = 0; band < BANDS; ++band) {
      words[EXPOSURE_GAINS + band] = static_cast<float>(gain * filter.bands[band]);
      variance += filter.bands[band] * filter.bands[band] * state.dispersion[band] * state.mean[band];
    }
    // The noise of few orbits has many outliers.
    const double errors = kKeptErrors * (1 + 2 * state.noise.back()) * settings.smoothing / shrink;
    if (variance > 0)
      words[EXPOSURE_VARIANCE] =
          static_cast<float>(errors * errors * gain * variance / mixed(filter, state.mean));
    words[EXPOSURE_BLACK] = static_cast<float>(numbers[kBlack] / span);
    words[EXPOSURE_GAMMA] = static_cast<float>(filter.gamma * settings.gamma * numbers[kGammaFactor]);
    const LinearRgb light = colour::to_linear(settings.colours[index]);
    std::ranges::transform(std::array{light.r, light.g, light.b}, &words[EXPOSURE_LIGHT],
                           [&](float primary) { return static_cast<float>(primary * filter.light); });
  }

  const Region slab = density.slab();
  const Region read = shrink == 1 ? with_apron(region, density.subject().picture) : region;
  const Size levels = shrunk(read.size(), shrink);
  const Size light = shrunk(region.size(), shrink);
  Tones of_cells = tones;
  of_cells[TONE_SHRINK] = static_cast<float>(shrink);
  set_rectangle(of_cells, slab.size(), {read.x - slab.x, read.y - slab.y, levels.width, levels.height});
  set_rectangle(tones, levels, {region.x - read.x, region.y - read.y, light.width, light.height});
  density.counter().develop(of_cells, tones, canvas, shading);
}

std::optional<glm::dvec2> find_knot(Density& density, glm::dvec2 focus) {
  constexpr int kRing = 3;         // in cells of the survey
  constexpr double kSpread = 0.2;  // in picture heights
  const Size survey = density.survey_size();
  const Size picture = density.subject().picture;
  const std::vector<Cell> gauges = density.counter().first_gauges(density.first_of_survey() + survey.area());
  const auto at = [&](int x, int y) {
    return gauges[density.first_of_survey() + y * survey.width + x].total();
  };
  std::optional<glm::dvec2> knot;
  double best = 0;
  for (int y = kRing; y < survey.height - kRing; ++y) {
    for (int x = kRing; x < survey.width - kRing; ++x) {
      const glm::dvec2 position((x + 0.5) * picture.width / survey.width,
                                (y + 0.5) * picture.height / survey.height);
      const double away = glm::distance(position, focus) / (kSpread * picture.height);
      const double around = (at(x - kRing, y) + at(x + kRing, y) + at(x, y - kRing) + at(x, y + kRing)) / 4;
      const double score = (at(x, y) - around) / (1 + away * away);
      if (score > best) best = score, knot = position;
    }
  }
  return knot;
}

}  // namespace mandelscope::buddhabrot
