#include "app/application.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "app/actions/file_actions.hpp"
#include "app/actions/finder_actions.hpp"
#include "app/actions/formula_actions.hpp"
#include "app/actions/view_actions.hpp"
#include "app/running_application.hpp"
#include "devices/engine.hpp"
#include "formats/open.hpp"
#include "platform/atomic_file.hpp"
#include "platform/folders.hpp"
#include "platform/read_file.hpp"
#include "viewport/eventually.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

const Bitmap kGrey{kSmall, std::vector(kSmall.area(), Rgba8{90, 90, 90})};

TEST_F(ApplicationThreads, TheSessionIsOnDiskWithoutQuitting) {
  Application& app = start();
  app.explorer().scroll({3, 4}, 7, 0);
  app.settings().shows_orbit = true;
  app.settings().folder = "/a \"b\"/ü";
  Messages messages;
  EXPECT_TRUE(runs_until([&] {
    return SessionStore(folder_.path(), folder_.path()).load(messages) ==
           Session{app.scene(), app.settings()};
  }));
  EXPECT_TRUE(messages.shown().empty());
}

TEST(Messages, LongTextIsCutBetweenCharacters) {
  const auto accents = [](int count) {
    std::string text = "x";  // so that each accent starts at an odd byte
    for (; count > 0; --count) text += "é";
    return text;
  };
  Messages messages;
  messages.inform(accents(400));
  EXPECT_EQ(messages.shown().back().text, accents(300) + "...");
  try {
    Decimal::parse(accents(30));
  } catch (const InputError& error) {
    messages.inform(error.what());
  }
  EXPECT_TRUE(messages.shown().back().text.starts_with("'" + accents(20) + "...'"));
}

TEST(Paste, AFileCopiedInAFileManagerOpens) {
  const TemporaryFolder folder;
  write_file(folder / "a ü%zz%", "-0.75 0.125");
  const std::string uri = "file://" + (folder / "a%20%C3%BC%zz%").string() + "\r\n";
  EXPECT_EQ(applied_to({}, open_pasted(uri, "")), applied_to({}, open_pasted("-0.75 0.125", "")));
  write_file(folder / "c d", "-0.75 0.125");
  EXPECT_TRUE(open_pasted('"' + (folder / "c d").string() + '"', "").scene);
  EXPECT_THROW(open_pasted(" \n", ""), InputError);
}

TEST_F(ApplicationThreads, QuittingAtOnceKeepsTheLastMove) {
  start().explorer().drag({9, 9});
  const Scene left = app_->scene();
  EXPECT_EQ(start().scene(), left);
}

TEST_F(ApplicationThreads, AFailedAutosaveIsMadeUpForOnQuitting) {
  Application& app = start();
  fs::create_directory(folder_ / "last.mandelscope");
  app.explorer().drag({9, 9});
  const Scene left = app.scene();
  ASSERT_TRUE(runs_until([&] { return says("Saving the session"); }));
  fs::remove(folder_ / "last.mandelscope");
  EXPECT_EQ(start().scene(), left);
}

TEST_F(ApplicationThreads, AnUnfinishedViewDoesNotBorrowTheLimitOfTheLast) {
  Application& app = start();
  ASSERT_TRUE(comes_to_rest());
  EXPECT_TRUE(app.exports().picture_settings().iterations);
  app.explorer().go_to({.view = {{{}, Decimal::parse("1")}, Decimal::parse("1e200000")}});
  app.refresh();
  EXPECT_FALSE(app.exports().picture_settings().iterations);
  app.view_actions().toggle_automatic_iterations();
  EXPECT_FALSE(app.scene().iterations);
}

TEST_F(ApplicationThreads, DamagedAndNewerSettingsAreSetAsideNeverOverwritten) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"format = 1\nsamples = [", "settings.toml.damaged"}, {"format = 2\n", "settings.toml.damaged-2"}};
  for (const auto& [text, aside] : cases) {
    write_file(folder_ / "settings.toml", text);
    start().settings().shows_orbit = true;
    EXPECT_TRUE(says(aside));
    app_.reset();
  }
  for (const auto& [text, aside] : cases) EXPECT_EQ(read_file(folder_ / aside, 100), text);
  EXPECT_TRUE(start().settings().shows_orbit);
}

TEST_F(ApplicationThreads, AnIdleApplicationAsksForNoFrames) {
  Application& app = start();
  EXPECT_TRUE(runs_until([&] { return !app.seconds_to_next_update(); }));
  EXPECT_EQ(app.view().phase(), Phase::Done);
}

TEST_F(ApplicationThreads, ScreenshotsInOneSecondAreAllKeptAndOpenAgain) {
  Application& app = start();
  app.explorer().scroll({3, 4}, 2, 0);
  for (int shot = 0; shot < 3; ++shot) app.exports().save_screenshot({kGrey, app.scene()});
  ASSERT_TRUE(comes_to_rest());
  const std::vector<fs::directory_entry> files(fs::directory_iterator(folder_ / "shots"), {});
  ASSERT_EQ(files.size(), 3);
  EXPECT_EQ(open_file(files[0]).scene, app.scene());
}

// Otherwise a screenshot that is asked for at once would be refused, instead of waiting for the first
// picture.
TEST(LiveView, IsBusyWhileItsDeviceOpens) {
  const LiveView view({{.backend = BackendKind::Cpu}}, [] {});
  EXPECT_FALSE(view.status().is_open);
  EXPECT_TRUE(view.is_busy());
}

TEST_F(ApplicationThreads, TheMinibrotKeyLandsOnTheNucleus) {
  Application& app = start(Scene{.view = {{Decimal::parse("-1.7548"), {}}, Decimal::parse("8")}});
  app.finders().fly_to_minibrot(centre_of(kSmall));
  ASSERT_TRUE(comes_to_rest());
  EXPECT_NEAR(app.scene().view.centre.re.to_double(), -1.7548776662467, 1e-9);
  EXPECT_GT(app.scene().view.zoom.to_double(), 40);
}

TEST_F(ApplicationThreads, MorphingStopsCentredAndKeepsThePeriodWhileItIsInView) {
  Application& app = start(Scene{.view = {{Decimal::parse("-1.76"), {}}, Decimal::parse("10")}});
  app.finders().fly_to_minibrot(centre_of(kSmall), 0.5);
  ASSERT_TRUE(comes_to_rest());
  const Landmark* minibrot = app.explorer().landmark();
  ASSERT_NE(minibrot, nullptr);
  EXPECT_EQ(minibrot->period, 3);
  EXPECT_EQ(app.scene().view.centre, minibrot->view.centre);
  EXPECT_NEAR(app.scene().view.zoom.to_double(), std::sqrt(10 * minibrot->view.zoom.to_double()), 1e-9);
  app.explorer().drag({500, 0});
  EXPECT_EQ(app.explorer().landmark(), nullptr);
}

TEST_F(ApplicationThreads, APrintIsRememberedButAScreenshotIsNot) {
  Application& app = start();
  app.files().show_document(
      open_text(scene_text(Scene(), {.size = Size{3000, 2000}, .samples = 9, .dpi = 240})));
  app.files().show_document(open_text(scene_text(Scene(), app.exports().picture_settings())));
  EXPECT_EQ(app.exports().print(), (PictureSettings{.size = Size{3000, 2000}, .samples = 9, .dpi = 240}));
}

TEST_F(ApplicationThreads, VerifyingPassesUnderAutoAndCatchesFloatThatIsTooDeep) {
  Application& app = start(Scene{.view = {{{}, Decimal::parse("1")}, Decimal::parse("1e9")}});
  app.view_actions().verify(app.options().engine.threads);
  EXPECT_TRUE(runs_until([&] { return says("Verified: 64 of 64"); }));
  app.messages().clear();
  app.view_actions().cycle_precision();
  app.refresh();
  app.view_actions().verify(app.options().engine.threads);
  EXPECT_TRUE(runs_until([&] { return says("pixels agree"); }));
  EXPECT_FALSE(says("Verified"));
  EXPECT_FALSE(app.view().status().warning.empty());
}

TEST_F(ApplicationThreads, TheAutopilotKeepsFindingDetail) {
  Application& app = start();
  app.explorer().toggle_autopilot();
  ASSERT_TRUE(runs_until([&] { return app.scene().view.zoom.log2_abs() > 12; }));
  app.explorer().stop();
  ASSERT_TRUE(comes_to_rest());

  // Its way depends on timing, and may end among thin filaments whose values hardly vary.
  Scene reached = app.scene();
  reached.extra_channels = {Channel::Distance};
  Engine engine({.backend = BackendKind::Cpu});
  const auto grid = engine.backend().make_grid(kSmall);
  engine.render(reached, Framing::whole(kSmall), *grid, {});
  const ChannelPlanes planes = grid->channel_planes();
  int on_the_edge = 0;
  for (std::size_t i = 0; i < kSmall.area(); ++i) {
    const float distance =
        std::hypot(planes.plane(Channel::Distance)[i], planes.plane(Channel::Distance, 1)[i]);
    if (grid->samples()[i].escaped() && distance < 0.5F) ++on_the_edge;
  }
  EXPECT_GT(on_the_edge, kSmall.height / 2);  // one filament from the middle to a side
}

TEST_F(ApplicationThreads, AnExportRunsBehindTheViewAndACancelledOneLeavesNoFile) {
  Application& app = start();
  app.exports().start(PictureJob{.size = {60'000, 60'000}, .path = folder_ / "poster.png"});
  app.exports().start(PictureJob{.size = {64, 48}, .path = folder_ / "small.png"});
  ASSERT_TRUE(runs_until([&] { return says("small.png") && app.view().phase() == Phase::Done; }));
  app.jobs().cancel(Job::Kind::Export);
  ASSERT_TRUE(comes_to_rest());
  EXPECT_TRUE(says("cancelled"));
  EXPECT_EQ(read_png(folder_ / "small.png").size, (Size{64, 48}));
  EXPECT_FALSE(fs::exists(folder_ / "poster.png"));
}

TEST(BookmarkThreads, TwoInstancesAtOnceLoseNone) {
  const TemporaryFolder folder;
  const auto add_many = [&](std::uint64_t first) {
    for (std::uint64_t i = first; i < first + 10; ++i)
      Bookmarks(folder.path()).add("same name", {.iterations = i}, kGrey);
  };
  {
    const std::jthread one(add_many, 100);
    const std::jthread other(add_many, 200);
  }
  std::set<std::uint64_t> kept;
  for (const Place& place : Bookmarks(folder.path()).list().places)
    kept.insert(place.scene.iterations.value_or(0));
  EXPECT_EQ(kept.size(), 20);
}

TEST(Bookmarks, ANameStaysInsideTheFolderAndADamagedFileIsReportedAndKept) {
  const TemporaryFolder folder;
  const Bookmarks bookmarks(folder / "marks");
  bookmarks.add("first", {}, {{1, 1}, {Rgba8{1, 2, 3}}});
  bookmarks.rename(bookmarks.list().places.at(0), "../%s up");
  write_file(folder / "marks/broken.png", "not a picture");
  const BookmarkList list = bookmarks.list();
  ASSERT_EQ(list.places.size(), 1);
  EXPECT_EQ(list.places[0].name, "-%s up");
  EXPECT_EQ(list.places[0].thumbnail.pixels.back(), (Rgba8{1, 2, 3}));
  EXPECT_EQ(list.problems.size(), 1);
  EXPECT_TRUE(fs::exists(folder / "marks/broken.png"));
}

TEST_F(ApplicationThreads, UnskewsOnRequestAndWhileZooming) {
  Scene ship{
      .view = {{Decimal::parse("-1.6075329175"), Decimal::parse("-0.00108262196")}, Decimal::parse("1e8")},
      .fractal = {.formula = lines_from("burning-ship")},
      .iterations = 300};
  Application& app = start(ship);
  const auto is_unskewed = [&] { return std::abs(stretch_of(app.scene().view.transform).ratio - 4.7) < 0.2; };
  app.unskewer().unskew();
  EXPECT_TRUE(runs_until(is_unskewed));
  app.explorer().undo();
  EXPECT_EQ(app.scene(), ship);
  app.settings().keeps_unskewed = true;
  app.explorer().scroll(centre_of(kSmall), 4, 0);
  EXPECT_TRUE(runs_until(is_unskewed));
}

TEST(Gallery, RunsFromShallowToVeryDeep) {
  const std::vector<Place> gallery = starter_gallery();
  ASSERT_GE(gallery.size(), 12);
  EXPECT_GE(std::ranges::count_if(
                gallery, [](const Place& place) { return place.scene.fractal.formula != Formula(); }),
            8);
  const auto is_a_deep_classic = [](const Place& place) {
    return place.scene.fractal.formula.typed() != nullptr &&
           place.scene.view.zoom.log2_abs() > 50 * std::log2(10);
  };
  EXPECT_GE(std::ranges::count_if(gallery, is_a_deep_classic), 6);
  EXPECT_LT(gallery.front().scene.view.zoom.log2_abs(), 10);
  EXPECT_GT(gallery.back().scene.view.zoom.log2_abs(), 1000);
}

}  // namespace
}  // namespace mandelscope
