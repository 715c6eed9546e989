#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "app/actions/formula_actions.hpp"
#include "app/actions/view_actions.hpp"
#include "app/forms/formula_draft.hpp"
#include "app/forms/hybrid_form.hpp"
#include "app/forms/place_form.hpp"
#include "app/view/explorer.hpp"
#include "formula/catalogue/classics.hpp"
#include "modules.hpp"

namespace mandelscope {
namespace {

constexpr Size kWindow{800, 600};

TEST(HybridRows, GiveBackTheirFormula) {
  for (const NamedFormula& named : named_formulas()) {
    EXPECT_EQ(rows_of(named.lines).front().other, "") << named.name;
    EXPECT_EQ(formula_of_rows(rows_of(named.lines)).text(), named.lines.text());
  }
  const graph::Lines mixed = lines_from("negx store sqr mul absy rot{30} add | store absx mul add");
  const std::vector<HybridRow> rows = rows_of(mixed);
  EXPECT_EQ(rows[0].before, (FoldedPower{.neg_x = true, .power = 3}));
  EXPECT_EQ(rows[0].after, (FoldedPower{.abs_y = true, .degrees = 30}));
  EXPECT_EQ(rows[1].other, "store absx mul add");
  EXPECT_EQ(formula_of_rows(rows).text(), mixed.text());
}

TEST(FormulaPicker, EveryThumbnailDiffers) {
  const std::vector<Place> places = formula_places({30, 20}, {});
  ASSERT_EQ(places.size(), named_formulas().size() + classics().size());
  for (std::size_t index = 1; index < places.size(); ++index)
    EXPECT_FALSE(places[index].thumbnail.pixels == places[index - 1].thumbnail.pixels) << places[index].name;
}

TEST(FormulaDraft, AnErrorLeavesTheLastGoodFormulaAndItsArguments) {
  Fractal fractal{.formula = lines_from("tricorn")};
  FormulaDraft draft;
  draft.follow(fractal);
  EXPECT_NE(draft.text.find("conj(z)"), std::string::npos);
  const auto type = [&](const char* text) {
    draft.text = text;
    draft.read();
    draft.apply_to(fractal);
    draft.follow(fractal);
    return fractal.formula.typed()->arguments.parameters[0].re.to_double();
  };
  EXPECT_EQ(type(";@ p1 = 3\nz = z^p1 + pixel"), 3);
  EXPECT_EQ(draft.reach(), "Cubic: zooms without limit");
  TypedFormula changed = *fractal.formula.typed();
  changed.arguments.parameters[0] = DecimalComplex::from(2.5);
  fractal.formula = changed;
  draft.follow(fractal);
  const Fractal good = fractal;
  type(";@ p1 = 3\nz = z^p1 +");
  EXPECT_EQ(fractal, good);
  EXPECT_EQ(draft.error().value().line(), 2);
  EXPECT_TRUE(draft.text.ends_with('+'));
  EXPECT_EQ(type(";@ p1 = 3\nz = z^p1 - pixel"), 2.5);
  EXPECT_FALSE(draft.error());
  EXPECT_EQ(type(";@ p1 = 4\nz = z^p1 - pixel"), 4);
  draft.follow({.formula = formula_from("newton")});
  EXPECT_TRUE(draft.text.starts_with("Newton"));
}

TEST(Stretching, ThePictureFollowsTheDragAndKeepsItsMirror) {
  Explorer explorer({.view = {.transform = kFlip}}, kWindow);
  const DecimalComplex grabbed = point_at(explorer.scene().view, kWindow, {450, 250});
  explorer.stretch({450, 250}, {500, 200});
  const View view = explorer.scene().view;
  EXPECT_LT(glm::distance(position_of(view, kWindow, grabbed), {500, 200}), 1e-6);
  EXPECT_NEAR(stretch_of(view.transform).ratio, 4, 1e-9);
  EXPECT_NEAR(stretch_of(view.transform).degrees, 45, 1e-9);
  EXPECT_LT(glm::distance(with_stretch(kFlip, {4, 45})[0], view.transform[0]), 1e-9);
  EXPECT_LT(glm::distance(with_stretch(view.transform, {})[1], kFlip[1]), 1e-9);

  explorer.restretch(kFlip, {500, 200});
  EXPECT_LT(glm::distance(position_of(explorer.scene().view, kWindow, grabbed), {500, 200}), 1e-6);
}

TEST(Stretching, CanBeTyped) {
  PlaceForm form{Scene()};
  form.fields.transform = "2, 1, 0, -0.5";
  EXPECT_EQ(form.applied_to({}).view.transform, glm::dmat2(2, 0, 1, -0.5));
  form.fields.transform = "1, 2, 2, 4";
  EXPECT_THROW(form.applied_to({}), InputError);
}

}  // namespace
}  // namespace mandelscope
