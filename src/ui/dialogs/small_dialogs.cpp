#include "app/actions/file_actions.hpp"
#include "app/forms/place_form.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// Some fields above a main button and Cancel.
class FormDialog : public Dialog {
 public:
  FormDialog(std::string title, float width, std::string yes, std::function<void()> draw_fields,
             std::function<void()> on_yes)
      : Dialog(std::move(title), width),
        yes_(std::move(yes)),
        draw_fields_(std::move(draw_fields)),
        on_yes_(std::move(on_yes)) {}

 private:
  void draw() override {
    draw_fields_();
    buttons(yes_.c_str());
  }

  void confirm() override {
    on_yes_();
    close();
  }

  std::string yes_;
  std::function<void()> draw_fields_;
  std::function<void()> on_yes_;
};

class EntryDialog : public Dialog {
 public:
  EntryDialog(const formats::Document& document, EntryOpener open_entry, app::FileActions& files,
              app::Messages& messages)
      : Dialog("Choose an entry", 18),
        names_(document.entries),
        chosen_(document.entry),
        open_entry_(std::move(open_entry)),
        files_(files),
        messages_(messages) {}

 private:
  void draw() override {
    ImGui::BeginChild("entries",
                      {0, std::min(em(16), ImGui::GetTextLineHeightWithSpacing() * names_.size())});
    for (int i = 0; i < std::ssize(names_); ++i) {
      const bool clicked = list_row(i, names_[i], names_[i] == chosen_);
      tooltip("Shows this entry");
      if (!clicked) continue;
      if (messages_.attempt([&] { files_.show_document(open_entry_(names_[i])); })) chosen_ = names_[i];
    }
    ImGui::EndChild();
    if (accent_button("Done")) close();
    tooltip("Stays with the entry on screen");
  }

  std::vector<std::string> names_;
  std::string chosen_;
  EntryOpener open_entry_;
  app::FileActions& files_;
  app::Messages& messages_;
};

void draw_place_fields(app::PlaceForm::Fields& fields) {
  focus_next_field();
  text_field("Real", fields.re);
  tooltip("Any number of digits. This field also takes a whole place, such as -0.75, 0.1, 1e5");
  text_field("Imaginary", fields.im);
  tooltip("How far above the real axis the centre is");
  text_field("Zoom", fields.zoom);
  tooltip("The picture is 4 / zoom high");
  text_field("Rotation", fields.rotation);
  tooltip("Degrees anticlockwise");
  text_field("Transform", fields.transform, "none");
  tooltip("Rotation, stretch and mirroring as one matrix from the screen to the plane, row by row");
  text_field("Iterations", fields.iterations, "automatic");
  tooltip("The most steps that a point is given to escape");
  text_field("Julia set", fields.julia, "none, or its constant: -0.8, 0.156");
  tooltip("The constant c of a Julia set");
}

}  // namespace

std::unique_ptr<Dialog> question_dialog(std::string title, std::string question, std::string yes,
                                        std::function<void()> on_yes) {
  const auto draw = [question = std::move(question)] { wrapped_text(question); };
  return std::make_unique<FormDialog>(std::move(title), 26, std::move(yes), draw, std::move(on_yes));
}

std::unique_ptr<Dialog> name_dialog(std::string title, std::string yes, std::string name,
                                    std::function<void(const std::string&)> on_name) {
  const auto typed = std::make_shared<std::string>(std::move(name));
  const auto draw = [typed] {
    focus_next_field();
    text_field("Name", *typed);
    tooltip("What it is to be called");
  };
  return std::make_unique<FormDialog>(std::move(title), 24, std::move(yes), draw,
                                      [typed, on_name = std::move(on_name)] { on_name(*typed); });
}

std::unique_ptr<Dialog> entry_dialog(const formats::Document& document, EntryOpener open_entry,
                                     app::FileActions& files, app::Messages& messages) {
  return std::make_unique<EntryDialog>(document, std::move(open_entry), files, messages);
}

std::unique_ptr<Dialog> go_to_dialog(app::Explorer& explorer, app::Messages& messages) {
  const auto form = std::make_shared<app::PlaceForm>(explorer.scene());
  const auto go = [form, &explorer, &messages] {
    explorer.go_to(form->applied_to(explorer.scene(), std::bind_front(&app::Messages::inform, &messages)));
  };
  return std::make_unique<FormDialog>(
      "Go to", 34, "Go", [form] { draw_place_fields(form->fields); }, go);
}

}  // namespace mandelscope::ui
