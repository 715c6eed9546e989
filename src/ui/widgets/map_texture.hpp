#pragma once

#include <imgui.h>

#include "app/latest_answer.hpp"
#include "output/picture/overlay_painter.hpp"
#include "ui/widgets/picture_texture.hpp"

namespace mandelscope::ui {

// A small picture of a scene that seldom changes. A job renders it, and until then the last one stays.
class MapTexture {
 public:
  MapTexture(app::Jobs& jobs, const gl::Api& api);

  void draw(ImDrawList& list, const scene::Scene& scene, ImVec2 low, ImVec2 high);

 private:
  app::LatestAnswer<std::pair<scene::Scene, Size>, formats::Bitmap> bitmap_;
  std::shared_ptr<const formats::Bitmap> uploaded_;
  PictureTexture texture_;
};

}  // namespace mandelscope::ui
