#include "devices/exact_channels.hpp"

#include <algorithm>
#include <functional>
#include <glm/geometric.hpp>
#include <numbers>
#include <numeric>
#include <optional>
#include <random>

namespace mandelscope {
namespace {

using Exactly = long double;
using ExactPoints = std::span<const ExactPoint>;
constexpr double kNudge = 1e-7;  // in pixels

// A pixel's orbit, and the channels that follow from it.
class ExactChannels {
 public:
  ExactChannels(const Scene& scene, Size size, glm::dvec2 position)
      : scene_(scene), orbit_(exact_orbit(scene, size, position)) {}

  std::size_t count() const { return orbit_.size() - 1; }
  bool has_escaped() const { return std::norm(orbit_.back()) > formula().escape_norm(count()); }
  ExactPoint last() const { return orbit_.back(); }
  Exactly ln_size() const { return std::log(std::abs(orbit_.back())); }
  // From 1 where the last point is on the escape radius, to 0 where the one before it is.
  Exactly share() const {
    const Exactly inner = std::log(formula().escape_norm(count()));
    const std::size_t before = count() + formula().lines().size() - 1;
    const Exactly outer =
        graph::degree_of(formula().line_of_step(before)) * std::log(formula().escape_norm(before));
    return std::log(outer / (2 * ln_size())) / std::log(outer / inner);
  }

  // A layer for the channel of a built-in statistic: the lowest of its kind, or one of the look's settings.
  Layer layer_for(ColourSource source) const {
    const auto found = std::ranges::find(scene_.look.layers, source, &Layer::source);
    return found != scene_.look.layers.end() ? *found
                                             : Layer{.source = source, .orbit = scene_.look.channels};
  }

  Exactly of(const Layer& layer) const {
    if (layer.source == ColourSource::Angle || layer.source == ColourSource::OrbitLast)
      return term_of(layer, last());
    const bool is_mean = layer.source == ColourSource::Stripe || layer.source == ColourSource::Triangle ||
                         layer.source == ColourSource::OrbitMean;
    const auto up_to = [&](std::size_t end) {
      const ExactPoints counted = ExactPoints(orbit_).first(end).subspan(first_step());
      return is_mean ? mean_of(layer, counted) : least_of(layer, counted);
    };
    return has_escaped() ? std::lerp(up_to(count()), up_to(count() + 1), share()) : up_to(count());
  }

  // Whether no point is much nearer to zero than that step's.
  bool is_atom(double step) const {
    const ExactPoints points = ExactPoints(orbit_).subspan(first_step());
    const auto size_of = [](ExactPoint z) { return std::abs(z); };
    return step >= first_step() && step <= count() &&
           size_of(orbit_[static_cast<std::size_t>(step)]) <=
               1.05 * size_of(std::ranges::min(points, {}, size_of));
  }

  // The last period, if the orbit has settled. Zero's neighbourhood is the place where a deep cycle's periods
  // differ.
  ExactPoints cycle() const {
    const auto nearest = std::ranges::min_element(orbit_.begin() + count() / 2, orbit_.end(), {},
                                                  [](ExactPoint z) { return std::abs(z); });
    const std::size_t lines = formula().lines().size();
    for (std::size_t period = lines; period < count() / 8; period += lines) {
      const Exactly gap =
          std::abs(nearest[-static_cast<std::ptrdiff_t>(period)] - *nearest) / std::abs(*nearest);
      if (gap < 1e-6) return ExactPoints(orbit_).last(period);
      if (gap < 0.1) break;
    }
    return {};
  }

 private:
  const graph::Lines& formula() const { return *scene_.fractal.formula.lines(); }
  std::size_t first_step() const { return scene_.fractal.julia ? 0 : 1; }

  static Exactly trap_distance(const Trap& trap, ExactPoint z) {
    const ExactPoint offset = (z - ExactPoint(trap.centre.x, trap.centre.y)) *
                              std::polar<Exactly>(1, -trap.degrees * std::numbers::pi / 180);
    const std::array distances{std::abs(offset), std::abs(offset.imag()),
                               std::min(std::abs(offset.real()), std::abs(offset.imag())),
                               std::abs(std::abs(offset) - trap.radius)};
    return distances.at(static_cast<std::size_t>(trap.shape));
  }

  Exactly term_of(const Layer& layer, ExactPoint z) const {
    const auto& julia = scene_.fractal.julia;
    const ExactPoint c = julia ? ExactPoint(julia->re.to_double(), julia->im.to_double()) : orbit_[1];
    const auto p = [&](int number) {
      return ExactPoint(layer.parameters.at(number - 1).x, layer.parameters.at(number - 1).y);
    };
    if (layer.expression == kWaveTerm) return std::sin(3 * std::arg(z) + (c * p(3)).real());
    if (layer.expression == kLensTerm)
      return std::abs(z * z - p(1)) + std::abs(p(2).imag() * std::log(std::abs(z - c) + 1));
    if (layer.expression == kTiltTerm) return (z / std::abs(z) * p(1) + c).imag();
    const auto [smaller, larger] = std::minmax({std::abs(z - c), std::abs(c)});
    switch (layer.source) {
      case ColourSource::Stripe:
        return (1 + std::sin(layer.orbit.stripe_density * std::arg(z))) / 2;
      case ColourSource::Triangle:
        return 0.5 + (std::abs(z) - larger) / (2 * smaller + 0.001);
      case ColourSource::Angle:
        return std::arg(z) / (2 * std::numbers::pi);
      default:
        return trap_distance(layer.orbit.trap, z);
    }
  }

  Exactly mean_of(const Layer& layer, ExactPoints points) const {
    Exactly total = 0;
    Exactly weight = 0;
    for (const ExactPoint z : points) {
      total = total * (1 - 1 / layer.orbit.memory) + term_of(layer, z);
      weight = weight * (1 - 1 / layer.orbit.memory) + 1;
    }
    return points.empty() ? 0.5 : total / weight;
  }

  Exactly least_of(const Layer& layer, ExactPoints points) const {
    const double fade = layer.source == ColourSource::InteriorTrap ? 0 : layer.orbit.trap.fade;
    Exactly least = 256;
    for (const ExactPoint z : points) least = std::min(least + fade, term_of(layer, z));
    return least;
  }

  const Scene& scene_;
  std::vector<ExactPoint> orbit_;
};

// One pixel of a picture against what it should be.
struct Comparison {
  const Picture& picture;
  int index;
  testing::AssertionResult result = testing::AssertionSuccess();

  glm::dvec2 position() const {
    return glm::dvec2(index % picture.size.width, index / picture.size.width) + 0.5;
  }
  bool has(Channel channel) const { return picture.task.channels.set.has(channel); }

  void expect(Channel channel, Exactly exact, Exactly tolerance, int part = 0) {
    if (!has(channel) || !result) return;
    const Exactly error = picture.at(channel, index, part) - exact;
    if (std::abs(channel == Channel::Angle ? std::remainder(error, 1.0L) : error) <= tolerance) return;
    result = testing::AssertionFailure()
             << name_of(picture.task.method) << " gives the " << name_of(channel) << " "
             << picture.at(channel, index, part) << " at sample " << index << ", not " << exact;
  }
  void expect_atom(const ExactChannels& exact) {
    if (has(Channel::Atom) && !exact.is_atom(picture.at(Channel::Atom, index))) expect(Channel::Atom, -1, 0);
  }
};

// `compare` is false for a pixel that is ill-conditioned.
testing::AssertionResult agrees_at_enough(const Picture& picture, bool escaped, int wanted,
                                          const std::function<bool(Comparison&)>& compare) {
  std::vector<int> order(picture.samples.size());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(2));
  int compared = 0;
  for (const int index : order) {
    Comparison comparison{picture, index};
    if (picture.samples[index].escaped() != escaped || !compare(comparison)) continue;
    if (!comparison.result || ++compared == wanted) return comparison.result;
  }
  return testing::AssertionFailure() << "only " << compared << " pixels are well-conditioned";
}

}  // namespace

testing::AssertionResult has_right_channels(const Scene& scene, const Picture& picture, int wanted) {
  return agrees_at_enough(picture, true, wanted, [&](Comparison& pixel) {
    const ExactChannels exact(scene, picture.size, pixel.position());
    if (!exact.has_escaped() || exact.share() < 0.05 || exact.share() > 0.95) return false;
    const ExactChannels right(scene, picture.size, pixel.position() + glm::dvec2(kNudge, 0));
    const ExactChannels below(scene, picture.size, pixel.position() + glm::dvec2(0, kNudge));
    const glm::dvec2 gradient =
        glm::dvec2(right.ln_size() - exact.ln_size(), below.ln_size() - exact.ln_size()) / kNudge;
    const glm::dvec2 distance =
        gradient * static_cast<double>(exact.ln_size()) / glm::dot(gradient, gradient);
    // On a fold there is no derivative.
    const ExactChannels opposite(scene, picture.size, pixel.position() - kNudge);
    const Exactly bend = (opposite.ln_size() - exact.ln_size()) / kNudge + gradient.x + gradient.y;
    if (std::abs(bend) > 0.01 * glm::length(gradient)) return false;
    // Under a fold, z may turn quickly while its size changes slowly.
    const Exactly change =
        std::max(std::abs(right.last() - exact.last()), std::abs(below.last() - exact.last()));
    if (!(change / kNudge < std::abs(exact.last()) * exact.ln_size())) return false;

    pixel.expect(Channel::Count, static_cast<Exactly>(exact.count()) - picture.samples[pixel.index].count(),
                 0);
    for (const int part : {0, 1})
      pixel.expect(Channel::Distance, distance[part], 0.02 * glm::length(distance), part);
    const auto expect_statistic = [&](Channel channel, const Layer& layer) {
      const Exactly value = exact.of(layer);
      const Exactly slope = std::hypot(right.of(layer) - value, below.of(layer) - value) / kNudge;
      pixel.expect(channel, value, 0.002 + slope / 20);
    };
    for (const ColourSource source :
         {ColourSource::Stripe, ColourSource::Triangle, ColourSource::Trap, ColourSource::Angle})
      expect_statistic(channel_of(source), exact.layer_for(source));
    for (const Layer& layer : scene.look.layers) {
      if (statistic_of(layer)) expect_statistic(channel_of(scene.look, layer), layer);
    }
    pixel.expect_atom(exact);
    return true;
  });
}

testing::AssertionResult has_right_cycles(const Scene& scene, const Picture& picture, int wanted) {
  return agrees_at_enough(picture, false, wanted, [&](Comparison& pixel) {
    const ExactChannels exact(scene, picture.size, pixel.position());
    const ExactPoints cycle = exact.has_escaped() ? ExactPoints() : exact.cycle();
    if (cycle.empty()) return false;
    const int degree = scene.fractal.formula.lines()->max_degree();
    ExactPoint multiplier = 1;
    for (const ExactPoint z : cycle) multiplier *= static_cast<Exactly>(degree) * std::pow(z, degree - 1);
    pixel.expect(Channel::Period, cycle.size(), 0);
    pixel.expect(Channel::Multiplier, multiplier.real(), 0.01);
    pixel.expect(Channel::Multiplier, multiplier.imag(), 0.01, 1);
    const Layer trap = exact.layer_for(ColourSource::Trap);
    pixel.expect(Channel::Trap, trap.orbit.trap.fade == 0 ? exact.of(trap) : 0, 0.005);
    for (const Layer& layer : scene.look.layers) {
      if (layer.source == ColourSource::InteriorTrap)
        pixel.expect(channel_of(scene.look, layer), exact.of(layer), 0.005);
    }
    pixel.expect_atom(exact);
    return true;
  });
}

}  // namespace mandelscope
