#pragma once

#include "renditions/renditions.hpp"
#include "viewport/miniatures.hpp"

namespace mandelscope::viewport {

// Serves the requests for a landscape or a Buddhabrot, as the Refiner's states serve those for the plane.
class LiveRendition {
 public:
  LiveRendition(devices::Engine& engine, TaskSource& tasks, Miniatures& miniatures, Mailbox& mailbox)
      : renditions_(engine),
        pool_(engine.pool()),
        tasks_(tasks),
        miniatures_(miniatures),
        mailbox_(mailbox) {}

  // Returns when the picture is final. Throws Cancelled when other orders arrive.
  void serve(const DrawRequest& request);
  void release() { renditions_.release(); }

 private:
  // Sends the rendition's picture to the window. False if it has nothing to show yet.
  bool show(render::Rendition& rendition, const scene::Scene& scene);
  [[noreturn]] void animate(render::Rendition& rendition, render::Rendition::Request request);
  Progress until_superseded(double patience);

  renditions::Renditions renditions_;
  ThreadPool& pool_;
  TaskSource& tasks_;
  Miniatures& miniatures_;
  Mailbox& mailbox_;
  Stopwatch animation_clock_;
  Stopwatch since_shown_;
  double show_seconds_ = 0;
};

}  // namespace mandelscope::viewport
