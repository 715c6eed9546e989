#include "ui/panels/typed_editor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/actions/formula_actions.hpp"
#include "app/wording.hpp"
#include "ui/panels/formula_words.hpp"
#include "ui/shell/conventions.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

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

void draw_status(const app::FormulaDraft& draft) {
  if (const auto& error = draft.error()) {
    wrapped_text(fmt::format("Line {}, column {}: {}", error->line(), error->column(), error->cause()),
                 kWarningColour);
  } else if (!draft.warning().empty()) {
    wrapped_text(app::capitalised(draft.warning()), kWarningColour);
  } else {
    const char* const hint =
        draft.is_mathematics() ? ". Press Enter to draw it" : ". Press Ctrl+Enter to draw it";
    wrapped_text(draft.reach() + (draft.is_pending() ? with_usual_keys(hint) : ""), kDimColour);
  }
}

}  // namespace

void TypedEditor::set_text(std::string text) {
  draft_.follow(explorer_.scene().fractal);
  draft_.text = std::move(text);
  draft_.read();
  is_shown_ = true;
}

void TypedEditor::note_edit(const std::string& before) {
  if (draft_.text == before) return;
  draft_.read();
  drafts_.note_typing(before, draft_.text, draft_.is_pending());
}

void TypedEditor::submit(bool keeps_view) {
  if (draft_.error()) return;
  scene::Scene scene = explorer_.scene();
  draft_.apply_to(scene.fractal);
  drafts_.note_typing(draft_.text, draft_.text, false);
  if (keeps_view) return explorer_.edit(scene);
  drafts_.note_edit(explorer_.scene(), scene);
  app::show_formula(explorer_, {.formula = scene.fractal.formula});
}

void TypedEditor::draw_summary() {
  draft_.follow(explorer_.scene().fractal);
  if (checkbox("Show the editor", is_shown_) && is_shown_) field_.select_all(draft_.text);
  tooltip("The formula's text, in a window that you can move and resize");
  wrapped_text(draft_.is_mathematics()
                   ? "Type a step in z and the point c. Any other letter becomes a parameter."
                   : "Type the start, a colon, then the loop and its test. p1 to p5 are parameters.",
               kDimColour);
  const catalogue::TypedFormula* const typed = explorer_.scene().fractal.formula.typed();
  if (typed == nullptr || typed->notation() != catalogue::Notation::Mathematics) return;
  // What follows a comma only adds digits.
  const std::string start = app::in_mathematics(typed->choices().start, *typed);
  const std::size_t comma = start.find(", z =");
  wrapped_text(comma == std::string::npos
                   ? "Starts at z = " + start
                   : "Starts at a critical point, sought from " + start.substr(0, comma));
  tooltip("To choose the start yourself, add ', z_0 = ...' to the formula");
  wrapped_text("Goes on while " + app::in_mathematics(typed->choices().test, *typed));
  tooltip("To choose the test yourself, add one such as ', |z| < 2' to the formula");
  const bool is_pressed = button("Edit as Fractint", !draft_.is_pending());
  tooltip("Spell out the start, the loop and the test in Fractint's notation");
  if (!is_pressed) return;
  set_text(in_fractint_notation(*typed));
  submit(true);
}

void TypedEditor::draw_window() {
  if (!is_shown_) return;
  draft_.follow(explorer_.scene().fractal);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float margin = em(0.6F);
  const float room = ImGui::GetWindowPos().x - ImGui::GetStyle().WindowPadding.x - margin;
  const ImVec2 least(em(24), em(10));
  // It leaves the details in sight, if it is still wide enough then.
  const float width = std::min(std::clamp(room - em(21), em(34), em(56)), room - margin);
  const ImVec2 size(std::max(least.x, width), em(12));
  ImGui::SetNextWindowPos({std::max(room - size.x, 0.0F), screen.y - margin - size.y}, ImGuiCond_Appearing);
  ImGui::SetNextWindowSize(size, ImGuiCond_FirstUseEver);
  ImGui::SetNextWindowSizeConstraints(least, {std::max(least.x, screen.x), std::max(least.y, screen.y)});
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleColor(ImGuiCol_ResizeGrip, ImGui::GetColorU32(ImGuiCol_ButtonActive));
  ImGui::Begin("formula editor", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoScrollbar |
                   ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleColor();
  report_panel("formula editor");
  // All of it stays on the screen, which may shrink.
  const ImVec2 position = ImGui::GetWindowPos();
  const ImVec2 extent = ImGui::GetWindowSize();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left))
    ImGui::SetWindowPos({std::max(0.0F, std::min(position.x, screen.x - extent.x)),
                         std::max(0.0F, std::min(position.y, screen.y - extent.y))});
  draw_buttons();
  draw_text();
  const float top = ImGui::GetCursorPosY();
  draw_status(draft_);
  status_height_ = ImGui::GetCursorPosY() - top;
  ImGui::End();
}

void TypedEditor::draw_buttons() {
  const std::string before = draft_.text;
  if (draft_.is_pending() && !draft_.error() ? accent_button("Draw") : button("Draw", !draft_.error()))
    submit(keeps_view_);
  tooltip(draft_.is_mathematics() ? "Show this formula in the picture (Enter). Shift+Enter begins a new line"
                                  : "Show this formula in the picture (Ctrl+Enter)");
  ImGui::SameLine();
  checkbox("Keep the view", keeps_view_);
  tooltip("Draw the formula where you are, instead of going to its whole set");
  ImGui::SameLine();
  if (const std::optional<std::string> example = choose_example()) {
    draft_.text = *example;
    note_edit(before);
    submit(false);
  }
  ImGui::SameLine();
  if (const std::optional<std::string> word = choose_word(catalogue::notation_of(draft_.text))) {
    field_.insert(draft_.text, *word, word->ends_with("()") ? 1 : 0);
    note_edit(before);
  }
  if (draft_.is_pending()) {
    ImGui::SameLine();
    if (button("Revert")) start_again();
    tooltip("Go back to the formula of the picture. What you typed stays under Earlier formulas");
    draft_.follow(explorer_.scene().fractal);
  }
  ImGui::SameLine();
  if (close_button()) is_shown_ = false;
  tooltip("Hide the editor");
}

void TypedEditor::draw_text() {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float height = std::max(em(2), room.y - status_height_);
  const ImVec2 preview(std::min(em(10), room.x / 5), std::min(em(10), room.x / 5) * 2 / 3);
  const std::string before = draft_.text;
  const bool is_submitted = field_.draw("Formula text", draft_.text,
                                        {{room.x - preview.x - ImGui::GetStyle().ItemSpacing.x, height},
                                         draft_.is_mathematics() && !draft_.error(),
                                         draft_.error_offset(),
                                         "The formula. Ctrl+Z undoes typing"});
  note_edit(before);
  if (is_submitted) submit(keeps_view_);
  ImGui::SameLine();
  const float scale = std::min(1.0F, height / preview.y);
  draw_preview({preview.x * scale, preview.y * scale});
}

void TypedEditor::draw_preview(ImVec2 size) {
  std::pair wanted(explorer_.scene(), keeps_view_);
  wanted.first.fractal = draft_.fractal();
  if (!keeps_view_) {
    wanted.first = {};
    wanted.first.fractal.formula = draft_.fractal().formula;
    wanted.first.look = app::chosen_look(explorer_).value_or(scene::Look());
  }
  if (!is_previewing_ && !explorer_.is_moving() && previewed_ != wanted) {
    previewed_ = wanted;
    is_previewing_ = true;
    const int pixels = static_cast<int>(em(10) * ImGui::GetIO().DisplayFramebufferScale.x);
    jobs_.start(app::Job::Kind::Background, "Drawing the preview",
                [this, wanted, pixels](const Progress& progress) {
                  return [this, picture = app::formula_preview(wanted.first, wanted.second,
                                                               {pixels, pixels * 2 / 3}, progress)] {
                    is_previewing_ = false;
                    has_preview_ = picture.has_value();
                    if (picture) preview_.upload(picture->size, picture->pixels);
                  };
                });
  }
  const ImVec2 low = ImGui::GetCursorScreenPos();
  if (invisible_button("Preview", size)) submit(keeps_view_);
  tooltip(has_preview_ ? "What the text gives. Click to draw it"
                       : "This takes too long to preview. Click to draw it");
  const ImU32 tint = draft_.error() ? IM_COL32(255, 255, 255, 70) : IM_COL32_WHITE;
  if (has_preview_)
    ImGui::GetWindowDrawList()->AddImageRounded(imgui_texture(preview_.id()), low, ImGui::GetItemRectMax(),
                                                {0, 0}, {1, 1}, tint, em(0.3F));
}

}  // namespace mandelscope::ui
