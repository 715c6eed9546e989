#include "app/actions/file_actions.hpp"
#include "app/actions/formula_actions.hpp"
#include "app/running_application.hpp"
#include "colour/palettes/presets.hpp"
#include "formula/catalogue/classics.hpp"
#include "platform/atomic_file.hpp"

namespace mandelscope {
namespace {

class DraftThreads : public ApplicationThreads {
 protected:
  static Scene at_zoom(const char* zoom) { return {.view = {{}, Decimal::parse(zoom)}}; }

  static Scene with_gradient(Scene scene, std::uint8_t red) {
    scene.look.base().palette = {Palette::kEditedName, {{0, {red, 0, 0}}, {0.5, {0, 0, 255}}}};
    return scene;
  }

  static void type_formula(Application& app, const std::string& text) {
    Scene scene = app.scene();
    scene.fractal.formula = TypedFormula(text);
    app.explorer().adjust(scene);
  }

  // What a new window lists, newest first.
  std::vector<Work> after_restart(Work::Kind kind) {
    start(Scene());
    EXPECT_TRUE(comes_to_rest());
    std::vector<Work> found;
    for (const Draft& draft : app_->drafts().all()) {
      if (draft.work.kind == kind) found.push_back(draft.work);
    }
    return found;
  }

  static bool has_gradient(const std::vector<Work>& works, std::uint8_t red) {
    return std::ranges::any_of(works, [&](const Work& work) { return work.scene == with_gradient({}, red); });
  }
};

TEST_F(DraftThreads, ATourOutlivesTheOneThatIsOpenedOverIt) {
  Application& app = start();
  for (const char* zoom : {"2", "3", "4"}) app.tour().add_stop(at_zoom(zoom));
  const Tour mine = app.tour().tour();
  app.files().show_tour({{{at_zoom("9")}}});
  app.tour().set_tour({});
  const std::vector<Work> tours = after_restart(Work::Kind::Tour);
  ASSERT_EQ(tours.size(), 2U) << "adding stops is one draft";
  const auto found = std::ranges::find(tours, mine, &Work::tour);
  ASSERT_NE(found, tours.end());
  app_->files().restore_work(*found);
  EXPECT_EQ(app_->tour().tour(), mine);
}

TEST_F(DraftThreads, TwoWindowsKeepTheirOwnToursAndPlaces) {
  Application& first = start();
  std::optional<Application> second(std::in_place, first.options());
  for (const auto& [app, zoom] : {std::pair(&first, "2"), std::pair(&*second, "3")}) {
    app->explorer().go_to(at_zoom(zoom));
    app->tour().add_stop(app->scene());
  }
  second.reset();
  EXPECT_EQ(after_restart(Work::Kind::Tour).size(), 2U);
  EXPECT_EQ(after_restart(Work::Kind::Place).size(), 2U);
}

TEST_F(DraftThreads, WorkIsOnDiskWithoutQuitting) {
  Application& app = start();
  app.tour().add_stop({});
  app.explorer().adjust(with_gradient({}, 1));
  type_formula(app, "z = 0: z = z*z*z + z + pixel, |z| < 4");
  app.drafts().note_typing("", "z = (", true);
  EXPECT_TRUE(runs_until([&] { return DraftStore(folder_ / "drafts").list().drafts.size() == 4; }));
}

TEST_F(DraftThreads, EachEditedGradientOutlivesWhatReplacesIt) {
  Application& app = start();
  for (const std::uint8_t red : {1, 2, 3}) app.explorer().adjust(with_gradient({}, red));
  app.explorer().visit(at_zoom("5"));
  app.explorer().adjust(with_gradient({}, 4));
  app.studio().use_palette(with_gradient({}, 3).look.base().palette);
  app.studio().use_look(preset_named("ink"));
  app.studio().set_favourite(1, with_gradient({}, 5).look);
  app.studio().set_favourite(1, preset_named("ink"));
  const std::vector<Work> looks = after_restart(Work::Kind::Look);
  EXPECT_EQ(looks.size(), 3U) << "a drag is one draft, and a preset is none";
  for (const std::uint8_t red : {3, 4, 5}) EXPECT_TRUE(has_gradient(looks, red)) << int{red};
}

TEST_F(DraftThreads, FormulasOutliveAnotherFormulaAndTextThatIsPastedOverThem) {
  const std::string first = "z = 0: z = z*z*z + z + pixel, |z| < 44";
  Application& app = start();
  type_formula(app, first.substr(0, first.size() - 1));
  type_formula(app, first);
  type_formula(app, "z = pixel: z = sin(z) * pixel, |z| < 50");
  show_formula(app.explorer(), {.formula = formula_from("newton")});
  const Scene hybrid{.fractal = {.formula = formula_from("absx sqr add | sqr add")}};
  app.explorer().adjust(hybrid);
  show_formula(app.explorer(), {});
  const std::vector<Work> typed = after_restart(Work::Kind::Typed);
  EXPECT_EQ(typed.size(), 2U);
  EXPECT_EQ(std::ranges::count(typed, first,
                               [](const Work& work) { return work.scene.fractal.formula.typed()->text(); }),
            1);
  const Work kept = after_restart(Work::Kind::Hybrid).at(0);
  app_->files().restore_work(kept);
  EXPECT_EQ(app_->scene().fractal, hybrid.fractal);
}

TEST_F(DraftThreads, TextWithAnErrorIsKeptUntilItIsMended) {
  Drafts& drafts = start().drafts();
  drafts.note_typing("z = 0: z = z", "z = 0: z = z +", true);
  drafts.note_typing("z = 0: z = z +", "z = 0: z = z + 1", false);
  drafts.note_typing("z = 0: z = z + 1", "z = 0: z = z + 1 *", true);
  drafts.note_typing("z = 0: z = z + 1 *", "z = 0: z = z + 1 * (é", true);
  const std::vector<Work> texts = after_restart(Work::Kind::FaultyText);
  ASSERT_EQ(texts.size(), 1U);
  EXPECT_EQ(texts[0].text, "z = 0: z = z + 1 * (é");
  app_->drafts().remove(texts[0]);
  EXPECT_TRUE(after_restart(Work::Kind::FaultyText).empty());
}

TEST_F(DraftThreads, ASessionWithNoDraftsOutlivesStartingWithAPicture) {
  Scene left = with_gradient(at_zoom("7"), 1);
  left.fractal.formula = formula_from("z = 0: z = z*z*z + z + pixel, |z| < 4");
  write_file(folder_ / "last.mandelscope", scene_text(left));
  EXPECT_EQ(after_restart(Work::Kind::Place).at(0).scene, left);
  EXPECT_EQ(after_restart(Work::Kind::Typed).at(0).scene.fractal, left.fractal);
  EXPECT_TRUE(has_gradient(after_restart(Work::Kind::Look), 1));
}

TEST_F(DraftThreads, ADamagedDraftIsNamedAndTheOthersStay) {
  start().tour().add_stop({});
  make_folder(folder_ / "drafts" / "tours");
  write_file(folder_ / "drafts" / "tours" / "torn.tour", "[[sto");
  EXPECT_EQ(after_restart(Work::Kind::Tour).size(), 1U);
  EXPECT_TRUE(says("torn"));
}

TEST(TypedNames, GetTheExtensionThatTheyLack) {
  for (const std::string name : {"mine", "zoom 1.5e10", "St. Mary"})
    EXPECT_EQ(with_extension(name, ".png").string(), name + ".png");
  EXPECT_EQ(with_extension("mine.", ".png").string(), "mine.png");
  EXPECT_EQ(with_extension("mine.f3.toml", ".png").string(), "mine.f3.toml");

  const TemporaryFolder folder;
  EXPECT_THROW(file_meant_by(folder / "mine"), InputError);
  write_file(folder / "mine.tour", "");
  EXPECT_EQ(file_meant_by(folder / "mine"), folder / "mine.tour");
  write_file(folder / "mine.png", "");
  EXPECT_THROW(file_meant_by(folder / "mine"), InputError);
}

}  // namespace
}  // namespace mandelscope
