#include "render/verify/typed_pixel.hpp"

#include "formula/catalogue/situation.hpp"
#include "formula/syntax/orbit.hpp"

namespace mandelscope::render {
namespace {

class TreeWalker {
 public:
  TreeWalker(const scene::Scene& scene, Size size, glm::dvec2 position, std::uint64_t limit,
             const Progress& progress)
      : scene_(scene), size_(size), position_(position), limit_(limit), progress_(progress) {}

  // Iterates to the formula's own test.
  ExactPixel counted(glm::dvec2 shift) const {
    syntax::Orbit orbit = orbit_at(shift);
    while (orbit.pass()) {
      if (orbit.passes() >= limit_) return {};
      progress_.throw_if_cancelled();
    }
    const auto passes = static_cast<double>(orbit.passes());
    const auto value_with = [&](double smooth) {
      return std::clamp(orbit.value_with(smooth), passes - LARGEST_EXCESS, passes + LARGEST_EXCESS);
    };
    const double low = value_with(passes - 1);
    const double high = value_with(passes);
    if (low < 0 && high < 0) return {};
    return {.value = (low + high) / 2,
            .leeway = std::abs(high - low) / 2 + std::abs(high) * std::numeric_limits<float>::epsilon()};
  }

  // Iterates on past its own test, to the escape radius of the lines that it is drawn as.
  double escape_value(const graph::PowerMap& map) const {
    syntax::Orbit orbit = orbit_at({0, 0});
    // One that starts at the point is a step ahead.
    const bool is_ahead = !map.is_julia && orbit.z() != 0.0;
    for (std::uint64_t steps = is_ahead ? 1 : 0; steps <= limit_; ++steps) {
      if (std::norm(orbit.z()) > map.lines.escape_norm(steps))
        return static_cast<double>(steps) + 1 + map.lines.lead(steps) -
               std::log(std::log(std::abs(orbit.z()))) / map.lines.mean_log_degree();
      progress_.throw_if_cancelled();
      orbit.pass();
    }
    return HUGE_VAL;
  }

 private:
  syntax::Orbit orbit_at(glm::dvec2 shift) const {
    return {scene_.fractal.formula.typed()->tree(),
            scene::situation_of(scene_, size_),
            exact_point_at(scene_, size_, position_ + shift),
            {std::floor(position_.x), std::floor(position_.y)}};
  }

  const scene::Scene& scene_;
  Size size_;
  glm::dvec2 position_;
  std::uint64_t limit_;
  const Progress& progress_;
};

}  // namespace

double typed_value_as_lines(const scene::Scene& scene, Size size, glm::dvec2 position, std::uint64_t limit,
                            const Progress& progress) {
  return TreeWalker(scene, size, position, limit, progress)
      .escape_value(*catalogue::recurrence_of(scene.fractal)->power_map);
}

ExactPixel typed_pixel(const scene::Scene& scene, Size size, glm::dvec2 position, std::uint64_t limit,
                       bool only_if_tame, const Progress& progress) {
  const TreeWalker walker(scene, size, position, limit, progress);
  ExactPixel exact = walker.counted({0, 0});
  exact.is_well_conditioned = !std::isnan(exact.value);
  if (!exact.is_well_conditioned || !only_if_tame) return exact;
  // Chaos scatters counts widely. Where four are within that share of each other, it leaves none as low as
  // that share of them.
  constexpr double kShare = 0.25;
  double spread = 0;
  for (const glm::dvec2 shift : {glm::dvec2(0.1, 0), {-0.05, 0.09}, {-0.05, -0.09}}) {
    const double beside = walker.counted(shift).value;
    if (beside != exact.value) spread = std::max(spread, std::abs(beside - exact.value));
    exact.is_well_conditioned = spread <= 2 * exact.leeway + 0.01;
    if (!exact.is_well_conditioned && !(spread < kShare * exact.value)) return exact;
  }
  exact.least = kShare * exact.value;
  exact.leeway += spread;
  return exact;
}

}  // namespace mandelscope::render
