// Gnofract 4D's parameter files (.fct): lines of key=value, some of them in [sections].
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/vec4.hpp>

#include "formats/formulas.hpp"
#include "formats/importer.hpp"
#include "formats/others/gnofract_fields.hpp"
#include "formats/others/gnofract_look.hpp"
#include "formats/recipe.hpp"
#include "formats/text/text.hpp"
#include "formats/usual_limit.hpp"

namespace mandelscope::formats {
namespace gnofract {
namespace {

constexpr double kRounding = 1e-9;

// z starts at the point (z, w), and c is (x, y).
struct GnofractFormula {
  std::string_view name;
  std::string_view step;
  std::string_view parameters;  // p2 and on, each with its usual value
  std::string_view test;        // in place of the usual one; {} is the tolerance of cycles
};

constexpr auto kGnofractFormulas = std::to_array<GnofractFormula>({
    {"Mandelbrot", "z = sqr(z) + c"},
    {"Burning Ship", "z = sqr(abs(z)) + c"},
    {"Cubic Burning Ship", "z = abs(z)^3 + c"},
    {"Mandelbar", "z = conj(z)^p2 + c", "a 2"},
    {"ManZPower", "z = z^p2 + c", "a 4"},
    {"Quadratic", "z = (p2 * z + p3) * z + p4 * c", "a 1 b 1 c 1"},
    {"Cubic Mandelbrot", "z = sqr(z) * (z - 3 * p2) + c", "a 0"},
    {"Barnsley Type 1", kBarnsleyStep},
    {"Barnsley Type 2", kSecondBarnsleyStep},
    {"Barnsley Type 3", kThirdBarnsleyStep},
    {"Buffalo", "z = sqr(abs(z)) - abs(z) + c"},
    {"XBuffalo", "z = abs(real(z)) + flip(imag(z)), z = (z - 1) * z + c"},
    {"YBuffalo", "z = real(z) + flip(abs(imag(z))), z = (z - 1) * z + c"},
    {"Lambda", kLambdaStep},
    {"Magnet", kMagnetStep},
    // Gnofract 4D's denominator is not the usual one.
    {"Magnet 2",
     "k = (c - 1) * (c - 2)\nz = sqr((z^3 + 3 * (c - 1) * z + k) / (3 * sqr(z) + 3 * sqr(c - 2) + k + 1))"},
    {"Newton", "last = z, z = z - (z^p2 - p3) / (p2 * z^(p2 - 1))", "a 3 root 1", "|z - last| > {}"},
    {"Nova", "last = z, z = z - (p2 * z^3 - p3) / (p4 * sqr(z)) + c", "a 1 b 1 c 3 epsilon 0.01",
     "|z - last| > p5"},
    {"Tetrate", "z = c^z"},
});

DecimalComplex point_of(const Fields& fields, std::string_view re, std::string_view im) {
  return {fields.get(re, "0").coordinate(), fields.get(im, "0").coordinate()};
}

// The usual test, with {0} for the bailout.
std::string_view usual_test(const Fields& fields) {
  // The first seven are in the order of the numbers that old files give. Any other number is the circle.
  constexpr auto kTests = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"cmag", "|z| < {0}"},
      {"manhattanish", "real(z) + imag(z) < {0}"},
      {"manhattanish2", "|z| * |z| < {0}"},
      {"max2", "|real(z)| < {0} && |imag(z)| < {0}"},
      {"min2", "(|real(z)| < {0}) || (|imag(z)| < {0})"},
      {"real2", "|real(z)| < {0}"},
      {"imag2", "|imag(z)| < {0}"},
      {"manhattan", "abs(real(z)) + abs(imag(z)) < {0}"},
      {"cabs", "cabs(z) < {0}"},
      {"real", "real(z) < {0}"},
      {"imag", "imag(z) < {0}"},
  });
  constexpr int kNumbered = 7;
  const Field name = fields.get("function.bailfunc",
                                kTests.at(fields.get("bailfunc", "0").whole(0, kNumbered) % kNumbered).first);
  for (const auto& [known, test] : kTests) {
    if (name.is(known)) return test;
  }
  name.refuse_formula("tested by " + excerpt(name.value));
}

// The screen is a plane in the space of the constant (x, y) and the start (z, w). These are its axes there.
struct Slice {
  glm::dvec4 right;
  glm::dvec4 up;
};

Slice slice_of(const Fields& fields) {
  struct Turn {
    std::string_view key;
    int from, to;
  };
  constexpr auto kTurns = std::to_array<Turn>(
      {{"xy", 1, 0}, {"xz", 0, 2}, {"xw", 0, 3}, {"yz", 2, 1}, {"yw", 1, 3}, {"zw", 3, 2}});
  const std::string version = fields.get("version", "2").value;
  const bool is_old = version.starts_with("1.") || version.starts_with("0.");
  Slice slice{{1, 0, 0, 0}, {0, fields.get("yflip", is_old ? "true" : "false").flag() ? -1 : 1, 0, 0}};
  for (glm::dvec4* axis : {&slice.right, &slice.up}) {
    for (const auto& [key, from, to] : kTurns) {
      const std::complex<double> turned =
          std::complex((*axis)[from], (*axis)[to]) * std::polar(1.0, fields.get(key, "0").real());
      (*axis)[from] = std::abs(turned.real()) < kRounding ? 0 : turned.real();
      (*axis)[to] = std::abs(turned.imag()) < kRounding ? 0 : turned.imag();
    }
  }
  return slice;
}

// Sets the view's centre and transform, and the recipe's start. An oblique slice is a plane of its own, with
// the middle of the picture at 0.
void place_on(const Slice& slice, const Fields& fields, scene::View& view, Recipe& recipe) {
  const DecimalComplex constant = point_of(fields, "x", "y");
  const DecimalComplex start = point_of(fields, "z", "w");
  const glm::dmat2 of_constant(slice.right.x, slice.right.y, slice.up.x, slice.up.y);
  const glm::dmat2 of_start(slice.right.z, slice.right.w, slice.up.z, slice.up.w);
  recipe.start = "c = pixel, z = p1";
  if (of_start == glm::dmat2(0.0)) {
    view = {constant, view.zoom, of_constant};
    // Gnofract 4D starts powers at 1e-10 instead of 0, which matters only to a negative one.
    if (std::abs(start.rounded()) >= kRounding || recipe.arguments.parameters[1].re.is_negative())
      recipe.arguments.parameters[0] = start;
  } else if (of_constant == glm::dmat2(0.0)) {
    view = {start, view.zoom, of_start};
    recipe.julia = constant;
  } else {
    const auto across = [](const glm::dmat2& axes) {
      return fmt::format("{} * real(pixel) + {} * imag(pixel)", literal_of({axes[0].x, axes[0].y}),
                         literal_of({axes[1].x, axes[1].y}));
    };
    view.centre = {};
    recipe.arguments.parameters[0] = start;
    recipe.start = fmt::format("c = ({}, {}) + {}\nz = p1 + {}", constant.re.text(), constant.im.text(),
                               across(of_constant), across(of_start));
  }
}

// All but its start and its colouring.
Recipe read_recipe(const Fields& fields, const Field& name) {
  const Field file = fields.get("function.formulafile", "gf4d.frm");
  if (!file.is("gf4d.frm")) name.refuse_formula(excerpt(name.value) + " of " + excerpt(file.value));
  if (const Field* own = fields.find("function.formula"))
    own->refuse_formula("written in the file, in Gnofract 4D's language");
  for (const Field& field : fields.all()) {
    if (field.key.starts_with("function.") && (field.key == "function.warp" || field.is("warp")))
      field.refuse_formula("warped by a parameter");
  }
  if (const Field* map = fields.find("transform.function"))
    map->refuse_formula("remapped by " + excerpt(map->value));
  const auto* known = std::ranges::find_if(kGnofractFormulas,
                                           [&](const GnofractFormula& each) { return name.is(each.name); });
  if (known == kGnofractFormulas.end()) name.refuse_formula(excerpt(name.value));

  Recipe recipe{std::string(known->name)};
  std::erase(recipe.name, ' ');
  const std::vector<std::string_view> parameters = split(known->parameters, " ");
  for (std::size_t at = 0; at < parameters.size(); at += 2)
    recipe.arguments.parameters.at(1 + at / 2) = parameter_in(
        fields.get(fmt::format("function.{}", parameters[at]), parameters[at + 1]).split_at("(,)"));
  const std::string test =
      known->test.empty()
          ? fmt::format(fmt::runtime(usual_test(fields)), gnofract_bailout(fields, "function"))
          : fmt::format(fmt::runtime(known->test), fields.get("period_tolerance", "1e-9").real());
  recipe.loop = fmt::format("{}\n{}", known->step, test);
  return recipe;
}

bool recognises(std::string_view text) {
  return has_line(text, {"gnofract4dparameterfile"});
}

Document read(const Source& source) {
  Document document{.format = "Gnofract 4D parameters"};
  const Fields fields = gnofract_fields(source.text);
  const GnofractColours colours = gnofract_colours(fields, source.path, document.notes);
  document.palette = colours.gradient;
  if (source.colours_only) return document;
  const Field name = fields.get("function.function", "Mandelbrot");
  Recipe recipe = read_recipe(fields, name);
  scene::Scene scene;
  scene.iterations = read_limit(fields, "maxiter", "256", document.notes);
  scene.view.zoom = fields.get("size", "4").zoom_for_extent(4 * 4.0 / 3);  // the width of a 4:3 picture
  place_on(slice_of(fields), fields, scene.view, recipe);
  if (colours.gradient || colours.tint) {
    scene.look = gnofract_look(fields, colours, recipe, document.notes);
    if (!document.palette) document.palette = scene.look.base().palette;
  }
  scene.fractal = fractal_of(name, recipe);
  document.scene = scene;
  return document;
}

}  // namespace
}  // namespace gnofract

const Importer kGnofract{gnofract::recognises, gnofract::read};

}  // namespace mandelscope::formats
