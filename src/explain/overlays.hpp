#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "deep/find/minibrot.hpp"
#include "explain/marks.hpp"
#include "explain/point_orbit.hpp"

namespace mandelscope::explain {

// What is to be drawn over a picture.
struct Overlays {
  bool axes = false;
  bool scale_bar = false;
  bool map = false;
  bool periods = false;
  std::optional<DecimalComplex> orbit;    // of this point
  std::optional<std::size_t> orbit_step;  // the last one that is drawn; none for the whole orbit

  bool is_empty() const { return *this == Overlays(); }
  bool operator==(const Overlays&) const = default;
};

// Where overlays go.
struct Sheet {
  catalogue::Fractal fractal;
  scene::View view;
  Size size;
  Box area;                 // the part of the picture that is seen
  double em = 0;            // the height of ordinary text, in pixels
  std::vector<Box> hidden;  // parts of the area that something else covers

  // log2 of the distance in the plane that the area's height spans.
  double log2_height() const { return scene::log2_pixel_size(view, size) + std::log2(area.extent().y); }
};

// What the overlays show that takes time to find.
struct Findings {
  const PointOrbit* orbit = nullptr;
  std::span<const deep::Minibrot> periods;
};

// How low something may reach that stands at the bottom of an area, between those two x, without lying under
// a box that stands there too.
double floor_between(double left, double right, const Box& area, std::span<const Box> boxes);

// The size of text that suits an exported picture of that extent.
double em_for(glm::dvec2 extent);

std::vector<Mark> marks_for(const Overlays& overlays, const Findings& findings, const Sheet& sheet);

// The same for a whole picture with that iteration limit, after finding what they show.
std::vector<Mark> picture_marks(const Overlays& overlays, const scene::Scene& scene, Size size,
                                std::uint64_t limit, const Progress& progress);

// The point and its fate, at the first free corner of the cursor.
std::vector<Mark> read_out_marks(const PointOrbit& orbit, glm::dvec2 cursor, const Sheet& sheet);

// An upright line at `x`, with a handle, and a label on each side.
std::vector<Mark> divider_marks(double x, const std::string& left, const std::string& right,
                                const Sheet& sheet);

// A view of a fractal in quiet colours, on which marks stand out.
scene::Scene map_scene(const catalogue::Fractal& fractal, const scene::View& view);

}  // namespace mandelscope::explain
