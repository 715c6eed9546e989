#include "app/actions/view_actions.hpp"

#include <fmt/format.h>

#include <complex>
#include <glm/matrix.hpp>

#include "app/wording.hpp"
#include "formula/catalogue/formula_spelling.hpp"
#include "formula/catalogue/situation.hpp"
#include "formula/syntax/orbit.hpp"
#include "render/verify/verify.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::app {
namespace {

void report_verdict(Messages& messages, render::Verdict verdict) {
  if (verdict.checked == 0)
    return messages.inform("No pixel of this view is well-conditioned enough to verify");
  std::string text =
      fmt::format("{} of {} pixels agree with direct iteration", verdict.agreed, verdict.checked);
  if (verdict.unjudged > 0) text += fmt::format("; {} more were too chaotic to judge", verdict.unjudged);
  if (verdict.agreed < verdict.checked) return messages.complain(std::move(text));
  messages.inform("Verified: " + text);
}

constexpr std::size_t kOrbitSteps = 300;
constexpr double kFarAway = 1e4;

std::vector<std::complex<double>> orbit_of(const catalogue::Fractal& fractal, const DecimalComplex& point) {
  constexpr long kBits = 64;
  const graph::Lines* lines = fractal.formula.lines();
  const catalogue::TypedFormula formula = lines != nullptr
                                              ? catalogue::TypedFormula(catalogue::typed_spelling(*lines))
                                              : *fractal.formula.typed();
  syntax::Orbit orbit(formula.tree(), catalogue::situation_of(fractal),
                      BigComplex(DecimalComplex::from(point.rounded()), kBits));
  // From 0, the first step of any lines leads to the point itself.
  if (lines != nullptr && !fractal.julia) orbit.pass();
  std::vector<std::complex<double>> points{point.rounded()};
  for (bool goes_on = true; goes_on && points.size() < kOrbitSteps;) {
    goes_on = orbit.pass() && std::norm(orbit.z()) < kFarAway;
    if (std::norm(orbit.z()) < kFarAway) points.emplace_back(orbit.z());
  }
  return points;
}

}  // namespace

void ViewActions::cycle_precision() {
  scene::Scene scene = explorer_.scene();
  const bool to_double = scene.precision == scene::Precision::Float && view_.status().device.has_doubles;
  scene.precision = scene.precision == scene::Precision::Auto ? scene::Precision::Float
                    : to_double                               ? scene::Precision::Double
                                                              : scene::Precision::Auto;
  explorer_.go_to(scene);
  messages_.announce(fmt::format("Precision: {}", scene::name_of(scene.precision)));
}

void ViewActions::scale_iterations(double factor) {
  scene::Scene scene = explorer_.scene();
  const std::optional<std::uint64_t> current = scene.iterations ? scene.iterations : view_.final_limit();
  if (!current) return messages_.announce("The automatic limit is not known until the picture is drawn");
  const double limit = static_cast<double>(*current) * factor;
  scene.iterations = std::clamp<std::uint64_t>(std::llround(limit), 1, scene::kMaxIterations);
  explorer_.go_to(scene);
  messages_.announce(fmt::format("Iterations: {}", count_text(*scene.iterations)));
}

void ViewActions::toggle_automatic_iterations() {
  if (!explorer_.scene().iterations) return scale_iterations(1);
  scene::Scene scene = explorer_.scene();
  scene.iterations.reset();
  explorer_.go_to(scene);
  messages_.announce("Iterations: automatic");
}

void ViewActions::toggle_contrast_lock() {
  scene::Scene scene = explorer_.scene();
  const bool locks = scene.look.contrast == scene::ContrastMode::Automatic;
  scene.look.contrast = locks ? scene::ContrastMode::Locked : scene::ContrastMode::Automatic;
  if (locks) scene.look.range = view_.status().contrast.range;
  explorer_.go_to(scene);
  messages_.announce(locks ? "Contrast: locked" : "Contrast: automatic");
}

void ViewActions::verify(int threads) {
  constexpr int kPixels = 64;  // each is iterated in MPFR, which takes seconds at depth
  if (view_.phase() < viewport::Phase::Smoothing)
    messages_.announce("Verifying once the picture is finished");
  view_.take_snapshot([this, threads](const std::shared_ptr<const viewport::SampleSnapshot>& snapshot) {
    jobs_.start(Job::Kind::Search, "Verifying this view",
                [this, threads, snapshot](const Progress& progress) {
                  ThreadPool pool(threads);
                  const render::Task& task = snapshot->task;
                  const render::Verdict verdict = render::verify(snapshot->scene, task.framing, task.limit,
                                                                 snapshot->samples, kPixels, pool, progress);
                  return [this, verdict] { report_verdict(messages_, verdict); };
                });
  });
}

void ViewActions::cancel_latest() {
  if (explorer_.stop()) return;
  if (jobs_.has(Job::Kind::Search)) return jobs_.cancel(Job::Kind::Search);
  if (view_.is_busy()) return view_.halt();
  messages_.clear();
}

std::vector<glm::dvec2> orbit_positions(const DecimalComplex& point, const catalogue::Fractal& fractal,
                                        const scene::View& view, Size size) {
  const std::complex<double> centre = view.centre.rounded();
  const glm::dmat2 to_screen = glm::inverse(view.transform) * std::exp2(-scene::log2_pixel_size(view, size));
  std::vector<glm::dvec2> positions;
  for (const std::complex<double> z : orbit_of(fractal, point)) {
    const glm::dvec2 offset = to_screen * glm::dvec2((z - centre).real(), (z - centre).imag());
    positions.push_back(scene::centre_of(size) + glm::dvec2(offset.x, -offset.y));
  }
  return positions;
}

}  // namespace mandelscope::app
