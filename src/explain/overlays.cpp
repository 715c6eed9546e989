#include "explain/overlays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "explain/lettering.hpp"
#include "explain/number_text.hpp"
#include "explain/periods.hpp"
#include "explain/plane_marks.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope::explain {
namespace {

// Sizes, in ems.
constexpr double kCardWidth = 14;
constexpr double kWidestCard = 18;
constexpr double kCardPadding = 0.5;
constexpr double kCardGap = 0.6;
constexpr double kCaptionPitch = 1;

double log2_magnification(const Sheet& sheet) {
  return 2 - sheet.log2_height() - catalogue::home_view(sheet.fractal).zoom.log2_abs();
}

// Captioned plates, stacked upwards from the bottom right corner.
class CardStack {
 public:
  explicit CardStack(const Sheet& sheet) : pen(sheet.area, sheet.em, sheet.hidden), corner_(sheet.area.high) {
    corner_.y = floor_between(corner_.x - kWidestCard * sheet.em, corner_.x - kCardGap * sheet.em, sheet.area,
                              sheet.hidden);
    corner_ = glm::round(corner_ - kCardGap * sheet.em);
  }

  // Returns the box for its content, which is that many ems high.
  Box add(double height, const std::string& caption, double card_width = kCardWidth) {
    const double em = pen.em();
    const double padding = std::round(kCardPadding * em);
    const double width = std::round(card_width * em) - 2 * padding;
    const std::vector<std::string> lines = wrapped(caption, pen.text_height(), width);
    const double caption_height = std::round(static_cast<double>(lines.size()) * kCaptionPitch * em);
    const glm::dvec2 high = corner_ - glm::dvec2(padding, padding + caption_height);
    const Box content{high - glm::dvec2(width, std::round(height * em)), high};
    pen.plate({content.low - padding, corner_});
    glm::dvec2 at(content.low.x, high.y + 0.3 * em);
    for (const std::string& line : lines) {
      pen.add(Text{glm::round(at), pen.text_height(), kInk, line});
      at.y += kCaptionPitch * em;
    }
    corner_.y = std::round(content.low.y - padding - kCardGap * em);
    return content;
  }

  Pen pen;

 private:
  glm::dvec2 corner_;
};

void draw_scale_bar(CardStack& cards, const Sheet& sheet) {
  constexpr double kLongestEms = 8;
  const double em = sheet.em;
  const double log2_pixel =
      scene::log2_pixel_size(sheet.view, sheet.size) + std::log2(glm::length(sheet.view.transform[0]));
  const RoundLength length = RoundLength::at_most(log2_pixel + std::log2(kLongestEms * em));
  const Box box = cards.add(1, magnification_text(log2_magnification(sheet)));
  const glm::dvec2 left(box.low.x + 0.1 * em, box.middle().y);
  const glm::dvec2 right = left + glm::dvec2(std::exp2(length.log2() - log2_pixel), 0);
  cards.pen.line(left, right, 0.12, kInk);
  for (const glm::dvec2 end : {left, right})
    cards.pen.line(end - glm::dvec2(0, 0.3 * em), end + glm::dvec2(0, 0.3 * em), 0.12, kInk);
  cards.pen.add(Text{glm::round(right + glm::dvec2(0.4, -kSmallText / 2) * em), cards.pen.text_height(), kInk,
                     length.text()});
}

// Marks where the sheet lies on a map: its outline, or cross hairs once that would be too small to see.
void draw_whereabouts(Pen& pen, const Sheet& sheet, const Sheet& map) {
  const scene::PositionMap onto = scene::position_map(sheet.view, sheet.size, map.view, map.size);
  const Box& area = sheet.area;
  const std::array outline{onto(area.low), onto({area.high.x, area.low.y}), onto(area.high),
                           onto({area.low.x, area.high.y}), onto(area.low)};
  if (glm::distance(outline[0], outline[2]) > 0.6 * pen.em()) return pen.path(outline, 0.1, kHighlight);
  const glm::dvec2 at = onto(area.middle());
  for (const glm::dvec2 way : {glm::dvec2(1, 0), {0, 1}, {-1, 0}, {0, -1}})
    pen.path(std::array{at + way * (0.25 * pen.em()), at + way * (0.9 * pen.em())}, 0.1, kHighlight);
}

// The overview map. With an orbit it reaches out to the escape circle.
void draw_map(CardStack& cards, const Sheet& sheet, const PointOrbit* orbit, const Overlays& overlays) {
  constexpr double kMapEms = 9;
  constexpr double kMapMargin = 0.25;  // octaves, so that the first view's outline shows
  // In a small picture the orbit gets no more room than the map.
  const bool is_roomy = sheet.area.extent().y > 42 * sheet.em && sheet.area.extent().x > 42 * sheet.em;
  const double orbit_ems = is_roomy ? kWidestCard : kCardWidth;
  constexpr double kRadiiHigh = 2.15;
  scene::View view = scene::zoomed(catalogue::home_view(sheet.fractal), {2, 2}, {1, 1}, -kMapMargin);
  if (orbit != nullptr && orbit->escape_radius)
    view = {{}, Decimal::from_double(4 / (kRadiiHigh * *orbit->escape_radius)), view.transform};
  const Box box =
      orbit != nullptr
          ? cards.add(orbit_ems - 3,
                      fmt::format("The marked point's orbit, on the whole set{}. {}.",
                                  orbit->escape_radius ? " and its escape circle" : "", fate_text(*orbit)),
                      orbit_ems)
          : cards.add(kMapEms, "Where this view is on the whole set");
  cards.pen.add(MapInset{box, map_scene(sheet.fractal, view)});

  // The map's positions are the sheet's, so its view is moved to put its centre in the box.
  const Size size{1, static_cast<int>(box.extent().y)};
  const Sheet map{sheet.fractal, scene::panned(view, size, box.middle() - scene::centre_of(size)), size, box,
                  sheet.em};
  Pen pen(box, sheet.em);
  if (orbit != nullptr) draw_orbit(pen, map, *orbit, overlays.orbit_step, false);
  if (orbit == nullptr || overlays.map) draw_whereabouts(pen, sheet, map);
  cards.pen.add(pen);
}

}  // namespace

double floor_between(double left, double right, const Box& area, std::span<const Box> boxes) {
  constexpr double kBottomShare = 0.1;
  const Box foot{{left, area.high.y - kBottomShare * area.extent().y}, {right, area.high.y}};
  double floor = area.high.y;
  for (const Box& box : boxes) {
    if (box.overlaps(foot) && box.low.y > area.middle().y) floor = std::min(floor, box.low.y);
  }
  return floor;
}

double em_for(glm::dvec2 extent) {
  constexpr double kLinesAPicture = 36;
  return std::min(extent.x, extent.y) / kLinesAPicture;
}

std::vector<Mark> marks_for(const Overlays& overlays, const Findings& findings, const Sheet& sheet) {
  constexpr double kInsetOctaves = 1.6;  // from this magnification on, most of an orbit is out of sight
  const PointOrbit* orbit = findings.orbit;
  const bool is_flat = sheet.view.is_flat();
  const bool has_inset = orbit != nullptr && (!is_flat || log2_magnification(sheet) > kInsetOctaves);
  CardStack cards(sheet);
  if (overlays.scale_bar && is_flat) draw_scale_bar(cards, sheet);
  if ((overlays.scale_bar || overlays.axes) && !is_flat)
    cards.add(0, "Axes and the scale bar need a flat view");
  if (overlays.map || has_inset) draw_map(cards, sheet, has_inset ? orbit : nullptr, overlays);

  // The more important labels take their places first, and are drawn last.
  Pen top(sheet.area, sheet.em, cards.pen.taken());
  if (orbit != nullptr) {
    if (!has_inset) draw_orbit(top, sheet, *orbit, overlays.orbit_step, true);
    const glm::dvec2 at = scene::position_of(sheet.view, sheet.size, orbit->point);
    top.dot(at, 0.24, kHighlight);
    if (overlays.orbit && !has_inset &&
        !top.label(at + glm::dvec2(0, 0.6 * sheet.em), {0.5, 0}, fate_text(*orbit), kHighlight))
      top.label_beside(at, fate_text(*orbit), kHighlight);
  }
  if (overlays.periods) draw_periods(top, sheet, findings.periods);
  Pen all(sheet.area, sheet.em, top.taken());
  if (overlays.axes && is_flat) draw_axes(all, sheet);
  all.add(top);
  all.add(cards.pen);
  return all.marks();
}

std::vector<Mark> picture_marks(const Overlays& overlays, const scene::Scene& scene, Size size,
                                std::uint64_t limit, const Progress& progress) {
  constexpr double kLeastEm = 13;        // pixels: smaller text cannot be read
  constexpr double kSearchSeconds = 10;  // for periods
  std::optional<PointOrbit> orbit;
  if (overlays.orbit) orbit = trace_orbit({scene, size, *overlays.orbit, steps_to_follow(limit)}, progress);
  std::vector<deep::Minibrot> periods;
  if (overlays.periods)
    periods = find_periods({scene.fractal, scene.view, size, limit, kSearchSeconds}, progress);
  const glm::dvec2 extent(size.width, size.height);
  return marks_for(overlays, {orbit ? &*orbit : nullptr, periods},
                   {scene.fractal, scene.view, size, {{0, 0}, extent}, std::max(kLeastEm, em_for(extent))});
}

std::vector<Mark> read_out_marks(const PointOrbit& orbit, glm::dvec2 cursor, const Sheet& sheet) {
  Pen pen(sheet.area, sheet.em, sheet.hidden);
  const std::string point = point_text(orbit.point, scene::log2_pixel_size(sheet.view, sheet.size));
  const std::string fate = fate_text(orbit);
  const glm::dvec2 padding = glm::dvec2(0.45, 0.3) * sheet.em;
  const glm::dvec2 extent = 2.0 * padding + glm::dvec2(std::max(width_of(point, pen.text_height()),
                                                                width_of(fate, pen.text_height(1))),
                                                       1.9 * sheet.em);
  const auto box_at = [&](glm::dvec2 pivot) {
    const glm::dvec2 low = glm::round(cursor + (1.0 - 2.0 * pivot) * sheet.em - pivot * extent);
    return Box{low, low + extent};
  };
  constexpr std::array<glm::dvec2, 4> kPivots{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
  Box box = box_at(kPivots.front());
  for (const glm::dvec2 pivot : kPivots) {
    if (!pen.is_free(box) && pen.is_free(box_at(pivot))) box = box_at(pivot);
  }
  pen.plate(box);
  pen.add(Text{glm::round(box.low + padding), pen.text_height(), kDimInk, point});
  pen.add(
      Text{glm::round(box.low + padding + glm::dvec2(0, 0.9 * sheet.em)), pen.text_height(1), kInk, fate});
  return pen.marks();
}

std::vector<Mark> divider_marks(double x, const std::string& left, const std::string& right,
                                const Sheet& sheet) {
  Pen pen(sheet.area, sheet.em, sheet.hidden);
  pen.path(std::array{glm::dvec2(x, sheet.area.low.y), glm::dvec2(x, sheet.area.high.y)}, 0.12, kInk);
  const glm::dvec2 gap(1.1 * sheet.em, 0);
  glm::dvec2 at(x, sheet.area.middle().y);
  for (const double share : {0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74}) {
    const glm::dvec2 tried(x, sheet.area.low.y + share * sheet.area.extent().y);
    if (!pen.is_free(pen.label_box(tried - gap, {1, 0.5}, left, 1)) ||
        !pen.is_free(pen.label_box(tried + gap, {0, 0.5}, right, 1)))
      continue;
    at = tried;
    break;
  }
  pen.dot(at, 0.75, kInk);
  for (const double side : {-sheet.em, sheet.em}) {
    for (const double up : {-sheet.em, sheet.em})
      pen.line(at + glm::dvec2(0.45 * side, 0), at + glm::dvec2(0.18 * side, 0.27 * up), 0.11, kPlateColour);
  }
  pen.label(at - gap, {1, 0.5}, left, kInk, 1);
  pen.label(at + gap, {0, 0.5}, right, kInk, 1);
  return pen.marks();
}

scene::Scene map_scene(const catalogue::Fractal& fractal, const scene::View& view) {
  constexpr std::uint64_t kIterations = 200;  // enough for a small picture of a whole set
  scene::Scene scene{.view = view, .fractal = fractal, .iterations = kIterations};
  scene::Layer& layer = scene.look.base();
  layer.palette = {"map", {{0, {38, 48, 70}}, {0.9, {150, 172, 210}}}};
  layer.repeats = false;
  scene.look.lighting = {.distance_shading = 0, .slope_lighting = 0};
  return scene;
}

}  // namespace mandelscope::explain
