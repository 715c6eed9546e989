#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "output/film/frame.hpp"
#include "output/film/plates.hpp"
#include "output/film/rolling_map.hpp"

namespace mandelscope::output {

// Renders any of a film's frames, fastest in order. Making one measures the whole film. The arguments must
// outlive it.
class FrameRenderer {
 public:
  struct Started {
    Frame frame;  // without its bytes
    int slot = 0;
  };

  FrameRenderer(devices::Engine& engine, const VideoJob& job, const Storyboard& board, Effort& effort,
                const Progress& progress);

  // A GPU may still be finishing it when this returns.
  Started start(int frame, render::FrameFormat format, const Progress& progress);
  // Waits for a frame. Its bytes last until the third frame after it is started.
  Frame wait(Started started);

 private:
  // What a picture of the FrameMaker shows.
  struct Painted {
    Exposed picture;
    const Passage* passage = nullptr;
    bool is_in_cross_fade = false;

    bool operator==(const Painted&) const = default;
  };

  std::unique_ptr<render::FrameMaker> open_maker();
  bool frames_fit(const render::DeviceInfo& device, std::size_t max_sector_bytes) const;
  void turn_to(const Passage& passage, const Progress& progress);
  void paint(int picture, int frame, const Painted& wanted, const Progress& progress);
  void paint_directly(int picture, const Painted& wanted, const Progress& progress);
  void paint_rendition(int picture, const Painted& wanted, const Progress& progress);
  render::FramePart part_for(std::size_t take, int frame, const scene::Scene& scene, double share) const;

  // Gives their words.
  std::vector<uint> lay_plates(int frame, const scene::View& view, render::Finish& finish);

  devices::Engine& engine_;
  const VideoJob& job_;
  const Storyboard& board_;
  Effort& effort_;
  std::vector<glm::dvec2> pattern_;
  std::unique_ptr<render::FrameMaker> maker_;
  typeset::Typesetter typesetter_;
  FilmPlanner planner_;
  std::optional<RollingMap> map_;
  std::unique_ptr<render::SampleGrid> band_;
  std::array<Painted, 2> painted_;
  std::string_view caption_;  // the last that was shown
  TextPlate caption_plate_;
  int next_slot_ = 0;
};

}  // namespace mandelscope::output
