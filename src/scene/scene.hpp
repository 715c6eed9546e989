#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "formula/catalogue/fractal.hpp"
#include "scene/buddhabrot.hpp"
#include "scene/landscape.hpp"
#include "scene/look/channel.hpp"
#include "scene/look/contrast.hpp"
#include "scene/look/look.hpp"

namespace mandelscope::scene {

enum class Precision { Auto, Float, Double };

struct ContrastRecord;

// Everything that a picture depends on, but for its size and its samples per pixel.
struct Scene {
  View view;
  catalogue::Fractal fractal;
  std::optional<std::uint64_t> iterations;  // none for automatic
  Precision precision = Precision::Auto;
  Look look;
  ChannelSet extra_channels;  // for raw output, beside those of the look; no file keeps them
  std::shared_ptr<const ContrastRecord> contrast_record;  // see recorded_contrast
  Landscape landscape;                                    // shown when the view has a tilt
  std::optional<Buddhabrot> buddhabrot;

  // A record that has lapsed counts as none.
  bool operator==(const Scene& other) const;
};

// The plane has one sample to a place. The others are drawn by a render::Rendition.
enum class PictureKind { Plane, Landscape, Buddhabrot };

inline PictureKind kind_of(const Scene& scene) {
  if (scene.buddhabrot) return PictureKind::Buddhabrot;
  return scene.view.tilt > 0 ? PictureKind::Landscape : PictureKind::Plane;
}

// Whether the scenes draw the same samples in the same way, wherever they look from.
inline bool same_appearance(const Scene& a, const Scene& b) {
  return kind_of(a) == kind_of(b) && a.look == b.look && a.buddhabrot == b.buddhabrot &&
         (kind_of(a) != PictureKind::Landscape || a.landscape == b.landscape);
}

// The contrast that a picture of the scene was drawn with, which takes the place of a measured one at any
// size. It lapses when the view, the fractal, the Buddhabrot or the look's locked range changes.
std::optional<Contrast> recorded_contrast(const Scene& scene);
// Records a contrast for the scene's present view. That of a picture in which nothing escapes is not
// recorded.
void record_contrast(Scene& scene, const Contrast& contrast);

// The channels that the look reads, and the extra ones, except those of layers that have no statistic.
Channels channels_of(const Look& look, ChannelSet extra = {});
Channels channels_of(const Scene& scene);

// Whether the scenes have the same escape value and the same channels at each point of the plane.
inline bool same_iteration(const Scene& a, const Scene& b) {
  return a.fractal == b.fractal && a.iterations == b.iterations && a.precision == b.precision &&
         channels_of(a) == channels_of(b);
}

// "auto", "float" or "double".
std::string_view name_of(Precision precision);

// Each throws an InputError that says which limit of scene/view/limits.hpp is passed.
void check_iterations(std::uint64_t iterations);
void check_size(Size size);
void check_limits(const Scene& scene);

// What the predefined variables of a typed formula hold in a picture of the scene.
syntax::Situation situation_of(const Scene& scene, Size picture);

}  // namespace mandelscope::scene
