#include "formats/others/gnofract_look.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/importer.hpp"
#include "formats/neighbours.hpp"
#include "formats/palettes/colours.hpp"
#include "formats/shades.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

constexpr double kGradientTurn = 256;  // in iterations

// The shade is 256 for a turn of the gradient. {0} is the colouring's bailout, and {1} its other parameter.
struct GnofractColouring {
  std::string_view name;
  std::string_view shade;
  std::string_view parameter;
  std::string_view usual_value;
  std::string_view is_solid;
};

constexpr std::string_view kPotentialShade = "count + {0} / (|z| + 1e-9)";

// The first six are in the order of the numbers that old files give.
constexpr auto kGnofractColourings = std::to_array<GnofractColouring>({
    {"default", "count"},
    {"continuous_potential", kPotentialShade},
    {"zero"},
    {"ejection_distance", "256 * {0} / (|z| + 1e-9)"},
    {"decomposition", "64 * (real(z) < 0) + 128 * (imag(z) < 0)"},
    {"external_angle", "128 * imag(log(z)) / pi + 256 * (imag(log(z)) < 0)"},
    {"biomorph", kPotentialShade, "zlimit", "2", "(|real(z)| < {1}) || (|imag(z)| < {1})"},
    {"continuous_decomposition",
     "count + {0} / (|z| + 1e-9) + ({1}) * (64 * (real(z) < 0) + 128 * (imag(z) < 0))", "quadfactor", "1"},
});
constexpr int kNumberedColourings = 6;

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

// Gnofract 4D blends the levels of sRGB, and does not blend back from the end to the start.
scene::Palette ramp_of(std::vector<scene::ColourStop> stops) {
  sort_by_position(stops);
  if (stops.front().position > 0) stops.insert(stops.begin(), {0, {0, 0, 0}});
  if (stops.back().position < 1) stops.push_back({1, stops.back().colour});
  // Twice, since a ramp of few stops needs more between them than one pass adds.
  return blended_in_srgb(blended_in_srgb({.stops = std::move(stops)}, Easing::None), Easing::None);
}

// The first colour is the outer solid one, and the others lie that far apart.
void take_list(const std::vector<Rgba8>& list, double spacing, GnofractColours& colours) {
  std::vector<scene::ColourStop> stops;
  for (std::size_t index = 1; index < list.size(); ++index)
    stops.push_back({std::min(1.0, spacing * static_cast<double>(index - 1)), list[index]});
  colours.outer_solid = list.front();
  colours.gradient = ramp_of(stops.empty() ? std::vector<scene::ColourStop>{{0, list.front()}} : stops);
}

std::vector<Rgba8> hex_colours(const Field& data) {
  constexpr std::size_t kDigitsEach = 6;
  std::vector<Rgba8> list;
  for (std::size_t at = 0; at < data.value.size() || list.empty(); at += kDigitsEach) {
    list.push_back(colour_from_hex({data.key, data.value.substr(at, kDigitsEach), data.line}));
    check_value_count(list.size(), data.line);
  }
  return list;
}

// Lines of POSITION=RRGGBBAA.
scene::Palette listed_stops(const Field& list) {
  std::vector<scene::ColourStop> stops;
  for (const Field& line : list.split_at("\n").items) {
    const Field parts = line.split_at("=");
    Rgba8 colour = colour_from_hex(parts.item(1));
    colour.a = 255;
    stops.push_back({std::clamp(parts.item(0).real(), 0.0, 1.0), colour});
  }
  if (stops.empty()) list.refuse("there are no colours");
  return ramp_of(stops);
}

// Each primary climbs at its own rate, and wraps round.
std::string tint_of(double red, double green, double blue) {
  std::string text;
  for (const auto& [primary, rate] : {std::pair{"red", red}, {"green", green}, {"blue", blue}})
    text += fmt::format("{0} = floor(count * {1}), {0} = {0} - 256 * floor({0} / 256)\n", primary,
                        (rate + 1) * 255 / 256);
  return text;
}

std::string solid_shade(Rgba8 colour) {
  return fmt::format("red = {}, green = {}, blue = {}{}", colour.r, colour.g, colour.b, true_colour_shade());
}

// How the inside or the outside is coloured.
class GnofractSide {
 public:
  GnofractSide(const Fields& fields, std::string name, std::string_view usual,
               std::vector<std::string>& notes)
      : fields_(fields), name_(std::move(name)) {
    const Field* numbered = fields.find(name_);
    const Field given =
        get("function", numbered != nullptr
                            ? kGnofractColourings.at(numbered->whole(0, kNumberedColourings - 1)).name
                            : usual);
    const auto named = [](const Field& field) {
      return std::ranges::find_if(kGnofractColourings,
                                  [&](const GnofractColouring& each) { return field.is(each.name); });
    };
    colouring_ = named(given);
    const Field transfer = get("_transfer", "ident");
    density = get("_density", "1").real();
    offset = get("_offset", "0").real();
    if (colouring_ == kGnofractColourings.end() || !get("formulafile", "gf4d.cfrm").is("gf4d.cfrm") ||
        density <= 0 || !(syntax::function_named(transfer.value) || transfer.is("cube"))) {
      notes.push_back(fmt::format("The {} colouring, {}, was left out.", name_, excerpt(given.value)));
      colouring_ = named({.value = std::string(usual)});
      density = 1;
    } else if (!transfer.is("ident")) {
      transfer_ = transfer.is("cube") ? "(shade / 256)^3" : fmt::format("{}(shade / 256)", transfer.value);
    }
  }

  bool is_solid() const { return colouring_->shade.empty(); }
  bool is_count() const { return colouring_->shade == "count" && transfer_.empty(); }
  bool reads_count() const { return contains(colouring_->shade, "count"); }
  bool may_be_solid() const { return !colouring_->is_solid.empty(); }

  // Before the density and the offset. `last` goes on with the shade, unless that is the solid colour.
  std::string statements(const std::string& last, Rgba8 solid) const {
    if (is_solid()) return solid_shade(solid);
    std::string text = "shade = " + filled(colouring_->shade);
    if (!transfer_.empty()) text += "\nshade = 256 * " + transfer_;
    if (!may_be_solid()) return text + last;
    return fmt::format("if ({})\n{}else\n{}\nendif", filled(colouring_->is_solid), solid_shade(solid),
                       text + last);
  }

  double density = 1;
  double offset = 0;

 private:
  Field get(std::string_view key, std::string_view usual) const {
    return fields_.get(fmt::format("{}.{}", name_, key), usual);
  }

  std::string filled(std::string_view text) const {
    const double parameter =
        colouring_->parameter.empty() ? 0 : get(colouring_->parameter, colouring_->usual_value).real();
    return fmt::format(fmt::runtime(text), gnofract_bailout(fields_, name_), parameter);
  }

  const Fields& fields_;
  std::string name_;
  const GnofractColouring* colouring_ = nullptr;
  std::string transfer_;
};

}  // namespace

double gnofract_bailout(const Fields& fields, std::string_view section) {
  const double of_all = fields.get("bailout", "0").real();
  return of_all != 0 ? of_all : fields.get(fmt::format("{}.bailout", section), "4").real();
}

GnofractColours gnofract_colours(const Fields& fields, const std::filesystem::path& file,
                                 std::vector<std::string>& notes) {
  const std::string section = fields.find("colorizer.colorizer") != nullptr ? "colorizer." : "colors.";
  const auto find = [&](std::string_view key) { return fields.find(section + std::string(key)); };
  GnofractColours colours;
  if (const Field* gradient =
          find("gradient") != nullptr ? find("gradient") : fields.find("function._gradient"))
    colours.gradient = read_gradient(*gradient);
  if (const Field* list = find("colorlist")) colours.gradient = listed_stops(*list);
  if (const Field* data = find("colordata")) {
    const std::vector<Rgba8> list = hex_colours(*data);
    take_list(list, 1 / std::max(1.0, static_cast<double>(list.size()) - 2), colours);
  }
  if (const Field* name = find("file")) {
    const std::vector<Rgba8> list = map_beside(file, name->value);
    list.empty() ? notes.push_back(missing_map_note(name->value)) : take_list(list, 1.0 / 255, colours);
  }
  if (const Field solids = fields.get(section + "solids", "").split_at("\n"); solids.items.size() > 1) {
    colours.outer_solid = colour_from_hex(solids.item(0));
    colours.inner_solid = colour_from_hex(solids.item(1));
    colours.inner_solid.a = 255;
  }
  if (fields.get(section + "colorizer", "1").is("0")) {
    const auto rate = [&](const char* primary) { return fields.get(section + primary, "0").real(); };
    colours.tint = tint_of(rate("red"), rate("green"), rate("blue"));
  } else if (fields.get("outer.function", "").is("rgb")) {
    const Field rates = fields.get("outer.col", "(1,0,0)").split_at("(,)");
    colours.tint = tint_of(rates.item(0).real(), rates.item(1).real(), rates.item(2).real());
  }
  return colours;
}

scene::Look gnofract_look(const Fields& fields, const GnofractColours& colours, Recipe& recipe,
                          std::vector<std::string>& notes) {
  std::vector<std::string> unused_notes;
  const GnofractSide outer(fields, "outer", "continuous_potential", colours.tint ? unused_notes : notes);
  const GnofractSide inner(fields, "inner", "zero", notes);
  scene::Look look = banded_look(kGradientTurn / outer.density);
  look.interior = colours.inner_solid;
  scene::Layer& layer = look.base();
  layer.palette = colours.gradient.value_or(even_palette({{255, 255, 255}}));
  layer.softens = false;
  layer.offset = outer.offset - std::floor(outer.offset);

  const bool has_true_colour =
      colours.tint || outer.is_solid() || outer.may_be_solid() || inner.may_be_solid();
  // The layer has the outside's density and offset, so the inside's are given in those terms.
  const std::string wrapping = wrapped_shade(layer.cycle_length);
  // Beside a tint, Gnofract 4D looks up no gradient, and so leaves such an inside black.
  if (colours.tint && !inner.is_solid()) look.interior = {0, 0, 0};
  ShadeRules rules{.common = "count = passes - 1"};
  if (!colours.tint && !inner.is_solid()) {
    rules.common += " + inside";
    if (inner.reads_count() && !fields.get("periodicity", "1").is("0"))
      notes.emplace_back(
          "The inside is coloured at the iteration limit, where Gnofract 4D stops at the first cycle that it "
          "finds.");
    rules.inside =
        inner.statements(fmt::format("\nshade = shade * {} + ({}){}", inner.density / outer.density,
                                     (inner.offset - outer.offset) * layer.cycle_length, wrapping),
                         colours.inner_solid);
  }
  if (colours.tint) {
    rules.outside = *colours.tint + true_colour_shade();
  } else if (outer.is_count() && inner.is_solid()) {
    rules = {.outside = "shade = smooth"};
    count_passes(layer, 1);
    layer.least = 0;
  } else {
    rules.outside = outer.statements(has_true_colour ? wrapping : "", colours.outer_solid);
  }
  set_colouring(recipe, rules, 0);
  if (has_true_colour) add_true_colour(look);
  return look;
}

}  // namespace mandelscope::formats
