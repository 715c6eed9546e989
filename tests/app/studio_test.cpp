#include "app/actions/file_actions.hpp"
#include "app/actions/formula_actions.hpp"
#include "app/actions/view_actions.hpp"
#include "app/running_application.hpp"
#include "colour/palettes/palettes.hpp"
#include "colour/palettes/presets.hpp"
#include "formats/open.hpp"
#include "formula/catalogue/classics.hpp"
#include "platform/atomic_file.hpp"

namespace mandelscope {
namespace {

using StudioThreads = ApplicationThreads;

TEST_F(StudioThreads, ImportedAndEditedColoursAndFavouritesAreThereAtTheNextStart) {
  Application* app = &start();
  write_file(folder_ / "sea.map", "0 0 80\n0 200 255\n");
  for (int times = 0; times < 2; ++times) {
    app->files().show_document(open_file(folder_ / "sea.map"));
    ASSERT_TRUE(comes_to_rest());
  }
  Scene edited = app->scene();
  edited.look.lighting.height = 3;
  app->explorer().adjust(edited);
  app->studio().set_favourite(4, edited.look);
  app->studio().use_look(preset_named("ink"));

  app = &start();
  ASSERT_TRUE(comes_to_rest());
  ASSERT_EQ(app->studio().kept_palettes().size(), 1U);
  EXPECT_EQ(app->studio().kept_palettes()[0].name, "sea");
  EXPECT_EQ(app->studio().kept_palettes()[0].look.base().palette.stops, edited.look.base().palette.stops);
  EXPECT_TRUE(std::ranges::any_of(app->drafts().all(),
                                  [&](const Draft& draft) { return draft.work.scene.look == edited.look; }));
  app->studio().use_favourite(4);
  EXPECT_EQ(app->scene().look, edited.look);
  app->studio().use_favourite(3);
  EXPECT_EQ(app->scene().look, presets()[2].look);
}

TEST_F(StudioThreads, ColoursAreKeptUnderEachNameAndTheCycleStillGoesRound) {
  Application& app = start();
  const Palette mine{"mine", {{0, {1, 2, 3}}, {0.5, {200, 100, 0}}}};
  for (const char* name : {"first", "second", "second"}) {
    app.studio().keep_look(name, preset_named("neon"));
    app.studio().keep_palette(name, mine);
    ASSERT_TRUE(comes_to_rest());
  }
  for (const auto& kept : {app.studio().kept_looks(), app.studio().kept_palettes()}) {
    ASSERT_EQ(kept.size(), 2U);
    EXPECT_EQ(kept[1].name, "second");
  }
  app.studio().use_palette(mine);
  app.studio().cycle_palette(1);
  EXPECT_EQ(app.scene().look.base().palette, built_in_palettes().front());
}

TEST_F(StudioThreads, ADamagedLookIsNamedAndTheOthersStay) {
  ColourLibrary(folder_.path()).keep(ColourLibrary::Shelf::Looks, "../a: b", preset_named("neon"));
  write_file(folder_ / "looks" / "torn.mandelscope", "[look");
  Application& app = start();
  ASSERT_TRUE(comes_to_rest());
  EXPECT_EQ(app.studio().kept_looks().size(), 1U);
  EXPECT_NE(app.messages().shown().back().text.find("torn"), std::string::npos);
}

TEST_F(StudioThreads, TheLibrarySaysWhatAFileLeftOut) {
  make_folder(folder_ / "palettes");
  write_file(folder_ / "palettes" / "veil.ggr", "GIMP Gradient\n1\n0 0.5 1 0 0 0 0.5 1 1 1 1 0 0\n");
  Application& app = start();
  ASSERT_TRUE(comes_to_rest());
  EXPECT_EQ(app.studio().kept_palettes().size(), 1U);
  EXPECT_TRUE(says("veil.ggr: The opacity was left out."));
}

TEST_F(StudioThreads, EveryLookGetsAMiniatureOfItsOwn) {
  Application& app = start();
  std::map<std::size_t, std::vector<Rgba8>> arrived;
  ASSERT_TRUE(runs_until([&] {
    app.studio().want_miniatures();
    for (Miniature& miniature : app.view().take_miniatures()) arrived[miniature.index] = miniature.pixels;
    return arrived.size() == presets().size();
  }));
  for (std::size_t index = 1; index < arrived.size(); ++index)
    EXPECT_FALSE(arrived[index] == arrived[index - 1]) << presets()[index].name;
}

TEST_F(StudioThreads, AVariantThatCannotBeDrawnStopsNeitherTheOthersNorTheView) {
  Application& app = start();
  auto variants = std::make_shared<std::vector<Variant>>();
  for (const char* expression : {"real(z", "real(z)"}) {
    Variant& variant = variants->emplace_back(Variant{.fractal = Fractal{DecimalComplex()}});
    variant.look.layers = {{.source = ColourSource::OrbitMean, .expression = expression}};
  }
  std::map<std::size_t, std::vector<Rgba8>> arrived;
  ASSERT_TRUE(runs_until([&] {
    app.studio().want_miniatures(variants);
    for (Miniature& miniature : app.view().take_miniatures()) arrived[miniature.index] = miniature.pixels;
    return arrived.size() == 2 && app.view().phase() == Phase::Done;
  }));
  EXPECT_EQ(std::ranges::count(arrived[0], arrived[0].front()), Miniature::kSize.area());
  EXPECT_LT(std::ranges::count(arrived[1], arrived[1].front()), Miniature::kSize.area() / 2);
}

TEST(Explorer, AFormulaOpensInItsOwnLookUnlessAnotherWasChosen) {
  Explorer explorer({}, kSmall);
  const auto look_of = [&](const char* formula) {
    show_formula(explorer, {.formula = formula_from(formula)});
    return explorer.scene().look;
  };
  EXPECT_EQ(look_of("burning-ship"), preset_named("embers"));
  EXPECT_EQ(look_of("tricorn"), Look());
  Scene scene = explorer.scene();
  for (const double fine_shading : {0, 1}) {
    scene.look.lighting.fine_shading = fine_shading;
    scene.look.lighting.softening = 1;
    explorer.adjust(scene);
    EXPECT_EQ(look_of("burning-ship"), preset_named("embers")) << "an earlier version's default";
  }
  scene.look = preset_named("gold");
  explorer.adjust(scene);
  EXPECT_EQ(look_of("burning-ship"), preset_named("gold"));
  explorer.note_gallery_look();
  EXPECT_EQ(look_of("celtic"), preset_named("embers"));
  scene.look = preset_named("ink");
  explorer.adjust(scene);
  EXPECT_EQ(look_of("celtic"), preset_named("ink"));
  EXPECT_EQ(look_of("newton"), preset_named("basins"));
}

TEST(Explorer, GoesBackInThePresentLookWhenItIsKept) {
  Explorer explorer({}, kSmall);
  const View home = explorer.scene().view;
  explorer.zoom_to_box({10, 10}, {40, 30});
  const View closer = explorer.scene().view;
  for (const char* name : {"ink", "gold"}) {
    Scene scene = explorer.scene();
    scene.look = preset_named(name);
    explorer.go_to(scene);
  }
  explorer.keep_look(true);
  explorer.undo();
  EXPECT_EQ(explorer.scene().view, home);
  EXPECT_EQ(explorer.scene().look, preset_named("gold"));
  explorer.redo();
  EXPECT_EQ(explorer.scene().view, closer);
  explorer.visit({});
  EXPECT_EQ(explorer.scene().look, preset_named("gold"));
}

}  // namespace
}  // namespace mandelscope
