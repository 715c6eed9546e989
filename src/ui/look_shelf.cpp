#include "ui/look_shelf.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/wording.hpp"
#include "colour/presets.hpp"
#include "ui/dialogs.hpp"
#include "ui/draft_list.hpp"
#include "ui/widgets.hpp"

namespace mandelscope {

void offer_removal(Workbench& workbench, const KeptColours& colours) {
  if (!ImGui::MenuItem("Remove…")) return;
  workbench.dialogs.replace(
      question_dialog("Remove it from the library?", colours.name, "Remove",
                      [&app = workbench.app, colours] { app.studio().remove(colours); }));
}

// A card keeps its old miniature until the new one comes.
void LookShelf::update_cards() {
  Application& app = workbench_.app;
  looks_ = app.studio().all_looks();
  const std::vector<KeptColours>& kept = app.studio().kept_looks();
  while (cards_.size() > looks_->size()) cards_.pop_back();
  while (cards_.size() < looks_->size()) {
    cards_.push_back({{}, PictureTexture(workbench_.api, PictureTexture::Alpha::Ignored)});
    cards_.back().texture.upload(Miniature::kSize, std::vector(Miniature::kSize.area(), Rgba8{36, 39, 48}));
  }
  for (std::size_t index = 0; index < cards_.size(); ++index) {
    cards_[index].place.name =
        index < presets().size() ? in_words(presets()[index].name) : kept[index - presets().size()].name;
  }
  for (const Miniature& miniature : app.view().take_miniatures()) {
    if (miniature.looks == looks_) cards_[miniature.index].texture.upload(Miniature::kSize, miniature.pixels);
  }
}

void LookShelf::draw_card(std::size_t index, float width) {
  Studio& studio = workbench_.app.studio();
  const Look& look = (*looks_)[index];
  const bool is_preset = index < presets().size();
  ImGui::PushID(static_cast<int>(index));
  if (cards_[index].draw(width, look == workbench_.app.scene().look)) studio.use_look(look);
  tooltip((is_preset ? presets()[index].description : cards_[index].place.name) +
          ". Right-click to put it on a number key.");
  if (ImGui::BeginPopupContextItem("look")) {
    for (int key = 1; key <= ColourLibrary::kKeys; ++key) {
      if (ImGui::MenuItem(fmt::format("Put on key {}", key).c_str()))
        workbench_.app.messages().attempt([&] { studio.set_favourite(key, look); });
    }
    if (!is_preset) offer_removal(workbench_, studio.kept_looks()[index - presets().size()]);
    ImGui::EndPopup();
  }
  ImGui::PopID();
}

void LookShelf::draw() {
  constexpr std::size_t kColumns = 3;
  Application& app = workbench_.app;
  app.want_miniatures();
  update_cards();
  const float width = card_width(kColumns);
  const auto draw_cards = [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      if ((index - first) % kColumns != 0) ImGui::SameLine();
      draw_card(index, width);
    }
  };
  draw_cards(0, presets().size());
  if (cards_.size() > presets().size()) heading("Yours");
  draw_cards(presets().size(), cards_.size());
  if (ImGui::Button("Keep this look…")) {
    workbench_.dialogs.replace(
        name_dialog("Keep this look", "Keep", "My look",
                    [&app](const std::string& name) { app.studio().keep_look(name, app.scene().look); }));
  }
  ImGui::SameLine();
  ImGui::Checkbox("Take it along", &app.settings().keeps_look);
  tooltip(kKeepsLookHint);
  draw_drafts(app, "Earlier looks", Work::Kind::Look);
}

}  // namespace mandelscope
