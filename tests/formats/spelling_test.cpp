// Files and numbers as people save and type them.
#include "formats/support.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/numbers.hpp"
#include "formats/text/text.hpp"
#include "formats/text/toml.hpp"
#include "platform/read_file.hpp"

namespace mandelscope {
namespace {

std::string widened(const std::string& ascii, const std::string& before, const std::string& after) {
  std::string wide;
  for (const char letter : ascii) wide.append(before).append(1, letter).append(after);
  return wide;
}

std::string repeated(std::string_view part, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += part;
  return text;
}

TEST(Spelling, EverySampleOpensAlikeHoweverItWasSaved) {
  const std::string zero(1, '\0');
  for (const auto& file : std::filesystem::directory_iterator(sample(""))) {
    const std::string text = read_file(file, kMaxTextBytes);
    const Document plain = open_text(text);
    for (const std::string& variant :
         {"\xef\xbb\xbf" + text, "\xff\xfe" + widened(text, "", zero), "\xfe\xff" + widened(text, zero, ""),
          widened(text, "", zero), replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
          "\n\n" + text + "\x1a", replaced(text, "\n", " \n\n  "), replaced(text, "-0", "\u22120"),
          replaced(text, " ", "\u00a0"), replaced(text, "0.1318", "0,1318"), lower_case(text),
          "```toml\n" + text + "```"}) {
      SCOPED_TRACE(variant);
      const Document document = open_text(variant);
      EXPECT_EQ(document.scene.value_or(Scene()).view, plain.scene.value_or(Scene()).view);
      EXPECT_EQ(document.palette.value_or(Palette()).stops, plain.palette.value_or(Palette()).stops);
    }
  }
}

TEST(Spelling, LongNumbersMayHaveSpacesAndLineBreaks) {
  for (const char* name : {"place.kfr", "place.toml", "places.par", "coordinates.txt"}) {
    const std::string text = sample_text(name);
    EXPECT_EQ(open_text(replaced(text, "-0.7436", "-0.743 6")).scene, open_text(text).scene) << name;
  }
  EXPECT_EQ(open_text("Re: 0.123\n456\nIm: 0").scene.value().view.centre.re.text(), "0.123456");
}

TEST(Spelling, BareTomlNumbersKeepTheirDigits) {
  const View view =
      open_text("[Location]\nREAL = 0.12345678901234567890123\nzoom = 1e500").scene.value().view;
  EXPECT_EQ(view.centre.re.text(), "0.12345678901234567890123");
  EXPECT_EQ(view.zoom.text(), "1e500");
}

TEST(Spelling, BareTomlNumbersMayStandInBracesAndAfterOtherAlphabets) {
  const std::string digits = "0." + repeated("12345", 100);
  const Scene scene =
      open_text("location = { a = '\u00e9\u4e16', imag = 0.10000000000000000000001, real = " + digits +
                ", zoom = 1e500 } # 1")
          .scene.value();
  EXPECT_EQ(scene.view.centre.re.text(), digits);
  EXPECT_EQ(scene.view.centre.im.text(), "0.10000000000000000000001");
  EXPECT_EQ(scene.view.zoom.text(), "1e500");
}

TEST(Spelling, DashesSurviveEveryEncoding) {
  using namespace std::string_literals;
  const std::string zero(1, '\0');
  for (const std::string& text :
       {"Gl\x81"s + "ck\nx = \x96" + "1 y = 0", "Gl\xfc"s + "ck \xa9 1999\nx = -1 y = 0",
        "\xff\xfe\x12\x22" + widened("1, 0", "", zero),
        "\0\0\xfe\xff\0\0\x22\x12"s + widened("1, 0", std::string(3, 0), "")}) {
    EXPECT_EQ(open_text(text).scene.value().view.centre.re.text(), "-1");
  }
  EXPECT_TRUE(is_refused("\xff\xfe" + widened("1, 0", "", zero) + "\x01\xdc", {"encoding"}));
}

TEST(Spelling, StrayLatinBytesMayStandInUtf8) {
  EXPECT_EQ(plain_text("\xef\xbb\xbf\xe9t\u00e9 \x96\u2212\xc3"), "\u00e9t\u00e9 --\u00c3");
  EXPECT_EQ(plain_text("\xe9\x96\xe9"), "\u00e9-\u00e9");
  EXPECT_EQ(plain_text(std::string(5000, '\xe9')).size(), 10000U);
}

TEST(Spelling, LatinSignsCountInNumbers) {
  const auto view_of = [](const std::string& text) { return open_text(text).scene.value().view; };
  for (const char* text : {"x = ?1 y = 0", "?0.75, 0.1", "0.25 ? 0.1i", "Re: ?1\nIm: 0\nZoom: 2"})
    EXPECT_EQ(view_of(replaced(text, "?", "\x96")), view_of(replaced(text, "?", "-"))) << text;
  EXPECT_EQ(view_of("x=0 y=1 zoom = 2 \xd7 10^5"), view_of("x=0 y=1 zoom = 2e5"));
  EXPECT_EQ(view_of(replaced("x = 0.123?456\ny = 0", "?", "\xa0")), view_of("x = 0.123456\ny = 0"));
}

TEST(Spelling, AnUnreadableSignIsRefused) {
  for (const char* text : {"x = ?1 y = 0", "?0.75, 0.1", "0.25 ? 0.1i", "x=0 y=1 zoom = 2 ? 10^5",
                           "Re: ?1\nIm: 0\nZoom: 2", "[location]\nreal = ?1"}) {
    EXPECT_TRUE(is_refused(replaced(text, "?", "\x81"), {"line", "UTF-8"})) << text;
  }
}

TEST(Spelling, FoldingKeepsWhatTheTextMeans) {
  EXPECT_EQ(plain_text("\uff0d\uff11\uff0e\U0001d7d3\u2003\u202f\u200b\ufe63\u2011\r\n"), "-1.5  --\n");
  const std::string kept = "10\u2075 10\u207b\u00b3 z\u00b2 z\u2080 1\u00bd \u2026 e\u0301";
  EXPECT_EQ(plain_text(kept), kept);
}

TEST(Spelling, AnyNumberOfTomlValuesMayBeBare) {
  std::string text = "list = [1e500, # ]\n [0.10000000000000000000001, 'a,b'], ]\n";
  for (int key = 0; key < 500; ++key) text += "k" + std::to_string(key) + " = 0,5 # 1\n";
  const Fields fields = read_toml(text);
  EXPECT_EQ(fields.require("k499").value, "0,5");
  EXPECT_EQ(fields.require("k499").line, 502);
  EXPECT_EQ(fields.require("list").item(0).value, "1e500");
  EXPECT_EQ(fields.require("list").item(1).item(0).value, "0.10000000000000000000001");
  EXPECT_EQ(fields.require("list").item(1).item(1).value, "a,b");
}

TEST(Spelling, AKallesFileWithNoLimitHasTheStartingOneUnlessItZooms) {
  const std::filesystem::path path = std::filesystem::path(testing::TempDir()) / "no-limit.kfr";
  write_file(path, "Power: 2\nFractalType: 0");
  EXPECT_EQ(open_file(path).scene.value().iterations, 200U);
  write_file(path, "Re: 0\nIm: 1\nZoom: 1e20\nPower: 2");
  EXPECT_FALSE(open_file(path).scene.value().iterations);
  std::filesystem::remove(path);
}

TEST(Numbers, TakeCommonSpellings) {
  for (const char* text :
       {"-1.5e20", " \u22121,5E+020 ", "- 1.5 x 10^20", "\"-1.5\u00d710^20\"", "\u20131.5*10^20"}) {
    EXPECT_EQ(parse_number(text).text(), "-1.5e20") << text;
  }
  EXPECT_EQ(parse_number("0.123 456\n789 0").text(), "0.1234567890");
  EXPECT_EQ(parse_number("1.234.567,5").text(), "1234567.5");
  EXPECT_EQ(parse_number("2^10").to_double(), 1024);
  EXPECT_EQ(parse_number("E227").text(), "1e227");
  EXPECT_EQ(parse_point("-1.768,778,8 + 0.001,738 i"), parse_point("-1.7687788,0.001738"));
  EXPECT_EQ(parse_number("1.234,5").text(), "1234.5");
  for (const char* text :
       {"1M", "1000k", "1000000", "1,000,000", "1 000 000", "1_000_000", "1.000.000", "1e6", "10^6"}) {
    EXPECT_EQ(parse_count(text), 1'000'000U) << text;
  }
}

TEST(Numbers, RefuseWhatIsWrongOrAmbiguous) {
  for (const char* text :
       {"", "nan", "inf", "0x10", "1.2.3", "1e", "--1", "1,000", "0.1 1e5", "1e99999999999"}) {
    EXPECT_THROW(parse_number(text), InputError) << text;
  }
  for (const char* text : {"-1", "1.5", "30.000", "1e30"})
    EXPECT_THROW(parse_count(text), InputError) << text;
  EXPECT_THROW(parse_double("1e400"), InputError);
  for (const char* text : {"1", "1,2,3", "-0,8,0,156"}) EXPECT_THROW(parse_point(text), InputError) << text;
}

TEST(Coordinates, APointMayBeWrittenInManyWays) {
  const DecimalComplex point{Decimal::parse("-0.743643"), Decimal::parse("-1.5e-3")};
  for (const char* text :
       {"-0.743643,-1.5e-3", "-0.743643 -1.5e-3", "(-0.743643, -1.5E-03)", "-0,743643; -1,5e-3",
        "-0,743643 -1,5e-3", "-0.743643\n-1.5e-3\n", "-0.743643 \u2212 1.5e-3i", "-0.743643 - i 1.5e-3",
        "-0.743 643 -1.5e-3", "-0.743 643, -1.5e-3"}) {
    EXPECT_EQ(parse_point(text), point) << text;
    const Document document = open_text(text);
    EXPECT_EQ(document.scene.value().view.centre, point) << text;
    EXPECT_FALSE(document.has_zoom);
  }
}

TEST(Coordinates, MayHaveLabelsAndAZoom) {
  for (const char* text :
       {"-0.75, 0.1, 2e5",
        "-0.75 0.1 200000",
        "-0.75 + 0.1i @ 2e5",
        "Re: -0.75 Im: 0.1 Zoom: 2e5",
        "zoom=2e5&y=0.1&x=-0.75",
        "My spiral\nReal part = -0,75\nImaginary part = 0,1\nMagnification 2 x 10^5",
        "Re(c) = -0.75, Im(c) = 0.1, radius = 1e-5",
        "centre = (-0.75, 0.1) zoom 2e5",
        "real: -0.75\nimag: 0.1i\nzoom: 2e5",
        "-0.75 + 0.1i @ 2e-5",
        "Spiral: -0.75, 0.1, 2e5",
        "Location 12\nx=-0.75\ny=0.1\nzoom=2e5; iterations auto",
        "X = -0.75\nY = 0.1\nR = 1.0E-5",
        "Re: -0.75\nIm: 0.1\nSize: 2e-5",
        "Centre: -0.75 + 0.1 i\nWidth (and height): 0.000 02\nAlgorithm: escape time",
        "My spiral\n-0.75, 0.1, 2e5",
        "Center X: -0.75\nCenter Y: 0.1\nEscape radius: 4\nImage size: 1920x1080\nWidth: 1920\nZoom: 2e5",
        "x: -0.75\ny: 0.1\nZoom level: 200000x\nFound by Ann",
        "See https://viewer.example/m/#pos=1&center=-0.75%2C0.1&zoom=2e5&smooth=1",
        "https://viewer.example/?x=-0.75&y=0.1&r=1e-5&w=800",
        "xmin=-0.76 xmax=-0.74 ymin=0.09999 ymax=0.10001",
        "Real min: -0.76\nReal max: -0.74\nImag min: 0.09999\nImag max: 0.10001",
        "minX = -1, maxX = -0.5, minY = 0.10001, maxY = 0.09999",
        "x: [-0.76, -0.74]\ny from 0.09999 to 0.10001",
        "Center: 0.1i - 0.75, zoomFactor 2e5",
        "-0.75 + 0.1i \u00b1 1e-5",
        "-0.75, 0.1i, 2e5x",
        "Real number: -0.75\nImaginary number: 0.1\nHorizontal diameter of the image: .000,02",
        "re -0.75 im 0.1 zoom 2e5 angle 30",
        "x0=-0.75 y0=0.1 log2zoom=40 log zoom: 3 zoom=2e5",
        "mandelscope --re -0.75 --im=0.1 --zoom 2e5",
        "https://viewer.example/m.html#-0.75;0.1;2e-5",
        "X = -0.75, Y = 0.1, R = 1e-5\nX = 0.3, Y = 0.2, R = 1e-3",
        "x=-0.75\ny=0.1\nzoom=2e5\n\n500",
        "Zoom = 2e5\nRe = -0.75\nIm = 0.1\n2019",
        "Re = -0.75\nIm = 0.1\nZoom = 2e5\n#mandelbrot #fractal\n60 fps\n1920 x 1080",
        "x=-0.75 y=0.1 size=2\u00d710\u207b\u2075",
        "x=-0.75 y=0.1 size=2 x 10-5",
        "x=-0.75 y=0.1 zoom 2e5. Enjoy!",
        "x=-0.75 y=0.1 zoom 2e5 (took ages)",
        "x=-0.75 y=0.1 log10 zoom: 12.5 zoom: x200000",
        "Re: nice spot\n- **Re:** `-0.75`\n- **Im:** `0.1`\n- **Zoom:** 200,000",
        "Re=-0.75... Im=0.1\u2026 zoom \u2248 2e5",
        "<view><x>-0.75</x><y>0.1</y><zoom>2e5</zoom></view>",
        "Zoom: 2e5 at -0.75, 0.1",
        "It is at -0.75 + 0.1i @ 2e5.",
        "-0.75 0.1 @ 2e-5",
        "-0.75 0.1 2e5\nfrom https://forum.example/t/12",
        R"({"re": "-0.75", "im": "0.1", "zoom": "2e5"})"}) {
    SCOPED_TRACE(text);
    const Scene scene = applied_to(Scene(), open_text(text));
    EXPECT_EQ(scene.view.centre, (DecimalComplex{Decimal::parse("-0.75"), Decimal::parse("0.1")}));
    EXPECT_EQ(scene.view.zoom.to_double(), 2e5);
    EXPECT_FALSE(scene.iterations);
  }
}

TEST(Coordinates, HeedTheWordsAroundThem) {
  EXPECT_EQ(scene_of("Real: -0.7\nImag: 0.1\nZoom: 1e10\n500000 iterations").iterations, 500'000U);
  EXPECT_EQ(scene_of("-0.7, 0.1, zoom 1e10, 5,000 iterations").iterations, 5000U);
  EXPECT_EQ(scene_of("-1.75 @ 0.04").view, scene_of("-1.75, 0, 0.04").view);
  EXPECT_EQ(scene_of("-1.75 @ 0.04").view.zoom.to_double(), 100);
  EXPECT_EQ(scene_of("y = 0\nx = 0.12345678901234567890123\n456").view.centre.re.text(),
            "0.12345678901234567890123456");
  for (const char* text :
       {"Burning Ship: -1.76, -0.03, zoom 50", "https://v.example/burningship?x=-1.76&y=0"})
    EXPECT_EQ(scene_of(text).fractal.formula, lines_from("burning-ship")) << text;
  for (const char* text : {"A Celtic knot\nx = 0.1\ny = 0.2", "Julia set\nRe = -0.8\nIm = 0.156"}) {
    EXPECT_EQ(scene_of(text).fractal, Fractal()) << text;
    EXPECT_EQ(open_text(text).notes.size(), 1U) << text;
  }
  EXPECT_TRUE(is_refused("Re - 0.25\nIm - 0.01", {"line 1", "dash"}));
}

TEST(Coordinates, AListHasAnEntryForEachPlace) {
  const std::string list = "X = 0.1\nY = 0.2\n\nX = 0.3\nY = 0.4\nR = 2";
  EXPECT_FALSE(open_text(list).has_zoom);
  EXPECT_EQ(open_text(list).notes.size(), 1U);
  EXPECT_EQ(open_text(list, "2").scene.value().view.centre.im.text(), "0.4");
  EXPECT_THROW(open_text(list, "3"), InputError);
  EXPECT_TRUE(is_refused("x = 1\nx = 2\ny = 3", {"line 2", "twice"}));
}

TEST(Coordinates, AnUnknownLabelGetsANoteAndAnUnknownUnitIsRefused) {
  const Document document = open_text("x = 1\ny = 2\nColour offset: 0.5\nMax iterations: 900");
  EXPECT_EQ(document.notes, std::vector<std::string>{"The label 'colour offset' on line 3 was passed over."});
  EXPECT_EQ(document.scene.value().iterations, 900U);
  EXPECT_TRUE(is_refused("x = 1\ny = 2\nzoom = 5 million", {"line 3", "million"}));
  EXPECT_EQ(open_text("Julia c = -0.8 + 0.156i").scene.value().fractal.julia.value().im.text(), "0.156");
}

TEST(Refusals, NameTheLineAndTheCause) {
  EXPECT_TRUE(is_refused("Re: 0\n\nIm: 0.1x", {"line 3", "Im", "0.1x"}));
  EXPECT_TRUE(is_refused("Re: 0\nIm: 0\nZoom 5", {"line 3", "colon"}));
  EXPECT_TRUE(is_refused("Re: 0\nIm: 0\nZoom: 0", {"line 3", "zoom must be"}));
  EXPECT_TRUE(is_refused("location.real = '0'\nlocation.imag = \"0", {"line 2"}));
  EXPECT_TRUE(is_refused("[location]\n[", {"line 2"}));
  EXPECT_TRUE(is_refused("(initstate)\n(view 1 2 3)", {"line 2", "4 numbers"}));
  EXPECT_TRUE(is_refused("(initstate)\n(view 1 2 3", {"line 2", "parenthesis"}));
  EXPECT_TRUE(is_refused("\na { type=mandel", {"line 2", "brace"}));
  EXPECT_TRUE(is_refused("a {\n corners=1/1/0/1 }", {"line 2", "no area"}));
  EXPECT_TRUE(is_refused("0 0 0\n1 1 1\n1 300 3", {"line 3", "255"}));
  EXPECT_TRUE(is_refused("GIMP Gradient\n2\n0 .5 1 0 0 0 1 1 1 1 1 0 0", {"line 2", "1 of 2"}));
  EXPECT_TRUE(is_refused("Re = 0.1\nZoom = 5", {"im is missing"}));
  EXPECT_TRUE(is_refused("Dear diary", {"line 1", "Dear diary"}));
  EXPECT_TRUE(is_refused("GIF89a\x01 x=1 y=2", {"neither text nor"}));
  EXPECT_TRUE(is_refused(" \n", {"empty"}));
}

TEST(Refusals, DamageToAnyNumberIsAnInputError) {
  int refused = 0;
  for (const auto& file : std::filesystem::directory_iterator(sample(""))) {
    std::string text = replaced(read_file(file, kMaxTextBytes), "'mandel", "'mandel3");
    if (file.path().filename() == "place.toml") text += "\nfractal_power = 3";
    for (std::size_t at = 1; at < text.size(); ++at) {
      if (!is_digit(text[at - 1]) || is_digit(text[at])) continue;
      try {
        open_text(std::string(text).insert(at, "q"));
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 150);
}

TEST(Refusals, StateTheLimit) {
  EXPECT_TRUE(is_refused(std::string(kMaxTextBytes + 1, '1'), {"limit of 16 MiB"}));
  EXPECT_TRUE(is_refused(repeated("a\n", kMaxLines + 1), {"limit of 1000000 lines"}));
  EXPECT_TRUE(is_refused("location.real = " + repeated("[", 100'000), {"line 1", "depth of 256"}));
  EXPECT_TRUE(is_refused("location.real = " + repeated("{a=", 100'000), {"line 1", "depth of 256"}));
  EXPECT_TRUE(is_refused("location" + repeated(".a", 100'000) + " = 1", {"limit of 20000"}));
  EXPECT_TRUE(is_refused("location" + repeated(".a", 19'000) + " = 1", {"limit of 200 characters"}));
  EXPECT_TRUE(is_refused("palette = [" + repeated("1,", 30'000) + "]", {"limit of 20000"}));
  EXPECT_TRUE(is_refused("Im: 0\nRe: 0." + repeated("1", 1'200'000), {"line 2", "limit of 1100000 digits"}));
  EXPECT_TRUE(is_refused("(view " + repeated("(", 100'000), {"line 1", "parenthesis"}));
}

}  // namespace
}  // namespace mandelscope
