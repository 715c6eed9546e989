// What Release 2 wrote, in files/, opens whole and looks the same. Never write those files again.
//
//   pictures/  come from `render --backend cpu`, and each carries its scene
//   scenes/    holds some of those scenes in the other formats, under the same names
//   window/    holds the folders of a window that opened some of them
#include <algorithm>

#include "app/storage/colour_library.hpp"
#include "app/storage/places.hpp"
#include "app/storage/session_store.hpp"
#include "formats/open.hpp"
#include "output/pictures.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

// Rounding differs between instruction sets and methods, which a few chaotic pixels show. Release 2's own
// CPU and OpenGL pictures agree to 45 dB or more, and to 37 dB on the Ship and the Buffalo, which have many.
constexpr double kSameDecibels = 42;
constexpr double kSameChaoticDecibels = 34;

fs::path fixture(const fs::path& name) {
  return FIXTURES / name;
}

// Such as "pictures/look-ink.png".
std::vector<std::string> scene_files() {
  std::vector<std::string> names;
  for (const std::string folder : {"pictures/", "scenes/"}) {
    for (const auto& entry : fs::directory_iterator(fixture(folder)))
      names.push_back(folder + entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

class Release2 : public Exports {
 protected:
  // In decibels, against the picture of that name.
  double likeness(const Scene& scene, const std::string& name) {
    const Bitmap old = read_png(fixture("pictures") / (name + ".png"));
    EXPECT_EQ(old.size, (Size{160, 90}));
    export_picture(engine_, {.scene = scene, .size = old.size, .samples = 4, .path = folder_ / "a.png"}, {});
    return psnr(read_png(folder_ / "a.png"), old);
  }

  // A copy, since the window's stores may write to their folders.
  fs::path window_folder(const char* name) const {
    fs::copy(fixture("window") / name, folder_ / name, fs::copy_options::recursive);
    return folder_ / name;
  }
};

class Release2File : public Release2, public testing::WithParamInterface<std::string> {};

TEST_P(Release2File, OpensWholeAndDrawsTheSamePicture) {
  const fs::path path = fixture(GetParam());
  const Document document = open_file(path);
  EXPECT_EQ(document.notes, std::vector<std::string>());
  EXPECT_EQ(document.picture.samples, 4);
  const std::string name = path.stem().string();
  const bool is_chaotic = name.find("ship") != std::string::npos || name == "named-buffalo";
  EXPECT_GT(likeness(document.scene.value(), name), is_chaotic ? kSameChaoticDecibels : kSameDecibels);
}

INSTANTIATE_TEST_SUITE_P(, Release2File, testing::ValuesIn(scene_files()), [](const auto& file) {
  std::string name = file.param;
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
});

TEST_F(Release2, TheComparisonTellsASmallChange) {
  Scene scene = open_file(fixture("pictures/typed-arguments.png")).scene.value();
  scene.view.zoom = Decimal::parse("0.601");
  EXPECT_LT(likeness(scene, "typed-arguments"), kSameDecibels);
}

TEST_F(Release2, ATourKeepsItsTimesAndItsPictures) {
  const Document document = open_file(fixture("window/state/last.tour"));
  EXPECT_EQ(document.notes, std::vector<std::string>());
  const Tour tour = document.tour.value();
  ASSERT_EQ(tour.stops.size(), 4U);
  EXPECT_EQ(tour.seconds, 40);
  EXPECT_TRUE(tour.colours_travel);
  EXPECT_EQ(tour.stops[0].name, "Gl\u00fcck, \"ink\"");
  EXPECT_EQ(tour.stops[0].hold, 2.5);
  EXPECT_EQ(tour.stops[1].travel, 7);
  EXPECT_EQ(tour.stops[1].spin_degrees, 360);
  EXPECT_EQ(tour.stops[2].travel, std::nullopt);
  auto stop = tour.stops.begin();
  for (const char* name : {"look-ink", "classic-newton", "deep-hybrid-rot", "typed-arguments"})
    EXPECT_GT(likeness((stop++)->scene, name), kSameDecibels) << name;
}

TEST_F(Release2, LookFilesRecolourAView) {
  const Scene plain = open_file(fixture("pictures/look-four-layers.png")).scene.value();
  for (const auto& [file, picture] : {std::pair("looks/reef.mandelscope", "look-four-layers"),
                                      {"palettes/Sunset.mandelscope", "look-own-palette"}}) {
    const Document document = open_file(fixture("window/data") / file);
    EXPECT_EQ(document.notes, std::vector<std::string>());
    const Scene scene = applied_to({.view = plain.view, .iterations = plain.iterations}, document);
    EXPECT_GT(likeness(scene, picture), kSameDecibels) << file;
  }
}

TEST_F(Release2, TheColourLibraryAndABookmarkLoad) {
  const fs::path data = window_folder("data");
  const ColourLibrary library(data);
  const ColourLibrary::Contents contents = library.list();
  EXPECT_TRUE(contents.problems.empty());
  ASSERT_EQ(contents.looks.size(), 1U);
  ASSERT_EQ(contents.palettes.size(), 1U);
  EXPECT_EQ(contents.looks[0].look, open_file(data / "looks/reef.mandelscope").look);
  EXPECT_EQ(library.favourite(3), contents.looks[0].look);
  EXPECT_EQ(contents.palettes[0].name, "Sunset");
  EXPECT_EQ(contents.palettes[0].look, open_file(data / "palettes/Sunset.mandelscope").look);

  const BookmarkList bookmarks = Bookmarks(data / "bookmarks").list();
  ASSERT_EQ(bookmarks.places.size(), 1U);
  EXPECT_EQ(bookmarks.places[0].name, "Waves");
  EXPECT_GT(likeness(bookmarks.places[0].scene, "typed-arguments"), kSameDecibels);
}

TEST_F(Release2, TheSettingsTheLastViewAndTheLastTourComeBack) {
  Messages messages;
  const Session session = SessionStore(window_folder("config"), window_folder("state")).load(messages);
  EXPECT_EQ(
      session.settings,
      (Settings{.shows_details = false, .shows_tour = true, .shows_orbit = true, .keeps_unskewed = true}));
  EXPECT_GT(likeness(session.scene, "typed-arguments"), kSameDecibels);
  ASSERT_TRUE(session.tour);
  EXPECT_EQ(session.tour->tour(), open_file(fixture("window/state/last.tour")).tour);
}

}  // namespace
}  // namespace mandelscope
