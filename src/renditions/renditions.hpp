#pragma once

#include <memory>

#include "devices/engine.hpp"
#include "render/rendition.hpp"

namespace mandelscope::renditions {

// Keeps a rendition of each kind that has been asked for, with its work. It must not outlive the engine's
// device.
class Renditions {
 public:
  explicit Renditions(devices::Engine& engine) : engine_(engine) {}

  // The rendition for a scene, whose kind must not be PictureKind::Plane.
  render::Rendition& of(const scene::Scene& scene);
  // Frees the renditions' memory.
  void release();

 private:
  devices::Engine& engine_;
  std::unique_ptr<render::Rendition> landscape_;
  std::unique_ptr<render::Rendition> buddhabrot_;
};

}  // namespace mandelscope::renditions
