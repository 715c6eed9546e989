#include "formats/fractint/fractint_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/formulas.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

constexpr std::string_view kUsualCorners = "-2/2/-1.5/1.5";
constexpr std::string_view kSetCorners = "-2.5/1.5/-1.5/1.5";
constexpr std::string_view kWideCorners = "-4/4/-3/3";

struct FractintName {
  std::string_view name;
  std::string_view parameters = "0";
  std::string_view corners = kUsualCorners;
};

// In the Mandelbrot form, c is the pixel and p1 moves the start. In the Julia form, c is p1.
struct FractintType {
  FractintName mandelbrot;
  FractintName julia;
  std::string_view step;
  std::string_view setup;
  double bailout = 4;
  std::string_view start = "c";  // of the Mandelbrot form
  std::string_view test;         // in place of the usual one; {0} is the bailout
  std::string_view count = "passes";
  std::string_view pattern;  // of one that can be written as lines
  int power = 0;             // of the pattern; 0 where it is p2
};

constexpr std::string_view kPhoenixStep =
    "if (d >= 2)\nnext = z^(d - 1) * (z + k)\nelseif (d <= -3)\nnext = z^(-d - 2) * (sqr(z) + k)\n"
    "else\nnext = sqr(z) + k\nendif\nnext = next + q * last, last = z, z = next";
constexpr std::string_view kRootSetup = "d = trunc(real(p1)), d = d + (d < 2) * (3 - d)";
constexpr std::string_view kRootStep = "last = z, w = z^(d - 1), z = ((d - 1) * w * z + 1) / (d * w)";
constexpr std::string_view kRootTest = "|w * last - 1| >= 0.3 * pi / d";
constexpr std::string_view kComplexRootStep =
    "last = z, w = z^(p1 - 1), z = ((p1 - 1) * w * z + p2) / (p1 * w)";
constexpr std::string_view kComplexRootTest = "|w * last - p2| >= 0.001";
constexpr std::string_view kMagnetTest = "|z| < {0} && |z - 1| >= 1 / 32768";

constexpr auto kFractintTypes = std::to_array<FractintType>({
    {.mandelbrot = {"mandel", "0", kSetCorners},
     .julia = {"julia", "0.3/0.6"},
     .step = "z = sqr(z) + c",
     .pattern = "P",
     .power = 2},
    {.mandelbrot = {"mandel4"},
     .julia = {"julia4", "0.6/0.55"},
     .step = "z = z^4 + c",
     .pattern = "P",
     .power = 4},
    {.mandelbrot = {"manzpower", "0/0/2"},
     .julia = {"julzpower", "0.3/0.6/2"},
     .step = "z = z^p2 + c",
     .pattern = "P"},
    {.mandelbrot = {"burning-ship", "0/0/2", "-2.5/1.5/-1.2/1.8"},
     .step = "z = conj(abs(z))^trunc(real(p2)) + c",
     .pattern = "absx absy negy P"},
    {{"manzzpwr", "0/0/2", kSetCorners}, {"julzzpwr", "-0.3/0.3/2"}, "z = z^z + z^trunc(real(p2)) + c"},
    {{"manfn+zsqrd", "0", kSetCorners}, {"julfn+zsqrd", "-0.5/0.5"}, "z = fn1(z) + sqr(z) + c"},
    {{"manfn+exp", "0", "-8/8/-6/6"}, {"julfn+exp", "0", kWideCorners}, "z = fn1(z) + exp(z) + c"},
    {{"mandellambda", "0", "-3/5/-3/3"},
     {"lambda", "0.85/0.6", "-1.5/2.5/-1.5/1.5"},
     kLambdaStep,
     "",
     4,
     "0.5"},
    {{"mandelfn", "0", "-8/8/-6/6"}, {"lambdafn", "1/0.4", kWideCorners}, "last = z, z = c * fn1(z)", "", 64},
    {{"barnsleym1"}, {"barnsleyj1", "0.6/1.1"}, kBarnsleyStep},
    {{"barnsleym2"}, {"barnsleyj2", "0.6/1.1"}, kSecondBarnsleyStep},
    {{"barnsleym3"}, {"barnsleyj3", "0.1/0.36"}, kThirdBarnsleyStep},
    {{"manowar", "0", kSetCorners}, {"manowarj", "0", kSetCorners}, kManowarStep, "last = pixel"},
    {{"spider", "0", kSetCorners}, {}, kSpiderStep},
    {{"tetrate"}, {}, "z = c^z"},
    {{"magnet1m", "0", kWideCorners}, {"magnet1j", "0", "-8/8/-6/6"}, kMagnetStep, "", 100, "0", kMagnetTest},
    {{"magnet2m", "0", "-1.5/3.7/-1.95/1.95"},
     {"magnet2j", "0", "-8/8/-6/6"},
     kSecondMagnetStep,
     "",
     100,
     "0",
     kMagnetTest},
    {{"mandphoenix", "0", kSetCorners},
     {"phoenix", "0.56667/-0.5"},
     kPhoenixStep,
     "k = real(c), q = imag(c), d = trunc(real(p2)), last = 0"},
    {{"mandphoenixclx", "0/0/0.5", kSetCorners},
     {"phoenixcplx", "0.2/0/0.3"},
     kPhoenixStep,
     "k = c, q = p2, d = trunc(real(p3)), last = 0"},
    {{"marksmandel", "0/0/1"}, {}, "z = k * sqr(z) + c", "k = z^((p2 >= 2) * trunc(real(p2) - 1))"},
    {{}, {"marksjulia", "0.1/0.9/1"}, "z = k * sqr(z) + c", "k = c^((p2 >= 2) * trunc(real(p2) - 1))"},
    {{"cmplxmarksmand", "0/0/1"}, {"cmplxmarksjul", "0.3/0.6/1"}, "z = k * sqr(z) + c", "k = c^(p2 - 1)"},
    {{"marksmandelpwr", "0", kSetCorners}, {}, "z = k * fn1(z) + c", "k = z^(z - 1)"},
    {{"fn(z)+fn(pix)", "0/0/1", "-3.6/3.6/-2.7/2.7"}, {}, "z = fn1(z) + k", "k = p2 * fn2(c)", 64},
    {{"mandel(fn||fn)", "0/0/0.5", kWideCorners},
     {"julia(fn||fn)", "0/0/8", kWideCorners},
     "if (|z| < p2)\nz = fn1(z) + c\nelse\nz = fn2(z) + c\nendif",
     "",
     64},
    {{"manlam(fn||fn)", "0/0/10", kWideCorners},
     {"lambda(fn||fn)", "1/0.1/1", kWideCorners},
     "if (|z| < p2)\nz = fn1(z) * c\nelse\nz = fn2(z) * c\nendif",
     "",
     64},
    {{}, {"fn(z*z)", "0", kWideCorners}, "z = fn1(sqr(z))"},
    {{}, {"fn*fn", "0", kWideCorners}, "z = fn1(z) * fn2(z)", "", 64},
    {{}, {"fn+fn", "1/0/1", kWideCorners}, "z = p1 * fn1(z) + p2 * fn2(z)", "", 64},
    {{}, {"fn*z+z", "1/0/1", kWideCorners}, "z = p1 * fn1(z) * z + p2 * z", "", 64},
    {{}, {"sqr(fn)", "0", kWideCorners}, "z = sqr(fn1(z))", "", 64},
    {{}, {"sqr(1/fn)", "0", kWideCorners}, "z = sqr(1 / fn1(z))", "", 64},
    {{},
     {"sierpinski", "0", "-1.3333/2.1333/-0.9/1.7"},
     "z = 2 * z - flip(imag(z) > 0.5) - (imag(z) <= 0.5 && real(z) > 0.5)",
     "",
     127},
    {{}, {"newton", "3"}, kRootStep, kRootSetup, 4, "", kRootTest},
    {{},
     {"newtbasin", "3"},
     kRootStep,
     kRootSetup,
     4,
     "",
     kRootTest,
     "root = round(imag(log(last)) * d / (2 * pi)), root = root + (root < 0) * d\n"
     "1 + root + (imag(p1) != 0) * 8 * (passes - 2 * floor(passes / 2) - floor(root / 8))"},
    {{}, {"complexnewton", "3/0/1"}, kComplexRootStep, "", 4, "", kComplexRootTest},
    {{},
     {"complexbasin", "3/0/1"},
     kComplexRootStep,
     "",
     4,
     "",
     kComplexRootTest,
     "root = 2 + round(imag(log(real(last) + flip(imag(last) * (abs(imag(last)) >= 0.01))) * p1) / (2 * "
     "pi))\n"
     "root + (root < 0) * 128"},
    {{},
     {"halley", "6/1/0.0001"},
     "last = z, w = z^(d - 1), f = (w * z - 1) * z, g = (d + 1) * w * z - 1\n"
     "z = z - relax * f / (g - (d + 1) * d * w * f / (2 * g))",
     "d = trunc(real(p1)), relax = imag(p1) + flip(imag(p2))",
     4,
     "",
     "abs(|z| - |last|) >= p2"},
    // Four dimensions, as two complex numbers.
    {{"quat"},
     {"quatjul", "-0.745/0/0.113/0.05"},
     "norm = |z| + |w|, next = sqr(z) - |w| + c, w = 2 * real(z) * w + p2, z = next",
     "w = p3",
     64,
     "0",
     "norm <= {0}"},
    {{"hypercomplex"},
     {"hypercomplexj", "-0.745/0/0.113/0.05"},
     "a = fn1(a) + c + k, b = fn1(b) + c - k, z = (a + b) / 2",
     "k = (0, 1) * p2, a = z + (0, 1) * p3, b = z - (0, 1) * p3",
     64,
     "0",
     "|a| + |b| <= 2 * {0}"},
    {{"dividebrot5", "2", kSetCorners},
     {},
     "z = sqr(z) / (z^d + k) + c",
     "z = 0, d = 2 - trunc(real(p1)), k = imag(p1) + 1e-20",
     16},
});

struct Form {
  const FractintType* type = nullptr;
  const FractintName* name = nullptr;

  bool is_julia() const { return name == &type->julia; }
};

// Both are null for a name that is not in the table.
Form form_named(const Field& given) {
  for (const FractintType& type : kFractintTypes) {
    for (const FractintName* name : {&type.mandelbrot, &type.julia}) {
      if (!name->name.empty() && given.is(name->name)) return {&type, name};
    }
  }
  return {};
}

syntax::Arguments read_arguments(const Field& parameters, const Fields& commands) {
  syntax::Arguments arguments;
  for (int index = 0; index < syntax::kParameters; ++index)
    arguments.parameters[index] = parameter_in(parameters, 2 * index);
  const Field functions = commands.get("function", "").split_at("/");
  for (std::size_t index = 0; index < std::min(functions.items.size(), arguments.functions.size()); ++index) {
    const std::optional<syntax::Function> function = syntax::function_named(functions.items[index].value);
    if (!function) functions.refuse("there is no function " + excerpt(functions.items[index].value));
    arguments.functions[index] = *function;
  }
  return arguments;
}

double read_bailout(const Fields& commands, double usual) {
  const Field potential = commands.get("potential", "0").split_at("/");
  const double of_potential = potential.items.size() > 2 ? potential.item(2).real() : 0;
  const double given = of_potential > 0 ? of_potential : commands.get("bailout", "0").real();
  if (given > 0) return given;
  return commands.get("biomorph", "-1").real() >= 0 ? 100 : usual;
}

// With {0} for the bailout.
std::string_view usual_test(const Fields& commands) {
  constexpr auto kTests = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"mod", "|z| < {0}"},
      {"real", "|real(z)| < {0}"},
      {"imag", "|imag(z)| < {0}"},
      {"or", "|real(z)| < {0} && |imag(z)| < {0}"},
      {"and", "(|real(z)| < {0}) || (|imag(z)| < {0})"},
      {"manh", "|real(abs(z)) + imag(abs(z))| < {0}"},
      {"manr", "|real(z) + imag(z)| < {0}"},
  });
  const Field given = commands.get("bailoutest", "mod");
  for (const auto& [name, test] : kTests) {
    if (given.is(name)) return test;
  }
  given.refuse("there is no test " + excerpt(given.value));
}

// c times a function is tested before its step, and only along the axis in which the function grows.
std::string_view lambda_test(syntax::Function function, bool is_julia) {
  using enum syntax::Function;
  if (function == Sin || function == Cosxx || (function == Cos && is_julia)) return "|imag(last)| < {0}";
  if (function == Sinh || function == Cosh) return "|real(last)| < {0}";
  if (function == Exp) return "|real(last)| < 64 && |imag(last)| < 1e6";
  return "|real(last)| < {0} && |imag(last)| < {0}";
}

// The pixel's move by `invert`, as a line of a formula. Its radius is really the radius squared.
std::string inversion_of(const Fields& commands) {
  const Field invert = commands.get("invert", "0").split_at("/");
  if (invert.is("no") || invert.is("n") || invert.item(0).real() == 0) return {};
  if (invert.items.size() < 3) invert.refuse_formula("inverted in a circle whose centre is not given");
  return fmt::format("pixel = ({0}) / conj(pixel - {1}) + {1}\n", invert.item(0).real(),
                     literal_of(complex_in(invert, 1)));
}

// The formula as lines, if the parameters allow it.
std::optional<catalogue::Fractal> deep_fractal(const Form& form, const Field& parameters) {
  const std::optional<int> power =
      form.type->power > 0 ? form.type->power : line_power(complex_in(parameters, 2));
  if (form.type->pattern.empty() || !power || (!form.is_julia() && complex_in(parameters) != 0.0))
    return std::nullopt;
  catalogue::Fractal fractal;
  fractal.formula = formula_of(parameters, form.type->pattern, *power);
  if (form.is_julia()) fractal.julia = point_in_list(parameters);
  return fractal;
}

FractintOrbit built_in_orbit(const Form& form, const Fields& commands, const std::string& inversion) {
  const FractintType& type = *form.type;
  const Field parameters = commands.get("params", form.name->parameters).split_at("/");
  FractintOrbit orbit;
  orbit.bailout = read_bailout(commands, type.bailout);
  orbit.count = type.count;

  std::string start(type.start);
  if (const Field* given = commands.find("initorbit"))
    start = given->is("pixel") ? "c" : literal_of(complex_in(given->split_at("/")));
  const bool starts_at_zero = start == literal_of(0);
  if (inversion.empty() && (form.is_julia() || start == "c" || starts_at_zero)) {
    if (const std::optional<catalogue::Fractal> deep = deep_fractal(form, parameters)) {
      orbit.fractal = *deep;
      orbit.skipped_steps = form.name->name == "julia" || (!form.is_julia() && !starts_at_zero) ? 1 : 0;
      return orbit;
    }
  }
  // To match the book that they come from, these two start the Mandelbrot set a step earlier.
  const Field inside = commands.get("inside", "");
  if (type.power > 0 && (inside.is("bof60") || inside.is("bof61"))) start = "0";

  Recipe& recipe = orbit.recipe.emplace();
  recipe.name = form.name->name;
  recipe.arguments = read_arguments(parameters, commands);
  recipe.start =
      inversion + (form.is_julia() ? "c = p1, z = pixel" : fmt::format("c = pixel, z = {} + p1", start));
  recipe.start.append("\n").append(type.setup);
  const std::string_view test = type.mandelbrot.name == "mandelfn"
                                    ? lambda_test(recipe.arguments.functions[0], form.is_julia())
                                : type.test.empty() ? usual_test(commands)
                                                    : type.test;
  recipe.loop = fmt::format("{}\n{}", type.step, fmt::format(fmt::runtime(test), orbit.bailout));
  orbit.is_changed = true;
  return orbit;
}

FractintOrbit typed_orbit(const Fields& commands, FormulaFinder& formulas, const std::string& inversion) {
  const Field parameters = commands.get("params", "0").split_at("/");
  catalogue::TypedFormula formula =
      formulas.find(commands.require("formulaname"), commands.get("formulafile", "").value);
  formula.arguments = read_arguments(parameters, commands);
  FractintOrbit orbit;
  orbit.bailout = read_bailout(commands, 4);
  orbit.recipe = recipe_of(formula);
  orbit.recipe->start.insert(0, inversion);
  if (const Field form = commands.get("ismand", "y"); form.is("n") || form.is("no"))
    orbit.recipe->start.insert(0, "ismand = 0\n");
  orbit.is_changed = orbit.recipe->start != recipe_of(formula).start;
  orbit.fractal.formula = formula;
  return orbit;
}

}  // namespace

FractintOrbit fractint_orbit(const Fields& commands, FormulaFinder& formulas) {
  if (const Field relief = commands.get("3d", "no"); !relief.is("no") && !relief.is("n"))
    relief.refuse_formula("a 3D transform of another picture");
  const Field type = commands.get("type", "mandel");
  if (type.is("formula")) return typed_orbit(commands, formulas, inversion_of(commands));
  const Form form = form_named(type);
  if (form.type == nullptr) type.refuse_formula(excerpt(type.value));
  return built_in_orbit(form, commands, inversion_of(commands));
}

std::string_view fractint_corners(const Fields& commands) {
  const Form form = form_named(commands.get("type", "mandel"));
  return form.name != nullptr ? form.name->corners : kUsualCorners;
}

}  // namespace mandelscope::formats
