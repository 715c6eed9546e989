#include "formula/catalogue/typed_formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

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

}  // namespace

struct TypedFormula::Parsed {
  explicit Parsed(std::string typed) : text(std::move(typed)), tree(syntax::parse(text)) {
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
      if (line.key != fmt::format("p{}", index + 1)) continue;
      DecimalComplex value;
      value.re = Decimal::parse(line.word(""));
      value.im = Decimal::parse(line.word("0"));
      if (!std::isfinite(std::abs(value.rounded()))) throw InputError("this parameter is too large");
      arguments.parameters[index] = value;
      captions[index] = line.caption;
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
};

TypedFormula::TypedFormula(std::string text, Notation notation)
    : parsed_(std::make_shared<Parsed>(std::move(text))), notation_(notation) {
  arguments = parsed_->arguments;
}

const std::string& TypedFormula::text() const {
  return parsed_->text;
}

const syntax::Tree& TypedFormula::tree() const {
  return parsed_->tree;
}

const std::string& TypedFormula::name() const {
  return tree().name;
}

const std::optional<scene::View>& TypedFormula::home() const {
  return parsed_->home;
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
  if (tree().unassigned.empty()) return {};
  const std::string& first = tree().unassigned.front();
  return fmt::format("the formula never assigns '{:.32}', so it is 0{}", first,
                     first == "i"   ? "; the imaginary unit is (0,1)"
                     : first == "c" ? "; the point is 'pixel'"
                                    : "");
}

bool TypedFormula::operator==(const TypedFormula& other) const {
  return arguments == other.arguments && notation_ == other.notation_ &&
         (parsed_ == other.parsed_ || text() == other.text());
}

}  // namespace mandelscope::catalogue
