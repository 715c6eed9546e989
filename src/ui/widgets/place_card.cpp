#include "ui/widgets/place_card.hpp"

#include <algorithm>
#include <cmath>

#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

bool PlaceCard::draw(float width, bool is_chosen) const {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 high(low.x + width, low.y + std::round(width * texture.size().height / texture.size().width));
  ImGui::PushID(this);
  const bool clicked =
      control(place.name, ImGui::InvisibleButton("card", {width, high.y - low.y + em(1.4F)}));
  ImGui::PopID();
  const bool stands_out = is_chosen || ImGui::IsItemHovered();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImageRounded(imgui_texture(texture.id()), low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, em(0.3F));
  if (stands_out) list.AddRect(low, high, kAccentColour, em(0.3F), 0, em(0.12F));
  list.PushClipRect(low, ImGui::GetItemRectMax(), true);
  list.AddText({low.x, high.y + em(0.15F)}, stands_out ? kTextColour : kLabelColour,
               drawable(place.name).c_str());
  list.PopClipRect();
  return clicked;
}

PlaceCard blank_card(const gl::Api& api, Size size) {
  constexpr Rgba8 kBlank{36, 39, 48};
  PictureTexture texture(api, PictureTexture::Alpha::Ignored);
  texture.upload(size, std::vector(size.area(), kBlank));
  return {{}, std::move(texture)};
}

std::vector<PlaceCard> cards_for(const gl::Api& api, std::vector<app::Place> places) {
  std::vector<PlaceCard> cards;
  for (app::Place& place : places) {
    PictureTexture texture(api, PictureTexture::Alpha::Ignored);
    texture.upload(place.thumbnail.size, place.thumbnail.pixels);
    place.thumbnail = {};
    cards.push_back({std::move(place), std::move(texture)});
  }
  return cards;
}

int card_columns(float least_ems) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  // A scroll bar that comes and goes must not change the answer.
  const float room =
      ImGui::GetWindowWidth() - 2 * ImGui::GetCursorStartPos().x - ImGui::GetStyle().ScrollbarSize;
  return std::max(1, static_cast<int>((room + gap) / (em(least_ems) + gap)));
}

float card_width(int columns) {
  const float gaps = (columns - 1) * ImGui::GetStyle().ItemSpacing.x;
  return std::max(em(1), std::floor((ImGui::GetContentRegionAvail().x - gaps) / columns));
}

}  // namespace mandelscope::ui
