#include "formats/kalles/kalles_recipes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/formulas.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

// p1 is the seed, p2 the factor and p3 the power. z is x + iy. Its cube is xu + iyv, and so is its fifth
// power where u and v are those of kQuintic.
struct KallesRecipe {
  int type;
  std::string_view name;
  std::string_view value;  // before c is added
  std::string_view before;
  bool converges = false;
};

constexpr std::string_view kParts = "x = real(z), y = imag(z)";
constexpr std::string_view kCubic = "x = real(z), y = imag(z), u = x^2 - 3 * y^2, v = 3 * x^2 - y^2";
constexpr std::string_view kQuartic = "x = real(z), y = imag(z), w = x^2 - y^2, u = real(z^4)";
constexpr std::string_view kQuintic =
    "x = real(z), y = imag(z), u = x^4 - 10 * (x * y)^2 + 5 * y^4, v = 5 * x^4 - 10 * (x * y)^2 + y^4";
constexpr std::string_view kSimon = "w = sqr(z * abs(z) - z)";
// It keeps z one below the point whose root is sought.
constexpr std::string_view kRoots =
    "w = (z + 1)^(p3 - 2), f = w * sqr(z + 1) - 1, g = p3 * w * (z + 1), h = p3 * (p3 - 1) * w";

constexpr auto kKallesRecipes = std::to_array<KallesRecipe>({
    {14, "CubicQuasiPerpendicular", "abs(x) * u - flip(y * abs(v))", kCubic},
    {76, "Variation2", "-x * u - flip(y * abs(v))", kCubic},
    {84, "CubicCelticQuasiPerpendicular", "abs(x * u) - flip(y * abs(v))", kCubic},
    {85, "CubicQuasiPerpendicularShip", "abs(y) * v - flip(x * abs(u))", kCubic},
    {86, "CubicQuasiPerpendicularBuffalo", "abs(y * v) - flip(x * abs(u))", kCubic},
    {31, "QuinticQuasiPerpendicular", "abs(x) * u - flip(y * abs(v))", kQuintic},
    {32, "QuinticQuasiHeart", "abs(x) * u + flip(y * abs(v))", kQuintic},
    {87, "QuinticQuasiPerpendicularShip", "abs(y) * v - flip(x * abs(u))", kQuintic},
    {88, "QuinticQuasiPerpendicularBuffalo", "abs(y * v) - flip(x * abs(u))", kQuintic},
    {89, "QuinticQuasiPerpendicularCeltic", "abs(x * u) - flip(y * abs(v))", kQuintic},
    {90, "QuinticQuasiCelticHeart", "abs(x * u) + flip(y * abs(v))", kQuintic},
    {23, "FalseQuasiPerpendicular", "u - flip(4 * x * y * abs(w))", kQuartic},
    {24, "FalseQuasiHeart", "u + flip(4 * x * y * abs(w))", kQuartic},
    {25, "CelticFalseQuasiPerpendicular", "abs(u) - flip(4 * x * y * abs(w))", kQuartic},
    {26, "CelticFalseQuasiHeart", "abs(u) + flip(4 * x * y * abs(w))", kQuartic},
    {34, "ImagQuasiPerpendicular", "u + flip(4 * x * abs(y * w))", kQuartic},
    {35, "RealQuasiPerpendicular", "u - flip(4 * y * abs(x * w))", kQuartic},
    {36, "RealQuasiHeart", "u + flip(4 * y * abs(x * w))", kQuartic},
    {37, "CelticImagQuasiPerpendicular", "abs(u) + flip(4 * x * abs(y * w))", kQuartic},
    {38, "CelticRealQuasiPerpendicular", "abs(u) - flip(4 * y * abs(x * w))", kQuartic},
    {39, "CelticRealQuasiHeart", "abs(u) + flip(4 * y * abs(x * w))", kQuartic},
    {41, "HpdzBuffalo", "sqr(abs(z)) - abs(z)"},
    {42, "RedshiftRider1", "p2 * z^2 + z^3"},
    {43, "RedshiftRider2", "p2 * z^2 - z^3"},
    {44, "RedshiftRider3", "2 * z^2 - z^3"},
    {45, "RedshiftRider4", "p2 * z^2 + z^4"},
    {46, "RedshiftRider5", "p2 * z^2 - z^4"},
    {47, "RedshiftRider6", "p2 * z^2 + z^5"},
    {48, "RedshiftRider7", "p2 * z^2 - z^5"},
    {49, "RedshiftRider8", "p2 * z^2 + z^6"},
    {50, "RedshiftRider9", "p2 * z^2 - z^6"},
    {52, "GeneralQuadraticMinus", "x^2 - y^2 + flip(2 * real(p2) * x * y + imag(p2) * x^2)", kParts},
    {53, "GeneralQuadraticPlus", "x^2 + y^2 + flip(2 * real(p2) * x * y + imag(p2) * x^2)", kParts},
    {69, "AbsGeneralQuadraticMinus", "x^2 - y^2 + flip(2 * real(p2) * abs(x * y) + imag(p2) * x^2)", kParts},
    {70, "AbsGeneralQuadraticPlus", "x^2 + y^2 + flip(2 * real(p2) * abs(x * y) + imag(p2) * x^2)", kParts},
    {57, "Mothbrot1x3", "z * abs(z)^3"},
    {61, "Mothbrot2x3", "z^2 * abs(z)^3"},
    {64, "Mothbrot1x5", "z * abs(z)^5"},
    {71, "Omnibrot", "z^2 * exp(2 * p2 / z)"},
    {72, "HiddenMandelbrot", "x^2 - y^2 + flip(2 * x * y * (1 - sin(2 * x * y)))", kParts},
    {73, "HiddenMandelbrotCos", "x^2 - y^2 + flip(real(p2) * x * y * (imag(p2) + cos(real(p2) * x * y)))",
     kParts},
    {74, "Polarbrot", "z^p3 * cabs(z)^real(p2)"},
    {75, "Variation1", "x^2 - y * abs(y) + flip(2 * x * y)", kParts},
    {77, "Variation3", "x^2 - y^2 * (3 + 4 * y) + flip(2 * x * y)", kParts},
    {78, "Variation4", "x^2 - y * abs(y) + flip(2 * x * abs(y))", kParts},
    {79, "Variation5", "sqr(z + p2 / z)"},
    {80, "Simon0139", "w", kSimon},
    {81, "Simon0139Ship", "real(w) + flip(abs(imag(w)))", kSimon},
    {82, "Simon0139Celtic", "abs(real(w)) + flip(imag(w))", kSimon},
    {83, "Simon0139Buffalo", "abs(w)", kSimon},
    {92, "Exponential", "exp(z)"},
    {93, "Cosbrot", "cos(z)"},
    {94, "Sinbrot", "sin(z)"},
    {95, "Talis", "z^p3 / (1 + z^(p3 - 1))"},
    {96, "NewtonMandelbrot", "z^4 / (4 * sqr(z + 1)) + z^2 / (z + 1)"},
    {97, "Nova", "(2 * z^3 / 3 - 2 * z - 1) / sqr(z + 1) + 1", "", true},
    {98, "NewtonNova", "z - f / g", kRoots, true},
    {99, "HalleyNova", "z - 2 * f * g / (2 * g^2 - f * h)", kRoots, true},
    {100, "SchroderNova", "z - f * g / (g^2 - f * h)", kRoots, true},
    {102, "HouseholderNova", "z - f / g * (1 + f * h / (2 * g^2))", kRoots, true},
});

Recipe recipe_with(std::string_view name, std::string loop, const Fields& fields) {
  const auto pair = [&](std::string_view re, std::string_view im, std::string_view usual) {
    return parameter_of(fields.get(re, usual), fields.get(im, "0"));
  };
  Recipe recipe{std::string(name), "z = p1, c = pixel", std::move(loop)};
  recipe.arguments.parameters = {pair("SeedR", "SeedI", "0"), pair("FactorAR", "FactorAI", "1"),
                                 DecimalComplex::from(fields.get("Power", "2").real())};
  return recipe;
}

constexpr std::string_view kEscapeTest = "|z| < 1e8";

}  // namespace

std::optional<Recipe> kalles_recipe(int type, const Fields& fields) {
  const auto* known = std::ranges::find(kKallesRecipes, type, &KallesRecipe::type);
  if (known == kKallesRecipes.end()) return std::nullopt;
  return recipe_with(known->name,
                     fmt::format("{}\n{}z = {} + c\n{}", known->before, known->converges ? "last = z, " : "",
                                 known->value, known->converges ? "|z - last| > 1e-12" : kEscapeTest),
                     fields);
}

Recipe kalles_recipe(const graph::FormulaLine& line, const Fields& fields) {
  // In the order of Operation::Kind.
  constexpr auto kStatements = std::to_array<std::string_view>(
      {"kept = z", "z = z * kept", "z = sqr(z)", "z = abs(real(z)) + flip(imag(z))",
       "z = real(z) + flip(abs(imag(z)))", "z = -conj(z)", "z = conj(z)", "z = z * "});
  std::string loop = "kept = z\n";
  for (const graph::Operation& operation : line) {
    loop += kStatements.at(static_cast<std::size_t>(operation.kind));
    loop += operation.kind == graph::Operation::Kind::Rotate
                ? literal_of({operation.rotor.cosine, operation.rotor.sine}) + "\n"
                : "\n";
  }
  return recipe_with("Seeded", fmt::format("{}z = z + c\n{}", loop, kEscapeTest), fields);
}

}  // namespace mandelscope::formats
