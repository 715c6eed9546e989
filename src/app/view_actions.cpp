#include "app/view_actions.hpp"

#include <fmt/format.h>

#include <complex>
#include <glm/matrix.hpp>

#include "app/wording.hpp"
#include "colour/palettes.hpp"
#include "language/orbit.hpp"
#include "model/limits.hpp"
#include "model/situation.hpp"
#include "render/verify.hpp"

namespace mandelscope {
namespace {

void report_verdict(Messages& messages, Verdict verdict) {
  if (verdict.checked == 0)
    return messages.inform("No pixel of this view is well-conditioned enough to verify");
  std::string text =
      fmt::format("{} of {} pixels agree with direct iteration", verdict.agreed, verdict.checked);
  if (verdict.agreed < verdict.checked) return messages.complain(std::move(text));
  messages.inform("Verified: " + text);
}

std::complex<double> to_complex(const DecimalComplex& point) {
  return {point.re.to_double(), point.im.to_double()};
}

constexpr std::size_t kOrbitSteps = 300;
constexpr double kFarAway = 1e4;

std::vector<std::complex<double>> orbit_of_lines(const Fractal& fractal, std::complex<double> z) {
  const std::complex<double> constant = fractal.julia ? to_complex(*fractal.julia) : z;
  std::vector<std::complex<double>> points;
  // From 0, the first step of any formula leads to the point itself.
  for (unsigned step = fractal.julia ? 0 : 1; points.size() < kOrbitSteps && std::norm(z) < kFarAway;
       ++step) {
    points.push_back(z);
    double x = z.real();
    double y = z.imag();
    apply(fractal.formula.line_of_step(step), x, y);
    z = std::complex(x, y) + constant;
  }
  return points;
}

std::vector<std::complex<double>> typed_orbit(const Fractal& fractal, std::complex<double> point) {
  language::Orbit orbit(fractal.typed->tree(), situation_of(fractal), point);
  std::vector<std::complex<double>> points{point};
  for (bool goes_on = true; goes_on && points.size() < kOrbitSteps;) {
    goes_on = orbit.pass() && std::norm(orbit.z()) < kFarAway;
    if (std::norm(orbit.z()) < kFarAway) points.emplace_back(orbit.z());
  }
  return points;
}

}  // namespace

void cycle_precision(Application& app) {
  Scene scene = app.scene();
  const bool to_double = scene.precision == Precision::Float && app.view().status().device.has_doubles;
  scene.precision = scene.precision == Precision::Auto ? Precision::Float
                    : to_double                        ? Precision::Double
                                                       : Precision::Auto;
  app.explorer().go_to(scene);
  app.messages().announce(fmt::format("Precision: {}", name_of(scene.precision)));
}

void cycle_palette(Application& app, int step) {
  std::vector<Palette> palettes = built_in_palettes();
  for (const KeptColours& kept : app.studio().kept_palettes()) {
    // The same colours under a second name would trap the cycle.
    const std::vector<ColourStop> stops = stops_of(kept.look.base().palette);
    if (std::ranges::count(palettes, stops, &Palette::stops) == 0) palettes.push_back({kept.name, stops});
  }
  const auto count = std::ssize(palettes);
  const auto index = std::ranges::find(palettes, stops_of(app.scene().look.base().palette), &Palette::stops) -
                     palettes.begin();
  const Palette& next = palettes[(index % count + count + step) % count];
  app.studio().use_palette(next);
  app.messages().announce(fmt::format("Palette: {}", next.name));
}

void scale_iterations(Application& app, double factor) {
  Scene scene = app.scene();
  const std::optional<std::uint64_t> current = scene.iterations ? scene.iterations : app.view().final_limit();
  if (!current) return app.messages().announce("The automatic limit is not known until the picture is drawn");
  const double limit = static_cast<double>(*current) * factor;
  scene.iterations = std::clamp<std::uint64_t>(std::llround(limit), 1, kMaxIterations);
  app.explorer().go_to(scene);
  app.messages().announce(fmt::format("Iterations: {}", count_text(*scene.iterations)));
}

void toggle_automatic_iterations(Application& app) {
  if (!app.scene().iterations) return scale_iterations(app, 1);
  Scene scene = app.scene();
  scene.iterations.reset();
  app.explorer().go_to(scene);
  app.messages().announce("Iterations: automatic");
}

void toggle_contrast_lock(Application& app) {
  Scene scene = app.scene();
  const bool locks = scene.look.contrast == ContrastMode::Automatic;
  scene.look.contrast = locks ? ContrastMode::Locked : ContrastMode::Automatic;
  if (locks) scene.look.range = app.view().status().contrast.range;
  app.explorer().go_to(scene);
  app.messages().announce(locks ? "Contrast: locked" : "Contrast: automatic");
}

void verify_view(Application& app) {
  constexpr int kPixels = 64;
  if (app.view().phase() < Phase::Smoothing)
    app.messages().announce("Verifying once the picture is finished");
  app.view().take_snapshot([&app](const std::shared_ptr<const SampleSnapshot>& snapshot) {
    app.jobs().start(Job::Kind::Search, "Verifying this view", [&app, snapshot](const Progress& progress) {
      ThreadPool pool(app.options().engine.threads);
      const Task& task = snapshot->task;
      const Verdict verdict =
          verify(snapshot->scene, task.framing, task.limit, snapshot->samples, kPixels, pool, progress);
      return [&app, verdict] { report_verdict(app.messages(), verdict); };
    });
  });
}

void cancel_latest(Application& app) {
  if (app.explorer().stop()) return;
  if (app.jobs().has(Job::Kind::Search)) return app.jobs().cancel(Job::Kind::Search);
  if (app.view().is_busy()) return app.view().halt();
  app.messages().clear();
}

std::vector<glm::dvec2> orbit_positions(const DecimalComplex& point, const Fractal& fractal, const View& view,
                                        Size size) {
  const std::complex<double> centre = to_complex(view.centre);
  const glm::dmat2 to_screen = glm::inverse(view.transform) * std::exp2(-log2_pixel_size(view, size));
  std::vector<glm::dvec2> positions;
  for (const std::complex<double> z :
       (fractal.typed ? typed_orbit : orbit_of_lines)(fractal, to_complex(point))) {
    const glm::dvec2 offset = to_screen * glm::dvec2((z - centre).real(), (z - centre).imag());
    positions.push_back(centre_of(size) + glm::dvec2(offset.x, -offset.y));
  }
  return positions;
}

}  // namespace mandelscope
