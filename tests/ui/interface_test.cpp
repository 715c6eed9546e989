#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "app/hints.hpp"
#include "formats/open.hpp"
#include "platform/atomic_file.hpp"
#include "platform/read_file.hpp"
#include "ui/whole_interface.hpp"

namespace mandelscope {
namespace {

Scene scene_at(const char* re, const char* im, const char* zoom) {
  return {.view = {{Decimal::parse(re), Decimal::parse(im)}, Decimal::parse(zoom)}};
}

TEST_F(WholeInterface, TheToolbarRunsItsCommandsAndNamesTheirKeys) {
  const View home = app.scene().view;
  scroll({600, 300});
  const View zoomed = app.scene().view;
  user.click("Home");
  EXPECT_EQ(app.scene().view, home);
  user.click("Back");
  EXPECT_EQ(app.scene().view, zoomed);
  user.click("Autopilot");
  EXPECT_TRUE(app.explorer().is_on_autopilot());
  user.click("Autopilot");
  EXPECT_FALSE(app.explorer().is_on_autopilot());
  for (const auto& [tool, is_open] : {std::pair("Places", &Settings::shows_places),
                                      {"Looks", &Settings::shows_colours},
                                      {"Formulas", &Settings::shows_formulas},
                                      {"Explain", &Settings::shows_explanation}}) {
    user.click(tool);
    EXPECT_TRUE(app.settings().*is_open) << tool;
  }
  user.choose("Precision", "Float");
  EXPECT_EQ(app.scene().precision, Precision::Float);
  for (const auto& [tool, key] : {std::pair("Home", "(Home)"),
                                  {"Back", "(Ctrl+Z)"},
                                  {"Julia", "(J)"},
                                  {"Precision", "(P)"},
                                  {"Picture", "(Ctrl+E)"}})
    EXPECT_NE(user.find(tool, 0).tooltip.find(key), std::string::npos) << tool;
  user.click("Picture");
  EXPECT_TRUE(user.shows("DPI"));
}

TEST_F(WholeInterface, OneClickRaisesALandscapeAndADragTiltsAndTurnsIt) {
  EXPECT_FALSE(user.shows("Canyons"));
  app.render_choices().set_samples(1);
  user.click("Landscape");
  ASSERT_TRUE(rests());
  EXPECT_EQ(app.scene().view.tilt, Explorer::kUsualTilt);
  EXPECT_EQ(app.view().composition().parts.at(0).picture->scene(), app.scene());
  user.click("Canyons");
  EXPECT_EQ(app.scene().landscape.shape, Landform::Canyons);

  // A tenth of the height down, and a fifth to the left.
  modifiers_held = GLFW_MOD_CONTROL;
  for (const bool is_down : {false, true}) user.move_mouse({600, 300}, is_down);
  for (const bool is_down : {true, false}) user.move_mouse({480, 360}, is_down);
  modifiers_held = 0;
  EXPECT_NEAR(app.scene().view.tilt, Explorer::kUsualTilt - 9, 1e-6);
  EXPECT_NEAR(rotation_degrees(app.scene().view), 18, 1e-6);

  user.click("Landscape");
  ASSERT_TRUE(rests());
  EXPECT_EQ(kind_of(app.scene()), PictureKind::Plane);
}

TEST_F(WholeInterface, TheEyedropperGivesAMarkerTheColourThatIsClicked) {
  constexpr Rgba8 kInside{10, 120, 60};
  app.studio().use_look({.interior = kInside});
  user.click("Looks");
  user.click("Palette and layers");
  ASSERT_TRUE(rests());
  user.click("Eyedropper");
  click_point({-0.2, 0});
  ASSERT_TRUE(draws_until([&] { return !app.scene().look.base().palette.stops.empty(); }));
  EXPECT_EQ(app.scene().look.base().palette.stops[0].colour, kInside);
}

TEST_F(WholeInterface, AnInterfaceThatTheMouseHidComesBackWithTheMouse) {
  user.click("Menu");
  user.choose("View", "Hide the interface");
  EXPECT_FALSE(user.shows("Menu"));
  user.click("Show the interface");
  EXPECT_TRUE(user.shows("Menu"));
  press(GLFW_KEY_TAB);
  EXPECT_TRUE(user.controls().empty());
}

TEST_F(WholeInterface, HelpPlaysACaptionedTourThatAClickPauses) {
  app.tour().add_stop(scene_at("-1", "0.3", "5"));
  const Tour own = app.tour().tour();
  user.click("Menu");
  user.choose("Help", "What is the Mandelbrot set?");
  EXPECT_TRUE(app.tour().is_playing());
  EXPECT_TRUE(app.tour().caption().text.starts_with("This is the Mandelbrot set."));
  const auto draws_caption = [] { return ImGui::GetBackgroundDrawList()->VtxBuffer.Size > 0; };
  EXPECT_TRUE(draws_caption());
  click_point({0, 0});
  EXPECT_FALSE(app.tour().is_playing());
  user.click("Carry on");
  EXPECT_TRUE(app.tour().is_playing());
  scroll({500, 300});
  EXPECT_FALSE(draws_caption());
  app.tour().undo();
  EXPECT_EQ(app.tour().tour(), own);
}

TEST_F(WholeInterface, AHintStaysUntilItIsFollowed) {
  ASSERT_TRUE(rests());
  EXPECT_EQ(next_hint(app.settings()), Hint::Zoom);
  user.click("Looks");
  EXPECT_EQ(next_hint(app.settings()), Hint::Zoom);
  scroll({500, 300});
  EXPECT_EQ(next_hint(app.settings()), Hint::Pan);
  user.move_mouse({500, 300}, true);
  user.move_mouse({560, 300}, true);
  user.move_mouse({560, 300}, false);
  EXPECT_EQ(next_hint(app.settings()), Hint::Places);
  user.click("Places");
  EXPECT_EQ(next_hint(parse_settings(settings_text(app.settings()))), Hint::Save);
  user.click("Hide the hints");
  EXPECT_FALSE(user.shows("Hide the hints"));
}

TEST_F(WholeInterface, OneClickLeadsFromAnEmptyViewBackToDetail) {
  ASSERT_TRUE(rests());
  EXPECT_FALSE(user.shows("Back to detail"));
  Scene too_few_iterations = Scene{view_where_floats_fail()};
  too_few_iterations.iterations = 20;
  for (const Scene& empty : {scene_at("-0.1", "0.7", "1e6"), scene_at("0.3", "0", "1e5"),
                             scene_at("50", "0", "10"), too_few_iterations}) {
    app.explorer().go_to(empty);
    ASSERT_TRUE(draws_until([&] { return user.shows("Back to detail"); })) << empty.view.centre.re.text();
    user.click("Back to detail");
    ASSERT_TRUE(rests());
    const Statistics& statistics = *app.view().status().statistics;
    EXPECT_GT(statistics.max - statistics.min, 10);
    EXPECT_GT(statistics.escaped, app.explorer().size().area() / 20);
    user.click("Back");
    EXPECT_EQ(app.scene(), empty);
  }
}

TEST_F(WholeInterface, JuliaFromTheMenuAsksForAPointAndItsConstantIsDraggedOnTheMap) {
  user.click("Menu");
  user.choose("Go", "Julia set");
  EXPECT_FALSE(app.scene().fractal.julia);
  const View entrance = app.scene().view;
  click_point({-0.12, -0.74});
  ASSERT_TRUE(app.scene().fractal.julia);
  EXPECT_LT(std::abs(app.scene().fractal.julia->rounded() - std::complex(-0.12, -0.74)), 0.02);
  user.click("Leave the Julia set");
  EXPECT_EQ(app.scene().view, entrance);
  user.click("Back");

  const Scene before = app.scene();
  user.drag("Julia constant", 0.7F, 0.5F);
  EXPECT_LT(std::abs(app.scene().fractal.julia->rounded() - home_view({}).centre.rounded()), 0.03);
  user.click("Back");
  EXPECT_EQ(app.scene(), before);
}

TEST_F(WholeInterface, ASliderNeverJumpsAndHasAFineMode) {
  user.click("Looks");
  user.click("Light");
  const auto degrees = [&] { return app.scene().look.lighting.light_degrees; };
  const double start = degrees();
  user.click_at("Light from", 0.9F);
  EXPECT_EQ(degrees(), start);
  user.drag("Light from", 0.1F, 0.35F);
  EXPECT_NEAR(degrees(), start + 90, 2);
  const double coarse = degrees();
  PanelDriver::hold_shift(true);
  user.drag("Light from", 0.1F, 0.35F);
  PanelDriver::hold_shift(false);
  EXPECT_NEAR(degrees(), coarse + 9, 1);

  const PanelDriver::Control slider = user.find("Light from", 0);
  user.move_mouse(slider.at(0.35F), false);
  user.move_mouse(slider.at(0.35F), true);
  user.move_mouse({slider.at(0.1F).x, slider.low.y + 100}, true);
  user.move_mouse({slider.at(0.1F).x, slider.low.y + 100}, false);
  EXPECT_NEAR(degrees(), coarse, 1);
}

TEST_F(WholeInterface, TheSideBarIsWidenedAndThePictureSlidesWithIt) {
  resize({1280, 720});
  user.click("Places");
  const float left = user.find("Side bar's width", 0).low.x;
  const double corner = interface.placement().corner.x;
  user.drag("Side bar's width", 0.5F, -15);
  const float widened = left - user.find("Side bar's width", 0).low.x;
  EXPECT_GT(widened, 150);
  EXPECT_NEAR(corner - interface.placement().corner.x, widened * kPixelsPerUnit / 2, 1);
}

TEST_F(WholeInterface, ASceneIsADocument) {
  const std::filesystem::path path = folder_ / "new/Valley.mandelscope";
  app.settings().folder = folder_.path().string();
  press('S', GLFW_MOD_CONTROL);
  user.click("New folder…");
  user.type("Name", "new");
  user.click("Create");
  user.type("Name", "Valley");
  user.click("Save");
  EXPECT_EQ(window.title, "Mandelscope - Valley - zoom 1.4");

  press('N');
  EXPECT_EQ(window.title, "Mandelscope - Valley* - zoom 1.4");
  press('S', GLFW_MOD_CONTROL);
  EXPECT_EQ(window.title, "Mandelscope - Valley - zoom 1.4");
  EXPECT_EQ(open_file(path).scene, app.scene());

  user.click("Picture");
  user.choose("Size", "As the window");
  user.click("Save");
  EXPECT_TRUE(draws_until([&] { return std::filesystem::exists(folder_ / "new/Valley.png"); }));
}

TEST_F(WholeInterface, SavingNeverOverwritesAFileWithAnotherPlaceOrAnotherProgramsChanges) {
  const std::filesystem::path path = folder_ / "Mine.mandelscope";
  const PictureSettings print{.size = Size{300, 200}, .samples = 9, .dpi = 600};
  write_file(path, scene_text(scene_at("-1", "0.3", "5"), print));
  drop(path);
  press('N');
  press('S', GLFW_MOD_CONTROL);
  EXPECT_EQ(open_file(path).scene, app.scene());
  EXPECT_EQ(open_file(path).picture.size, print.size);
  EXPECT_EQ(open_file(path).picture.dpi, print.dpi);

  const auto only_asks = [&] {
    const std::string before = read_file(path, 10'000);
    press('S', GLFW_MOD_CONTROL);
    const bool asks = user.shows("New folder…") && read_file(path, 10'000) == before;
    press(GLFW_KEY_ESCAPE);
    return asks;
  };
  press('N');
  std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::seconds(5));
  EXPECT_TRUE(only_asks());

  drop(path);
  user.click("Places");
  const std::string place = starter_gallery().front().name;
  user.click(place);
  EXPECT_TRUE(only_asks());
  EXPECT_EQ(app.document().name(), place);
}

TEST_F(WholeInterface, ThePictureDialogOpensAsItWasLeft) {
  user.click("Picture");
  user.choose("Size", "A4 print");
  user.click("Portrait");
  user.type("DPI", "10");
  user.choose("Format", "JPEG");
  user.click("Cancel");
  app.settings() = parse_settings(settings_text(app.settings()));
  app.settings().folder = folder_.path().string();
  user.click("Picture");
  user.click("Save");
  ASSERT_TRUE(rests());
  EXPECT_EQ(open_file(app.settings().recent_files.at(0)).picture.size, (Size{83, 117}));
  EXPECT_TRUE(app.settings().recent_files[0].ends_with(".jpg"));
}

TEST_F(WholeInterface, ThePaletteFindsEveryCommandByItsName) {
  user.click("Commands");
  for (const MenuCommand& command : interface.commands().all()) {
    const std::string name =
        command.submenu ? fmt::format("{}: {}", command.submenu, command.label) : std::string(command.label);
    if (command.is_enabled && !command.is_enabled()) continue;
    user.type("Search", name);
    EXPECT_TRUE(user.shows(name)) << name;
    EXPECT_FALSE(std::string_view(command.hint).empty()) << name;
  }
  press(GLFW_KEY_TAB);  // it belongs to the dialog, and does not hide the interface
  EXPECT_TRUE(user.shows("Menu"));
  user.type("Search", "BAR scale");
  press(GLFW_KEY_ENTER);
  EXPECT_TRUE(app.settings().shows_scale_bar);
  press('K', GLFW_MOD_CONTROL);
  user.type("Search", "the iterations");
  press(GLFW_KEY_DOWN);
  ASSERT_TRUE(rests());
  const std::uint64_t limit = app.view().status().limit;
  press(GLFW_KEY_ENTER);
  EXPECT_EQ(app.scene().iterations, limit / 2);
}

TEST_F(WholeInterface, TheCursorIsReadOutAndAnOrbitIsPinnedSteppedAndExported) {
  ASSERT_TRUE(rests());
  user.move_mouse(place_of({-0.12, -0.74}), false);
  ASSERT_TRUE(draws_until([&] { return app.explainer().hovered() != nullptr; }));
  EXPECT_EQ(fate_text(*app.explainer().hovered()), "Settles on a cycle of 3");
  EXPECT_TRUE(draws_until([&] { return !app.seconds_to_next_update(); }));

  user.click("Explain");
  click_point({0.5, 0});
  ASSERT_TRUE(draws_until([&] { return user.shows("Unpin"); }));
  EXPECT_EQ(fate_text(*app.explainer().pinned()), "Escapes after 5 steps");
  for (int click = 0; click < 8; ++click) user.click("Next step");
  user.click("Previous step");
  EXPECT_EQ(app.explainer().step(), 4U);

  const auto exported = [&](const char* name, bool flips_overlays) {
    user.click("Picture");
    user.choose("Size", "As the window");
    if (flips_overlays) user.click("Include the overlays");
    user.type("File", (folder_ / name).string());
    user.click("Save");
    EXPECT_TRUE(rests());
    return std::ranges::count(read_png(folder_ / name).pixels, kHighlight);
  };
  EXPECT_GT(exported("with.png", false), 20);
  EXPECT_EQ(exported("without.png", true), 0);
}

TEST_F(WholeInterface, FloatAndDoubleAreDrawnSideBySide) {
  user.choose("Precision", "Float beside double");
  user.click("Show where they differ");
  ASSERT_TRUE(rests());
  EXPECT_EQ(digits_needed(app.scene().view, app.explorer().size()), DigitNeed::NeedsDouble);
  const LiveView& doubles = *app.comparison().double_side();
  EXPECT_EQ(app.view().status().method, Method::PlainFloat);
  EXPECT_EQ(doubles.status().method, Method::PlainDouble);
  EXPECT_EQ(doubles.composition().parts.back().picture->scene().view, app.scene().view);
  EXPECT_TRUE(app.comparison().double_label(app.view()).ends_with("s"));
  user.drag("Divider", 0.5F, 8);
  EXPECT_GT(app.comparison().divider, 0.65);
  const View before = app.scene().view;
  scroll(user.find("Divider", 0).at(0.5F));
  EXPECT_NE(app.scene().view, before);
  user.click("Stop comparing");
  ASSERT_TRUE(rests());
  EXPECT_EQ(app.scene().precision, Precision::Auto);
  EXPECT_NE(app.view().status().method, Method::PlainFloat);
}

TEST_F(WholeInterface, StoppingTheDrawingStopsBothSidesOfAComparison) {
  // So near to the cusp, no orbit escapes or settles in any time.
  Scene endless = scene_at("0.25", "0", "1e14");
  endless.iterations = 1'000'000'000'000;
  ASSERT_TRUE(rests());
  user.choose("Precision", "Float beside double");
  ASSERT_TRUE(rests());
  app.explorer().go_to(endless);
  ASSERT_TRUE(draws_until([&] { return app.view().is_busy() || app.comparison().is_busy(); }));
  press(GLFW_KEY_ESCAPE);
  EXPECT_TRUE(draws_until([&] { return !app.view().is_busy() && !app.comparison().is_busy(); }));
}

}  // namespace
}  // namespace mandelscope
