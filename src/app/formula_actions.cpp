#include "app/formula_actions.hpp"

#include "app/thumbnails.hpp"
#include "app/wording.hpp"
#include "colour/presets.hpp"
#include "model/classics.hpp"
#include "model/situation.hpp"

namespace mandelscope {
namespace {

std::optional<Look> own_look(const Fractal& fractal) {
  return fractal.typed ? find_preset(fractal.typed->look()) : std::nullopt;
}

Scene first_scene(const Fractal& fractal, const Look& otherwise) {
  return {.view = home_view(fractal), .fractal = fractal, .look = own_look(fractal).value_or(otherwise)};
}

}  // namespace

void show_formula(Application& app, const Fractal& fractal) {
  const Scene& before = app.scene();
  Scene scene = first_scene(fractal, own_look(before.fractal) == before.look ? Look() : before.look);
  scene.precision = before.precision;
  scene.look = carried(scene.look);
  app.explorer().go_to_whole_set(scene);
}

void toggle_julia(Application& app, glm::dvec2 position) {
  const Fractal& fractal = app.scene().fractal;
  if (fractal.julia || !fractal.typed || has_julia_sets(*fractal.typed))
    return app.explorer().toggle_julia(position);
  app.messages().inform("This formula has no Julia sets: its loop would have to use the pixel");
}

void unskew_view(Application& app) {
  app.unskewer().unskew(app.search_limit());
}

void toggle_keeping_unskewed(Application& app) {
  bool& keeps = app.settings().keeps_unskewed;
  keeps = !keeps;
  app.messages().announce(keeps ? "The view stays unskewed as you zoom" : "The stretch stays as it is");
}

std::vector<Place> formula_places(Size thumbnail, const Progress& progress) {
  constexpr std::uint64_t kIterations = 120;
  Engine engine({.backend = BackendKind::Cpu, .threads = 1});
  std::vector<Place> places;
  const auto add = [&](const Fractal& fractal) {
    Scene scene = first_scene(fractal, Look());
    scene.iterations = kIterations;
    places.push_back({title_of(fractal), scene, draw_thumbnail(engine, scene, thumbnail, progress)});
  };
  for (const NamedFormula& named : named_formulas()) add({.formula = named.formula});
  for (const TypedFormula& classic : classics()) add({.typed = classic});
  return places;
}

}  // namespace mandelscope
