#include "formula/catalogue/typed_formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <mutex>
#include <sstream>

#include "formula/maths/critical.hpp"
#include "formula/maths/dynamics.hpp"
#include "formula/syntax/parser.hpp"
#include "formula/syntax/syntax_error.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::catalogue {
namespace {

// "KEY = VALUES ; CAPTION", after the ;@ that begins it.
struct SettingLine {
  explicit SettingLine(std::string line) {
    const std::size_t remark = std::min(line.find(';'), line.size());
    std::getline(std::istringstream(line.substr(std::min(remark + 1, line.size()))) >> std::ws, caption,
                 '\r');
    line.resize(remark);
    has_equals_sign = line.find('=') != std::string::npos;
    std::ranges::replace_if(
        line, [](char letter) { return letter == '=' || letter == ','; }, ' ');
    words.str(line);
    const std::string spelling = word("");
    for (const unsigned char letter : spelling) key += static_cast<char>(std::tolower(letter));
    has_capitals = key != spelling;
  }

  std::string word(std::string fallback) {
    words >> fallback;
    return fallback;
  }

  std::string key;  // in lower case
  std::string caption;
  bool has_capitals = false;
  bool has_equals_sign = false;
  std::istringstream words;
};

// A view of that box, in round numbers, for a window of 4 by 3 or wider.
scene::View view_around(const maths::PlaneBox& box) {
  constexpr double kHeightAtZoomOne = 4;
  constexpr double kMargin = 1.3;  // the grid misses thin tips
  const double height = kMargin * std::max(box.height, box.width * 3 / 4);
  const int places = std::max(0, 2 - static_cast<int>(std::ceil(std::log10(height))));
  const auto rounded = [&](double part) {
    return Decimal::from_double(Decimal::parse(fmt::format("{:.{}f}", part, places)).to_double() + 0.0);
  };
  return {{rounded(box.centre.real()), rounded(box.centre.imag())},
          Decimal::parse(fmt::format("{:.2g}", kHeightAtZoomOne / height))};
}

}  // namespace

Notation notation_of(std::string_view text) {
  return maths::is_mathematics(text) ? Notation::Mathematics : Notation::Extended;
}

struct TypedFormula::Parsed {
  // What is neither in the text nor given is chosen for those arguments, or else for the text's own.
  Parsed(std::string typed, Notation notation, const Choices& given,
         const syntax::Arguments* chosen_for = nullptr)
      : text(std::move(typed)) {
    if (notation == Notation::Mathematics) {
      map = maths::read_map(text);
      arguments = map->arguments;
      captions = map->letters;
    } else {
      tree = notation == Notation::Extended ? syntax::parse_extended(text, slip) : syntax::parse(text);
    }
    read_settings();
    if (!map) return;
    map->arguments = chosen_for != nullptr ? *chosen_for : arguments;
    translate(given);
  }

  // What the text says comes first, then what is given, and the rest is found.
  void translate(const Choices& given) {
    const maths::Start found = maths::start_of(*map);
    choices.start = map->start || given.start.empty() ? found.text : given.start;
    choices.test = map->test.empty() ? given.test : map->test;
    if (choices.test.empty()) choices.test = maths::test_for(maths::fate_of(*map, found));
    if (found.is_a_guess && choices.start == found.text)
      slip = fmt::format(
          "no critical point of the formula was found, so z starts at {}; add ', z_0 = ...' to choose",
          found.text == "0" ? "0" : "c");
    if (look.empty() && !map->solved.empty() && !maths::reads(map->step, maths::kC)) look = "basins";
    translation = maths::translation_of(*map, choices.start, choices.test);
    try {
      tree = syntax::parse(translation);
    } catch (const syntax::SyntaxError& error) {
      throw syntax::SyntaxError(1, 1, fmt::format("with its start and test, {}", error.cause()));
    }
  }

  // It takes thousands of orbits, so it waits until it is needed, and the last one is kept.
  std::optional<scene::View> found_home(const syntax::Arguments& wanted) const {
    const std::scoped_lock lock(mutex);
    if (framed_for == wanted) return framed;
    maths::Map changed = *map;
    changed.arguments = wanted;
    const std::optional<maths::PlaneBox> box = maths::box_of(changed, maths::start_of(changed));
    framed_for = wanted;
    return framed = box ? std::optional(view_around(*box)) : std::nullopt;
  }

  void read_settings() {
    for (std::size_t first = 0; (first = text.find(";@", first)) != std::string::npos; first += 2) {
      SettingLine line(text.substr(first + 2, text.find('\n', first) - first - 2));
      const auto ignore = [this, &key = line.key](std::string_view cause) {
        ignored_settings.push_back(fmt::format("The setting ';@ {:.32}' was left out: {}.", key, cause));
      };
      try {
        if (!read_setting(line) && line.has_equals_sign)
          ignore("there are only p1 to p5, fn1 to fn4, view and look");
      } catch (const InputError& error) {
        // Version 2.0 took a key with capitals for a comment, so its scenes may hold anything after one.
        if (!line.has_capitals) throw syntax::SyntaxError::at(text, first, error.what());
        ignore(error.what());
      }
    }
  }

  // False for an unknown key. It changes nothing if it throws.
  bool read_setting(SettingLine& line) {
    if (line.key == "look") {
      look = line.word("");
      return true;
    }
    if (line.key == "view") {
      scene::View view;
      for (Decimal* part : {&view.centre.re, &view.centre.im})
        scene::check_coordinate(*part = Decimal::parse(line.word("")));
      scene::check_zoom(view.zoom = Decimal::parse(line.word("")));
      home = view;
      return true;
    }
    for (int index = 0; index < syntax::kParameters; ++index) {
      const bool is_letter = map && !line.key.empty() && line.key == map->letters[index];
      if (!is_letter && line.key != fmt::format("p{}", index + 1)) continue;
      DecimalComplex value;
      value.re = Decimal::parse(line.word(""));
      value.im = Decimal::parse(line.word("0"));
      if (!std::isfinite(std::abs(value.rounded()))) throw InputError("this parameter is too large");
      arguments.parameters[index] = value;
      if (!map || !line.caption.empty()) captions[index] = line.caption;
      return true;
    }
    for (int index = 0; index < syntax::kVariableFunctions; ++index) {
      if (line.key != fmt::format("fn{}", index + 1)) continue;
      const auto function = syntax::function_named(line.word(""));
      if (!function) throw InputError("this names no function");
      arguments.functions[index] = *function;
      return true;
    }
    return false;
  }

  std::string text;
  syntax::Tree tree;
  syntax::Arguments arguments;
  std::array<std::string, syntax::kParameters> captions;
  std::optional<scene::View> home;
  std::string look;
  std::vector<std::string> ignored_settings;
  std::string slip;

  // The rest is only for mathematics.
  std::optional<maths::Map> map;

  Choices choices;
  std::string translation;
  mutable std::mutex mutex;
  mutable std::optional<syntax::Arguments> framed_for;
  mutable std::optional<scene::View> framed;
};

TypedFormula::TypedFormula(std::string text, Notation notation, const Choices& choices)
    : parsed_(std::make_shared<Parsed>(std::move(text), notation, choices)), notation_(notation) {
  arguments = parsed_->arguments;
}

const std::string& TypedFormula::text() const {
  return parsed_->text;
}

const Choices& TypedFormula::choices() const {
  return parsed_->choices;
}

const std::string& TypedFormula::translation() const {
  return parsed_->translation;
}

const syntax::Tree& TypedFormula::tree() const {
  return parsed_->tree;
}

const std::string& TypedFormula::name() const {
  return tree().name;
}

std::optional<scene::View> TypedFormula::home() const {
  return parsed_->home || !parsed_->map ? parsed_->home : parsed_->found_home(arguments);
}

const std::string& TypedFormula::look() const {
  return parsed_->look;
}

const std::vector<std::string>& TypedFormula::ignored_settings() const {
  return parsed_->ignored_settings;
}

const syntax::Arguments& TypedFormula::default_arguments() const {
  return parsed_->arguments;
}

bool TypedFormula::uses_parameter(int index) const {
  return tree().reads[syntax::kP1 + index];
}

bool TypedFormula::uses_function(int index) const {
  return tree().calls[index];
}

const std::string& TypedFormula::caption(int index) const {
  return parsed_->captions[index];
}

std::string TypedFormula::warning() const {
  if (tree().unassigned.empty()) return parsed_->slip;
  const std::string& first = tree().unassigned.front();
  return fmt::format("the formula never assigns '{:.32}', so it is 0{}", first,
                     first == "i"   ? "; the imaginary unit is (0,1)"
                     : first == "c" ? "; the point is 'pixel'"
                                    : "");
}

void TypedFormula::choose_anew() {
  if (notation_ != Notation::Mathematics) return;
  try {
    parsed_ = std::make_shared<Parsed>(text(), notation_, Choices(), &arguments);
  } catch (const syntax::SyntaxError&) {
    // The new start would make the formula too long, so the old choices stay.
  }
}

bool TypedFormula::operator==(const TypedFormula& other) const {
  return arguments == other.arguments && notation_ == other.notation_ &&
         (parsed_ == other.parsed_ || (text() == other.text() && choices() == other.choices()));
}

}  // namespace mandelscope::catalogue
