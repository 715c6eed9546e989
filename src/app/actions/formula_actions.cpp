#include "app/actions/formula_actions.hpp"

#include "app/storage/thumbnails.hpp"
#include "app/wording.hpp"
#include "colour/palettes/formula_looks.hpp"
#include "formula/catalogue/classics.hpp"
#include "formula/catalogue/situation.hpp"

namespace mandelscope::app {
namespace {

constexpr std::uint64_t kThumbnailIterations = 120;  // enough for a whole set

// A chosen look gives way only to one that the formula's text names.
scene::Scene first_scene(const catalogue::Fractal& fractal, const std::optional<scene::Look>& chosen) {
  const catalogue::TypedFormula* typed = fractal.formula.typed();
  const bool names_look = typed != nullptr && !typed->look().empty();
  const scene::Look otherwise = chosen.value_or(scene::Look());
  return {.view = catalogue::home_view(fractal),
          .fractal = fractal,
          .look = chosen && !names_look ? otherwise : colour::own_look(fractal).value_or(otherwise)};
}

}  // namespace

std::optional<scene::Look> chosen_look(const Explorer& explorer) {
  const scene::Scene& scene = explorer.scene();
  // Earlier versions' defaults shade fine detail otherwise.
  const auto is_in_use = [&](scene::Look look) {
    look.lighting.fine_shading = scene.look.lighting.fine_shading;
    look.lighting.softening = scene.look.lighting.softening;
    return look == scene.look;
  };
  const scene::Look usual;
  if (explorer.shows_gallery_look() || is_in_use(usual) ||
      is_in_use(colour::own_look(scene.fractal).value_or(usual)))
    return std::nullopt;
  return scene::carried(scene.look);
}

void show_formula(Explorer& explorer, const catalogue::Fractal& fractal) {
  const scene::Scene& before = explorer.scene();
  scene::Scene scene = first_scene(fractal, chosen_look(explorer));
  scene.precision = before.precision;
  scene.view = scene::seen_as(scene.view, before.view);
  scene.landscape = before.landscape;
  if (before.buddhabrot && !catalogue::recurrence_of(fractal)->depends_on_picture) {
    scene.buddhabrot = before.buddhabrot;
    scene.iterations = before.iterations;
  }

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
  scene::Scene whole =
      first_scene(scene.fractal, scene.look == scene::Look() ? std::nullopt : std::optional(scene.look));
  whole.iterations = kThumbnailIterations;
  return thumbnail_within(kLongestSeconds, whole, size, progress);
}

std::vector<Place> formula_places(Size thumbnail, const Progress& progress) {
  devices::Engine engine({.backend = render::BackendKind::Cpu, .threads = 1});
  std::vector<Place> places;
  const auto add = [&](const catalogue::Fractal& fractal) {
    scene::Scene scene = first_scene(fractal, std::nullopt);
    scene.iterations = kThumbnailIterations;
    places.push_back({title_of(fractal), scene, draw_thumbnail(engine, scene, thumbnail, progress)});
  };
  for (const catalogue::NamedFormula& named : catalogue::named_formulas()) add({.formula = named.lines});
  for (const catalogue::TypedFormula& classic : catalogue::classics()) add({.formula = classic});
  return places;
}

}  // namespace mandelscope::app
