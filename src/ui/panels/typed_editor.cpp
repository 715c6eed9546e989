#include "ui/panels/typed_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <vector>

#include "app/wording.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// Tints the error's line in the field that was drawn last, and underlines its character.
void mark_error(std::string_view words, const syntax::SyntaxError& error) {
  const std::optional<TextArea> field = last_text_area();
  if (!field) return;
  for (int line = 1; line < error.line(); ++line) words.remove_prefix(words.find('\n') + 1);
  words = words.substr(0, words.find('\n'));
  const auto width_of = [&](int characters) {
    std::size_t bytes = 0;
    while (bytes < words.size() && ((words[bytes] & 0xc0) == 0x80 || characters-- > 0)) ++bytes;
    return ImGui::CalcTextSize(std::string(words.substr(0, bytes)).c_str()).x;
  };
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float bottom = field->low.y + padding.y - field->scroll.y + error.line() * ImGui::GetFontSize();
  const float start = field->low.x + padding.x - field->scroll.x;
  const float left = start + width_of(error.column() - 1);
  const float right = std::max(start + width_of(error.column()), left + em(0.5F));
  ImDrawList& list = *field->list;
  list.PushClipRect(field->clip_low, field->clip_high);
  list.AddRectFilled({field->low.x, bottom - ImGui::GetFontSize()}, {field->high.x, bottom},
                     (kWarningColour & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 36));
  list.AddRectFilled({left, bottom - em(0.06F)}, {right, bottom + em(0.12F)}, kWarningColour);
  list.PopClipRect();
}

void draw_part(const char* label, double& value, double& reach) {
  constexpr double kWidest = 1e300;
  constexpr double kNearEnd = 0.95;  // of the reach: the slider grows before its handle is stuck
  constexpr double kMostSlack = 16;  // it shrinks when small moves would be too coarse
  constexpr double kHeadroom = 1.5;
  const double size = std::abs(value);
  const bool is_ill_fitting =
      size > kNearEnd * reach || reach > kMostSlack * std::max(size, 1.0) || reach == 0;
  if (is_ill_fitting && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
    reach = std::clamp(std::exp2(std::ceil(std::log2(kHeadroom * size))), 2.0, kWidest);
  open_slider(label, value, -reach, reach, "%.6g");
  tooltip("Ctrl+click to type any value");
}

void draw_function(int index, syntax::Function& function) {
  std::vector<const char*> names;
  for (const std::string_view name : syntax::function_names()) names.push_back(name.data());
  int chosen = static_cast<int>(function);
  choice(fmt::format("fn{}", index + 1).c_str(), chosen, names);
  function = static_cast<syntax::Function>(chosen);
}

bool pick_example(std::string& text) {
  constexpr std::array kExamples{"z^3 + c",
                                 "z^n + c",
                                 "z^2 - 0.8 + 0.156i",
                                 "c z (1 - z)",
                                 "c sin z",
                                 "(|re z| + i|im z|)^2 + c",
                                 "z^3 + c/z^3",
                                 "z_{n+1} = z_n^2 + c - a z_{n-1}",
                                 "newton(z^4 + z - 1)",
                                 "halley(z^5 - 1)",
                                 "nova(z^3 - 1)"};
  if (!begin_choice("Examples", "Choose one")) return false;
  bool is_picked = false;
  for (const char* example : kExamples) {
    if (!option(example, text == example)) continue;
    text = example;
    is_picked = true;
  }
  ImGui::EndCombo();
  return is_picked;
}

// Gives whether the user wants to edit them.
bool draw_choices(const catalogue::TypedFormula& formula) {
  // What follows a comma only adds digits.
  const std::string& start = formula.choices().start;
  wrapped_text("Starts at z = " + start.substr(0, start.find(", z =")), kDimColour);
  wrapped_text("Goes on while " + formula.choices().test, kDimColour);
  const bool is_pressed = button("Edit as Fractint");
  tooltip("Spells out the start, the loop and the test. There |z| is the square of the modulus");
  return is_pressed;
}

std::string in_fractint_notation(const catalogue::TypedFormula& formula) {
  std::string text;
  for (int index = 0; index < syntax::kParameters; ++index) {
    const DecimalComplex& value = formula.arguments.parameters[index];
    if (formula.uses_parameter(index))
      text += fmt::format(";@ p{} = {}, {} ; {}\n", index + 1, value.re.text(), value.im.text(),
                          formula.caption(index));
  }
  return text + formula.translation();
}

}  // namespace

void TypedEditor::set_text(std::string text, catalogue::Fractal& fractal) {
  draft_.text = std::move(text);
  draft_.apply_to(fractal);
}

bool TypedEditor::draw(catalogue::Fractal& fractal, app::Drafts& drafts) {
  draft_.follow(fractal);
  wrapped_text(
      catalogue::notation_of(draft_.text) == catalogue::Notation::Mathematics
          ? "A step in z and the point c. Any other letter gets sliders."
          : "The start, a colon, then the loop and its test. Use p1 to p5 and fn1 to fn4 for controls.",
      kDimColour);
  const std::string before = draft_.text;
  const bool is_picked = pick_example(draft_.text);
  if (draw_text() || is_picked) {
    draft_.apply_to(fractal);
    drafts.note_typing(before, draft_.text, draft_.error().has_value());
  }
  if (const auto& error = draft_.error()) {
    mark_error(draft_.text, *error);
    wrapped_text(fmt::format("Line {}, column {}: {}", error->line(), error->column(), error->cause()),
                 kWarningColour);
  } else if (!draft_.warning().empty()) {
    wrapped_text(app::capitalised(draft_.warning()), kWarningColour);
  } else {
    wrapped_text(draft_.reach(), kDimColour);
  }
  if (fractal.formula.typed() == nullptr) return false;
  catalogue::TypedFormula edited = *fractal.formula.typed();
  if (edited.notation() == catalogue::Notation::Mathematics && !draft_.error() && draw_choices(edited)) {
    set_text(in_fractint_notation(edited), fractal);
    return false;
  }
  draw_arguments(edited);
  if (edited.arguments != fractal.formula.typed()->arguments) fractal.formula = std::move(edited);
  return is_picked;
}

bool TypedEditor::draw_text() {
  constexpr int kFewestLines = 6;
  const int most_lines = std::max(kFewestLines, static_cast<int>(ImGui::GetWindowHeight() / 2 / em(1)));
  const auto lines = static_cast<int>(std::ranges::count(draft_.text, '\n')) + 2;
  return text_area("formula", draft_.text, std::clamp(lines, kFewestLines, most_lines));
}

void TypedEditor::draw_arguments(catalogue::TypedFormula& formula) {
  for (int index = 0; index < syntax::kParameters; ++index) {
    if (!formula.uses_parameter(index)) continue;
    DecimalComplex& value = formula.arguments.parameters[index];
    double re = value.re.to_double();
    double im = value.im.to_double();
    ImGui::PushID(index);
    heading(fmt::format("p{}  {}", index + 1, formula.caption(index)).c_str());
    draw_part("Real", re, reaches_[index][0]);
    draw_part("Imaginary", im, reaches_[index][1]);
    ImGui::PopID();
    if (!std::isfinite(std::hypot(re, im))) continue;
    // A part that has not moved keeps all its digits.
    const DecimalComplex moved = DecimalComplex::from({re, im});
    if (re != value.re.to_double()) value.re = moved.re;
    if (im != value.im.to_double()) value.im = moved.im;
  }
  ImGui::Spacing();
  for (int index = 0; index < syntax::kVariableFunctions; ++index) {
    if (formula.uses_function(index)) draw_function(index, formula.arguments.functions[index]);
  }
  if (formula.arguments != formula.default_arguments() && button("Reset"))
    formula.arguments = formula.default_arguments();
}

}  // namespace mandelscope::ui
