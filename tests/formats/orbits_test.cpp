// The formulas of other programs' files, held against the same orbits in plain arithmetic.
#include <array>
#include <complex>
#include <functional>
#include <set>

#include "formats/support.hpp"
#include "formats/text/text.hpp"
#include "formula/catalogue/situation.hpp"
#include "formula/syntax/orbit.hpp"
#include "platform/folders.hpp"

namespace mandelscope {
namespace {

using Point = std::complex<double>;

constexpr int kPassLimit = 30;
constexpr auto kProbePoints = std::to_array<Point>(
    {{0.41, 0.37}, {-0.63, 0.52}, {-1.13, 0.39}, {0.17, -0.93}, {0.83, 0.11}, {-0.21, 0.13}});

syntax::Orbit orbit_of(const Scene& scene, Point point) {
  const TypedFormula* typed = scene.fractal.formula.typed();
  if (typed == nullptr) throw Failure("the formula is not typed");
  return {typed->tree(), situation_of(scene, {4, 3}), {WideComplex(point.real(), point.imag()), 64}};
}

syntax::Orbit ended_orbit(const Scene& scene, Point point) {
  syntax::Orbit orbit = orbit_of(scene, point);
  while (orbit.pass() && orbit.passes() < kPassLimit) continue;
  return orbit;
}

// The file's z after three passes is that of `step`, which changes z for a point.
void expect_steps(const std::string& text, const std::function<Point(Point)>& start,
                  const std::function<Point(Point z, Point point)>& step) {
  SCOPED_TRACE(text);
  const Scene scene = scene_of(text);
  for (const Point point : kProbePoints) {
    syntax::Orbit orbit = orbit_of(scene, point);
    const Point expected = step(step(step(start(point), point), point), point);
    for (int pass = 0; pass < 3; ++pass) orbit.pass();
    EXPECT_LE(std::abs(Point(orbit.z()) - expected), 1e-9 * std::abs(expected)) << point;
  }
}

Point the_point(Point point) {
  return point;
}

Point the_origin(Point /*point*/) {
  return 0;
}

TEST(ImportedOrbits, OfFractint) {
  const Point seed(0.1, -0.2);
  expect_steps(
      "a { type=mandel params=0.1/-0.2 }", [&](Point c) { return c + seed; },
      [](Point z, Point c) { return z * z + c; });
  expect_steps(
      "a { type=mandel initorbit=0.1/-0.2 }", [&](Point) { return seed; },
      [](Point z, Point c) { return z * z + c; });
  expect_steps("a { type=manzpower params=0/0/2.5/0.5 }", the_point,
               [](Point z, Point c) { return std::pow(z, Point(2.5, 0.5)) + c; });
  expect_steps("a { type=lambda params=0.1/-0.2 }", the_point,
               [&](Point z, Point) { return seed * z * (1.0 - z); });
  expect_steps("a { type=barnsleyj1 params=0.1/-0.2 }", the_point,
               [&](Point z, Point) { return (z.real() >= 0 ? z - 1.0 : z + 1.0) * seed; });
  expect_steps("a { type=fn*fn function=sinh/sqr }", the_point,
               [](Point z, Point) { return std::sinh(z) * z * z; });
  expect_steps("a { type=tim's_error function=sqr }", the_point, [](Point z, Point c) {
    const Point k = std::pow(c, c - 1.0);
    const double x = (z * z * k).real();
    return Point(x, x * k.imag() - (z * z).imag() * k.real()) + c;
  });
  expect_steps("a { type=popcornjul }", the_point, [](Point z, Point) {
    const auto push = [](double part) { return 0.05 * std::sin(part + std::tan(3 * part)); };
    return z - Point(push(z.imag()), push(z.real()));
  });
  expect_steps("a { type=volterra-lotka params=0.5/0.25 }", the_point, [](Point z, Point) {
    const auto flow = [](Point at) {
      return Point(at.real() * (1 - at.imag()), at.imag() * (at.real() - 1));
    };
    return z + 0.25 * (flow(z) + flow(z + 0.25 * flow(z)));
  });
  expect_steps("a { type=unity }", the_point, [](Point z, Point) {
    const double factor = 2 - std::norm(z);
    return factor * z.real() * Point(factor, 1);
  });
  expect_steps(
      "a { type=mandelbrotmix4 params=1/1/1/2 function=ident }", [](Point) { return -0.5; },
      [](Point z, Point c) { return z + z * z + c; });
  expect_steps("a { type=newton params=4 }", the_point,
               [](Point z, Point) { return z - (z * z * z * z - 1.0) / (4.0 * z * z * z); });
  expect_steps(
      "a { type=julia params=0.1/-0.2 invert=0.5/1/0 }",
      [](Point c) { return 1.0 + 0.5 * (c - 1.0) / std::norm(c - 1.0); },
      [&](Point z, Point) { return z * z + seed; });
  expect_steps(
      "a { type=formula formulaname=b params=0/0/0.1/-0.2 function=ident/cos }\n"
      "frm:B { z = pixel: z = p2 * fn2(z) + pixel, |z| < 9 }",
      the_point, [&](Point z, Point c) { return seed * std::cos(z) + c; });
}

TEST(ImportedOrbits, OfXaos) {
  const std::string far = "(bailout 1e30)";
  expect_steps(
      "(formula 'mandel3)(plane 2)" + far, [](Point c) { return 1.0 / c + 0.25; },
      [](Point z, Point c) { return z * z * z + 1.0 / c + 0.25; });
  expect_steps(
      "(formula 'mandel)(perturbation 0.1 0)" + far, [](Point c) { return c + 0.1; },
      [](Point z, Point c) { return z * z + c; });
  expect_steps("(formula 'barnsley)" + far, the_point,
               [](Point z, Point) { return (z.real() >= 0 ? z - 1.0 : z + 1.0) * Point(-0.6, 1.1); });
  expect_steps(
      "(formula 'user)(usrform \"POWD(Z;3)(1-2i)-0.5C^2\")(usrformInit \"SIN(C)\")" + far,
      [](Point c) { return std::sin(c); },
      [](Point z, Point c) { return z * z * z * Point(1, -2) - 0.5 * c * c; });
  expect_steps("(formula 'user)(usrform \"-z^2+logn(5;c)\")" + far, the_point,
               [](Point z, Point c) { return -z * z + std::log(c) / std::log(5); });
}

TEST(ImportedOrbits, OfKallesFraktalerUltraFractalAndGnofract) {
  expect_steps("FractalType: 42\nFactorAR: 2\nFactorAI: 1", the_origin,
               [](Point z, Point c) { return Point(2, 1) * z * z + z * z * z + c; });
  expect_steps(
      "FractalType: 4\nSeedR: 0.3", [](Point) { return 0.3; },
      [](Point z, Point c) { return std::conj(z * z) + c; });
  const auto nova = [](Point z, Point c) { return z - (z * z * z - 1.0) / (3.0 * z * z) + c; };
  const auto one = [](Point) { return 1.0; };
  expect_steps("a {\nfractal:\nmapping:\nformula:\nfilename=\"Standard.ufm\" entry=\"NovaMandel\" }", one,
               nova);
  expect_steps("gnofract4d parameter file\nz=1\n[function]\nfunction=Nova", one, nova);
}

TEST(ImportedOrbits, ASmallBailoutCutsTheSetShort) {
  for (const char* text :
       {"(formula 'mandel)(bailout 0.9)", "a { type=mandel bailout=0.9 initorbit=0/0 }",
        "[bailout]\nescape_radius = 0.95", "Re: 0\nIm: 0\nBailoutRadiusPreset: 3\nBailoutRadiusCustom: 0.95",
        "gnofract4d parameter file\nbailout=0.9",
        "a {\nfractal:\nmapping:\nformula:\nfilename=Standard.ufm entry=Mandelbrot p_bailout=0.9 }"}) {
    const Scene scene = scene_of(text);
    EXPECT_LE(ended_orbit(scene, -1).passes(), 1U) << text;
    EXPECT_EQ(ended_orbit(scene, -0.5).passes(), kPassLimit) << text;
  }
}

TEST(ImportedOrbits, EveryBuiltInTypeHasMoreThanOneCount) {
  const auto expect_varied = [](const std::string& text) {
    const Scene scene = scene_of(text);
    std::set<std::uint64_t> counts;
    for (const Point point : kProbePoints) {
      for (const double scale : {0.3, 1.0, 2.3, 11.0})
        counts.insert(ended_orbit(scene, point * scale).passes());
    }
    EXPECT_GT(counts.size(), 1U) << text;
  };
  for (const std::string_view type : split(
           "manzzpwr julzzpwr manfn+zsqrd julfn+exp mandellambda mandelfn lambdafn barnsleym2 barnsleyj3 "
           "manowar "
           "spider tetrate magnet1m magnet2j mandphoenix phoenixcplx marksmandel marksjulia cmplxmarksjul "
           "marksmandelpwr fn(z)+fn(pix) julia(fn||fn) lambda(fn||fn) fn(z*z) fn+fn fn*z+z sqr(fn) sqr(1/fn) "
           "sierpinski newtbasin complexnewton complexbasin halley quat hypercomplexj dividebrot5",
           " "))
    expect_varied("a { type=" + std::string(type) + " }");
  for (const std::string_view name :
       split("newton newton4 barnsley2 barnsley3 symbarn octo phoenix magnet magnet2 "
             "trice catseye mlambda manowar spider beryl hornflake user",
             " "))
    expect_varied("(formula '" + std::string(name) + ")");
}

TEST(FractintModes, GiveTheNumberThatPicksTheColour) {
  // The orbit of 0.5 under z^2 - z/2 + 1 is 1, 1.5, 2.5, and that of 0.5 under -z/2 is -0.25, 0.125...
  const auto number = [](const std::string& commands, const std::string& step) {
    const Scene scene = scene_of("a { type=formula formulaname=b maxiter=20 " + commands +
                                 " }\nfrm:b { z = pixel: z = " + step + ", |z| < 4 }");
    return ended_orbit(scene, 0.5).value_with(2.5);
  };
  const std::string escaping = "z*z - z/2 + 1";
  EXPECT_EQ(number("inside=bof60", escaping), 2.5);
  EXPECT_EQ(number("outside=real", escaping), 3 + 2 + 7);
  EXPECT_EQ(number("outside=summ", escaping), 3 + 2);
  EXPECT_EQ(number("outside=tdis", escaping), 1);
  EXPECT_EQ(number("decomp=8", "z*(0,3)"), 5);

  EXPECT_EQ(number("inside=zmag", "1 - z/4"), std::floor(0.64 * 10 + 1));
  EXPECT_EQ(number("inside=epsiloncross", "z/2"), 6);
}

TEST(FractintFormulas, AreFoundInTheFileThenInTheNamedOneThenInAnyBesideIt) {
  const TemporaryFolder folder;
  const std::string entry = "a { type=formula formulafile=C:\\FRACTINT\\MINE.FRM formulaname=knot }\n";
  const auto formula = [](std::string_view mark, int bailout) {
    return std::string(mark) + "Knot { z = pixel: z = sin(z) + pixel, |z| < " + std::to_string(bailout) +
           " }";
  };
  const auto text = [&] { return open_file(folder / "a.par").scene.value().fractal.formula.typed()->text(); };
  write_file(folder / "a.par", entry);
  EXPECT_THROW(text(), InputError);
  write_file(folder / "another.frm", formula("", 11));
  EXPECT_EQ(text(), formula("", 11));
  write_file(folder / "mine.frm", formula("", 22));
  EXPECT_EQ(text(), formula("", 22));
  write_file(folder / "a.par", entry + formula("frm:", 33));
  EXPECT_EQ(text(), formula("", 33));
  EXPECT_TRUE(is_refused(entry + "\nfrm:Knot {\n z = pixel: z = * 2 }", {"line 4", "column", "formula"}));
}

TEST(FractintFormulas, AFileOfThemOpensAtAnEntry) {
  const Document document = open_file(sample("formulas.frm"));
  EXPECT_EQ(document.entries, (std::vector<std::string>{"Ripple", "Cubic"}));
  EXPECT_EQ(document.scene.value().fractal.formula.typed()->name(), "Ripple");
  EXPECT_TRUE(as_lines(scene_of(sample_text("formulas.frm"), "cubic").fractal).value().formula ==
              lines_from("power-3"));
  EXPECT_TRUE(is_refused("A {\ninit:\n z = #pixel\nloop:\n z = z^2\nbailout:\n |z| < 4\n}",
                         {"formula", "Ultra Fractal"}));
}

}  // namespace
}  // namespace mandelscope
