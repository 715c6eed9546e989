#include <fmt/format.h>

#include "app/file_actions.hpp"
#include "app/place_form.hpp"
#include "ui/dialogs.hpp"
#include "ui/widgets.hpp"
#include "ui/workbench.hpp"

namespace mandelscope {
namespace {

class QuestionDialog : public Dialog {
 public:
  QuestionDialog(std::string title, std::string question, std::string yes, std::function<void()> on_yes)
      : Dialog(std::move(title), 26),
        question_(std::move(question)),
        yes_(std::move(yes)),
        on_yes_(std::move(on_yes)) {}

 private:
  void draw(Workbench&) override {
    wrapped_text(question_);
    buttons(yes_.c_str());
  }

  void confirm(Workbench&) override {
    on_yes_();
    close();
  }

  std::string question_;
  std::string yes_;
  std::function<void()> on_yes_;
};

class NameDialog : public Dialog {
 public:
  NameDialog(std::string title, std::string yes, std::string name,
             std::function<void(const std::string&)> on_name)
      : Dialog(std::move(title), 24),
        yes_(std::move(yes)),
        name_(std::move(name)),
        on_name_(std::move(on_name)) {}

 private:
  void draw(Workbench&) override {
    focus_next_field();
    text_field("Name", name_);
    buttons(yes_.c_str());
  }

  void confirm(Workbench&) override {
    on_name_(name_);
    close();
  }

  std::string yes_;
  std::string name_;
  std::function<void(const std::string&)> on_name_;
};

class EntryDialog : public Dialog {
 public:
  EntryDialog(const Document& document, EntryOpener open_entry)
      : Dialog("Choose an entry", 18),
        names_(document.entries),
        chosen_(document.entry),
        open_entry_(std::move(open_entry)) {}

 private:
  void draw(Workbench& workbench) override {
    ImGui::BeginChild("entries",
                      {0, std::min(em(16), ImGui::GetTextLineHeightWithSpacing() * names_.size())});
    for (int i = 0; i < std::ssize(names_); ++i) {
      if (!list_row(i, names_[i], names_[i] == chosen_)) continue;
      if (workbench.app.messages().attempt([&] { show_document(workbench.app, open_entry_(names_[i])); }))
        chosen_ = names_[i];
    }
    ImGui::EndChild();
    if (accent_button("Done")) close();
  }

  std::vector<std::string> names_;
  std::string chosen_;
  EntryOpener open_entry_;
};

class GoToDialog : public Dialog {
 public:
  explicit GoToDialog(const Scene& scene) : Dialog("Go to", 34), form_(scene) {}

 private:
  void draw(Workbench&) override {
    PlaceForm::Fields& fields = form_.fields;
    focus_next_field();
    text_field("Real", fields.re);
    tooltip("Any number of digits. This field also takes a whole place, such as -0.75, 0.1, 1e5");
    text_field("Imaginary", fields.im);
    text_field("Zoom", fields.zoom);
    tooltip("The picture is 4 / zoom high");
    text_field("Rotation", fields.rotation);
    tooltip("Degrees");
    text_field("Transform", fields.transform, "none");
    tooltip("Rotation, stretch and mirroring as one matrix from the screen to the plane, row by row");
    text_field("Iterations", fields.iterations, "automatic");
    text_field("Julia set", fields.julia, "none, or its constant: -0.8, 0.156");
    buttons("Go");
  }

  void confirm(Workbench& workbench) override {
    workbench.app.explorer().go_to(form_.applied_to(workbench.app.scene()));
    close();
  }

  PlaceForm form_;
};

}  // namespace

std::unique_ptr<Dialog> question_dialog(std::string title, std::string question, std::string yes,
                                        std::function<void()> on_yes) {
  return std::make_unique<QuestionDialog>(std::move(title), std::move(question), std::move(yes),
                                          std::move(on_yes));
}

std::unique_ptr<Dialog> name_dialog(std::string title, std::string yes, std::string name,
                                    std::function<void(const std::string&)> on_name) {
  return std::make_unique<NameDialog>(std::move(title), std::move(yes), std::move(name), std::move(on_name));
}

std::unique_ptr<Dialog> entry_dialog(const Document& document, EntryOpener open_entry) {
  return std::make_unique<EntryDialog>(document, std::move(open_entry));
}

std::unique_ptr<Dialog> go_to_dialog(const Scene& scene) {
  return std::make_unique<GoToDialog>(scene);
}

void write_or_ask(Workbench& workbench, const std::filesystem::path& path, std::function<void()> write) {
  if (!std::filesystem::exists(path)) return write();
  workbench.dialogs.push(question_dialog("Replace it?", fmt::format("{} already exists.", path.string()),
                                         "Replace", std::move(write)));
}

}  // namespace mandelscope
