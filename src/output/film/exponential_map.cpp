#include "output/film/exponential_map.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numbers>

#include "scene/view/transform.hpp"

namespace mandelscope::output {
namespace {

constexpr double kTurnRadians = 2 * std::numbers::pi;
constexpr int kMaxSectors = 16;
constexpr int kTurnMultiple = 2 * kMaxSectors;  // so that every second column is the same in each sector
constexpr int kLeastTurn = 64;
// A pixel's samples change level at radii that are spread over this many octaves, so that no ring shows.
constexpr double kLevelSpread = 0.5;
constexpr double kLog2Innermost = -1;  // as in render/film/project.h
// The height of a strip. Thin ones waste least at the ends of a dive, but a GPU needs many samples at once,
// and the inner tiers have few columns.
constexpr double kOuterStripOctaves = 0.4;
constexpr double kInnerStripOctaves = 1.5;
// In a long dive, inner strips are higher still, up to these bounds. A GPU takes as long for a small strip as
// for its slowest sample.
constexpr double kHighestStripOctaves = 6;
constexpr double kHighStripSamples = 1 << 21;
constexpr double kStripsOfADive = 16;
constexpr int kSpareRows = 5;  // for a sample's neighbours
constexpr int kStripSamples = 1 << 22;
constexpr double kMaxStretch = 1.25;

glm::dmat2 keeping_areas(const glm::dmat2& transform) {
  return transform / std::sqrt(std::abs(glm::determinant(transform)));
}

// From offsets in a view's pixels to those of a view with that transform; y is down in both.
glm::dmat2 pixel_axes_on(const glm::dmat2& transform, const scene::View& view) {
  return scene::kFlip * glm::inverse(keeping_areas(transform)) * keeping_areas(view.transform) * scene::kFlip;
}

int pitch_of(const ExponentialMap::Tier& tier, int sectors) {
  return tier.turn / sectors + 2 * MAP_MARGIN;
}

double inner_strip_octaves(const ExponentialMap::Tier& tier, double octaves_travelled) {
  return std::clamp(
      std::min(octaves_travelled / kStripsOfADive, kHighStripSamples / (tier.turn * tier.rows_per_octave())),
      kInnerStripOctaves, kHighestStripOctaves);
}

// The side of a picture that holds a strip.
int side_around(const ExponentialMap::Tier& tier) {
  return 2 * static_cast<int>(
                 std::ceil(std::exp2(tier.strip_rows / tier.rows_per_octave()) * tier.turn / kTurnRadians));
}

}  // namespace

double log2_scale_of(const scene::View& view, Size size) {
  return scene::log2_pixel_size(view, size) + std::log2(std::abs(glm::determinant(view.transform))) / 2;
}

double ExponentialMap::Tier::rows_per_octave() const {
  return turn * std::numbers::ln2 / kTurnRadians;
}

int ExponentialMap::Tier::slot_of(std::int64_t strip) const {
  return static_cast<int>((strip % slots + slots) % slots);
}

ExponentialMap::ExponentialMap(DecimalComplex hub, const glm::dmat2& transform, Size size, double radius,
                               double density, const Use& use)
    : hub_(std::move(hub)), transform_(keeping_areas(transform)), size_(size), radius_(radius) {
  double columns = kTurnRadians * radius * std::sqrt(density);
  for (double log2_radius = std::log2(radius); tiers_.empty() || tiers_.back().log2_inner > kLog2Innermost;
       log2_radius -= 2) {
    const bool is_first = tiers_.empty();
    Tier tier{std::max(kLeastTurn, kTurnMultiple * static_cast<int>(std::ceil(columns / kTurnMultiple)))};
    columns /= 4;
    const bool is_last = columns < kLeastTurn || tiers_.size() + 1 == MAX_TIERS;
    tier.log2_inner = is_last ? kLog2Innermost : std::max(kLog2Innermost, log2_radius - 2 - kLevelSpread);
    tier.log2_outer = std::max(0.0, log2_radius + (is_first ? std::log2(kOverreach) : 0));
    const int rows =
        std::min(kStripSamples / tier.turn,
                 static_cast<int>(tier.rows_per_octave() *
                                  (is_first ? kOuterStripOctaves : inner_strip_octaves(tier, use.octaves))));
    tier.strip_rows = std::max(1, rows / render::Framing::kAlignment) * render::Framing::kAlignment;
    const double octaves = tier.log2_outer - tier.log2_inner + (is_first ? use.spare_octaves : 0);
    const double span = octaves * tier.rows_per_octave() + 2 * kSpareRows;
    tier.slots = static_cast<int>(span / tier.strip_rows) + 2;
    // No strip goes deeper than it has to. The row is even, since half of the levels take every second one.
    tier.first_row =
        2 * static_cast<std::int64_t>(std::floor(
                ((use.log2_finest + tier.log2_inner) * tier.rows_per_octave() - kSpareRows - 1) / 2));
    tiers_.push_back(tier);
  }
}

double ExponentialMap::reach(const scene::View& view, Size size, const DecimalComplex& hub,
                             const glm::dmat2& transform) {
  const glm::dmat2 axes = pixel_axes_on(transform, view);
  const glm::dvec2 position = scene::position_of(view, size, hub);
  double most = 0;
  for (const int x : {0, size.width}) {
    for (const int y : {0, size.height})
      most = std::max(most, glm::length(axes * (glm::dvec2(x, y) - position)));
  }
  return most;
}

bool ExponentialMap::covers(const scene::View& view) const {
  const glm::dmat2 axes = pixel_axes_on(transform_, view);
  const double sum_of_squares = glm::dot(axes[0], axes[0]) + glm::dot(axes[1], axes[1]);
  return sum_of_squares <= kMaxStretch * kMaxStretch + 1 / (kMaxStretch * kMaxStretch) &&
         reach(view, size_, hub_, transform_) <= kOverreach * radius_;
}

double ExponentialMap::samples_per_octave() const {
  double samples = 0;
  for (const Tier& tier : tiers_) samples += tier.turn * tier.rows_per_octave();
  return samples;
}

int ExponentialMap::sectors_within(std::size_t bytes, scene::ChannelSet channels,
                                   std::size_t strip_samples) const {
  const std::size_t each = std::max(sizeof(scene::Sample), channels.planes() * sizeof(float));
  for (int sectors = 1; sectors <= kMaxSectors; sectors *= 2) {
    const auto strip_fits = [&](const Tier& tier) {
      return Size{pitch_of(tier, sectors), tier.strip_rows}.area() <= strip_samples;
    };
    if (sector_samples(sectors) * each <= bytes && std::ranges::all_of(tiers_, strip_fits)) return sectors;
  }
  return 0;
}

ExponentialMap::Strips ExponentialMap::strips_for(std::size_t tier, double log2_scale,
                                                  double log2_widest) const {
  const Tier& own = tiers_[tier];
  const auto strip_at = [&](double log2_radius, int spare) {
    return static_cast<std::int64_t>(std::floor(
        (log2_radius * own.rows_per_octave() + spare - static_cast<double>(own.first_row)) / own.strip_rows));
  };
  return {strip_at(log2_scale + own.log2_inner, -kSpareRows),
          strip_at((tier == 0 ? log2_widest : log2_scale) + own.log2_outer, kSpareRows)};
}

scene::View ExponentialMap::view_of(std::size_t tier, std::int64_t strip) const {
  const Tier& own = tiers_[tier];
  const double log2_pixel =
      static_cast<double>(own.first_row + strip * own.strip_rows) / own.rows_per_octave() +
      std::log2(kTurnRadians / own.turn);
  return {hub_, Decimal::from_log2(2 - log2_pixel - std::log2(side_around(own))), transform_};
}

render::Framing ExponentialMap::framing_of(std::size_t tier, int sector, int sectors) const {
  const Tier& own = tiers_[tier];
  render::Framing framing{
      {side_around(own), side_around(own)},
      {sector * (own.turn / sectors) - MAP_MARGIN, 0, pitch_of(own, sectors), own.strip_rows}};
  framing.turn = own.turn;
  return framing;
}

std::size_t ExponentialMap::first_sample(std::size_t tier, int sectors) const {
  std::size_t samples = 0;
  for (const Tier& before : tiers().first(tier))
    samples += Size{pitch_of(before, sectors), before.slots * before.strip_rows}.area();
  return samples;
}

std::size_t ExponentialMap::place_of(std::size_t tier, std::int64_t strip, int sectors) const {
  const Tier& own = tiers_[tier];
  return first_sample(tier, sectors) +
         Size{pitch_of(own, sectors), own.slot_of(strip) * own.strip_rows}.area();
}

render::Projection ExponentialMap::projection_of(const scene::View& view, glm::dvec2 jitter, int index,
                                                 int count, int sectors) const {
  const glm::vec2 origin(jitter + 0.5 - scene::position_of(view, size_, hub_));
  const glm::mat2 axes(pixel_axes_on(transform_, view));
  render::Projection projection{
      .origin_x = origin.x,
      .origin_y = origin.y,
      .log2_first_level = static_cast<float>(std::log2(radius_) - kLevelSpread * (index + 0.5) / count),
      .last_level = 2 * static_cast<int>(tiers_.size()) - 1,
      .right_x = axes[0].x,
      .right_y = axes[0].y,
      .down_x = axes[1].x,
      .down_y = axes[1].y,
      .width = size_.width,
      .height = size_.height,
      .sectors = sectors,
      .sector_samples = static_cast<int>(sector_samples(sectors))};
  const double log2_scale = log2_scale_of(view, size_);
  for (std::size_t tier = 0; tier < tiers_.size(); ++tier) {
    const Tier& own = tiers_[tier];
    const std::int64_t first = strips_for(tier, log2_scale).first;
    projection.tiers[tier] = {
        .rows_per_octave = static_cast<float>(own.rows_per_octave()),
        .row_at_one = static_cast<float>(log2_scale * own.rows_per_octave() -
                                         static_cast<double>(own.first_row + first * own.strip_rows)),
        .columns = static_cast<float>(own.turn) / static_cast<float>(sectors),
        .radians = static_cast<float>(kTurnRadians / own.turn),
        .first_sample = static_cast<int>(first_sample(tier, sectors)),
        .pitch = pitch_of(own, sectors),
        .ring_rows = own.slots * own.strip_rows,
        .ring_start = own.slot_of(first) * own.strip_rows,
        .strip_rows = own.strip_rows,
        .strip_growth = static_cast<float>(std::exp2(own.strip_rows / own.rows_per_octave()))};
  }
  return projection;
}

}  // namespace mandelscope::output
