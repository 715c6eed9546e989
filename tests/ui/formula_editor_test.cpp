#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "app/running_application.hpp"
#include "gl/context.hpp"
#include "numeric/decimal_arithmetic.hpp"
#include "scene/view/navigation.hpp"
#include "ui/panel_driver.hpp"
#include "ui/panels/formula_panel.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope {
namespace {

// The formula panel at the right edge of the screen, over a real application.
class FormulaEditor : public ApplicationThreads {
 protected:
  FormulaEditor() {
    ImGui::GetIO().KeyRepeatDelay = 1e6;
    user.click("Type");
  }

  void draw() {
    app.update(0.05, {}, {});
    if (!ImGui::IsAnyItemActive()) app.explorer().end_gesture();
    ImGui::SetNextWindowPos({900, 0});
    ImGui::SetNextWindowSize({380, 2000});
    ImGui::Begin("panel", nullptr, kPanelFlags);
    panel.draw();
    ImGui::End();
  }

  void type(const std::string& keys) {
    ImGui::GetIO().AddInputCharactersUTF8(keys.c_str());
    user.settle();
  }

  // Leaves the cursor at its end.
  void replace_text(const std::string& text) {
    user.click("Show the editor");
    user.click("Show the editor");
    type(text);
  }

  TypedFormula typed() const { return *app.scene().fractal.formula.typed(); }
  std::complex<double> parameter() const { return typed().arguments.parameters[0].rounded(); }

  gl::Context context{gl::Profile::Drawing};
  Application& app = start(Scene());
  Placement placement;
  DraftList drafts{app.drafts(), app.files(), app.messages()};
  FormulaPanel panel{app.explorer(), app.unskewer(), app.drafts(),  drafts,   app.settings(),
                     app.jobs(),     app.messages(), context.api(), placement};
  PanelDriver user{[this] { draw(); }};
};

TEST_F(FormulaEditor, NoPrefixReplacesThePictureAndEnterDrawsTheWhole) {
  const Scene before = app.scene();
  replace_text("z");
  for (const char key : std::string("^2 + c - 5")) {
    type({key});
    ASSERT_EQ(app.scene(), before);
  }
  EXPECT_EQ(app.drafts().all().at(0).work.text, "z^2 + c - 5");
  user.press(ImGuiKey_Enter);
  ASSERT_NE(app.scene().fractal.formula.typed(), nullptr);
  EXPECT_EQ(typed().text(), "z^2 + c - 5");
  EXPECT_NEAR(app.scene().view.centre.re.to_double(), 4.25, 0.2);
  EXPECT_EQ(app.drafts().all().at(0).work.kind, Work::Kind::Typed);
  app.explorer().undo();
  EXPECT_EQ(app.scene(), before);
}

TEST_F(FormulaEditor, EnterBeginsALineOfFractintAndEscapeLosesNothing) {
  const View view = app.scene().view;
  user.click("Keep the view");
  replace_text("z = 0 :");
  user.press(ImGuiKey_Enter);
  type("z = z^3 + pixel");
  user.press(ImGuiKey_Escape);
  user.click("Draw");
  EXPECT_EQ(typed().text(), "z = 0 :\nz = z^3 + pixel");
  EXPECT_EQ(app.scene().view, view);
  replace_text("z^2 +");
  user.click("Draw");
  user.click("Revert");
  EXPECT_FALSE(user.shows("Revert"));
  EXPECT_EQ(typed().text(), "z = 0 :\nz = z^3 + pixel");
}

TEST_F(FormulaEditor, AFunctionGoesInAtTheCursor) {
  replace_text("c  + 1");
  for (int count = 0; count < 4; ++count) user.press(ImGuiKey_LeftArrow);
  user.choose("Functions", "cosh()");
  type("z");
  user.click("Preview");
  EXPECT_EQ(typed().text(), "c cosh(z) + 1");
}

TEST_F(FormulaEditor, TheCursorMovesByTheRowsThatAreSeen) {
  std::string sum = "z^2 + c";
  for (int count = 0; count < 16; ++count) sum += " + 0/1";
  replace_text(sum);
  user.press(ImGuiKey_UpArrow);
  type("  ");
  user.click("Draw");
  const std::size_t gap = typed().text().find("  ");
  EXPECT_GT(gap, 0U);
  EXPECT_LT(gap, sum.size() - 40);
}

TEST_F(FormulaEditor, AnExampleIsShownWholeAndCanBeSpelledOut) {
  user.choose("Examples", "c z (1 - z)");
  ASSERT_NE(app.scene().fractal.formula.typed(), nullptr);
  EXPECT_EQ(typed().notation(), Notation::Mathematics);
  EXPECT_NEAR(app.scene().view.centre.re.to_double(), 1, 0.2);
  const std::string translation = typed().translation();
  user.click("Edit as Fractint");
  EXPECT_EQ(typed().text(), translation);
  EXPECT_EQ(typed().notation(), Notation::Extended);
}

TEST_F(FormulaEditor, AParameterIsDraggedFinelyDraggedAndPicked) {
  replace_text("z^2 + a z + c");
  user.press(ImGuiKey_Enter);
  user.click_at("Plane", 0.25F);
  const std::complex<double> left = parameter();
  EXPECT_LT(left.real(), -1);
  EXPECT_NEAR(left.imag(), 0, 0.02);
  user.click("Fine moves");
  user.drag("Plane", 0.5F, 0.75F);
  EXPECT_NEAR(parameter().real() - left.real(), -left.real() / 100, -left.real() / 500);

  Scene deep = app.scene();
  deep.view = {DecimalComplex::from(5), Decimal::parse("1e60")};
  app.explorer().go_to(deep);
  const DecimalComplex before = typed().arguments.parameters[0];
  user.drag("Plane", 0.5F, 0.75F);
  EXPECT_NEAR(difference(typed().arguments.parameters[0], before).log2_abs(), -deep.view.zoom.log2_abs(), 4);

  placement.corner = {600, 990};
  user.click("Pick from the picture");
  user.click("Picture");
  EXPECT_EQ(typed().arguments.parameters[0], point_at(deep.view, kSmall, {40, 10}));
  EXPECT_FALSE(user.shows("Picture"));
  user.click("Reset the parameters");
  EXPECT_EQ(parameter(), 0.5);
}

TEST_F(FormulaEditor, ASliderChoosesTheStartAnew) {
  user.choose("Examples", "z^n + c");
  EXPECT_EQ(typed().choices().start, "0");
  user.slide("Real", 0.2F);
  ASSERT_LT(parameter().real(), 0);
  EXPECT_EQ(typed().choices().start, "pixel");
}

TEST_F(FormulaEditor, EveryControlHasATooltip) {
  const auto expect_tooltips = [&] {
    for (const PanelDriver::Control& control : user.controls())
      EXPECT_NE(control.tooltip, "") << control.label;
  };
  replace_text("z = 0 : z = p1*fn1(z) + pixel");
  user.click("Draw");
  user.click("Plane");
  replace_text("z^2");
  user.click("Functions");
  expect_tooltips();
  user.click("sin()");
  for (const char* tab : {"Hybrid", "Stretch"}) {
    user.click(tab);
    expect_tooltips();
  }
}

TEST(WrappedRows, BreakAfterSpacesAndGiveBackEachOffset) {
  const std::string text = "z² + c sin z\n\nabcdefghij";
  const WrappedText wrapped(text, 7);
  ASSERT_EQ(wrapped.rows(), 5);
  EXPECT_EQ(wrapped.row(0), "z² + c ");
  EXPECT_EQ(wrapped.row(2), "");
  EXPECT_EQ(wrapped.row(4), "hij");
  for (int offset = 0; offset <= std::ssize(text); offset += offset == 1 ? 2 : 1)
    EXPECT_EQ(wrapped.offset_of(wrapped.place_of(offset)), offset);
  EXPECT_EQ(wrapped.place_of(wrapped.offset_of({0, 99})).row, 0);
}

}  // namespace
}  // namespace mandelscope
