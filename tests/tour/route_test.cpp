#include "tour/route.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <string>
#include <vector>

#include "modules.hpp"
#include "scene/view/navigation.hpp"
#include "scene/view/transform.hpp"

namespace mandelscope {
namespace {

constexpr Size kSquare{1000, 1000};

View view_of(const std::string& re, const std::string& im, const std::string& zoom) {
  return {{Decimal::parse(re), Decimal::parse(im)}, Decimal::parse(zoom)};
}

struct Ends {
  View from;
  View to;
};

std::vector<Ends> journeys() {
  const std::string digits = "-0.7" + std::string(1003, '3');
  const std::string neighbour = digits.substr(0, 600) + std::string(406, '7');
  const View deep = view_of(digits, "0.1", "1e1000");
  return {{View(), deep},
          {deep, View()},
          {deep, view_of("0.25" + std::string(1003, '1'), "-0.5", "2e1000")},
          {deep, view_of(neighbour, "0.1", "1e1000")},
          {deep, view_of(digits, "0.1", "1e10")},
          {deep, panned(deep, kSquare, {300, 100})},
          {view_of("-0.75", "0.1", "100"), view_of("-0.74", "0.12", "300")},
          {view_of("-1.75", "0", "50"), view_of("0.3", "0", "1e9")}};
}

// Between two close views, in octaves: zoom, and pan at the route's own weight.
glm::dvec3 step_between(const View& a, const View& b) {
  const glm::dvec2 pan = (position_of(a, kSquare, b.centre) - centre_of(kSquare)) / 1000.0;
  return {pan * 2.4 / std::numbers::ln2, b.zoom.log2_abs() - a.zoom.log2_abs()};
}

// Dense around the crossing, where all that is hard happens.
std::vector<double> shares_along(const Route& route) {
  const double margin = 1 / route.octaves();
  std::vector<double> shares{0.001, 0.25, 0.75, 0.99};
  for (int step = 0; step < 100; ++step) {
    shares.push_back(std::lerp(std::max(0.0, route.crossing_begins() - margin),
                               std::min(0.999, route.crossing_ends() + margin), step / 100.0));
  }
  return shares;
}

TEST(Route, EndsExactlyAndDivesOnTheEndsOwnDigits) {
  for (const auto& [from, to] : journeys()) {
    const Route route(from, to);
    EXPECT_EQ(route.at(0, false), from);
    EXPECT_EQ(route.at(1, false), to);
    EXPECT_EQ(route.at(route.crossing_begins() / 2, false).centre, from.centre);
    EXPECT_EQ(route.at((1 + route.crossing_ends()) / 2, false).centre, to.centre);
    EXPECT_LT((route.crossing_ends() - route.crossing_begins()) * route.octaves(), 10.1);
    EXPECT_LT(glm::length(step_between(from, route.at(1e-12, false))), 1e-6);
    EXPECT_LT(glm::length(step_between(to, route.at(1 - 1e-12, false))), 1e-6);
  }
}

TEST(Route, KeepsASteadySpeedAndTurnsNoCorner) {
  for (const auto& [from, to] : journeys()) {
    const Route route(from, to);
    const double octaves = std::min(1e-3, route.octaves() * 1e-4);
    const auto velocity = [&](double share) {
      return step_between(route.at(share, false), route.at(share + octaves / route.octaves(), false)) /
             octaves;
    };
    for (const double share : shares_along(route))
      EXPECT_NEAR(glm::length(velocity(share)), 1, 0.03) << share;
    for (const double joint : {route.crossing_begins(), route.crossing_ends()}) {
      if (joint == 0 || joint == 1) continue;
      EXPECT_LT(glm::distance(velocity(joint - 2 * octaves / route.octaves()), velocity(joint)), 0.01);
    }
  }
}

TEST(Route, KeepsTheNearerEndInView) {
  for (const auto& [from, to] : journeys()) {
    const Route route(from, to);
    for (const double share : shares_along(route)) {
      const DecimalComplex& end = share < route.summit() ? from.centre : to.centre;
      EXPECT_LT(glm::distance(position_of(route.at(share, false), kSquare, end), centre_of(kSquare)), 500);
    }
  }
}

TEST(Route, ClimbsNoHigherThanItMust) {
  const Ends near = journeys()[3];
  const Route route(near.from, near.to);
  EXPECT_NEAR(route.log2_zoom(route.summit()) / std::log2(10.0), 598, 1);
}

TEST(Route, TurnsTheShortWayOrAsItIsTold) {
  const View from = with_rotation({}, 170);
  const View to = with_rotation({}, -170);
  EXPECT_NEAR(rotation_degrees(Route(from, to).at(0.25, false)), 175, 1e-9);
  EXPECT_NEAR(Route(from, to, -360).turn_degrees(), -340, 1e-9);
  EXPECT_NEAR(rotation_degrees(Route({}, {}, 720).at(0.125, false)), 90, 1e-9);
}

TEST(Route, LetsGoOfAStretchOnTheWayToTheWholeSet) {
  View from = view_of("-1.75", "-0.03", "1e30");
  View to = view_of("0.4", "0.3", "1e30");
  from.transform = stretch_matrix(6, 20) * rotation_matrix(40) * kFlip;
  to.transform = stretch_matrix(5, 70) * kFlip;
  const Route route(from, to);
  EXPECT_NEAR(stretch_of(route.at(route.summit(), true).transform).ratio, 1, 0.01);
  EXPECT_NEAR(std::log2(stretch_of(route.at(route.summit() / 2, true).transform).ratio), 6, 0.01);
  for (const int column : {0, 1}) {
    EXPECT_LT(glm::distance(route.at(1e-9, true).transform[column], from.transform[column]), 1e-5);
    EXPECT_LT(glm::distance(route.at(1 - 1e-9, true).transform[column], to.transform[column]), 1e-5);
  }
}

}  // namespace
}  // namespace mandelscope
