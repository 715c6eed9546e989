#include "app/formula_actions.hpp"

#include "app/thumbnails.hpp"
#include "app/wording.hpp"
#include "colour/presets.hpp"
#include "model/classics.hpp"
#include "model/situation.hpp"

namespace mandelscope {
namespace {

std::optional<Look> own_look(const Fractal& fractal) {
  return fractal.formula.typed() != nullptr ? find_preset(fractal.formula.typed()->look()) : std::nullopt;
}

Scene first_scene(const Fractal& fractal, const Look& otherwise) {
  return {.view = home_view(fractal), .fractal = fractal, .look = own_look(fractal).value_or(otherwise)};
}

}  // namespace

void show_formula(Explorer& explorer, const Fractal& fractal) {
  const Scene& before = explorer.scene();
  Scene scene = first_scene(fractal, own_look(before.fractal) == before.look ? Look() : before.look);
  scene.precision = before.precision;
  scene.look = carried(scene.look);
  explorer.go_to_whole_set(scene);
}

void toggle_julia(Explorer& explorer, Messages& messages, glm::dvec2 position) {
  const Fractal& fractal = explorer.scene().fractal;
  if (fractal.julia || fractal.formula.typed() == nullptr || has_julia_sets(fractal.formula))
    return explorer.toggle_julia(position);
  messages.inform("This formula has no Julia sets: its loop would have to use the pixel");
}

std::vector<Place> formula_places(Size thumbnail, const Progress& progress) {
  constexpr std::uint64_t kIterations = 120;  // enough for a thumbnail of a whole set
  Engine engine({.backend = BackendKind::Cpu, .threads = 1});
  std::vector<Place> places;
  const auto add = [&](const Fractal& fractal) {
    Scene scene = first_scene(fractal, Look());
    scene.iterations = kIterations;
    places.push_back({title_of(fractal), scene, draw_thumbnail(engine, scene, thumbnail, progress)});
  };
  for (const NamedFormula& named : named_formulas()) add({.formula = named.lines});
  for (const TypedFormula& classic : classics()) add({.formula = classic});
  return places;
}

}  // namespace mandelscope
