// Places as viewers link to them, and as people caption them.
#include "formats/support.hpp"

namespace mandelscope {
namespace {

void expect_place(const Scene& scene, double zoom) {
  EXPECT_NEAR(scene.view.centre.re.to_double(), -0.75, 1e-15);
  EXPECT_NEAR(scene.view.centre.im.to_double(), 0.125, 1e-15);
  EXPECT_NEAR(scene.view.zoom.to_double(), zoom, 1e-9 * zoom);
}

TEST(Links, EachViewerHasItsOwnSizeAndItsOwnWayUp) {
  struct Case {
    std::string text;
    double zoom;
    double up;
  };
  const std::vector<Case> cases = {
      {"See [this](https://mandelbrot.site/?re=-0.75&im=0.125&z=20&i=700&c=turbo).", 131072, 1},
      {"https://a.example/#zoom=0.004%2C0.002&lookAt=-0.75,0.125&iterations=700&superSamples=1", 2000, -1},
      {"https://a.example/#Bx_-0.75&y_0.125&w_2e-3&i_700&cd_3", 2000, 1},
      // {"center":[{"bigInt":"-6","scale":3},{"bigInt":"1","scale":3}],"zoom":{"bigInt":"1800","scale":1},"max_iter":700}
      {"https://a.example/"
       "?params="
       "eyJjZW50ZXIiOlt7ImJpZ0ludCI6Ii02Iiwic2NhbGUiOjN9LHsiYmlnSW50IjoiMSIsInNjYWxlIjozfV0sInpvb20iOnsiYmlnS"
       "W50IjoiMTgwMCIsInNjYWxlIjoxfSwibWF4X2l0ZXIiOjcwMH0%3D",
       1600, -1},
      {sample_text("place.ini"), 2000, -1},
  };
  for (const auto& [text, zoom, up] : cases) {
    SCOPED_TRACE(text);
    const Scene scene = scene_of(text);
    expect_place(scene, zoom);
    expect_axes(scene.view, {1, 0}, {0, up});
    EXPECT_EQ(scene.iterations, 700U);
    EXPECT_EQ(scene.fractal, Fractal());
  }
}

TEST(Links, BringTheirFormulasOrAreRefused) {
  EXPECT_EQ(scene_of("mandelbrot.site/?re=0&im=0&z=3&e=3").fractal.formula, lines_from("cubic"));
  const Scene ship = scene_of(sample_text("link.txt"));
  EXPECT_EQ(ship.fractal.formula, lines_from("burning-ship"));
  EXPECT_EQ(ship.view.centre.im.text(), "-0.03");
  expect_axes(ship.view, {0, -1}, {-1, 0});
  EXPECT_TRUE(is_refused("https://a.example/#Bt_tippetts&x_0&y_0&w_1", {"formula", "tippetts"}));
  EXPECT_TRUE(is_refused("https://a.example/?params=eyJjZW50ZXIiOlt7", {"line 1", "cut short"}));
  EXPECT_TRUE(is_refused("https://mandelbrot.site/?re=0&im=0&z=1e300", {"line 1", "z"}));
}

TEST(Captions, GiveTheirZoom) {
  for (const char* text :
       {"A 2000000 times magnification at the point (-0.75, 0.125)",
        "The set magnified 2,000,000 times around -0.75 + 0.125i",
        "A 2 million times magnification near c = -0.75 + 0.125i", "2e6x zoom into the set at -0.75, 0.125",
        "A 2e6\u00d7 magnification centred on (-0.75, 0.125).",
        "A zoom by a factor of 2e6 into the point (-0.75, 0.125)", "Center: -0.75, 0.125 Span: 2e-6",
        "Re: -0.75\nIm: 0.125\nSpan: 2e-6", "x=-0.75 y=0.125 dx=2e-6", "x=-0.75 y=0.125 dx=3e-6 dy=2e-6",
        "x=-0.75 y=0.125 size=3e-6\u00d72e-6", "x=-0.75 y=0.125 scale=2e-6", "x=-0.75 y=0.125 scale=2e6"}) {
    SCOPED_TRACE(text);
    expect_place(scene_of(text), 2e6);
  }
}

TEST(Captions, ASizeThatIsNotUnderstoodIsRefused) {
  for (const char* text : {"x=-0.75 y=0.125 breadth=0.001", "Re: -0.75\nIm: 0.125\nBreadth: 1e-9",
                           "https://a.example/?re=-0.75&im=0.125&z=19"})
    EXPECT_TRUE(is_refused(text, {"line ", "size"})) << text;
  EXPECT_FALSE(open_text("x=-0.75 y=0.125 period=3").has_zoom);
}

TEST(Locations, ALimitUnderAnotherKeyMakesItAutomatic) {
  for (const char* text : {"real = '0'\nimag = '1'\nmax_iterations = 9000",
                           "[location]\nreal = '0'\n[render]\niterations = 9000",
                           "a { type=mandel maxit=9000 }", "(initstate)(iterations 9000)"}) {
    const Document document = open_text(text);
    EXPECT_FALSE(document.scene.value().iterations) << text;
    EXPECT_EQ(document.notes.size(), 1U) << text;
  }
}

}  // namespace
}  // namespace mandelscope
