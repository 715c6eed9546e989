#include "viewport/picture_stack.hpp"

#include <array>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <limits>

namespace mandelscope::viewport {
namespace {

constexpr double kUnusable = std::numeric_limits<double>::infinity();
constexpr double kOutdatedHandicap = 1e4;  // for other colours or another limit: a last resort
constexpr double kStandInHandicap = 1e9;
constexpr int kCellRows = 24;
constexpr std::size_t kSparePictures = 4;
constexpr double kShrinkPenalty = 0.35;  // blur for each halving: sparkle is milder than blur
constexpr double kLatticePenalty = 1.2;  // a lattice looks a little worse than a small picture of its spacing
// Of two pictures that are nearly as sharp, the newer wins.
constexpr double kAgePenalty = 0.01;
constexpr double kMostAgeHandicap = 1.5;
// Outside these magnifications a picture is a speck, or one flat colour.
constexpr double kLeastMagnified = 1.0 / 32;
constexpr double kMostMagnified = 4096;

bool has_even_pixels(const scene::View& view) {
  return view.warp.form == scene::Form::Flat && view.tilt == 0;
}

// How many screen pixels one of the picture's pixels spans.
double magnification(const scene::PositionMap& from_screen) {
  return 1 / std::sqrt(std::abs(glm::determinant(from_screen.linear)));
}

// The blur of a picture at that magnification; 1 is best. A shrunken picture sparkles, so it ranks below one
// that fits.
double blur_of(double magnified) {
  return magnified >= 1 ? magnified : 1 - kShrinkPenalty * std::log2(magnified);
}

bool is_in_reach(const scene::PositionMap& from_screen, Size screen, Size picture) {
  const double magnified = magnification(from_screen);
  const glm::dvec2 extent(picture.width, picture.height);
  const glm::dvec2 middle = from_screen(scene::centre_of(screen));
  const double reach = glm::length(extent) + std::max(screen.width, screen.height) / magnified;
  return magnified > kLeastMagnified && magnified < kMostMagnified &&
         glm::distance(middle, extent / 2.0) < 2 * reach;
}

// A sharp picture in other colours than its surroundings is worse than a blurred one that matches.
double contrast_handicap(scene::ContrastRange older, scene::ContrastRange newest) {
  constexpr double kMost = 12;
  constexpr double kPenalty = 10;   // a range that has moved by a tenth counts as twice the blur
  constexpr double kLowWeight = 6;  // most pixels lie near the low end, where most mappings are steepest
  const double moved = kLowWeight * std::abs(older.low - newest.low) + std::abs(older.high - newest.high);
  return std::min(kMost, 1 + kPenalty * moved / std::max(newest.high - newest.low, 1e-9));
}

struct Cover {
  int stride = 0;  // the coarsest; 0 if the picture has nothing in the cell
  bool whole = true;
};

Cover cover_of(const Picture& picture, const scene::PictureMap& from_screen, Region cell) {
  const double left = cell.x + 0.5;
  const double top = cell.y + 0.5;
  const double right = left + cell.width - 1;
  const double bottom = top + cell.height - 1;
  const std::array<glm::dvec2, 5> probes{
      {{left, top}, {right, top}, {left, bottom}, {right, bottom}, {(left + right) / 2, (top + bottom) / 2}}};
  Cover cover;
  for (const glm::dvec2 probe : probes) {
    const int stride = picture.stride_near(from_screen(probe));
    cover.stride = std::max(cover.stride, stride);
    cover.whole &= stride > 0;
  }
  return cover;
}

struct Choice {
  Composition::Part* part = nullptr;
  double blur = kUnusable;

  void consider(Composition::Part& candidate, double its_blur) {
    if (its_blur <= blur) *this = {&candidate, its_blur};
  }
};

// Returns the cell's blur.
double assign(Region cell, const std::vector<double>& blurs, Composition::Part& fallback,
              Composition& result) {
  Choice whole;
  Choice partial;
  for (std::size_t i = 0; i < blurs.size(); ++i) {
    Composition::Part& part = result.parts[i];
    const Cover cover = cover_of(*part.picture, part.from_screen, cell);
    if (cover.stride == 0) continue;
    (cover.whole ? whole : partial)
        .consider(part, blurs[i] * (cover.stride > 1 ? kLatticePenalty * cover.stride : 1));
  }
  append_to_runs((whole.part ? *whole.part : fallback).filled, cell);
  if (partial.blur < whole.blur) append_to_runs(partial.part->edges, cell);
  result.has_holes |= whole.blur >= kStandInHandicap;
  return whole.blur;
}

bool shows(const Composition& composition, const std::shared_ptr<const Picture>& picture) {
  return std::ranges::any_of(composition.parts, [&](const auto& part) { return part.picture == picture; });
}

}  // namespace

void PictureStack::add(std::shared_ptr<const Picture> picture) {
  const scene::Scene& scene = picture->scene();
  for (Entry& entry : entries_) {
    const scene::Scene& older = entry.picture->scene();
    ++entry.age;
    if (picture->role() == Picture::Role::Backdrop) continue;
    // Each picture of another kind replaces the one before, which may be larger and yet rougher.
    if (scene::kind_of(scene) != scene::PictureKind::Plane) {
      entry.handicap = kOutdatedHandicap * entry.age;
      continue;
    }
    const bool follows = scene.look.contrast == scene::ContrastMode::Automatic &&
                         entry.picture->role() == Picture::Role::Foreground;
    entry.handicap = follows ? contrast_handicap(entry.picture->range(), picture->range()) : 1;
    entry.handicap *= std::min(1 + kAgePenalty * entry.age, kMostAgeHandicap);
    // A vignette stays with the screen, and under a form or a tilt no one number says how sharp a moved
    // picture is.
    const bool is_out_of_place =
        older.view != scene.view && (scene.look.finishing.vignette > 0 || !has_even_pixels(scene.view));
    if (!scene::same_appearance(older, scene) || is_out_of_place || !scene::same_iteration(older, scene))
      entry.handicap *= kOutdatedHandicap;
  }
  entries_.push_back({.picture = std::move(picture), .view = scene.view, .fractal = scene.fractal});
}

Composition PictureStack::compose(const scene::View& view, Size size, const catalogue::Fractal& fractal) {
  if (entries_.empty()) return {.has_holes = true};
  place(view, size, fractal);
  Composition shown = choose(size, 1, kCellRows);
  if (entries_.size() > shown.parts.size() + kSparePictures) forget_unused(shown, size);
  return shown;
}

void PictureStack::place(const scene::View& view, Size size, const catalogue::Fractal& fractal) {
  Entry last = entries_.back();
  for (Entry& entry : entries_) {
    entry.from_screen = scene::picture_map(view, size, entry.view, entry.picture->size());
    if (entry.picture->role() == Picture::Role::Foreground) last = entry;
  }
  // No map of the ground moves peaks and sky rightly, so a landscape stays as it is until the next one comes.
  if (last.view.tilt > 0 && last.fractal == fractal) {
    const scene::View flat = scene::flattened(view);
    last.from_screen = scene::picture_map(flat, size, flat, last.picture->size());
    entries_ = {last};
    return;
  }
  std::erase_if(entries_, [&](const Entry& entry) {
    return entry.fractal != fractal || entry.view.warp != view.warp ||
           !is_in_reach(entry.from_screen.flat, size, entry.picture->size());
  });
  if (!entries_.empty()) return;
  entries_.push_back({.picture = last.picture,
                      .view = view,
                      .fractal = fractal,
                      .stands_in = true,
                      .from_screen = scene::picture_map(view, size, view, last.picture->size())});
}

// Keeps what is shown, what zooming out would show, and the newest two, which may be ahead of the view.
void PictureStack::forget_unused(const Composition& shown, Size size) {
  constexpr int kRows = 6;  // coarse cells will do to see which pictures serve
  const std::array wanted{shown, choose(size, 3, kRows), choose(size, 12, kRows), choose(size, 100, kRows)};
  std::erase_if(entries_, [&](const Entry& entry) {
    return entry.age >= 2 &&
           std::ranges::none_of(wanted, [&](const Composition& each) { return shows(each, entry.picture); });
  });
}

Composition PictureStack::choose(Size size, double widening, int rows) const {
  const glm::dvec2 middle = scene::centre_of(size);
  Composition result;
  std::vector<double> blurs;
  std::size_t widest = 0;
  double widest_height = 0;
  for (const Entry& entry : entries_) {
    const glm::dmat2 linear = entry.from_screen.flat.linear * widening;
    const scene::PictureMap map{{linear, entry.from_screen.flat(middle) - linear * middle},
                                widening == 1 ? entry.from_screen.lenses : std::nullopt};
    const double rows_in_picture = entry.picture->size().height;
    const double magnified =
        has_even_pixels(entry.view) ? magnification(map.flat) : size.height / rows_in_picture;
    const double height = magnified * rows_in_picture;
    if (height >= widest_height) std::tie(widest, widest_height) = std::pair(blurs.size(), height);
    blurs.push_back(blur_of(magnified) * (entry.stands_in ? kStandInHandicap : entry.handicap));
    result.parts.push_back({entry.picture, map, entry.stands_in});
  }
  const int side = std::max({8, size.height / rows, size.width / (4 * rows)});
  for (int y = 0; y < size.height; y += side) {
    for (int x = 0; x < size.width; x += side) {
      const Region cell{x, y, std::min(side, size.width - x), std::min(side, size.height - y)};
      const double blur = assign(cell, blurs, result.parts[widest], result);
      if (x <= middle.x && y <= middle.y) result.blur = blur;
    }
  }
  std::erase_if(result.parts, [](const auto& part) { return part.filled.empty() && part.edges.empty(); });
  return result;
}

}  // namespace mandelscope::viewport
