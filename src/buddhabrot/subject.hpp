#pragma once

#include <array>
#include <glm/mat2x2.hpp>
#include <memory>
#include <string>
#include <vector>

#include "buddhabrot/counter.hpp"

namespace mandelscope::buddhabrot {

// A parallelogram of the plane: centre + axes * (u, v), with u and v from -1 to 1.
struct Window {
  glm::dvec2 centre{0.0};
  glm::dmat2 axes{1.0};

  double area() const;
  // Half the side of a square of that area.
  double reach() const;
  // Writes the window as the WINDOW_WORDS rules from `first` on.
  void write(Rules& rules, int first) const;
  bool operator==(const Window&) const = default;
};

// Which orbits are counted, whatever the view.
struct Orbits {
  std::shared_ptr<const graph::Recurrence> recurrence;
  routine::NumberType type = routine::NumberType::Float;
  bool are_bounded = false;
  std::array<std::uint64_t, BANDS> limits{};
  Window domain;  // an upright square, in which c is uniform

  bool operator==(const Orbits&) const = default;
};

// A stride that may well cross a window, in units of the window's reach.
inline constexpr double kLongStride = 2;

enum class Sampling { Automatic, Uniform, Importance };

// All that the counts of a picture depend on.
struct Subject {
  // The scene has a Buddhabrot. Throws InputError past its limits.
  Subject(const scene::Scene& scene, Size size, render::Backend& backend,
          Sampling sampling = Sampling::Automatic);

  Orbits orbits;
  Size picture;
  Window view;
  // The windows that the chains are led through, each within the one before. The last is a little larger than
  // the view, and nearby views share the others. None where c is uniform.
  std::vector<Window> ladder;
  std::string warning;

  double pixel_area() const { return view.area() / static_cast<double>(picture.area()); }
  // The rules that are the same in every stage, with the window that holds the view.
  Rules rules() const;
  bool operator==(const Subject&) const = default;
};

}  // namespace mandelscope::buddhabrot
