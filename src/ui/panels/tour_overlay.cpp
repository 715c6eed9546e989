#include "ui/panels/tour_overlay.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>
#include <vector>

#include "output/film/plates.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// White over black, as one grey with its opacity.
Rgba8 plate_pixel(std::uint32_t word) {
  const std::uint32_t white = word & 255;
  const std::uint32_t opacity = white + (word >> 8) * (255 - white) / 255;
  const auto grey = static_cast<std::uint8_t>(opacity == 0 ? 0 : 255 * white / opacity);
  return {grey, grey, grey, static_cast<std::uint8_t>(opacity)};
}

}  // namespace

void TourOverlay::draw(float room, bool offers_to_carry_on) {
  draw_caption(room);
  if (!offers_to_carry_on || player_.moment() == nullptr || player_.is_playing() ||
      player_.seconds() >= player_.timeline()->seconds())
    return;
  begin_panel("paused tour", {1, 1}, {0, 0}, kPassivePanel, {room - ImGui::GetIO().DisplaySize.x, 0});
  if (accent_button("Carry on")) player_.play();
  tooltip("Plays the rest of the tour  (Ctrl+P)");
  ImGui::End();
}

void TourOverlay::draw_caption(float room) {
  const ImGuiIO& io = ImGui::GetIO();
  const float pixels = io.DisplayFramebufferScale.x;
  const tour::ShownCaption caption = player_.caption();
  const Size frame{static_cast<int>(room * pixels), static_cast<int>(io.DisplaySize.y * pixels)};
  if (caption.text.empty() || frame.width <= 0 || frame.height <= 0) return;
  if (caption.text != caption_ || frame != frame_) set_caption(caption.text, frame);
  const auto at = [&](int x, int y) {
    return ImVec2(static_cast<float>(x) / pixels, static_cast<float>(y) / pixels);
  };
  ImGui::GetBackgroundDrawList()->AddImage(imgui_texture(texture_.id()), at(region_.x, region_.y),
                                           at(region_.x + region_.width, region_.y + region_.height), {0, 0},
                                           {1, 1},
                                           IM_COL32(255, 255, 255, std::lround(255 * caption.opacity)));
}

void TourOverlay::set_caption(std::string_view caption, Size frame) {
  typeset::Typesetter& typesetter = typesetter_ ? *typesetter_ : typesetter_.emplace();
  const output::TextPlate plate = output::caption_plate(typesetter, caption, frame);
  std::vector<Rgba8> pixels(plate.words.size());
  std::ranges::transform(plate.words, pixels.begin(), plate_pixel);
  texture_.upload(plate.region.size(), pixels);
  caption_ = caption;
  frame_ = frame;
  region_ = plate.region;
  const std::string missing = typesetter.missing_from(caption);
  if (std::exchange(missing_, missing) != missing && !missing.empty())
    messages_.complain(fmt::format(
        "No font of this system has \"{}\" in plain outlines, so the caption shows boxes.", missing));
}

}  // namespace mandelscope::ui
