#include "formats/images/picture_writer.hpp"
#include "formats/support.hpp"
#include "platform/folders.hpp"

namespace mandelscope {
namespace {

constexpr std::array<Rgba8, 4> kPhotoColours{{{20, 30, 80}, {90, 160, 220}, {240, 230, 200}, {200, 30, 30}}};

// Its last colour, an accent, has a twentieth of the picture.
void write_photograph(const std::filesystem::path& path, Size size) {
  std::vector<Rgba8> pixels;
  for (int y = 0; y < size.height; ++y) pixels.insert(pixels.end(), size.width, kPhotoColours.at(y / 48));
  ThreadPool pool(1);
  const auto writer = open_picture(path, {.format = picture_format_for(path), .size = size}, pool);
  writer->write({pixels});
  writer->finish();
}

TEST(Photograph, GivesItsMainColoursFromTheDarkest) {
  const TemporaryFolder folder;
  for (const auto& [name, width] : {std::pair("sea.png", 40), {"sea.jpg", 40}, {"sea.jpeg", 1100}}) {
    write_photograph(folder / name, {width, 152});
    const Palette palette = open_palette(folder / name);
    EXPECT_EQ(palette.name, "sea");
    ASSERT_EQ(palette.stops.size(), kPhotoColours.size()) << name;
    EXPECT_NEAR(palette.stops[0].colour.b, 80, 3);
    for (const Rgba8 wanted : kPhotoColours) {
      const auto is_it = [&](Rgba8 colour) {
        return std::abs(colour.r - wanted.r) + std::abs(colour.g - wanted.g) + std::abs(colour.b - wanted.b) <
               8;
      };
      EXPECT_TRUE(std::ranges::any_of(palette.stops, is_it, &ColourStop::colour)) << name;
    }
  }
}

TEST(Photograph, ThatIsCutShortIsRefused) {
  const TemporaryFolder folder;
  for (const char* name : {"sea.png", "sea.jpg"}) {
    write_photograph(folder / name, {400, 152});
    const std::string bytes = read_file(folder / name, 1 << 20);
    write_file(folder / name, bytes.substr(0, bytes.size() * 3 / 4));
    EXPECT_THROW(open_palette(folder / name), InputError) << name;
  }
}

}  // namespace
}  // namespace mandelscope
