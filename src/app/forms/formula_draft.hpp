#pragma once

#include <optional>
#include <string>

#include "formula/catalogue/fractal.hpp"
#include "formula/syntax/syntax_error.hpp"

namespace mandelscope::app {

// Whether they differ at most in their arguments and Julia constants.
bool has_same_text(const catalogue::Fractal& a, const catalogue::Fractal& b);

// The text in the formula editor. While it has an error, the fractal stays what it last was.
class FormulaDraft {
 public:
  // Starts again from the fractal's text, if its formula was changed elsewhere.
  void follow(const catalogue::Fractal& fractal);
  // After an edit of `text`. The arguments keep their values, but for those whose ;@ line has changed.
  void apply_to(catalogue::Fractal& fractal);

  const std::optional<syntax::SyntaxError>& error() const { return error_; }
  // About the fractal that it follows: what may be a slip, or else empty, and how deep it zooms.
  const std::string& warning() const { return warning_; }
  const std::string& reach() const { return reach_; }

  std::string text;

 private:
  void describe(const catalogue::Fractal& fractal);

  std::optional<catalogue::Fractal> followed_;
  std::optional<syntax::SyntaxError> error_;
  std::string warning_;
  std::string reach_;
};

}  // namespace mandelscope::app
