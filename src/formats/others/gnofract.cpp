// Gnofract 4D's parameter files (.fct): lines of key=value, some of them in [sections].
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "formats/formulas.hpp"
#include "formats/importer.hpp"
#include "formats/others/gnofract_fields.hpp"
#include "formats/palettes/colours.hpp"
#include "formats/recipe.hpp"
#include "formats/text/text.hpp"
#include "scene/view/navigation.hpp"
#include "scene/view/transform.hpp"

namespace mandelscope::formats {
namespace {

constexpr double kRounding = 1e-9;

// z starts at the point (z, w), and c is (x, y). p1 is whichever of them the screen does not show.
struct GnofractFormula {
  std::string_view name;
  std::string_view step;
  std::string_view parameters;  // p2 and on, each with its usual value
  std::string_view test;        // in place of the usual one
  std::string_view pattern;     // of one that can be written as lines
  int power = 0;                // of the pattern; 0 where it is p2
};

constexpr auto kGnofractFormulas = std::to_array<GnofractFormula>({
    {"Mandelbrot", "z = sqr(z) + c", "", "", "P", 2},
    {"Burning Ship", "z = sqr(abs(z)) + c", "", "", "absx absy P", 2},
    {"Cubic Burning Ship", "z = abs(z)^3 + c", "", "", "absx absy P", 3},
    {"Mandelbar", "z = conj(z)^p2 + c", "a 2", "", "negy P"},
    {"ManZPower", "z = z^p2 + c", "a 4", "", "P"},
    {"Quadratic", "z = (p2 * z + p3) * z + p4 * c", "a 1 b 1 c 1"},
    {"Cubic Mandelbrot", "z = sqr(z) * (z - 3 * p2) + c", "a 0"},
    {"Barnsley Type 1", kBarnsleyStep},
    {"Barnsley Type 2", kSecondBarnsleyStep},
    {"Barnsley Type 3", kThirdBarnsleyStep},
    {"Buffalo", "z = sqr(abs(z)) - abs(z) + c"},
    {"Lambda", kLambdaStep},
    {"Magnet", kMagnetStep},
    // Gnofract 4D's denominator is not the usual one.
    {"Magnet 2",
     "k = (c - 1) * (c - 2)\nz = sqr((z^3 + 3 * (c - 1) * z + k) / (3 * sqr(z) + 3 * sqr(c - 2) + k + 1))"},
    {"Newton", "last = z, z = z - (z^p2 - p3) / (p2 * z^(p2 - 1))", "a 3 root 1", "|z - last| > 1e-10"},
    {"Nova", "last = z, z = z - (p2 * z^3 - p3) / (p4 * sqr(z)) + c", "a 1 b 1 c 3 epsilon 0.01",
     "|z - last| > p5"},
    {"Tetrate", "z = c^z"},
});

DecimalComplex point_of(const Fields& fields, std::string_view re, std::string_view im) {
  return {fields.get(re, "0").coordinate(), fields.get(im, "0").coordinate()};
}

double bailout_of(const Fields& fields) {
  return fields.get("function.bailout", fields.get("bailout", "4").value).real();
}

catalogue::Fractal read_fractal(const Fields& fields, bool is_julia, std::vector<std::string>& notes) {
  const Field name = fields.get("function.function", "Mandelbrot");
  const Field file = fields.get("function.formulafile", "gf4d.frm");
  if (!file.is("gf4d.frm")) name.refuse_formula(excerpt(name.value) + " of " + excerpt(file.value));
  if (const Field* own = fields.find("function.formula"))
    own->refuse_formula("written in the file, in Gnofract 4D's language");
  if (const Field* warp = fields.find("function.warp")) warp->refuse_formula("warped by a parameter");
  if (const Field* map = fields.find("transform.function"))
    map->refuse_formula("remapped by " + excerpt(map->value));
  const auto* known = std::ranges::find_if(kGnofractFormulas,
                                           [&](const GnofractFormula& each) { return name.is(each.name); });
  if (known == kGnofractFormulas.end()) name.refuse_formula(excerpt(name.value));

  Recipe recipe{std::string(known->name), is_julia ? "c = p1, z = pixel" : "c = pixel, z = p1"};
  std::erase(recipe.name, ' ');
  const DecimalComplex hidden = is_julia ? point_of(fields, "x", "y") : point_of(fields, "z", "w");
  auto& values = recipe.arguments.parameters;
  values[0] = hidden;
  const std::vector<std::string_view> parameters = split(known->parameters, " ");
  for (std::size_t at = 0; at < parameters.size(); at += 2)
    values.at(1 + at / 2) = parameter_in(
        fields.get(fmt::format("function.{}", parameters[at]), parameters[at + 1]).split_at("(,)"));

  if (known->test.empty() &&
      !(fields.get("function.bailfunc", "cmag").is("cmag") && fields.get("bailfunc", "0").is("0")))
    notes.emplace_back("The escape test was replaced by a circle.");

  // Gnofract 4D starts some formulas at 1e-10 instead of 0.
  const std::optional<int> power = known->power > 0 ? known->power : line_power(values[1].rounded());
  if (!known->pattern.empty() && power && bailout_of(fields) >= kLeastDeepBailout &&
      (is_julia || std::abs(values[0].rounded()) < kRounding)) {
    catalogue::Fractal fractal;
    fractal.formula = formula_of(name, known->pattern, *power);
    if (is_julia) fractal.julia = hidden;
    return fractal;
  }
  recipe.loop = fmt::format(
      "{}\n{}", known->step,
      known->test.empty() ? fmt::format("|z| < {}", bailout_of(fields)) : std::string(known->test));
  return fractal_of(name, recipe);
}

// The screen is a plane in the space of the constant (x, y) and the start (z, w).
bool is_julia_plane(const Fields& fields) {
  const auto is_near = [&](std::string_view key, double radians) {
    return std::abs(std::remainder(fields.get(key, "0").real() - radians, 2 * std::numbers::pi)) < kRounding;
  };
  const bool julia = is_near("xz", std::numbers::pi / 2);
  for (const std::string_view key : {"xz", "yw", "xw", "yz", "zw"}) {
    const bool is_quarter = julia && (key == "xz" || key == "yw");
    if (!is_near(key, is_quarter ? std::numbers::pi / 2 : 0))
      fields.get(key, "0").refuse_formula("an oblique slice between a set and its Julia sets");
  }
  return julia;
}

// It is one of GIMP's, but that a segment marked + starts where the last one ended, and in its colour.
scene::Palette read_gradient(const Field& given) {
  constexpr std::size_t kShortSegment = 8;
  std::string text(given.line, '\n');  // so that errors count the file's lines
  std::vector<std::string_view> last;
  for (const Line& line : lines_of(given.value)) {
    std::vector<std::string_view> words = split(line.text, " \t+");
    if (line.text.starts_with('+') && words.size() == kShortSegment && last.size() > 10) {
      words.insert(words.begin() + 2, last.begin() + 7, last.begin() + 11);
      words.insert(words.begin(), last[2]);
    }
    text += fmt::format("{}\n", fmt::join(words, " "));
    last = words;
  }
  return {.stops = kGimpGradient.read({text}).palette.value().stops};
}

// Gnofract 4D's usual colourings turn the gradient once in 256 iterations.
scene::Look read_look(const Fields& fields, const catalogue::Fractal& fractal, const scene::Palette& palette,
                      std::vector<std::string>& notes) {
  const Field method = fields.get("outer.function", "default");
  const double density = fields.get("outer._density", "1").real();
  scene::Look look;
  if ((method.is("default") || method.is("continuous_potential")) && density > 0 &&
      fields.get("outer._transfer", "ident").is("ident")) {
    look = banded_look(256 / density);
    look.offset = std::fmod(fields.get("outer._offset", "0").real(), 1);
    look.base().shift = shift_to_count(fractal, bailout_of(fields)) - 1;
    look.base().whole = method.is("default");
  } else {
    notes.emplace_back("The colouring of the outside was left out, but for its gradient.");
  }
  look.base().palette = palette;
  if (const Field solids = fields.get("colors.solids", "").split_at("\n"); solids.items.size() > 1)
    look.interior = colour_from_hex(solids.item(1));
  if (!fields.get("inner.function", "zero").is("zero"))
    notes.emplace_back("The colouring of the inside was left out.");
  return look;
}

bool recognises(std::string_view text) {
  return has_line(text, {"gnofract4dparameterfile"});
}

Document read(const Source& source) {
  Document document{.format = "Gnofract 4D parameters"};
  const Fields fields = gnofract_fields(source.text);
  if (const Field* gradient = fields.find("function._gradient")) document.palette = read_gradient(*gradient);
  if (source.colours_only) return document;
  const bool is_julia = is_julia_plane(fields);
  scene::Scene scene;
  scene.fractal = read_fractal(fields, is_julia, document.notes);
  scene.iterations = fields.get("maxiter", "256").iterations();
  scene.view.centre = is_julia ? point_of(fields, "z", "w") : point_of(fields, "x", "y");
  scene.view.zoom = fields.get("size", "4").zoom_for_extent(4 * 4.0 / 3);  // the width of a 4:3 picture
  const std::string version = fields.get("version", "2").value;
  const bool is_old = version.starts_with("1.") || version.starts_with("0.");
  scene.view.transform = scene::rotation_matrix(-glm::degrees(fields.get("xy", "0").real()));
  if (fields.get("yflip", is_old ? "true" : "false").flag()) scene.view.transform *= scene::kFlip;
  if (document.palette) {
    scene.look = read_look(fields, scene.fractal, *document.palette, document.notes);
  } else {
    document.notes.emplace_back("The colours were left out.");
  }
  document.scene = scene;
  return document;
}

}  // namespace

const Importer kGnofract{recognises, read};

}  // namespace mandelscope::formats
