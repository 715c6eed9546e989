#include "ui/widgets/map_texture.hpp"

#include "ui/shell/imgui_session.hpp"

namespace mandelscope::ui {

MapTexture::MapTexture(app::Jobs& jobs, const gl::Api& api)
    : bitmap_(jobs,
              [](const std::pair<scene::Scene, Size>& wanted, const Progress& progress) {
                return output::draw_map(wanted.first, wanted.second, progress);
              }),
      texture_(api, PictureTexture::Alpha::Ignored) {}

void MapTexture::draw(ImDrawList& list, const scene::Scene& scene, ImVec2 low, ImVec2 high) {
  const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
  const auto pixels = [&](float units) { return std::max(1, static_cast<int>(std::lround(units * scale))); };
  bitmap_.ask({scene, {pixels(high.x - low.x), pixels(high.y - low.y)}});
  if (bitmap_.answer() && bitmap_.answer() != uploaded_) {
    uploaded_ = bitmap_.answer();
    texture_.upload(uploaded_->size, uploaded_->pixels);
  }
  if (uploaded_) list.AddImage(imgui_texture(texture_.id()), low, high);
}

}  // namespace mandelscope::ui
