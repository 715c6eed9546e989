#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "output/video/frame.hpp"
#include "output/video/rolling_map.hpp"

namespace mandelscope {

// Renders any of a film's frames, fastest in order. Making one measures the whole film. The arguments must
// outlive it.
class FrameRenderer {
 public:
  struct Started {
    Frame frame;  // without its bytes
    int slot = 0;
  };

  FrameRenderer(Engine& engine, const VideoJob& job, const Storyboard& board, Effort& effort,
                const Progress& progress);

  // A GPU may still be finishing it when this returns.
  Started start(int frame, FrameFormat format, const Progress& progress);
  // Its bytes last until the third frame after it is started.
  Frame wait(Started started);

 private:
  // What a picture of the FrameMaker shows.
  struct Painted {
    Scene scene;
    Contrast contrast;
    std::uint64_t limit = 0;
    const Passage* passage = nullptr;

    bool operator==(const Painted&) const = default;
  };

  std::unique_ptr<FrameMaker> open_maker();
  bool frames_fit(const DeviceInfo& device, std::size_t max_sector_bytes) const;
  void turn_to(const Passage& passage);
  void paint(int picture, const Painted& wanted, bool is_mapped, const Progress& progress);
  void paint_directly(int picture, const Painted& wanted, Shading shading, const Progress& progress);
  FramePart part_for(std::size_t take, int frame, const View& view, double share) const;

  Engine& engine_;
  const VideoJob& job_;
  const Storyboard& board_;
  Effort& effort_;
  std::vector<glm::dvec2> pattern_;
  std::unique_ptr<FrameMaker> maker_;
  FilmPlanner planner_;
  std::optional<RollingMap> map_;
  std::unique_ptr<SampleGrid> band_;
  std::array<Painted, 2> painted_;
  int next_slot_ = 0;
};

}  // namespace mandelscope
