#include <glm/geometric.hpp>
#include <set>

#include "formats/images/small_png.hpp"
#include "formats/open.hpp"
#include "output/picture/band.hpp"
#include "output/picture/raw_channels.hpp"
#include "output/picture/survey.hpp"
#include "output/pictures.hpp"
#include "output/shards/shards.hpp"
#include "render/sample_pattern.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

TEST(SamplePattern, IsCentredAndStratified) {
  for (const int count : {1, 2, 3, 4, 5, 16, 1024}) {
    glm::dvec2 sum(0);
    std::set<int> columns;
    std::set<int> rows;
    for (const glm::dvec2 point : sample_pattern(count)) {
      sum += point;
      columns.insert(static_cast<int>((point.x + 0.5) * count));
      rows.insert(static_cast<int>((point.y + 0.5) * count));
    }
    EXPECT_LT(glm::length(sum), 1e-9);
    EXPECT_EQ(std::ssize(columns), count);
    EXPECT_EQ(columns, rows);
  }
}

TEST(Bands, CoverHugePicturesInBoundedMemory) {
  for (const Size size : {Size{32000, 18000}, Size{134816, 93537}, Size{1'000'000, 1'000'000}, Size{1, 1}}) {
    const Planes planes = Planes::of(PictureFormat::Png16, {});
    int next_row = 0;
    for (const Region band : cut_into_bands(size, planes)) {
      ASSERT_EQ(band.y, next_row);
      ASSERT_EQ(band.y % Framing::kAlignment, 0);
      ASSERT_LE(band.size().area() * planes.bytes_per_pixel(), 100'000'000U);
      next_row += band.height;
    }
    EXPECT_EQ(next_row, size.height);
  }
}

// The Julia set of 0 is the unit circle, so the distance to it is known.
TEST_F(Exports, TheDistanceEstimatePointsAwayFromTheSet) {
  Scene scene = scene_at("1.01", "0", "4000");
  scene.fractal.julia = DecimalComplex();
  scene.extra_channels = {Channel::Distance};
  const Size size{9, 9};
  const auto grid = engine_.backend().make_grid(size);
  engine_.render(scene, Framing::whole(size), *grid, {});
  const RawPixel middle = raw_pixels(grid->samples(), grid->channel_planes())[size.area() / 2];
  EXPECT_NEAR(middle.distance_x, 0.01 * 9000, 1);
  EXPECT_NEAR(middle.distance_y, 0, 0.1);
}

TEST_F(Exports, ATiledPictureEqualsAnUntiledOne) {
  for (const Scene& scene : {Scene(), near_i("1e8"), near_i("1e40")}) {
    for (const std::string name : {"a.png", "a.exr"}) {
      PictureJob job{.scene = scene, .size = {203, 117}, .samples = 2, .wants_summary = true};
      job.path = folder_ / name;
      job.raw_path = folder_ / "a.npy";
      const PictureReport whole = export_picture(engine_, job, {});
      const std::string picture = bytes_of(job.path);
      const std::string values = bytes_of(job.raw_path);
      job.tile_samples = 3000;
      const PictureReport tiled = export_picture(engine_, job, {});
      EXPECT_GT(tiled.effort.samples, whole.effort.samples);
      EXPECT_TRUE(bytes_of(job.path) == picture) << name << " at " << scene.view.zoom.text();
      EXPECT_TRUE(bytes_of(job.raw_path) == values);
      EXPECT_EQ(tiled.summary.mean, whole.summary.mean);
    }
  }
}

TEST_F(Exports, SamplesChangeThePictureButNotTheValues) {
  PictureJob job{.size = {64, 36}, .samples = 1, .path = folder_ / "a.png", .raw_path = folder_ / "a.npy"};
  export_picture(engine_, job, {});
  const Bitmap rough = read_png(job.path);
  const std::string values = bytes_of(job.raw_path);
  for (const int samples : {4, 5}) {
    job.samples = samples;
    export_picture(engine_, job, {});
    EXPECT_FALSE(read_png(job.path).pixels == rough.pixels);
    EXPECT_TRUE(bytes_of(job.raw_path) == values);
  }
}

TEST_F(Exports, RawValuesAloneCostOneSampleAPixel) {
  const PictureJob job{
      .scene = {.iterations = 100}, .size = {64, 36}, .samples = 16, .raw_path = folder_ / "a.npy"};
  EXPECT_EQ(export_picture(engine_, job, {}).effort.samples, job.size.area());
}

TEST_F(Exports, EveryFormatCarriesTheScene) {
  for (const char* name : {"a.png", "a.jpg", "a.exr"}) {
    const PictureJob job{.scene = near_i("1e30"), .size = {32, 18}, .path = folder_ / name};
    const PictureReport report = export_picture(engine_, job, {});
    const Document document = open_file(job.path);
    Scene drawn = job.scene;
    Effort effort;
    record_contrast(drawn, survey(engine_, job.scene, job.size, kSurveySamples, effort, {}).contrast);
    EXPECT_NE(drawn, job.scene);
    EXPECT_EQ(document.scene, drawn);
    EXPECT_EQ(document.picture, (PictureSettings{job.size, job.samples, report.iterations}));
  }
}

TEST_F(Exports, CancellingKeepsTheOldFile) {
  const PictureJob job{.size = {64, 36}, .path = folder_ / "a.png", .raw_path = folder_ / "a.npy"};
  write_file(job.path, "old");
  std::stop_source stop;
  const Progress progress{stop.get_token(), [&](std::string_view stage, double fraction) {
                            if (stage == "Rendering" && fraction > 0.5) stop.request_stop();
                          }};
  EXPECT_THROW(export_picture(engine_, job, progress), Cancelled);
  EXPECT_EQ(bytes_of(job.path), "old");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Exports, AFailedDeviceIsReplacedOnlyUnderAuto) {
  bool lost = false;
  const Progress losing_the_device{{}, [&](std::string_view stage, double) {
                                     if (stage == "Rendering" && !std::exchange(lost, true))
                                       throw DeviceFailure("the device was lost");
                                   }};
  const PictureJob job{.size = {16, 16}, .path = folder_ / "a.png"};
  EXPECT_THROW(export_picture(engine_, job, losing_the_device), DeviceFailure);

  lost = false;
  Engine automatic({});
  const std::string first = automatic.backend().device().name;
  const PictureReport report = export_picture(automatic, job, losing_the_device);
  EXPECT_NE(automatic.backend().device().name, first);
  ASSERT_EQ(report.effort.warnings.size(), 1U);
  EXPECT_TRUE(report.effort.warnings[0].starts_with("the device was lost; falling back"));
  EXPECT_EQ(read_png(job.path).size, job.size);
}

TEST_F(Exports, ShardsMergeIntoThePictureOfOneRun) {
  for (const auto& [name, depth] : {std::pair{"a.png", 8}, {"b.png", 16}, {"c.exr", 16}}) {
    PictureJob job{.scene = near_i("1e20"), .size = {90, 70}, .path = folder_ / name, .bit_depth = depth};
    export_picture(engine_, job, {});
    const MergeJob merging{folder_ / (std::string("pieces-") + name),
                           folder_ / (std::string("merged-") + name)};
    const fs::path single = std::exchange(job.path, merging.folder);
    for (int index = 0; index < 3; ++index) {
      Engine fresh({.backend = BackendKind::Cpu});
      export_shard(fresh, job, {index, 3}, {});
    }
    merge(merging, engine_.pool(), {});
    EXPECT_TRUE(recorded_contrast(open_file(merging.path).scene.value()));
    // Deep pieces also hold distances, and the walk that finds those rounds differently.
    if (depth == 16 && single.extension() == ".png") {
      EXPECT_GT(psnr(read_png(merging.path), read_png(single)), 70);
      continue;
    }
    // How a PNG is compressed depends on the bands.
    EXPECT_TRUE(single.extension() == ".png" ? read_png(merging.path).pixels == read_png(single).pixels
                                             : bytes_of(merging.path) == bytes_of(single))
        << name;
  }
}

TEST_F(Exports, AMergeNamesMissingAndDamagedPieces) {
  PictureJob job{.size = {32, 24}, .path = folder_ / "pieces"};
  const auto refusal = [&]() -> std::string {
    try {
      merge({job.path, folder_ / "a.png"}, engine_.pool(), {});
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  export_shard(engine_, job, {1, 3}, {});
  export_shard(engine_, job, {3, 3}, {});
  EXPECT_TRUE(refusal().ends_with("(band-00002.bin): run shard 2/3")) << refusal();

  export_shard(engine_, job, {2, 3}, {});
  const fs::path piece = job.path / "band-00003.bin";
  std::string bytes = bytes_of(piece);
  bytes[0] ^= 1;
  write_file(piece, bytes);
  EXPECT_NE(refusal().find("band-00003.bin was iterated"), std::string::npos) << refusal();
  bytes[0] ^= 1;
  bytes[bytes.size() / 2] ^= 1;
  write_file(piece, bytes);
  EXPECT_NE(refusal().find("band-00003.bin is damaged: run shard 3/3 again"), std::string::npos) << refusal();
  EXPECT_FALSE(fs::exists(folder_ / "a.png"));

  job.scene.iterations = 99;
  EXPECT_THROW(export_shard(engine_, job, {2, 3}, {}), InputError);
}

TEST_F(Exports, AShardMendsItsDamagedPieces) {
  PictureJob job{.size = {32, 24}, .path = folder_ / "pieces"};
  for (const int index : {1, 2, 3}) export_shard(engine_, job, {index, 3}, {});
  const fs::path piece = job.path / "band-00002.bin";
  const std::string sound = bytes_of(piece);
  EXPECT_TRUE(export_shard(engine_, job, {2, 3}, {}).effort.warnings.empty());
  for (const std::size_t at : {std::size_t{0}, sound.size() / 2}) {
    std::string flipped = sound;
    flipped[at] ^= 1;
    for (const std::string& damaged : {flipped, sound.substr(0, at)}) {
      write_file(piece, damaged);
      EXPECT_EQ(export_shard(engine_, job, {2, 3}, {}).effort.warnings.size(), 1U);
      EXPECT_TRUE(bytes_of(piece) == sound);
    }
  }
  write_file(job.path / "job-contrast.toml", "damaged");
  EXPECT_THROW(merge({job.path, folder_ / "a.png"}, engine_.pool(), {}), InputError);
  export_shard(engine_, job, {1, 3}, {});
  EXPECT_NO_THROW(merge({job.path, folder_ / "a.png"}, engine_.pool(), {}));
}

TEST_F(Exports, MasksAndAVignetteLeaveNoSeamBetweenTiles) {
  Scene scene = scene_at("-0.75", "0.2", "8");
  scene.iterations = 200;
  scene.look.layers.push_back(
      {.palette = {"reef"}, .blend = BlendMode::Colour, .mask = {mask_of(ColourSource::Stripe)}});
  scene.look.finishing = {.contrast = 0.3, .vignette = 0.8};
  const auto draw = [&](std::size_t tile_samples) {
    PictureJob job{.scene = scene, .size = {160, 96}, .samples = 2, .path = folder_ / "a.png"};
    job.tile_samples = tile_samples;
    export_picture(engine_, job, {});
    return read_png(job.path).pixels;
  };
  EXPECT_TRUE(draw(3000) == draw(0));
}

TEST_F(Exports, APictureComesBackInItsOwnColoursAtAnyCrop) {
  constexpr Size kWide{192, 64};
  constexpr Size kCrop{32, 64};
  for (const Mapping mapping : {Mapping::Log, Mapping::Histogram}) {
    Scene scene = scene_at("-0.75", "0.2", "8");
    scene.iterations = 500;
    scene.look.base().mapping = mapping;
    const auto draw = [&](const Scene& drawn, Size size, const char* name) {
      export_picture(engine_, {.scene = drawn, .size = size, .samples = 1, .path = folder_ / name}, {});
      return read_png(folder_ / name);
    };
    const Bitmap wide = draw(scene, kWide, "wide.png");
    Bitmap middle{kCrop};
    for (int y = 0; y < kCrop.height; ++y) {
      const auto row = wide.pixels.begin() + y * kWide.width + (kWide.width - kCrop.width) / 2;
      middle.pixels.insert(middle.pixels.end(), row, row + kCrop.width);
    }
    const Scene reopened = open_file(folder_ / "wide.png").scene.value();
    EXPECT_TRUE(draw(reopened, kWide, "again.png").pixels == wide.pixels);
    // Only the shading of the crop's outermost columns differs.
    EXPECT_GT(psnr(draw(reopened, kCrop, "crop.png"), middle), 35);
    EXPECT_EQ(open_file(folder_ / "crop.png").scene, reopened);
    EXPECT_LT(psnr(draw(scene, kCrop, "measured.png"), middle), 25);
  }
}

TEST_F(Exports, AFinishedPictureIsKeptIfItsNameCannotBeTaken) {
  const PictureJob job{.size = {16, 9}, .path = folder_ / "a.png", .raw_path = folder_ / "a.npy"};
  const auto take_the_name = [&](std::string_view stage, double) {
    if (stage == "Rendering") fs::create_directory(job.path);
  };
  EXPECT_THROW(export_picture(engine_, job, {.listener = take_the_name}), KeptElsewhere);
  EXPECT_EQ(read_png(folder_ / "a-2.png").size, job.size);
  EXPECT_TRUE(fs::exists(job.raw_path));
}

}  // namespace
}  // namespace mandelscope
