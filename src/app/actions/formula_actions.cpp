#include "app/actions/formula_actions.hpp"

#include "app/storage/thumbnails.hpp"
#include "app/wording.hpp"
#include "colour/palettes/presets.hpp"
#include "formula/catalogue/classics.hpp"
#include "formula/catalogue/situation.hpp"

namespace mandelscope::app {
namespace {

constexpr std::uint64_t kThumbnailIterations = 120;  // enough for a whole set

std::optional<scene::Look> own_look(const catalogue::Fractal& fractal) {
  return fractal.formula.typed() != nullptr ? colour::find_preset(fractal.formula.typed()->look())
                                            : std::nullopt;
}

scene::Scene first_scene(const catalogue::Fractal& fractal, const scene::Look& otherwise) {
  return {.view = catalogue::home_view(fractal),
          .fractal = fractal,
          .look = own_look(fractal).value_or(otherwise)};
}

}  // namespace

void show_formula(Explorer& explorer, const catalogue::Fractal& fractal) {
  const scene::Scene& before = explorer.scene();
  scene::Scene scene =
      first_scene(fractal, own_look(before.fractal) == before.look ? scene::Look() : before.look);
  scene.precision = before.precision;
  scene.look = scene::carried(scene.look);
  explorer.go_to_whole_set(scene);
}

void toggle_julia(Explorer& explorer, Messages& messages, glm::dvec2 position) {
  const catalogue::Fractal& fractal = explorer.scene().fractal;
  if (fractal.julia || fractal.formula.typed() == nullptr || catalogue::has_julia_sets(fractal.formula))
    return explorer.toggle_julia(position);
  messages.inform("This formula has no Julia sets: its loop would have to use the pixel");
}

std::optional<formats::Bitmap> formula_preview(const scene::Scene& scene, bool keeps_view, Size size,
                                               const Progress& progress) {
  constexpr double kLongestSeconds = 1.5;
  if (keeps_view) return thumbnail_within(kLongestSeconds, scene, size, progress);
  scene::Scene whole = first_scene(scene.fractal, scene.look);
  whole.iterations = kThumbnailIterations;
  return thumbnail_within(kLongestSeconds, whole, size, progress);
}

std::vector<Place> formula_places(Size thumbnail, const Progress& progress) {
  devices::Engine engine({.backend = render::BackendKind::Cpu, .threads = 1});
  std::vector<Place> places;
  const auto add = [&](const catalogue::Fractal& fractal) {
    scene::Scene scene = first_scene(fractal, scene::Look());
    scene.iterations = kThumbnailIterations;
    places.push_back({title_of(fractal), scene, draw_thumbnail(engine, scene, thumbnail, progress)});
  };
  for (const catalogue::NamedFormula& named : catalogue::named_formulas()) add({.formula = named.lines});
  for (const catalogue::TypedFormula& classic : catalogue::classics()) add({.formula = classic});
  return places;
}

}  // namespace mandelscope::app
