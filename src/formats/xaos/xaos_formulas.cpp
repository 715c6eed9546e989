#include "formats/xaos/xaos_formulas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/formulas.hpp"
#include "formats/text/text.hpp"
#include "formats/xaos/xaos_expression.hpp"

namespace mandelscope::formats {
namespace {

enum class XaosStart {
  Pixel,  // outside Julia mode, z starts at the pixel plus the perturbation
  Zero,   // or at the perturbation alone
};

// p1 is the seed of a Julia set or else the perturbation, and p2 the bailout.
struct XaosFormula {
  std::string_view name;
  std::string_view step;
  std::string_view box = "0 0 2.5 2.5";
  std::string_view julia_seed;  // of one that starts in Julia mode
  XaosStart start = XaosStart::Pixel;
  std::string_view setup;
  std::string_view test = "|z| < p2";
  std::string_view ending;
  bool is_power = false;  // then no orbit passes the test again once it has failed it
};

constexpr std::string_view kSwap = "last = z, z = c, c = last\n";
constexpr std::string_view kNewtonSetup = "last = z, z = c, c = last, last = z + 1";
constexpr std::string_view kNewtonTest = "|z - last| > 1e-6";
constexpr std::string_view kMagnetsTest = "|z| < 10000 && |z - 1| > 0.04 / p2";
// Points that do not converge are coloured backwards.
constexpr std::string_view kMagnetsEnding =
    "if (|z - 1| > 0.04 / p2)\nz = z * 0.08 / p2, count = real(maxit) - 1 - count\nendif";

constexpr auto kXaosFormulas = std::to_array<XaosFormula>({
    {.name = "mandel", .step = "z = sqr(z) + c", .box = "-0.75 0 2.5 2.5", .is_power = true},
    {.name = "mandel3", .step = "z = z^3 + c", .is_power = true},
    {.name = "mandel4", .step = "z = z^4 + c", .is_power = true},
    {.name = "mandel5", .step = "z = z^5 + c", .is_power = true},
    {.name = "mandel6", .step = "z = z^6 + c", .is_power = true},
    {.name = "mandel9", .step = "z = z^9 + c", .is_power = true},
    {.name = "mbar", .step = "z = sqr(conj(z)) + c", .box = "0 0 2.5 3.5", .is_power = true},
    // Its thirds are cut short, which decides the side of 1 that a root lies on.
    {"newton", "last = z, z = 0.66666666 * z + 0.3333333333 / sqr(z) + c", "0 0 2.5 2.5", "", XaosStart::Zero,
     kNewtonSetup, kNewtonTest},
    {"newton4", "last = z, z = (3 * z + 1 / z^3) / 4 + c", "0 0 2.5 2.5", "", XaosStart::Zero, kNewtonSetup,
     kNewtonTest},
    {"barnsley", kBarnsleyStep, "0 0 2.5 2.5", "-0.6 1.1", XaosStart::Zero},
    {"barnsley2", kSecondBarnsleyStep, "0 0 2.5 5.5", "-0.6 1.1", XaosStart::Zero},
    {"barnsley3", kThirdBarnsleyStep, "0 0 2.5 3.5", "0 0.4", XaosStart::Zero},
    {"symbarn", "z = (z + (1, 1) - 2 * (real(z) >= 0) - flip(2 * (imag(z) >= 0))) * c", "0 0 8 1", "1.3 1.3",
     XaosStart::Pixel, "", "|z| < 4 * p2"},
    {"octo", "next = z^3 + last, last = z + c, z = next", "0 0 2.5 2.5", "", XaosStart::Zero,
     "last = z, z = c, c = last, last = 0", "|last| < p2"},
    {"phoenix", "next = sqr(z) + real(c) + imag(c) * last, last = z, z = next", "0 0 2.5 2.5", "0.56667 -0.5",
     XaosStart::Pixel, "last = 0"},
    {"magnet", kMagnetStep, "1.5 0 3 4.4", "", XaosStart::Zero, "", kMagnetsTest, kMagnetsEnding},
    {"magnet2", kSecondMagnetStep, "1 0 3 3.2", "", XaosStart::Zero, "", kMagnetsTest, kMagnetsEnding},
    {"trice", "z = (sqr(z) + z) / 2 + c", "0 0 2.5 4.5"},
    {"catseye", "z = c / z + z / c", "0 0 2.5 4.5", "", XaosStart::Pixel, "", "|z| < p2 + 1e-5"},
    {"mlambda", kLambdaStep, "0 0 2.5 5.5", "0.5 0", XaosStart::Pixel, kSwap},
    {"manowar", kManowarStep, "0 0 2.5 2.5", "", XaosStart::Pixel, "last = z"},
    {"spider", kSpiderStep, "0 0 2.5 4.5"},
    {"beryl", "next = z + w, w = z * w, z = next", "-0.6 0 2 2", "1 0", XaosStart::Pixel, "w = c",
     "(|z| < 9) || (|w| < 4 * |z|)"},
    {"hornflake", "z = (1.5, -0.866) * z - (0.866, 1.5)", "-0.75 0 3.8756 3.8756", "", XaosStart::Pixel,
     "z = real(c) + flip(abs(imag(c)))",
     "(real(z) < 0 && imag(z) > 0 && sqrt(3) * (imag(z) - 1) < real(z)) == 0"},
    {"user", "", "0 0 5 5"},
});

// The point of the plane that a pixel stands for.
constexpr auto kXaosPlanes = std::to_array<std::string_view>({
    "",
    "pixel = 1 / pixel\n",
    "pixel = 1 / pixel + 0.25\n",
    "pixel = pixel / 2 - sqr(pixel) / 4\n",
    "pixel = 1 / pixel, pixel = pixel / 2 - sqr(pixel) / 4\n",
    "pixel = 1 / pixel + 1, pixel = pixel / 2 - sqr(pixel) / 4\n",
    "pixel = 1 / pixel - 1.40115\n",
});

Field point_argument(const Fields& commands, std::string_view name, std::string_view fallback) {
  const Field* command = commands.find(name);
  return command != nullptr ? with_arguments(*command, 2)
                            : commands.get(name, fallback.empty() ? "0 0" : fallback).split_at(" ");
}

// With no start, z begins as in any other formula. XaoS tests that first z, even if the user starts it
// elsewhere.
void add_user_formula(const Fields& commands, Recipe& recipe) {
  const Field given = first_argument(commands, "usrform", "(abs(re(z))+i*abs(im(z)))^2+c");
  const std::string step = typed_from_xaos(given);
  const std::string start = typed_from_xaos(first_argument(commands, "usrforminit", ""));
  if (step.empty()) given.refuse_formula("empty");
  recipe.loop = "z = " + step;
  const std::vector<std::string_view> words = split(step, " ()");
  if (std::ranges::count(words, "p") > 0) {
    recipe.start += "\nlast = z, p = 0";
    recipe.loop += "\np = last, last = z";
  }
  if (std::ranges::count(words, "n") > 0) {
    recipe.start += "\nn = 1, done = 0";
    recipe.loop += "\nn = done = done + 1";
  }
  if (!start.empty()) recipe.start += "\nz = " + start;
}

// `size` is what was tested before the last step.
std::string_view smoothing_of(const XaosFormula& formula) {
  if (formula.test == kMagnetsTest) return "before = size / 2500, after = |z| / 40000";
  if (formula.name == "octo") return "before = size, after = |last|";
  const bool has_none = !formula.test.starts_with("|z| < p2") || formula.name == "user";
  return has_none ? "" : "before = size, after = |z|";
}

}  // namespace

bool has_filter(const Fields& commands, std::string_view name) {
  const auto latest = std::ranges::find_if(commands.all(), [&](const Field& command) {
    return command.key == "filter" && command.item(0).is(name);
  });
  return latest != commands.all().end() && (latest->items.size() < 2 || latest->item(1).flag());
}

Field first_argument(const Fields& commands, std::string_view name, std::string_view fallback) {
  const Field* command = commands.find(name);
  return command != nullptr ? command->item(0) : commands.get(name, fallback);
}

const Field& with_arguments(const Field& command, std::size_t count) {
  if (command.items.size() != count)
    command.refuse(fmt::format("takes {} numbers, not {}", count, command.items.size()));
  return command;
}

XaosOrbit xaos_orbit(const Fields& commands) {
  const Field name = first_argument(commands, "formula", "mandel");
  const auto* formula =
      std::ranges::find_if(kXaosFormulas, [&](const XaosFormula& each) { return name.is(each.name); });
  if (formula == kXaosFormulas.end()) name.refuse_formula(excerpt(name.value));
  const bool is_julia = first_argument(commands, "julia", formula->julia_seed.empty() ? "#f" : "#t").flag();
  const std::string_view usual_seed =
      formula->setup == kNewtonSetup ? "1.0199502202048319698 0" : formula->julia_seed;
  const Field point = is_julia ? point_argument(commands, "juliaseed", usual_seed)
                               : point_argument(commands, "perturbation", "");
  const int plane = first_argument(commands, "plane", "0").whole(0, kXaosPlanes.size() - 1);
  const double bailout = first_argument(commands, "bailout", "4").real();

  const std::string smoothing(smoothing_of(*formula));
  XaosOrbit orbit{.ending = std::string(formula->ending), .smoothing = smoothing, .box = formula->box};
  Recipe& recipe = orbit.recipe;
  recipe.name = formula->name;
  recipe.arguments.parameters = {parameter_in(point), DecimalComplex::from(bailout)};
  // XaoS tests before each step, so a point may end with none. A power can take that step anyway, and so
  // stays a loop that deep views can skip along.
  const double seed_norm = std::norm(complex_in(point));
  if (formula->is_power && plane == 0 && bailout >= std::max(4.0, seed_norm) &&
      (is_julia || seed_norm == 0)) {
    if (is_julia) recipe.julia = point_in_list(point);
    recipe.arguments.parameters[0] = {};
    recipe.start = "z = c = pixel";
    recipe.loop = fmt::format("last = z, {}\n{}", formula->step, formula->test);
    orbit.counting =
        "size = |last|, started = size < p2, count = started * passes\nif (started == 0)\nz = last\nendif";
    return orbit;
  }
  const std::string_view start = is_julia                            ? "c = p1, z = pixel"
                                 : formula->start == XaosStart::Zero ? "c = pixel, z = p1"
                                                                     : "c = pixel, z = c + p1";
  recipe.start =
      fmt::format("{}{}\n{}\nstarted = {}", kXaosPlanes.at(plane), start, formula->setup, formula->test);
  recipe.loop = formula->step;
  if (formula->step.empty()) add_user_formula(commands, recipe);
  recipe.loop = fmt::format("size = |{}|\nif (started)\n{}\nendif\nstarted && ({})",
                            formula->name == "octo" ? "last" : "z", recipe.loop, formula->test);
  orbit.counting = "count = started * passes";
  return orbit;
}

}  // namespace mandelscope::formats
