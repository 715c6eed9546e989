// A file means the same however it is reached, and says what was left out of it.
#include "colour/palettes/presets.hpp"
#include "formats/support.hpp"
#include "platform/folders.hpp"

namespace mandelscope {
namespace {

testing::AssertionResult has_one_note(const Document& document,
                                      std::initializer_list<std::string_view> parts) {
  if (document.notes.size() != 1)
    return testing::AssertionFailure() << testing::PrintToString(document.notes);
  for (const std::string_view part : parts) {
    if (document.notes[0].find(part) == std::string::npos)
      return testing::AssertionFailure() << "'" << part << "' is not in: " << document.notes[0];
  }
  return testing::AssertionSuccess();
}

class Routes : public testing::Test {
 protected:
  std::filesystem::path file(const char* name, std::string_view text) const {
    write_file(folder_ / name, text);
    return folder_ / name;
  }

  Document tour_with(const std::string& keys) const {
    return open_file(file("a.tour", "[[stop]]\n" + keys + "\n"));
  }

  TemporaryFolder folder_;
};

TEST_F(Routes, AFormulaBringsItsSettingsAndItsLook) {
  const std::string text =
      "DEMO {\n ;@ P1 = 3\n ;@ VIEW = 1, 2, 3\n ;@ LOOK = INK\n Z = Z^P1 + PIXEL, |Z| < 9 }";
  const std::filesystem::path path = file("a.frm", text);
  const Scene expected{.view = {{Decimal::parse("1"), Decimal::parse("2")}, Decimal::parse("3")},
                       .fractal = {.formula = TypedFormula(text)},
                       .look = preset_named("ink")};
  EXPECT_EQ(expected.fractal.formula.typed()->arguments.parameters[0].rounded(), 3.0);
  for (const Document& document : {open_file(path), open_text(text), open_formula(path),
                                   tour_with("file = 'a.frm'"), tour_with("scene = '''\n" + text + "'''")}) {
    EXPECT_EQ(applied_to({.look = preset_named("gold")}, document), expected);
    EXPECT_TRUE(document.notes.empty());
  }
  EXPECT_EQ(open_look(path), expected.look);
  EXPECT_EQ(open_palette(path), expected.look.base().palette);
}

TEST_F(Routes, AFormulaWithAnUnknownLookKeepsThePresentOne) {
  const Document document = open_text("A { ;@ look = inc\n z = z*z + pixel, |z| < 4 }");
  EXPECT_TRUE(has_one_note(document, {"'inc'", "ink"}));
  EXPECT_EQ(applied_to({.look = preset_named("gold")}, document).look, preset_named("gold"));
  EXPECT_TRUE(has_one_note(tour_with(R"(formula = ";@ veiw = 1\nz = z*z + pixel")"), {"Line 2", "veiw"}));
}

TEST_F(Routes, ASkippedEntryIsNamedWithItsFault) {
  const std::string second = "\nTwo { z = pixel : z = sin(z), |z| < 4 }";
  const std::filesystem::path path = file("a.frm", "\n  Good { z = 0 : z = z*z + * pixel }" + second);
  for (const Document& document : {open_file(path), open_formula(path), tour_with("file = 'a.frm'")}) {
    EXPECT_EQ(document.scene.value().fractal.formula.typed()->name(), "Two");
    EXPECT_TRUE(has_one_note(document, {"'Good'", "line 2, column 28"}));
  }
  EXPECT_TRUE(open_file(path, "two").notes.empty());
  EXPECT_THROW(open_file(path, "Good"), InputError);
  EXPECT_TRUE(has_one_note(open_text("Good { z = 0 : z = z*z + pixel, |z| < 4" + second), {"'Good'", "'}'"}));
  for (const std::string first : {"Good z = 0 : z = z*z + pixel }", "Good\n{ z = 0 : z = z*z + pixel }"})
    EXPECT_TRUE(has_one_note(open_text(first + second), {"NAME {"})) << first;
  EXPECT_TRUE(open_text("comment { try z = pixel : z = z*z }" + second).notes.empty());
  EXPECT_TRUE(has_one_note(open_text("a { type=mandle }\nb { type=mandel }"), {"'a'", "mandle"}));
}

TEST_F(Routes, ManySkippedEntriesAreCounted) {
  std::string text;
  for (int entry = 0; entry < 10; ++entry) text += "a { type=lorenz }\n";
  const Document document = open_text(text + "b { type=mandel }");
  ASSERT_EQ(document.notes.size(), 4U);
  EXPECT_EQ(document.notes.back(), "Skipped 7 more of the entries.");
}

TEST_F(Routes, ATourTakesColoursAsTheFlagsDo) {
  file("misspelt", "format_version = 3\n[look]\nslope_lightning = 0\n");
  for (const std::string key : {"look", "palette"}) {
    EXPECT_TRUE(has_one_note(tour_with(key + " = 'misspelt'"), {"Line 2", "misspelt", "slope_lightning"}));
    file("place.txt", "-0.75 0.1 100");
    EXPECT_THROW(tour_with(key + " = 'place.txt'"), InputError);
  }
  const std::filesystem::path kalles = file("a.kfp", sample_text("place.kfr"));
  EXPECT_EQ(tour_with("look = 'a.kfp'").scene.value().look, open_look(kalles));
}

}  // namespace
}  // namespace mandelscope
