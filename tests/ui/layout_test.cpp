#include <set>

#include "ui/whole_interface.hpp"

// What must hold for every control, in every state of the interface.
namespace mandelscope {
namespace {

class EveryLayout : public WholeInterface {
 protected:
  // Calls `check` in each state that shows other controls.
  void for_each_layout(const std::function<void(const std::string& state)>& check) {
    const auto visit = [&](std::initializer_list<const char*> clicks) {
      for (const char* label : clicks) user.click(label);
      check(*std::rbegin(clicks));
    };
    ASSERT_TRUE(rests());
    check("the first view");
    visit({"Details"});
    visit({"Places"});
    visit({"Looks"});
    visit({"Light"});
    visit({"Vary"});
    visit({"Palette and layers"});
    scene::Scene layered = app.scene();
    for (const ColourSource source : {ColourSource::Trap, ColourSource::Stripe, ColourSource::OrbitMean}) {
      layered.look.layers = {layer_of(source, {}), layer_of(source, {})};
      layered.look.base().opacity = 0.5;
      app.explorer().go_to(layered);
      check("layers");
    }
    app.studio().use_look({.layers = {{.mask = {mask_of(ColourSource::Light)}}}});
    check("a mask");
    app.studio().use_look({});
    visit({"Buddhabrot"});
    EXPECT_TRUE(user.shows("Smoothing"));
    user.click("Buddhabrot");
    visit({"Formulas"});
    for (const char* tab : {"Type", "Hybrid", "Stretch", "Pick"}) visit({tab});
    visit({"Tour"});
    visit({"Add this view"});
    visit({"Explain", "Scale bar", "Overview map"});
    click_point({0, 0.3});
    ASSERT_TRUE(draws_until([&] { return user.shows("Unpin"); }));
    check("a pinned orbit");
    visit({"Float beside double"});
    visit({"Stop comparing", "Julia"});
    click_point({0.1, -0.3});
    app.messages().inform("A message of about the length that a saved picture's path has, with its time");
    check("a Julia set");
    user.click("Landscape");
    ASSERT_TRUE(draws_until([&] { return user.shows("Canyons"); }));
    visit({"Landscape settings"});
    visit({"Landscape settings", "Landscape"});
    ASSERT_TRUE(draws_until([&] { return !user.shows("Canyons"); }));
    for (const auto& [key, modifiers] : {std::pair<int, int>('E', GLFW_MOD_CONTROL),
                                         {'M', GLFW_MOD_CONTROL},
                                         {'O', GLFW_MOD_CONTROL},
                                         {'K', GLFW_MOD_CONTROL},
                                         {'G', 0},
                                         {GLFW_KEY_F1, 0}}) {
      press(key, modifiers);
      user.settle();
      check(window.title);
      press(GLFW_KEY_ESCAPE);
    }
    app.messages().clear();
    visit({"Leave the Julia set", "Details", "Scale bar", "Overview map", "Close"});
  }
};

TEST_F(EveryLayout, EveryControlHasATooltip) {
  resize({1280, 1000});
  std::set<std::string> bare;
  for_each_layout([&](const std::string& /*state*/) {
    for (const PanelDriver::Control& control : user.controls()) {
      const bool is_in_sight = control.low.y < control.clip_high.y && control.high.y > control.clip_low.y;
      if (is_in_sight && control.tooltip.empty()) bare.insert(control.label);
    }
  });
  EXPECT_EQ(bare, std::set<std::string>());
}

TEST_F(EveryLayout, NothingIsClippedOrOverlapsOnASmallScreen) {
  const auto box_of = [](ImVec2 low, ImVec2 high) { return Box{{low.x, low.y}, {high.x, high.y}}; };
  for_each_layout([&](const std::string& state) {
    SCOPED_TRACE(state);
    constexpr float kSelectionMargin = 5;  // the bar of a list's row reaches past its panel's padding
    for (const PanelDriver::Control& control : user.controls()) {
      EXPECT_GE(control.low.x, control.clip_low.x - kSelectionMargin) << control.label;
      EXPECT_LE(control.high.x, control.clip_high.x + kSelectionMargin) << control.label;
    }
    const std::vector<WidgetReports::Panel>& panels = widget_reports().panels;
    for (const WidgetReports::Panel& panel : panels) {
      const Box screen = box_of({0, 0}, ImGui::GetIO().DisplaySize);
      EXPECT_TRUE(screen.holds({panel.low.x, panel.low.y}) && screen.holds({panel.high.x, panel.high.y}))
          << panel.name;
      // A dialog as high as it may be would have to scroll.
      EXPECT_TRUE(!panel.name.starts_with("dialog") || panel.high.y - panel.low.y < screen.high.y - 20)
          << panel.name;
      for (const WidgetReports::Panel& other : panels) {
        if (&other >= &panel || panel.name.starts_with("dialog")) continue;
        EXPECT_FALSE(box_of(panel.low, panel.high).overlaps(box_of(other.low, other.high)))
            << panel.name << " and " << other.name;
      }
    }
  });
}

}  // namespace
}  // namespace mandelscope
