// The tour panel and the video dialogs.
#include <gtest/gtest.h>

#include "formats/open.hpp"
#include "ui/panel_clicks.hpp"

namespace mandelscope {
namespace {

class TourClicks : public PanelClicks {
 protected:
  TourClicks() {
    app.settings().shows_tour = true;
    app.settings().folder = folder_.path().string();
    Scene closer;
    closer.view.zoom = Decimal::parse("3");
    app.tour().set_tour(
        {.stops = {{.name = "Far", .hold = 0}, {.scene = closer, .name = "Near", .travel = 0.2, .hold = 0}}});
  }

  TourStop stop(std::size_t index) { return app.tour().tour().stops.at(index); }

  void expect_tooltips() {
    for (const PanelDriver::Control& control : user.controls())
      EXPECT_NE(control.tooltip, "") << control.label;
  }

  std::string size_offered_by(const char* label) { return user.find(label, 0).tooltip; }

  // Gives the last frame.
  Document make_frames(const char* name, int frames) {
    user.choose("Format", "Numbered PNGs");
    user.type("File", name);
    user.click("Make the video");
    EXPECT_TRUE(comes_to_rest());
    const auto path_of = [&](int frame) { return folder_ / fmt::format("{}-{:05}.png", name, frame); };
    EXPECT_FALSE(std::filesystem::exists(path_of(frames)));
    return open_file(path_of(frames - 1));
  }
};

TEST_F(TourClicks, ACaptionShowsAsItIsTypedAndIsOneStepToUndo) {
  user.click("2  Near");
  expect_tooltips();
  user.type("Caption", " 100% “près” ## ");
  EXPECT_EQ(app.tour().caption().text, " 100% “près” ## ");
  EXPECT_EQ(stop(1).caption, "");
  user.click("Auto", 1);
  EXPECT_EQ(stop(1).caption, "100% “près” ##");
  EXPECT_EQ(stop(1).hold, std::nullopt);
  EXPECT_EQ(app.tour().caption().text, stop(1).caption);
  user.click("Undo");
  user.click("Undo");
  EXPECT_EQ(stop(1).caption, "");
}

TEST_F(TourClicks, PlayStraightFromAFieldTakesItsTextAndPlays) {
  user.click("1  Far");
  user.click("Auto");
  user.type("Caption", "Hello");
  user.click("Play");
  EXPECT_TRUE(app.tour().is_playing());
  EXPECT_EQ(app.tour().caption().text, "Hello");
}

TEST_F(TourClicks, ACaptionThatIsTooLongWaitsToBeShortened) {
  user.click("1  Far");
  user.type("Caption", std::string(kMaxCaptionCharacters + 1, 'a'));
  user.click("Rewind");
  EXPECT_EQ(stop(0).caption, "");
  user.click("Caption");
  user.press(ImGuiKey_Backspace);
  user.click("Rewind");
  EXPECT_GT(stop(0).caption.size(), kMaxCaptionCharacters / 2);
}

TEST_F(TourClicks, AGuidedTourKeepsTheUsersOwnAmongTheEarlierOnes) {
  const Tour own = app.tour().tour();
  user.click("Down to an atom");
  EXPECT_TRUE(app.tour().is_playing());
  EXPECT_TRUE(says("Your own tour is kept"));
  user.click("Other rules");
  user.click("Pause");
  EXPECT_TRUE(runs_until([&] {
    return std::ranges::any_of(app.drafts().all(),
                               [&](const Draft& draft) { return draft.work.tour == own; });
  }));
}

TEST_F(TourClicks, AVideoHasAShapeASizeAndATimeAndOpensAsItWasLeft) {
  user.click("Make the video…");
  user.click("Upright");
  EXPECT_EQ(size_offered_by("4K"), "2160 by 3840 pixels");
  user.click("720p");
  user.click("Square");
  EXPECT_EQ(size_offered_by("720p"), "720 by 720 pixels");
  user.type("Width", "oops");
  EXPECT_TRUE(user.shows("Time to make: unknown"));
  user.type("Width", "18");
  user.click("Upright");
  user.choose("Frame rate", "60");
  user.click("More");
  user.choose("Anti-aliasing", "9");
  expect_tooltips();
  user.choose("Format", "Numbered PNGs");
  const auto is_estimate = [](const PanelDriver::Control& control) {
    return control.label.starts_with("Time to make: a");
  };
  EXPECT_TRUE(eventually([&] { return std::ranges::any_of(user.controls(), is_estimate); }));
  user.click("Cancel");

  app.settings() = parse_settings(settings_text(app.settings()));
  user.click("Make the video…");
  EXPECT_TRUE(user.shows("Motion blur"));
  const Document fitted = make_frames("fitted", 12);
  EXPECT_EQ(fitted.picture.size, (Size{18, 32}));
  EXPECT_EQ(fitted.picture.samples, 9);
  EXPECT_NEAR(fitted.scene.value().view.zoom.to_double(), 3.0 * 9 / 16, 1e-9);

  user.click("Make the video…");
  user.click("Zoom out to fit");
  EXPECT_EQ(make_frames("cut", 12).scene.value().view.zoom.to_double(), 3);
}

TEST_F(TourClicks, ADiveRemembersItsLengthOnlyForTheSameDepth) {
  const auto speed_shown = [&] {
    panels.ask_for_video();
    return user.find("Length", 0).tooltip;
  };
  Scene deep;
  deep.view.zoom = Decimal::from_log2(30);
  app.explorer().go_to(deep);
  EXPECT_NE(speed_shown().find("1.5 times"), std::string::npos);
  user.slide("Length", 0);
  user.click("More");
  expect_tooltips();
  user.click("Cancel");
  EXPECT_NE(speed_shown().find("30.0 times"), std::string::npos);
  user.click("Cancel");
  deep.view.zoom = Decimal::from_log2(15);
  app.explorer().go_to(deep);
  EXPECT_NE(speed_shown().find("1.5 times"), std::string::npos);
}

}  // namespace
}  // namespace mandelscope
