#pragma once

#include <optional>
#include <string>

#include "formula/catalogue/fractal.hpp"
#include "formula/syntax/syntax_error.hpp"

namespace mandelscope::app {

// The text in the formula editor. The fractal stays what it is until the text is applied, since even a text
// with no error may be half typed.
class FormulaDraft {
 public:
  // Starts again from the fractal's text, if its formula was changed elsewhere.
  void follow(const catalogue::Fractal& fractal);
  // After an edit of `text`. The arguments keep their values, but for those whose ;@ line has changed.
  void read();
  // Changes nothing while the text has an error.
  void apply_to(catalogue::Fractal& fractal);

  // Whether the text is not that of the fractal that it follows.
  bool is_pending() const { return text != followed_text_; }
  bool is_mathematics() const { return catalogue::notation_of(text) == catalogue::Notation::Mathematics; }
  const std::optional<syntax::SyntaxError>& error() const { return error_; }
  // Where the error is, in bytes of the text.
  std::optional<int> error_offset() const;
  // What the last text with no error gave.
  const catalogue::Fractal& fractal() const { return fractal_; }
  // About that: what may be a slip, or else empty, and how deep it zooms.
  const std::string& warning() const { return warning_; }
  const std::string& reach() const { return reach_; }

  std::string text;

 private:
  void describe(const catalogue::Fractal& fractal);

  std::optional<catalogue::Fractal> followed_;
  std::string followed_text_;
  catalogue::Fractal fractal_;
  std::optional<syntax::SyntaxError> error_;
  std::string warning_;
  std::string reach_;
};

}  // namespace mandelscope::app
