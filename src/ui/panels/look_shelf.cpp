#include "ui/panels/look_shelf.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/wording.hpp"
#include "colour/palettes/presets.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

void offer_removal(DialogStack& dialogs, app::Studio& studio, const app::KeptColours& colours) {
  if (!menu_item("Remove…")) return;
  dialogs.replace(question_dialog("Remove it from the library?", colours.name, "Remove",
                                  [&studio, colours] { studio.remove(colours); }));
}

// A card keeps its old miniature until the new one comes.
void LookShelf::update_cards() {
  looks_ = studio_.all_looks();
  const std::vector<app::KeptColours>& kept = studio_.kept_looks();
  while (cards_.size() > looks_->size()) cards_.pop_back();
  while (cards_.size() < looks_->size()) cards_.push_back(blank_card(api_, viewport::Miniature::kSize));
  for (std::size_t index = 0; index < cards_.size(); ++index) {
    cards_[index].place.name = index < colour::presets().size() ? app::in_words(colour::presets()[index].name)
                                                                : kept[index - colour::presets().size()].name;
  }
  for (const viewport::Miniature& miniature : view_.take_miniatures()) {
    if (miniature.variants == looks_)
      cards_[miniature.index].texture.upload(viewport::Miniature::kSize, miniature.pixels);
  }
}

void LookShelf::draw_card(std::size_t index, float width) {
  const scene::Look& look = (*looks_)[index].look;
  const bool is_preset = index < colour::presets().size();
  ImGui::PushID(static_cast<int>(index));
  if (cards_[index].draw(width, look == explorer_.scene().look)) studio_.use_look(look);
  tooltip((is_preset ? colour::presets()[index].description : cards_[index].place.name) +
          ". Right-click to put it on a number key.");
  if (ImGui::BeginPopupContextItem("look")) {
    for (int key = 1; key <= app::ColourLibrary::kKeys; ++key) {
      if (menu_item(fmt::format("Put on key {}", key).c_str()))
        messages_.attempt([&] { studio_.set_favourite(key, look); });
    }
    if (!is_preset) offer_removal(dialogs_, studio_, studio_.kept_looks()[index - colour::presets().size()]);
    ImGui::EndPopup();
  }
  ImGui::PopID();
}

void LookShelf::draw() {
  studio_.want_miniatures();
  update_cards();
  const int columns = card_columns(6);
  const float width = card_width(columns);
  const auto draw_cards = [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      if ((index - first) % columns != 0) ImGui::SameLine();
      draw_card(index, width);
    }
  };
  draw_cards(0, colour::presets().size());
  if (cards_.size() > colour::presets().size()) heading("Yours");
  draw_cards(colour::presets().size(), cards_.size());
  if (button("Save this look…")) {
    dialogs_.replace(name_dialog("Save this look", "Save", "My look", [this](const std::string& name) {
      studio_.keep_look(name, explorer_.scene().look);
    }));
  }
  tooltip("Adds it to these, under a name");
  checkbox(kKeepsLookLabel, settings_.keeps_look);
  tooltip(kKeepsLookHint);
  draft_list_.draw("Earlier looks", {app::Work::Kind::Look});
}

}  // namespace mandelscope::ui
