#include "app/formula_actions.hpp"

#include "app/wording.hpp"
#include "output/picture/picture_bands.hpp"

namespace mandelscope {

void show_formula(Application& app, const Formula& formula) {
  Scene scene{.fractal = {.formula = formula}, .precision = app.scene().precision, .look = app.scene().look};
  scene.view = home_view(scene.fractal);
  if (scene.look.contrast == ContrastMode::Locked) scene.look.contrast = ContrastMode::Automatic;
  app.explorer().go_to(scene);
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
  constexpr Planes kColours{.srgb = true};
  Engine engine({.backend = BackendKind::Cpu, .threads = 1});
  std::vector<Place> places;
  for (const NamedFormula& named : named_formulas()) {
    PictureJob job{.scene = {.fractal = {.formula = named.formula}, .iterations = kIterations},
                   .size = thumbnail,
                   .samples = 2};
    job.scene.view = home_view(job.scene.fractal);
    PictureReport report;
    const auto keep = [&](const Band& band) {
      places.push_back({title_of(job.scene.fractal.formula), job.scene, {thumbnail, band.srgb}});
    };
    render_bands(engine, job, plan_job(engine, job, kColours, report, progress), kColours,
                 std::array{Region::whole(thumbnail)}, keep, report.effort, progress);
  }
  return places;
}

}  // namespace mandelscope
