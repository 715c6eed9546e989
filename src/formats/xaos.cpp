// XaoS's positions (.xpf): commands in parentheses, carried out in order.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/colours.hpp"
#include "formats/formulas.hpp"
#include "formats/importer.hpp"
#include "formats/text.hpp"
#include "model/navigation.hpp"
#include "model/transform.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope {
namespace {

// Reads each command as a field whose items are its arguments.
class CommandReader {
 public:
  explicit CommandReader(std::string_view text) : rest_(text) {}

  bool at_command() { return skip_blanks() && rest_.starts_with('('); }

  std::optional<Field> next() {
    if (!skip_blanks()) return std::nullopt;
    if (!at_command()) refuse_line(line_, excerpt(take_word()) + " stands outside any command");
    Field command{.line = line_};
    take(1);
    skip_blanks();
    command.key = lower_case(take_word());
    while (skip_blanks() && !is_one_of(rest_.front(), "()")) {
      check_value_count(command.items.size(), line_);
      command.items.push_back({command.key.substr(0, kLongestName), std::string(take_word()), command.line});
    }
    if (!rest_.starts_with(')'))
      refuse_line(command.line, excerpt(command.key) + " lacks its closing parenthesis");
    take(1);
    return command;
  }

 private:
  static constexpr std::size_t kLongestName = 40;

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    line_ += static_cast<int>(std::count(taken.begin(), taken.end(), '\n'));
    return taken;
  }

  // Whether anything is left after the spaces and comments.
  bool skip_blanks() {
    take(rest_.find_first_not_of(kSpaces));
    while (rest_.starts_with(';')) {
      take(rest_.find('\n'));
      take(rest_.find_first_not_of(kSpaces));
    }
    return !rest_.empty();
  }

  // Without the quotes of a "string" or the mark of a 'keyword.
  std::string_view take_word() {
    if (!rest_.starts_with('"')) return trimmed(take(rest_.find_first_of(" \t\n\v\f();")), "'");
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    return trimmed(take(end + 1), "\"");
  }

  std::string_view rest_;
  int line_ = 1;
};

// The commands in force, the latest of each kind first.
Fields final_commands(std::string_view text) {
  std::vector<Field> commands;
  CommandReader reader(text);
  for (std::size_t count = 1; std::optional<Field> command = reader.next(); ++count) {
    check_value_count(count, command->line);
    if (command->key == "initstate") commands.clear();
    if (command->key == "formula") {
      std::erase_if(commands, [](const Field& earlier) {
        return earlier.key == "view" || earlier.key == "angle" || earlier.key == "perturbation" ||
               earlier.key.starts_with("julia");
      });
    }
    commands.push_back(std::move(*command));
  }
  std::reverse(commands.begin(), commands.end());
  return Fields(std::move(commands));
}

Field argument(const Fields& commands, std::string_view name, std::string_view fallback) {
  const Field* command = commands.find(name);
  return command != nullptr ? command->item(0) : commands.get(name, fallback);
}

// A number with spaces in it would pass for two.
const Field& with_arguments(const Field& command, std::size_t count) {
  if (command.items.size() != count) {
    command.refuse(fmt::format("takes {} numbers, not {}", count, command.items.size()));
  }
  return command;
}

DecimalComplex point_of(const Field* command) {
  if (command == nullptr) return {};
  return {with_arguments(*command, 2).item(0).coordinate(), command->item(1).coordinate()};
}

Formula read_formula(const Fields& commands, bool julia) {
  const Field formula = argument(commands, "formula", "mandel");
  if (formula.is("user"))
    formula.refuse_formula("the user's own, " + excerpt(argument(commands, "usrform", "").value));
  const std::string name = lower_case(formula.value);
  const bool is_power = name.size() == 7 && name.starts_with("mandel") && is_one_of(name.back(), "34569");
  if (name != "mandel" && name != "mbar" && !is_power) formula.refuse_formula(excerpt(formula.value));
  const Field plane = argument(commands, "plane", "0");
  if (plane.real() != 0)
    plane.refuse_formula(fmt::format("'{}' remapped to XaoS's plane {}", name, plane.real()));
  const DecimalComplex start = point_of(commands.find("perturbation"));
  if (!julia && !(start.re.is_zero() && start.im.is_zero())) {
    commands.require("perturbation").refuse_formula(excerpt(name) + " with a perturbed start");
  }
  return formula_of(formula, name == "mbar" ? "negy P" : "P", is_power ? name.back() - '0' : 2);
}

// XaoS fits the box inside its window, which we take to be 16:9.
View read_view(const Field* box, const Field& formula) {
  constexpr long kBits = 80;
  if (box == nullptr)
    return {{Decimal::parse(formula.is("mandel") ? "-0.75" : "0"), {}},
            formula.is("mbar") ? Decimal::from_double(4 / 3.5) : Decimal::parse("1.6")};
  View view{{with_arguments(*box, 4).item(0).coordinate(), box->item(1).coordinate()}};
  const Decimal height = box->item(3).number();
  const Decimal height_for_width = scaled(box->item(2).number(), 9.0 / 16);
  BigFloat extent(height.log2_abs() < height_for_width.log2_abs() ? height_for_width : height, kBits);
  if (mpfr_zero_p(extent.get()) != 0) box->refuse("the width and height are 0");
  mpfr_abs(extent.get(), extent.get(), MPFR_RNDN);
  box->located([&] {
    view.zoom = (BigFloat(4, kBits) / extent).to_decimal(15);
    check_zoom(view.zoom);
  });
  return view;
}

std::optional<Palette> read_palette(const Fields& commands) {
  const Field* list = commands.find("palettecolors");
  if (list == nullptr || list->items.empty()) return std::nullopt;
  std::vector<Rgba8> colours;
  for (const Field& item : list->items) colours.push_back(colour_from_hex(item));
  return even_palette(colours);
}

std::vector<std::string> notes_on(const Fields& commands, bool has_colours) {
  std::set<std::string> notes;
  for (const Field& command : commands.all()) {
    const std::string& name = command.key;
    if (name.ends_with("palette") && !has_colours) {
      notes.emplace("The colours were left out: the file names only the seed of XaoS's random palette.");
    } else if (name == "filter") {
      notes.insert(fmt::format("The filter {} was left out.", excerpt(command.item(0).value)));
    } else if (name.ends_with("coloring") || name == "bailout" || name == "cycling") {
      notes.insert(fmt::format("The setting {} was left out.", excerpt(name)));
    } else if (name.starts_with("morph") || name == "animateview") {
      notes.emplace("The animation was left out.");
    }
  }
  return {notes.begin(), notes.end()};
}

bool recognises(std::string_view text) {
  return has_line(text, {"(initstate", "(view", "(formula"});
}

Document read(const Source& source) {
  constexpr double kIterationsPerColour = 8;
  const Fields commands = final_commands(source.text);
  Document document{.format = "XaoS position", .palette = read_palette(commands)};
  if (source.colours_only) return document;

  const bool julia = argument(commands, "julia", "#f").flag();
  Scene scene{.view = read_view(commands.find("view"), argument(commands, "formula", "mandel")),
              .fractal = Fractal{.formula = read_formula(commands, julia)},
              .iterations = argument(commands, "maxiter", "170").iterations()};
  scene.view.transform = rotation_matrix(-argument(commands, "angle", "0").real()) * kFlip;
  if (julia) scene.fractal.julia = point_of(commands.find("juliaseed"));
  if (document.palette) {
    scene.look = banded_look(kIterationsPerColour * static_cast<double>(document.palette->stops.size()));
  }
  document.scene = scene;
  document.notes = notes_on(commands, document.palette.has_value());
  return document;
}

}  // namespace

const Importer kXaos{recognises, read};

}  // namespace mandelscope
