#include "scene/whole_set.hpp"

#include "output/pictures.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

// Whether any sample on the left or right edge is in the set.
bool touches_the_sides(Engine& engine, const Scene& scene, Size size) {
  const auto grid = engine.backend().make_grid(size);
  engine.render(scene, Framing::whole(size), *grid, {});
  for (int y = 0; y < size.height; ++y) {
    for (const int x : {0, size.width - 1}) {
      if (!grid->samples()[y * size.width + x].escaped()) return true;
    }
  }
  return false;
}

TEST_F(Exports, AnUprightPictureHoldsTheWholeSet) {
  constexpr Size kUpright{181, 321};  // one row lies on the real axis
  std::vector<Fractal> fractals;
  for (const NamedFormula& named : named_formulas()) fractals.push_back({.formula = named.lines});
  for (const char* re : {"0", "-1", "-1.755", "-2"})
    fractals.push_back({.julia = {{Decimal::parse(re), {}}}});
  for (const Fractal& fractal : fractals) {
    const Scene scene{fitted_home(fractal, kUpright), fractal, 30};
    EXPECT_FALSE(touches_the_sides(engine_, scene, kUpright)) << fractal.formula.lines()->text();
    EXPECT_EQ(fitted_home(fractal, {1920, 1080}), home_view(fractal));
  }
  EXPECT_TRUE(touches_the_sides(engine_, {.iterations = 30}, kUpright));
}

TEST(WholeSet, IsFittedAsItIsTurned) {
  const Fractal julia{.julia = {{Decimal::parse("-1.5"), {}}}};
  const View turned = with_rotation(home_view(julia), 90);
  EXPECT_LT(fitted_home(julia, turned, {160, 90}).zoom.to_double(), turned.zoom.to_double() / 1.25);
  EXPECT_EQ(fitted_home({}, with_rotation(View(), 30), {100, 100}).zoom, View().zoom);
}

}  // namespace
}  // namespace mandelscope
