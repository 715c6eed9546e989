#include "formats/own/tour_file.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "formats/open.hpp"
#include "modules.hpp"
#include "platform/atomic_file.hpp"
#include "platform/folders.hpp"

namespace mandelscope {
namespace {

std::filesystem::path journey_path() {
  return std::filesystem::path(SAMPLES_FOLDER) / "journey.tour";
}

TEST(TourFile, TakesWhatAStopDoesNotSayFromTheStopBefore) {
  const Tour tour = open_file(journey_path()).tour.value_or(Tour());
  ASSERT_EQ(tour.stops.size(), 5U);
  EXPECT_TRUE(tour.colours_travel);
  EXPECT_EQ(tour.stops[0].scene.view, View());
  EXPECT_EQ(tour.stops[1].scene.view.centre.im.text(), "0.131825904205330");
  EXPECT_EQ(tour.stops[1].travel, 12.5);
  EXPECT_EQ(tour.stops[1].spin_degrees, 360);
  EXPECT_EQ(tour.stops[2].scene.view.zoom.to_double(), 3000);
  EXPECT_EQ(tour.stops[2].travel, std::nullopt);
  EXPECT_EQ(tour.stops[2].hold, 0);
  const Scene& last = tour.stops[4].scene;
  EXPECT_EQ(last.view, home_view(last.fractal));
  EXPECT_EQ(last.fractal.julia, (DecimalComplex{Decimal::parse("-0.4"), Decimal::parse("0.6")}));
  EXPECT_EQ(last.look.base().palette.name, "ember");
  EXPECT_EQ(open_file(journey_path(), "seahorses").scene, tour.stops[1].scene);
  EXPECT_EQ(open_file(journey_path(), "5").scene, last);
}

TEST(TourFile, ComesBackWithEveryDigitHoweverManyValuesItsScenesHave) {
  Tour tour = open_file(journey_path()).tour.value_or(Tour());
  tour.seconds = 61.25;
  tour.stops[1].name = "Zoë's '''\n[[stop]] \"place\"";
  tour.stops[1].scene.view.centre.re = Decimal::parse("-0." + std::string(2000, '7'));
  std::vector<ColourStop>& colours = tour.stops[4].scene.look.base().palette.stops;
  colours.resize(1000);
  for (std::size_t i = 0; i < colours.size(); ++i) colours[i].position = static_cast<double>(i) / 1000;
  tour.stops.resize(16, TourStop(tour.stops[4]));
  const TemporaryFolder folder;
  save_tour(folder / "long.tour", tour);
  EXPECT_EQ(open_file(folder / "long.tour").tour, tour);
}

TEST(TourFile, KeepsCaptionsAsTheyWereTypedAndNeedsVersion2OnlyForThem) {
  const std::string caption = "z² − 1 — “10\u00a0km”，می\u200cشود\nit's 🙂";
  const std::string text = "\ufeff[[stop]]\r\nzoom = 2\r\n[[stop]]\r\nre = \"−1\"\r\ncaption = \"\"\"\r\n" +
                           caption + "\r\n\"\"\"\r\n[[stop]]\r\n";
  Tour tour = open_text(text).tour.value_or(Tour());
  ASSERT_EQ(tour.stops.size(), 3U);
  EXPECT_EQ(tour.stops[1].caption, caption);
  EXPECT_EQ(tour.stops[1].scene.view.centre.re.text(), "-1");
  EXPECT_EQ(tour.stops[2].caption, "");
  EXPECT_EQ(parse_tour(tour_text(tour)), tour);
  tour.stops[1].caption.clear();
  EXPECT_NE(tour_text(tour).find("tour_version = 3\n"), std::string::npos);
  EXPECT_EQ(tour_text(tour).find("caption"), std::string::npos);
  EXPECT_EQ(parse_tour("[[stop]]\rcaption = 'a — b'\r").stops.at(0).caption, "a — b");
  EXPECT_EQ(parse_tour("[[stop]]\ncaption = “In curly quotes”").stops.at(0).caption, "In curly quotes");
}

TEST(TourFile, FindsFilesBesideItself) {
  const TemporaryFolder folder;
  write_file(folder / "place.txt", "Re = 0.25\nIm = 0.5\nZoom = 100\n");
  write_file(folder / "a.tour",
             "[[stop]]\npalette = 'reef'\nformula = 'tricorn'\n[[stop]]\nfile = 'place.txt'\nzoom = 1e500\n");
  const Tour tour = open_file(folder / "a.tour").tour.value_or(Tour());
  ASSERT_EQ(tour.stops.size(), 2U);
  EXPECT_EQ(tour.stops[1].scene.view.centre.re.text(), "0.25");
  EXPECT_EQ(tour.stops[1].scene.view.zoom.text(), "1e500");
  EXPECT_EQ(tour.stops[1].scene.look.base().palette.name, "reef");
  EXPECT_EQ(tour.stops[1].scene.fractal.formula, lines_from("tricorn"));
}

TEST(TourFile, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"tour_version = 4\n[[stop]]\nnew = 1", "line 1: tour_version: version 4 is from a newer"},
      {"[[stop]]\ncaption = '" + std::string(501, 'a') + "'",
       "line 2: caption: a caption can have at most 500"},
      {"tour_version = 1", "no [[stop]]"},
      {"tour_version = 1\n[stop]\nzoom = 2", "line 3: each stop starts with"},
      {"second = 3\n[[stop]]", "line 1: second: a tour has no such key"},
      {"seconds = 0\n[[stop]]", "line 1: seconds"},
      {"[[stop]]\n[[stop]]\nzom = 3", "line 3: zom: a stop has no such key"},
      {"[[stop]]\n\nhold = -1", "line 3: hold: a time must be"},
      {"[[stop]]\nzoom = [1, 2]", "line 2: zoom: takes one value"},
      {"[[stop]]\njulia = 'soon'", "line 2: julia"},
      {"[[stop]]\npalette = 'mud'", "line 2: palette"},
      {"[[stop]]\nlook = 'mud'", "line 2: look"},
      {"[[stop]]\nfile = 'gone.kfr'", "line 2: file: there is no file"},
      {"[[stop]]\nfile = 'bad.tour'", "is a tour, and a stop cannot be one"},
      {"[[stop]]\nscene = '''\nformat_version = 1\n", "line 2: scene: the closing"},
      {"[[stop]]\nscene = '''\nformat_version = 1\n'''", "line 2: scene: view.re is missing"},
      {"[[stop]]\nscene = '''\nformat_version = 1\niterations = 0\n'''", "line 4: iterations"},
      {"[[stop]]\nscene = '''\n0.1, 0.2, 3\n'''\nspin = 1e9", "line 5: spin"}};
  const TemporaryFolder folder;
  for (const auto& [text, cause] : cases) {
    write_file(folder / "bad.tour", text);
    try {
      open_file(folder / "bad.tour");
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
  }
}

TEST(TourFile, AStopMayBeMathematics) {
  const Tour tour = parse_tour("tour_version = 1\n[[stop]]\nformula = 'z → c sin z + a'\np1 = 5");
  EXPECT_EQ(tour.stops.at(0).scene.fractal.formula.typed()->choices().start, "pi/2");
}

TEST(TourFile, AStopMayHaveATypedFormulaAndTheNextAnother) {
  const Tour tour =
      parse_tour("tour_version = 1\n[[stop]]\nformula = 'newton'\np1 = 5\n[[stop]]\nformula = 'tricorn'");
  EXPECT_EQ(tour.stops.at(0).scene.fractal.formula.typed()->arguments.parameters[0].rounded(), 5.0);
  EXPECT_EQ(tour.stops.at(1).scene.fractal, Fractal{.formula = lines_from("tricorn")});
}

}  // namespace
}  // namespace mandelscope
