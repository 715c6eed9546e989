// The links of web viewers whose settings are no plain labels and numbers. A link is never fetched.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/formulas.hpp"
#include "formats/importer.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"
#include "numeric/big_float.hpp"
#include "scene/view/limits.hpp"
#include "scene/view/navigation.hpp"
#include "scene/view/transform.hpp"

namespace mandelscope::formats {
namespace {

// The settings between ampersands, with `mark` between each one's key and its value.
Fields settings_of(std::string_view query, char mark, int line) {
  std::vector<Field> settings;
  for (const std::string_view setting : split(query, "&#")) {
    const std::size_t end = std::min(setting.find(mark), setting.size());
    settings.push_back({std::string(setting.substr(0, end)),
                        percent_decoded(setting.substr(std::min(end + 1, setting.size()))), line});
    check_value_count(settings.size(), line);
  }
  return Fields(std::move(settings));
}

// At level z a pixel is 2^-(z + 5) wide. The link does not say how high the window was.
scene::Scene read_mandelbrot_site(const Fields& settings) {
  constexpr double kLog2Rows = 10;
  const Field level = settings.get("z", "3");
  scene::Scene scene;
  scene.view.centre = {settings.require("re").coordinate(), settings.require("im").coordinate()};
  scene.iterations = settings.get("i", "200").iterations();
  level.located([&] {
    const double log2_zoom = std::clamp(level.real(), -1e7, 1e7) + 5 + 2 - kLog2Rows;
    scene::check_zoom(scene.view.zoom = Decimal::from_log2(log2_zoom));
  });
  const Field power = settings.get("e", "2");
  scene.fractal.formula = formula_of(power, "P", whole_power(power, "the Mandelbrot set"));
  return scene;
}

// Its `zoom` is the width and the height.
scene::Scene read_mandelbrot_js(const Fields& settings) {
  scene::Scene scene{.view = {point_in_list(settings.require("lookAt").split_at(",")),
                              settings.require("zoom").split_at(",").item(1).zoom_for_extent(4),
                              scene::kFlip}};
  if (const Field* limit = settings.find("iterations")) scene.iterations = limit->iterations();
  return scene;
}

// Its w is the picture's shorter side.
scene::Scene read_fractal_js(const Fields& settings) {
  struct Type {
    std::string_view name;
    std::string_view lines;
    bool negates_y = false;
  };
  constexpr auto kTypes = std::to_array<Type>({{"mandelbrot", "sqr add"},
                                               {"mandelbrot3", "cubic"},
                                               {"mandelbrot4", "quartic"},
                                               {"burningship", "burning-ship", true},
                                               {"burningbird", "absy sqr add", true},
                                               {"juliaex1", "sqr add"}});
  const Field name = settings.get("t", "mandelbrot");
  const auto* type = std::ranges::find_if(kTypes, [&](const Type& each) { return name.is(each.name); });
  if (type == kTypes.end()) name.refuse_formula("FractalJS's " + excerpt(name.value));
  const auto part = [&](std::string_view key, std::string_view usual) {
    return settings.get(key, usual).real();
  };
  scene::Scene scene;
  scene.view = {{settings.require("x").coordinate(), settings.require("y").coordinate()},
                settings.require("w").zoom_for_extent(4),
                {part("va", "1"), part("vb", "0"), part("vc", "0"), part("vd", "1")}};
  scene.iterations = settings.get("i", "50").iterations();
  scene.fractal.formula = formula_in(name, type->lines);
  if (name.is("juliaex1")) scene.fractal.julia = DecimalComplex::from({0.285, 0.01});
  if (type->negates_y) {
    Decimal& im = scene.view.centre.im;
    im = Decimal::from_digits(!im.is_negative(), std::string(im.digits()), im.point());
    scene.view.transform = scene::kFlip * scene.view.transform;
  }
  return scene;
}

// A whole number over a power of two.
Decimal fixed_point_number(const nlohmann::json& number, int line) {
  constexpr int kMostBits = 3'000'000;
  const Field whole{"bigInt", number.at("bigInt").get<std::string>(), line};
  const int scale =
      Field{"scale", std::to_string(number.at("scale").get<double>()), line}.whole(0, kMostBits);
  const auto digits = static_cast<long>(whole.value.size());
  BigFloat value(whole.number(), 4 * digits + 16);
  mpfr_div_2si(value.get(), value.get(), scale, MPFR_RNDN);
  return whole.located([&] { return value.to_decimal(digits + 3); });
}

// JSON in base64. At zoom 1 the picture is 4 wide, and it is taken to be 16:9.
scene::Scene read_bertbaron(const Fields& settings) {
  const Field& packed = settings.require("params");
  try {
    const nlohmann::json given = nlohmann::json::parse(from_base64(packed.value));
    const auto number = [&](const nlohmann::json& each) { return fixed_point_number(each, packed.line); };
    const Field zoom{"zoom", number(given.at("zoom")).text(), packed.line};
    scene::Scene scene;
    scene.view = {{number(given.at("center").at(0)), number(given.at("center").at(1))},
                  scene::scaled(zoom.zoom(), 16.0 / 9),
                  scene::kFlip};
    scene.iterations =
        Field{"max_iter", fmt::format("{}", given.at("max_iter").get<double>()), packed.line}.iterations();
    return scene;
  } catch (const nlohmann::json::exception&) {
    packed.refuse("it holds no center, zoom and max_iter; the link may have been cut short");
  }
}

struct Viewer {
  std::string_view name;
  bool (*has_made)(std::string_view link, const Fields& settings);
  scene::Scene (*read)(const Fields& settings);
  std::string_view start;  // of its settings
  char mark = '=';
};

constexpr auto kViewers = std::to_array<Viewer>({
    {"Mandelbrot.site",
     [](std::string_view link, const Fields& settings) {
       return contains(lower_case(link), "mandelbrot.site") && settings.find("re") != nullptr;
     },
     read_mandelbrot_site, "?"},
    {"mandelbrot-js",
     [](std::string_view /*link*/, const Fields& settings) {
       return settings.find("lookAt") != nullptr && contains(settings.get("zoom", "").value, ",");
     },
     read_mandelbrot_js, "#"},
    {"FractalJS",
     [](std::string_view /*link*/, const Fields& settings) {
       return settings.find("x") != nullptr && settings.find("y") != nullptr;
     },
     read_fractal_js, "#b", '_'},
    {"bertbaron's Mandelbrot",
     [](std::string_view /*link*/, const Fields& settings) {
       return settings.get("params", "").value.starts_with("eyJ");
     },
     read_bertbaron, "?"},
});

struct ViewerLink {
  const Viewer* viewer;
  Fields settings;
};

// The first in the text, which may stand in a sentence or in Markdown.
std::optional<ViewerLink> first_link(std::string_view text) {
  for (const Line& line : lines_of(text)) {
    if (line.text.find_first_of("?#") == std::string_view::npos) continue;
    for (const std::string_view word : split(line.text, " \t()<>[]\"'`")) {
      const std::string_view link = trimmed(word, ".,;!*");
      for (const Viewer& viewer : kViewers) {
        const std::size_t start = lower_case(link).find(viewer.start);
        if (start == std::string_view::npos) continue;
        Fields settings = settings_of(link.substr(start + viewer.start.size()), viewer.mark, line.number);
        if (viewer.has_made(link, settings)) return ViewerLink{&viewer, std::move(settings)};
      }
    }
  }
  return std::nullopt;
}

bool recognises_link(std::string_view text) {
  return first_link(text).has_value();
}

Document read_link(const Source& source) {
  const std::optional<ViewerLink> link = first_link(source.text);
  if (!link) throw InputError("there is no link of a viewer that Mandelscope knows");
  return {.format = fmt::format("{} link", link->viewer->name),
          .scene = link->viewer->read(link->settings),
          .notes = {"The viewer's colours were left out."}};
}

}  // namespace

const Importer kViewerLink{recognises_link, read_link};

}  // namespace mandelscope::formats
