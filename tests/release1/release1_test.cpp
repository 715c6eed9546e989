// What Release 1 wrote, in files/, opens whole and looks the same. Never write those files again.
#include "app/storage/places.hpp"
#include "app/storage/settings.hpp"
#include "colour/palettes/palettes.hpp"
#include "colour/palettes/presets.hpp"
#include "formats/open.hpp"
#include "output/films.hpp"
#include "output/shards/shards.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

// Rounding differs between instruction sets, which a few chaotic pixels show.
constexpr double kSameDecibels = 35;

fs::path fixture(std::string_view name) {
  return fs::path(FIXTURES) / name;
}

using Release1 = Exports;

TEST_F(Release1, FilesOpenWholeAndDrawTheSamePicture) {
  Scene expected =
      scene_at("-0.743643887037158704752191506114774", "0.131825904205311970493132056385139", "3e3");
  expected.view = with_rotation(expected.view, 30);
  expected.iterations = 800;
  expected.look = preset_named("classic");
  expected.look.base().palette = {"ember", stops_of({"ember"})};
  EXPECT_EQ(open_file(fixture("scene.mandelscope")).picture, (PictureSettings{Size{48, 27}, 4}));
  for (const char* name :
       {"scene.mandelscope", "picture.png", "picture.jpg", "picture.exr", "bookmark.png"}) {
    SCOPED_TRACE(name);
    const Document document = open_file(fixture(name));
    const Scene scene = document.scene.value();
    EXPECT_TRUE(document.notes.empty());
    EXPECT_EQ(scene, expected);
    EXPECT_EQ(parse_scene(scene_text(scene)), expected);
    export_picture(engine_, {.scene = scene, .size = {48, 27}, .path = folder_ / "a.png"}, {});
    EXPECT_GT(psnr(read_png(folder_ / "a.png"), read_png(fixture("picture.png"))), kSameDecibels);
  }
}

TEST_F(Release1, ABookmarkAndTheSettingsLoad) {
  fs::copy(fixture("bookmark.png"), folder_.path());
  const BookmarkList list = Bookmarks(folder_.path()).list();
  ASSERT_EQ(list.places.size(), 1U);
  EXPECT_EQ(list.places[0].scene, open_file(fixture("scene.mandelscope")).scene);
  EXPECT_EQ(parse_settings(bytes_of(fixture("settings.toml"))),
            (Settings{.shows_details = false, .shows_colours = true, .shows_orbit = true}));
}

TEST_F(Release1, APostersPiecesAreRefusedAndLeftAlone) {
  const PictureJob job{.scene = open_file(fixture("scene.mandelscope")).scene.value(),
                       .size = {48, 27},
                       .path = folder_ / "pieces"};
  fs::copy(fixture("poster-pieces"), job.path);
  for (const std::string& message : {message_of<InputError>([&] {
                                       export_shard(engine_, job, {1, 1}, {});
                                     }),
                                     message_of<InputError>([&] {
                                       merge({job.path, folder_ / "a.png"}, engine_.pool(), {});
                                     })}) {
    EXPECT_NE(message.find("another version of Mandelscope"), std::string::npos) << message;
  }
  EXPECT_EQ(bytes_of(job.path / "band-00001.bin"), bytes_of(fixture("poster-pieces/band-00001.bin")));
}

// The one whose pieces and fourth frame are among the files.
VideoJob release1_video(const fs::path& path) {
  const Scene goal = open_file(fixture("scene.mandelscope")).scene.value();
  Scene start = goal;
  start.view.zoom = Decimal::parse("1e3");
  VideoJob job = film_of(dive(start, goal, 1, 20), {32, 18}, path);
  job.fps = 8;
  return job;
}

TEST_F(Release1, AVideoTakesTheSameWayInTheSameColours) {
  VideoJob job = release1_video(folder_ / "frames");
  const Scene old = open_file(fixture("video-frame-3.png")).scene.value();
  // A frame carries the contrast that it had. Measured on so few pixels, it would vary.
  for (auto& stop : job.tour.stops) stop.scene.look = old.look;
  export_video(engine_, job, {});
  const Scene now = open_file(frame_path(job.path, 3)).scene.value();
  EXPECT_TRUE(are_near(now.view, old.view, job.size, 1e-4));
  EXPECT_EQ(now.iterations, old.iterations);
  EXPECT_GT(psnr(read_png(frame_path(job.path, 3)), read_png(fixture("video-frame-3.png"))), kSameDecibels);
}

TEST_F(Release1, AVideosPiecesAreRefusedAndLeftAlone) {
  const VideoJob job = release1_video(folder_ / "frames");
  const fs::path pieces = pieces_folder_for(job.path);
  fs::copy(fixture("video-pieces"), pieces);
  for (const std::string& message :
       {message_of<InputError>([&] { export_video(engine_, job, {}); }), message_of<InputError>([&] {
          merge({pieces, job.path}, engine_.pool(), {});
        })}) {
    EXPECT_NE(message.find("another version of Mandelscope"), std::string::npos) << message;
  }
  EXPECT_FALSE(fs::exists(job.path));
  EXPECT_EQ(std::distance(fs::directory_iterator(pieces), {}),
            std::distance(fs::directory_iterator(fixture("video-pieces")), {}));
}

}  // namespace
}  // namespace mandelscope
