#include "formats/fractint/fractint_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/formulas.hpp"
#include "formats/fractint/fractint_commands.hpp"
#include "formats/fractint/fractint_plane.hpp"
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
  std::string_view test;         // in place of the usual one; {0} is the bailout, and {1} the size of a pixel
  std::string_view count = "passes";
  std::string_view functions;
  bool count_is_index = false;
};

constexpr std::string_view kFrothSetup = R"(
  a = real(p2) + 1.02871376822 * (real(p2) == 0), twice = real(p1) == 2 || real(p1) == 6
  is_split = abs(real(p2)) <= 1.028713768218725, turn = exp(flip(2 * pi / 3)), k = 0.75 * a * a
  x1 = -0.25 - k, x2 = x1 * x1 - x1 - k, x3 = x2 * x2 - x2 - k, x4 = x3 * x3 - x3 - k)";
// Its attractors lie on the sides of a triangle, and u is the place along a side.
constexpr std::string_view kFrothStep = R"(
  z = sqr(z) - conj(z) * (1 + flip(a))
  if (twice)
    z = sqr(z) - conj(z) * (1 + flip(a))
  endif
  side = 0, u = 0
  if (abs(imag(z) - a / 2) < 1e-6)
    side = 1, u = real(z)
  elseif (abs(imag(z * turn) - a / 2) < 5e-7)
    side = 2, u = real(z * turn)
  elseif (abs(imag(z / turn) - a / 2) < 5e-7)
    side = 3, u = real(z / turn)
  endif
  found = side && u >= x1 && u <= x2 && (is_split == 0 || u <= x3 || u >= x4))";
constexpr std::string_view kFrothCount = R"(high = u > x3, tones = 85, tone = passes
  if (is_split == 0)
    basin = 1 + (side > 1) + (side == 2 && twice)
  elseif (twice)
    tones = 42, basin = (side == 1) * (1 + high) + (side == 2) * (4 + 2 * high) + (side == 3) * (5 - 2 * high)
  else
    basin = side + high * ((side == 2) - (side == 3))
  endif
  if (imag(p1))
    tone = floor(tones * passes / real(maxit))
  elseif (tone > tones)
    tone = tones
  endif
  found * (tone + (tone == 0) + tones * (basin - 1)))";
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
    {{"mandel", "0", kSetCorners}, {"julia", "0.3/0.6"}, "z = sqr(z) + c"},
    {{"mandel4"}, {"julia4", "0.6/0.55"}, "z = z^4 + c"},
    {{"manzpower", "0/0/2"}, {"julzpower", "0.3/0.6/2"}, "z = z^p2 + c"},
    {{"burning-ship", "0/0/2", "-2.5/1.5/-1.2/1.8"}, {}, "z = conj(abs(z))^trunc(real(p2)) + c"},
    {{"test"}, {}, "z = sqr(z) + c", "", 4, "0"},
    {{"manzzpwr", "0/0/2", kSetCorners}, {"julzzpwr", "-0.3/0.3/2"}, "z = z^z + z^trunc(real(p2)) + c"},
    {{"manfn+zsqrd", "0", kSetCorners}, {"julfn+zsqrd", "-0.5/0.5"}, "z = fn1(z) + sqr(z) + c"},
    {{"manfn+exp", "0", "-8/8/-6/6"}, {"julfn+exp", "0", kWideCorners}, "z = fn1(z) + exp(z) + c"},
    {{"mandellambda", "0", "-3/5/-3/3"},
     {"lambda", "0.85/0.6", "-1.5/2.5/-1.5/1.5"},
     kLambdaStep,
     "",
     4,
     "0.5"},
    {{"mandelfn", "0", "-8/8/-6/6"},
     {"lambdafn", "1/0.4", kWideCorners},
     "last = z, z = c * fn1(z)",
     "",
     64,
     "c",
     "",
     "z = last\npasses"},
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
    // The second product reads the new real part.
    {{"tim's_error", "0", "-2.9/4.3/-2.7/2.7"},
     {},
     "w = fn1(z), x = real(w * k), z = x + flip(x * imag(k) - imag(w) * real(k)) + c",
     "k = z^(z - 1)"},
    {{"mandelbrotmix4", "0.05/3/-1.5/-2", kSetCorners},
     {},
     "z = k * (a * z^b + d * z^f) + c",
     "a = real(p1), b = imag(p1), d = real(p2), f = imag(p2), k = real(p3) + 1\n"
     "z = (-a * b * (1 / f) * (1 / d))^(1 / (f - b)), c = fn1(pixel)",
     100,
     "0",
     "|z| < {0} + imag(p3)"},
    {.julia = {"popcornjul", "0.05/0/3", "-3/3/-2.25/2.25"},
     .step = "x = real(z), y = imag(z), z = z - c * fn1(y + fn2(k * y)) - flip(c * fn3(x + fn4(k * x)))",
     .setup = "k = p2 + 3 * (|p2| == 0)",
     .functions = "sin/tan/sin/tan"},
    {{},
     {"volterra-lotka", "0.739/0.739", "0/6/0/4.5"},
     "v = conj(z) + (-1, 1) * real(z) * imag(z), w = z + imag(c) * v\n"
     "z = z + real(c) / 2 * (v + conj(w) + (-1, 1) * real(w) * imag(w))",
     "",
     256},
    {.julia = {"unity"},
     .step = "norm = |z|, y = (2 - norm) * real(z), z = (2 - norm) * y + flip(y)",
     .test = "norm <= 2 && abs(norm - 1) >= {1}"},
    {.julia = {"circle", "200000"},
     .step = "ring = floor(real(p1) * |z|)",
     .test = "ring < 0",
     .count = "ring = ring - 256 * floor(ring / 256)\nring + (ring == 0) + (ring >= maxit)"},
    // At each level, an orbit of its own asks whether 15 z lies in a Julia set. A pass takes four of its
    // steps.
    {.julia = {"escher_julia", "0.32/0.043", "-1.6/1.6/-1.2/1.2"},
     .step = "if (is_out)\nz = sqr(z), w = 15 * z, level = level + 1, steps = 0\nendif\n"
             "w = sqr(w) + c, steps = steps + 4\nif (|w| < 1e3)\nw = sqr(sqr(sqr(w) + c) + c) + "
             "c\nendif\nis_out = |w| > 4",
     .setup = "is_out = 1, level = 0, steps = 0, w = 0",
     .test = "(is_out && |z| < {0}) || (is_out == 0 && steps < maxit)",
     .count = "level + (is_out == 0) * (2 * level - 255 * floor(level / 85) + 1)"},
    {.julia = {"frothybasin", "1/0/1.028713768218725", "-2.8/2.8/-2.355/1.845"},
     .step = kFrothStep,
     .setup = kFrothSetup,
     .bailout = 7,
     .test = "found == 0 && |z| < {0}",
     .count = kFrothCount,
     .count_is_index = true},
    {.julia = {"lyapunov", "0/0.5", "-8/8/-6/6"}, .count_is_index = true},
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

syntax::Arguments read_arguments(const Field& parameters, const Fields& commands,
                                 std::string_view usual_functions = {}) {
  syntax::Arguments arguments;
  for (int index = 0; index < syntax::kParameters; ++index)
    arguments.parameters[index] = parameter_in(parameters, 2 * index);
  const Field functions = commands.get("function", usual_functions).split_at("/");
  for (std::size_t index = 0; index < std::min(functions.items.size(), arguments.functions.size()); ++index) {
    const std::optional<syntax::Function> function = syntax::function_named(functions.items[index].value);
    if (!function) functions.refuse("there is no function " + excerpt(functions.items[index].value));
    arguments.functions[index] = *function;
  }
  return arguments;
}

double given_bailout(const Fields& commands, double usual) {
  const Field potential = commands.get("potential", "0").split_at("/");
  const double of_potential = potential.items.size() > 2 ? potential.item(2).real() : 0;
  const double given = of_potential > 0 ? of_potential : commands.get("bailout", "0").real();
  if (given > 0) return given;
  return commands.get("biomorph", "-1").real() >= 0 ? 100 : usual;
}

// A distance needs a wide radius, unless it only draws a boundary on the usual colours.
double read_bailout(const Fields& commands, double usual) {
  constexpr double kDistanceBailout = 535.5;
  const bool is_by_distance = is_set(commands, "distest") && !is_set(commands, "potential") &&
                              commands.require("distest").split_at("/").item(0).real() != 1;
  return std::max(given_bailout(commands, usual), is_by_distance ? kDistanceBailout : 0);
}

// The usual test, with {0} for the bailout.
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
std::string_view lambda_test(syntax::Function function, bool is_julia, int version) {
  using enum syntax::Function;
  if (function == Sin || function == Cosxx || (function == Cos && is_julia)) return "|imag(last)| < {0}";
  if (function == Sinh || function == Cosh) return "|real(last)| < {0}";
  if (function == Exp && version > 2002) return "|real(last)| < 64 && |imag(last)| < 1e6";
  if (function == Exp)
    return "abs(real(last)) < 640 && abs(imag(last)) < 1e8 && (real(last) < {0} || cos(imag(last)) < 0)";
  return "|real(last)| < {0} && |imag(last)| < {0}";
}

// A pass takes the logistic map through the whole sequence of rates: y, the binary digits of p1, and x.
void add_lyapunov(const Fields& commands, const Field& parameters, FractintOrbit& orbit) {
  constexpr double kMostCycles = 1e9;
  const bool is_old = fractint_version(commands) < 1732;
  const auto order = static_cast<std::uint32_t>(std::clamp(complex_in(parameters).real(), 0.0, 0x1p32 - 1)) &
                     (is_old ? 0xffffU : 0xffffffffU);
  const std::string sequence = order == 0 ? "10" : fmt::format("1{:b}0", order);
  const std::uint64_t measured = std::max<std::uint64_t>(orbit.limit / 2, 1);
  const auto given =
      static_cast<std::uint64_t>(std::clamp(complex_in(parameters, 2).real(), 0.0, kMostCycles));
  const std::uint64_t settling = given > 0 ? given : measured;
  orbit.limit = settling + measured;

  Recipe& recipe = orbit.recipe;
  recipe.start += "z = imag(p1), cycles = 0, sum = 0\nif (z == 0 || z == 1)\nz = 0.5\nendif";
  recipe.loop = "slope = 1\n";
  for (const char digit : sequence) {
    recipe.loop +=
        fmt::format("if (abs(z) < 1e5)\nz = {0} * z * (1 - z), slope = slope * {0} * (1 - 2 * z)\nendif\n",
                    (digit == '1') != is_old ? "imag(pixel)" : "real(pixel)");
  }
  recipe.loop += fmt::format(
      "cycles = cycles + 1\nif (cycles > {})\nsum = sum + real(log(abs(slope)))\nendif\n"
      "cycles < maxit && abs(z) < 1e5 && slope != 0",
      settling);
  const Field inside = commands.get("inside", "1");
  const bool has_inside =
      consists_of(inside.value, kDigits) && !(inside.is("1") && fractint_version(commands) < 1731);
  orbit.count = fmt::format(
      "exponent = sum / ({} * (real(maxit) - {})), tone = 1 + floor(255 * ({}))\n"
      "if (abs(z) >= 1e5 || slope == 0 || sum > 0)\ntone = {}\nendif\ntone - (tone > 255) * (tone - 255)",
      sequence.size(), settling, is_set(commands, "logmap") ? "-exponent" : "1 - exp(exponent)",
      has_inside ? inside.real() : 0);
}

// To match the book that they come from, these modes start some types a step earlier.
bool starts_as_in_book(const Form& form, const Fields& commands) {
  constexpr std::string_view kTypes =
      " mandel mandel4 manowar manfn+zsqrd mandellambda spider magnet1m magnet2m marksmandelpwr tim's_error ";
  const Field inside = commands.get("inside", "");
  return (inside.is("bof60") || inside.is("bof61") || inside.is("-60") || inside.is("-61")) &&
         !is_set(commands, "nobof") && contains(kTypes, fmt::format(" {} ", form.name->name));
}

void add_built_in(const Form& form, const Fields& commands, const scene::View& view, FractintOrbit& orbit) {
  const FractintType& type = *form.type;
  const Field parameters = commands.get("params", form.name->parameters).split_at("/");
  orbit.bailout = read_bailout(commands, type.bailout);
  orbit.count = type.count;
  orbit.count_is_index = type.count_is_index;
  Recipe& recipe = orbit.recipe;
  recipe.name = form.name->name;
  recipe.arguments = read_arguments(parameters, commands, type.functions);
  if (type.step.empty()) return add_lyapunov(commands, parameters, orbit);

  std::string start(type.start);
  if (const Field* given = commands.find("initorbit"))
    start = given->is("pixel") ? "c" : literal_of(complex_in(given->split_at("/")));
  const bool is_as_in_book = starts_as_in_book(form, commands);
  orbit.uncounted_passes = is_as_in_book || form.name->name == "julia" ? 1 : 0;
  // As the Julia set of its Mandelbrot form, it can be switched to that, and has its orbits for deep views.
  if (form.is_julia() && !type.mandelbrot.name.empty() && type.setup.empty() && recipe.start.empty()) {
    recipe.julia = point_in_list(parameters);
    recipe.arguments.parameters[0] = {};
  }
  recipe.start += form.is_julia() && !recipe.julia
                      ? "c = p1, z = pixel"
                      : fmt::format("c = pixel, z = {} + p1", is_as_in_book ? "0" : start);
  recipe.start.append("\n").append(type.setup);
  const std::string_view test =
      type.mandelbrot.name == "mandelfn"
          ? lambda_test(recipe.arguments.functions[0], form.is_julia(), fractint_version(commands))
      : type.test.empty() ? usual_test(commands)
                          : type.test;
  const double pixel_size = 4 / view.zoom.to_double() / kFractintRows;
  recipe.loop = fmt::format("{}\n{}", type.step, fmt::format(fmt::runtime(test), orbit.bailout, pixel_size));
}

}  // namespace

void check_fractint_type(const Fields& commands) {
  if (const Field relief = commands.get("3d", "no"); !relief.is("no") && !relief.is("n"))
    relief.refuse_formula("a 3D transform of another picture");
  const Field type = commands.get("type", "mandel");
  if (!type.is("formula") && form_named(type).type == nullptr) type.refuse_formula(excerpt(type.value));
}

FractintOrbit fractint_orbit(const Fields& commands, const scene::View& view, FormulaFinder& formulas) {
  check_fractint_type(commands);
  FractintOrbit orbit;
  orbit.limit = commands.get("maxiter", "150").iterations();
  if (const Form form = form_named(commands.get("type", "mandel")); form.type != nullptr) {
    orbit.recipe.start = fractint_pixel_map(commands, view, "");
    add_built_in(form, commands, view, orbit);
    return orbit;
  }
  catalogue::TypedFormula formula =
      formulas.find(commands.require("formulaname"), commands.get("formulafile", "").value);
  formula.arguments = read_arguments(commands.get("params", "0").split_at("/"), commands);
  orbit.bailout = read_bailout(commands, 4);
  orbit.recipe = recipe_of(formula);
  orbit.recipe.start.insert(0, fractint_pixel_map(commands, view, formula.text()));
  if (const Field form = commands.get("ismand", "y"); form.is("n") || form.is("no"))
    orbit.recipe.start.insert(0, "ismand = 0\n");
  orbit.written = std::move(formula);
  return orbit;
}

std::string_view fractint_corners(const Fields& commands) {
  const Form form = form_named(commands.get("type", "mandel"));
  return form.name != nullptr ? form.name->corners : kUsualCorners;
}

}  // namespace mandelscope::formats
