// Whatever we write opens again, whatever the user's text in it.
#include <array>
#include <cmath>
#include <random>

#include "formats/images/picture_writer.hpp"
#include "formats/images/small_png.hpp"
#include "formats/own/tour_file.hpp"
#include "formats/save.hpp"
#include "formats/support.hpp"
#include "formats/text/toml.hpp"
#include "platform/folders.hpp"

namespace mandelscope {
namespace {

class AwkwardScenes {
 public:
  explicit AwkwardScenes(int seed) : random_(seed) {}

  // One in four is long.
  std::string text(std::size_t most_bytes) {
    constexpr auto kPieces = std::to_array<std::string_view>({".",
                                                              ",",
                                                              "'",
                                                              "'''",
                                                              "\"",
                                                              "\"\"\"",
                                                              "\\",
                                                              "#",
                                                              "=",
                                                              "[",
                                                              "{",
                                                              "}",
                                                              "\t",
                                                              "\x1b",
                                                              "\x01",
                                                              "\x7f",
                                                              "\u009b",
                                                              "\u00e9",
                                                              "\u2212",
                                                              "\u201c",
                                                              "\u2028",
                                                              "\ufeff",
                                                              "\U0001f308",
                                                              "%s{}",
                                                              "\\u0041",
                                                              "\n",
                                                              "\r",
                                                              "\n```",
                                                              "\n[[stop]]",
                                                              "\nscene='",
                                                              "\nRe: 1",
                                                              "\nupp_log2=",
                                                              "\nColors: ",
                                                              "tour_version=",
                                                              "(view ",
                                                              "\nformat_version = 9",
                                                              "\nGIMP Gradient"});
    std::string text;
    while (below(8) > 0) text += kPieces[below(kPieces.size())];
    if (below(4) > 0) return text;
    const std::string_view piece = kPieces[below(below(2) == 0 ? 2 : kPieces.size())];
    for (const std::size_t length = most_bytes - below(100); text.size() + piece.size() < length;)
      text += piece;
    return text;
  }

  Scene scene() {
    Scene scene;
    scene.look.layers.resize(1 + below(Look::kMaxLayers));
    for (Layer& layer : scene.look.layers) {
      layer.palette = {text(25'000), {{0, {1, 2, 3}}}};
      layer.offset = number(1e15);
    }
    std::string remark = text(30'000);
    std::erase(remark, '\n');
    TypedFormula formula("z = 0 : z = z*z + p1*pixel, |z| < 4 ;" + remark);
    formula.arguments.parameters[0] = DecimalComplex::from({number(1e300), number(1e-300)});
    scene.fractal.formula = formula;
    return scene;
  }

 private:
  std::size_t below(std::size_t end) { return random_() % end; }
  double number(double most) {
    return std::ldexp(below(2) == 0 ? most : -most, -static_cast<int>(below(75)));
  }

  std::mt19937_64 random_;
};

constexpr int kAwkwardSeeds = 20;

void write_one_pixel(const std::filesystem::path& path, PictureFormat format, const std::string& text) {
  ThreadPool pool(1);
  const auto writer = open_picture(path, {.format = format, .size = {1, 1}, .scene_text = text}, pool);
  writer->write({std::array{Rgba8()}, std::array{LinearRgb()}, std::array{RawPixel()}});
  writer->finish();
}

void expect_to_open_from_everything(const Scene& scene) {
  const TemporaryFolder folder;
  save_scene(folder / "a.mandelscope", scene);
  EXPECT_TRUE(open_file(folder / "a.mandelscope").scene == scene);
  EXPECT_TRUE(open_text(look_file_text(scene.look)).look == scene.look);
  EXPECT_TRUE(open_text(encode_png({1, 1}, std::array{Rgba8()}, scene_text(scene))).scene == scene);
  for (const PictureFormat format :
       {PictureFormat::Png8, PictureFormat::Png16, PictureFormat::Jpeg, PictureFormat::Exr}) {
    write_one_pixel(folder / "picture", format, scene_text(scene));
    const Document document = open_file(folder / "picture");
    EXPECT_TRUE(document.scene == scene) << static_cast<int>(format);
    EXPECT_TRUE(document.notes.empty());
  }
}

TEST(AwkwardText, SurvivesScenesLooksAndPictures) {
  for (int seed = 0; seed < kAwkwardSeeds; ++seed) {
    SCOPED_TRACE(seed);
    expect_to_open_from_everything(AwkwardScenes(seed).scene());
  }
}

TEST(AwkwardText, SurvivesTours) {
  const TemporaryFolder folder;
  for (int seed = 0; seed < kAwkwardSeeds; ++seed) {
    AwkwardScenes random(seed);
    const Tour tour{{{random.scene(), random.text(25'000)}, {random.scene(), random.text(25'000)}}};
    save_tour(folder / "a.tour", tour);
    EXPECT_TRUE(open_file(folder / "a.tour").tour == tour) << seed;
  }
}

TEST(AwkwardText, InAPalettesNameSpoilsNoOtherProgramsFile) {
  const TemporaryFolder folder;
  for (int seed = 0; seed < 3 * kAwkwardSeeds; ++seed) {
    Scene scene{.iterations = 100};
    scene.look.base().palette = {AwkwardScenes(seed).text(1000), {{0, {1, 2, 3}}}};
    for (const char* name : {"a.kfr", "a.kfp", "a.map", "a.ggr", "a.gpl"}) {
      save_scene(folder / name, scene);
      EXPECT_EQ(open_palette(folder / name).stops.at(0).colour, (Rgba8{1, 2, 3})) << seed << name;
    }
  }
}

TEST(LongText, EightOfTheLargestPalettesOpenAgain) {
  Layer layer;
  for (std::size_t stop = 0; stop < kMaxValues; ++stop)
    layer.palette.stops.push_back({1.0 * stop / kMaxValues, {}, 0.5});
  const Scene scene{.look = {.layers = std::vector(Look::kMaxLayers, layer)}};
  EXPECT_TRUE(open_text(scene_text(scene)).scene == scene);
}

TEST(LongText, TheLongestTourOpensAgain) {
  Tour tour;
  tour.stops.resize(kMaxStops, {.name = std::string(30, '.') + std::string(300, ','), .travel = 0.5});
  EXPECT_TRUE(open_text(tour_text(tour)).tour == tour);
}

TEST(LongText, MayEndAtTheEdgeOfAJpegComment) {
  constexpr std::size_t kCommentBytes = 65'533;
  const TemporaryFolder folder;
  for (const std::size_t length : {kCommentBytes - 1, kCommentBytes, kCommentBytes + 1, 2 * kCommentBytes}) {
    Scene scene;
    Palette& palette = scene.look.base().palette = {"a", {{0, {1, 2, 3}}}};
    palette.name.append(length - scene_text(scene).size(), '.');
    write_one_pixel(folder / "a.jpg", PictureFormat::Jpeg, scene_text(scene));
    EXPECT_TRUE(open_file(folder / "a.jpg").scene == scene) << length;
  }
}

TEST(LongText, OnlyMarksOutsideStringsAndCommentsCount) {
  const std::string dots(30'000, '.');
  std::string deep_key = "b";
  for (int level = 0; level < 100'000; ++level) deep_key += ".b";
  for (const std::string& line : {"a = 1 #" + dots, "a = '" + dots + "\\'", R"(a = "\")" + dots + "\"",
                                  "a = '''\n'" + dots + "'''''", R"(a = """\""")" + dots + R"("""")"}) {
    EXPECT_EQ(read_toml(line).all().size(), 1U);
    EXPECT_THROW(read_toml((line + '\n').append(deep_key) + " = 1"), InputError);
  }
  EXPECT_THROW(read_toml("a = bare'''\n" + deep_key + " = 1"), InputError);
}

}  // namespace
}  // namespace mandelscope
