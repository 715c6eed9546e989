#include "buddhabrot/subject.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include <glm/matrix.hpp>

#include "scene/buddhabrot_limits.hpp"

namespace mandelscope::buddhabrot {
namespace {

// Chains beat uniform sampling once the view has less than this share of the domain's area.
constexpr double kLargestShareForChains = 1.0 / 64;

// With finer pixels or a deeper zoom than these, doubles are used if the device's are fast.
constexpr double kFinestFloatPixel = 0x1p-21;
constexpr double kDeepestFloatZoom = 2000;

// The square that c is drawn from. Orbits of lines end beyond a radius of 2. Other formulas get a square
// twice as high as their home view.
Window domain_of(const catalogue::Fractal& fractal, const graph::Recurrence& recurrence) {
  if (recurrence.is_lines) return {{0, 0}, glm::dmat2(2.0)};
  const scene::View home = catalogue::home_view(fractal);
  return {{home.centre.re.to_double(), home.centre.im.to_double()}, glm::dmat2(4 / home.zoom.to_double())};
}

Window window_of(const scene::View& view, Size size) {
  const auto half_axis = [&](glm::dvec2 pixels) {
    const WideComplex offset = scene::offset_at(view, size, scene::centre_of(size) + pixels);
    return glm::dvec2(offset.real(0), offset.imag(0));
  };
  return {{view.centre.re.to_double(), view.centre.im.to_double()},
          {half_axis({size.width / 2.0, 0}), half_axis({0, size.height / 2.0})}};
}

double rounding_near(const Window& view, routine::NumberType type) {
  const double size = std::max({1.0, std::abs(view.centre.x), std::abs(view.centre.y)});
  return std::ldexp(type == routine::NumberType::Float ? 0x1p-23 : 0x1p-52, std::ilogb(size));
}

// The view's window, enlarged by the rounding error of the test for a hit.
Window around_view(const Subject& subject) {
  constexpr double kRoundings = 8;
  const double margin = kRoundings * rounding_near(subject.view, subject.orbits.type);
  const glm::dmat2 forms = glm::transpose(glm::inverse(subject.view.axes));
  Window window = subject.view;
  for (int axis = 0; axis < 2; ++axis)
    window.axes[axis] *= 1 + margin * (std::abs(forms[axis].x) + std::abs(forms[axis].y));
  return window;
}

// The windows that lead from the domain to `last`: upright squares that halve. Each has its centre on a grid
// of half its reach, and so holds the next.
std::vector<Window> ladder_to(const Window& last, const Window& domain) {
  const glm::dvec2 extent = glm::abs(last.axes[0]) + glm::abs(last.axes[1]);
  std::vector<Window> ladder;
  for (double reach = domain.reach() / 4; 0.75 * reach >= std::max(extent.x, extent.y); reach /= 2)
    ladder.push_back({glm::round(last.centre * (2 / reach)) * (reach / 2), glm::dmat2(reach)});
  ladder.push_back(last);
  return ladder;
}

routine::NumberType type_for(const scene::Scene& scene, const graph::Recurrence& recurrence, double pixel,
                             render::Backend& backend) {
  const render::DeviceInfo& device = backend.device();
  if (scene.precision == scene::Precision::Double && !device.has_doubles)
    throw InputError(
        fmt::format("precision double needs doubles, which are off or missing on {}", device.name));
  const bool is_fine = pixel < kFinestFloatPixel || scene.view.zoom.to_double() > kDeepestFloatZoom;
  bool takes_doubles = scene.precision == scene::Precision::Double;
  if (scene.precision == scene::Precision::Auto && device.has_doubles && !device.emulates_doubles)
    takes_doubles = !recurrence.suits_floats || (is_fine && backend.has_fast_doubles());
  return takes_doubles ? routine::NumberType::Double : routine::NumberType::Float;
}

}  // namespace

double Window::area() const {
  return 4 * std::abs(glm::determinant(axes));
}

double Window::reach() const {
  return std::sqrt(area()) / 2;
}

void Window::write(Rules& rules, int first) const {
  const glm::dmat2 forms = glm::transpose(glm::inverse(axes));
  for (int axis = 0; axis < 2; ++axis, first += WINDOW_WORDS / 2) {
    rules[first] = forms[axis].x;
    rules[first + 1] = forms[axis].y;
    rules[first + 2] = -glm::dot(forms[axis], centre);
  }
}

Subject::Subject(const scene::Scene& scene, Size size, render::Backend& backend, Sampling sampling)
    : picture(size), view(window_of(scene.view, size)) {
  scene::check_limits(scene);
  scene::Scene limited = scene;
  orbits.limits = scene::orbit_limits(scene);
  limited.iterations = orbits.limits.back();
  orbits.recurrence = scene.fractal.formula.recurrence(scene::situation_of(limited, size));
  const double pixel = std::sqrt(pixel_area());
  orbits.type = type_for(scene, *orbits.recurrence, pixel, backend);
  orbits.are_bounded = scene.buddhabrot->orbits == scene::Buddhabrot::Orbits::Bounded;
  orbits.domain = domain_of(scene.fractal, *orbits.recurrence);
  const bool is_small = view.area() < kLargestShareForChains * orbits.domain.area();
  if (sampling == Sampling::Automatic ? is_small : sampling == Sampling::Importance)
    ladder = ladder_to(around_view(*this), orbits.domain);

  if (orbits.type == routine::NumberType::Double) return;
  if (!orbits.recurrence->suits_floats) {
    warning = "this formula has numbers that need double precision";
  } else if (pixel < rounding_near(view, orbits.type)) {
    warning = "these pixels are finer than floats, which blurs them; the CPU back end draws them in doubles";
  } else if (scene.view.zoom.to_double() > kDeepestFloatZoom) {
    warning = "at this zoom, floats blur the most chaotic orbits; the CPU back end draws them in doubles";
  }
}

Rules Subject::rules() const {
  Rules rules{};
  const Window window = around_view(*this);
  window.write(rules, RULE_WINDOW);
  // Short strides are refused less often, but must reach other pixels.
  constexpr double kStrideShare = 0.25;
  constexpr double kStridePixels = 16;
  rules[RULE_STRIDE] = std::clamp(kStridePixels * std::sqrt(pixel_area()), kStrideShare * window.reach(),
                                  kLongStride * window.reach());
  std::ranges::copy(orbits.limits, rules.begin() + RULE_LIMITS);
  rules[RULE_IS_BOUNDED] = orbits.are_bounded ? 1 : 0;
  const bool has_bulbs = orbits.recurrence->is_quadratic() && !orbits.recurrence->starts_on_orbit();
  rules[RULE_SKIPS_BULBS] = has_bulbs && !orbits.are_bounded ? 1 : 0;
  rules[RULE_DOMAIN_RE] = orbits.domain.centre.x;
  rules[RULE_DOMAIN_IM] = orbits.domain.centre.y;
  rules[RULE_DOMAIN_REACH] = orbits.domain.reach();
  rules[RULE_ROUNDING] = rounding_near(view, orbits.type);
  rules[RULE_ROUNDING_IN_PIXELS] = rules[RULE_ROUNDING] / std::sqrt(pixel_area());

  // A float holds this centre exactly, and the forms make up for the difference.
  const glm::dvec2 centre = glm::vec2(view.centre);
  rules[RULE_CENTRE_RE] = centre.x;
  rules[RULE_CENTRE_IM] = centre.y;
  const glm::dvec2 middle = scene::centre_of(picture);
  Window{view.centre - centre, {view.axes[0] / middle.x, view.axes[1] / middle.y}}.write(rules, RULE_ACROSS);
  rules[RULE_ACROSS + 2] += middle.x;
  rules[RULE_DOWN + 2] += middle.y;
  rules[RULE_PICTURE_WIDTH] = picture.width;
  rules[RULE_PICTURE_HEIGHT] = picture.height;
  return rules;
}

}  // namespace mandelscope::buddhabrot
