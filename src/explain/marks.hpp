#pragma once

#include <cmath>
#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/pixel.hpp"
#include "scene/scene.hpp"

// Overlays as plain shapes at positions of a picture. The window and exported pictures draw the same ones.
namespace mandelscope::explain {

inline constexpr Rgba8 kInk{240, 243, 248};
inline constexpr Rgba8 kDimInk{178, 185, 198};
inline constexpr Rgba8 kHighlight{255, 200, 90};
inline constexpr Rgba8 kCycleInk{120, 235, 190};
inline constexpr Rgba8 kShadow{0, 0, 0, 150};
inline constexpr Rgba8 kPlateColour{17, 19, 25, 225};

inline constexpr double kSmallText = 0.8;  // in ems

struct Box {
  glm::dvec2 low{0.0};
  glm::dvec2 high{0.0};

  glm::dvec2 extent() const { return high - low; }
  glm::dvec2 middle() const { return (low + high) / 2.0; }
  Box grown(double margin) const { return {low - margin, high + margin}; }
  bool holds(glm::dvec2 at) const {
    return at.x >= low.x && at.y >= low.y && at.x <= high.x && at.y <= high.y;
  }
  bool overlaps(const Box& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
  }
};

struct Stroke {
  glm::dvec2 from, to;
  double width = 1;
  Rgba8 colour;
};

// A filled box with round corners, or a disc.
struct Plate {
  Box box;
  double rounding = 0;
  Rgba8 colour;
};

struct Text {
  glm::dvec2 corner;
  double height = 0;
  Rgba8 colour;
  std::string words;
};

// A small picture of another scene.
struct MapInset {
  Box box;
  scene::Scene scene;
};

using Mark = std::variant<Stroke, Plate, Text, MapInset>;

// Collects marks within a box, and keeps labels from covering each other. Lengths are in ems.
class Pen {
 public:
  // `em` is the height of ordinary text, in pixels. Labels avoid the boxes that are `taken`.
  Pen(Box clip, double em, std::vector<Box> taken = {}) : clip_(clip), em_(em), taken_(std::move(taken)) {}

  const Box& clip() const { return clip_; }
  double em() const { return em_; }
  // Whole pixels, as the window's fonts have.
  double text_height(double ems = kSmallText) const { return std::round(ems * em_); }
  const std::vector<Mark>& marks() const { return marks_; }
  const std::vector<Box>& taken() const { return taken_; }
  void add(Mark mark) { marks_.push_back(std::move(mark)); }
  void add(const Pen& other) { marks_.insert(marks_.end(), other.marks_.begin(), other.marks_.end()); }

  void line(glm::dvec2 from, glm::dvec2 to, double width, Rgba8 colour);
  // These two have a dark edge, so that they show on any picture.
  void path(std::span<const glm::dvec2> positions, double width, Rgba8 colour);
  void dot(glm::dvec2 centre, double radius, Rgba8 colour);
  void plate(const Box& box);

  // Where a label would lie whose `pivot`, from 0 to 1 on each axis, is at a position.
  Box label_box(glm::dvec2 at, glm::dvec2 pivot, std::string_view words, double height = kSmallText) const;
  bool is_free(const Box& box) const;
  // Words on a plate. It is left out, and false, if its place is not free.
  bool label(glm::dvec2 at, glm::dvec2 pivot, std::string words, Rgba8 colour = kInk,
             double height = kSmallText);
  // The same, at the first free corner of a dot.
  bool label_beside(glm::dvec2 at, const std::string& words, Rgba8 colour = kInk);

 private:
  Box clip_;
  double em_;
  std::vector<Box> taken_;
  std::vector<Mark> marks_;
};

}  // namespace mandelscope::explain
