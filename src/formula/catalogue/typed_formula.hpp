#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formula/syntax/function.hpp"
#include "scene/view/view.hpp"

namespace mandelscope::syntax {
struct Tree;
}  // namespace mandelscope::syntax

namespace mandelscope::catalogue {

// How a typed formula's text is read.
enum class Notation {
  Fractint,     // to the letter, as in other programs' files and in scenes up to format 3
  Extended,     // the same, as a user types it
  Mathematics,  // as in a book: z^3 + c
};

// The notation of text that a user gives: mathematics, unless it has a colon, braces around it or the word
// "pixel".
Notation notation_of(std::string_view text);

// What mathematics leaves unsaid, in Fractint's language. Whichever is empty is found.
struct Choices {
  std::string start;
  std::string test;

  bool operator==(const Choices&) const = default;
};

// A formula as text, with the values of its parameters. Copies share the text and its tree.
class TypedFormula {
 public:
  // A body, or an entry "NAME { BODY }". Comments such as ";@ p1 = 3, 0" give the arguments, the home
  // view and the look. Throws syntax::SyntaxError, an InputError that has the word "formula", the line and
  // the column.
  explicit TypedFormula(std::string text, Notation notation = Notation::Fractint,
                        const Choices& choices = {});

  const std::string& text() const;
  Notation notation() const { return notation_; }
  // Both are empty unless it is mathematics. The translation is the same formula in Fractint's language.
  const Choices& choices() const;
  const std::string& translation() const;
  const syntax::Tree& tree() const;
  // Empty for a bare body.
  const std::string& name() const;
  // The one that the text gives, or for mathematics the one that frames the set under the present arguments.
  std::optional<scene::View> home() const;
  // The name of the preset that it asks to be shown in at first, if any.
  const std::string& look() const;
  // A sentence for each ";@" comment that looks like a setting and is none.
  const std::vector<std::string>& ignored_settings() const;
  // What the text itself gives.
  const syntax::Arguments& default_arguments() const;

  // Each index is from 0.
  bool uses_parameter(int index) const;
  bool uses_function(int index) const;
  // What the text says that a parameter is for, if anything.
  const std::string& caption(int index) const;
  // Empty unless something in it is likely to be a slip.
  std::string warning() const;

  // After a user has changed the arguments of mathematics: finds the start and the test that suit them.
  void choose_anew();

  bool operator==(const TypedFormula& other) const;

  syntax::Arguments arguments;

 private:
  struct Parsed;
  std::shared_ptr<const Parsed> parsed_;
  Notation notation_;
};

}  // namespace mandelscope::catalogue
