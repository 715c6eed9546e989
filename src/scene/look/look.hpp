#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/pixel.hpp"
#include "scene/look/channel.hpp"
#include "scene/look/picture_trap.hpp"

namespace mandelscope::scene {

struct ColourStop {
  double position = 0;  // from 0 to 1
  Rgba8 colour;         // its alpha has no effect
  double opacity = 1;

  bool operator==(const ColourStop&) const = default;
};

// A ring of colours: after the last stop it blends back to the first.
struct Palette {
  static constexpr const char* kEditedName = "custom";

  std::string name;
  // In order of position. Where there are none, `name` is that of a built-in palette, or empty for
  // daybreak.
  std::vector<ColourStop> stops;

  bool operator==(const Palette&) const = default;
};

// What a layer colours by. Lengths are in picture heights, so that a poster looks like the screen.
enum class ColourSource {
  // Of escaped points, from the escape values alone.
  EscapeValue,
  Count,
  Slope,      // the length of the escape value's gradient
  Rise,       // that gradient's part that points away from the light: positive where the ground faces it
  Steepness,  // of the relief, which is alike at any depth: 1 where a line is half dark
  Direction,  // in which the relief falls, in turns anticlockwise from the light
  Light,      // on the relief: 0 in full shadow, 0.5 where it is level, 1 where it faces the light
  Drop,       // of the escape value, to the lowest neighbour: 0 in a level band, and huge beside the interior
  // Of escaped points, from a channel.
  Distance,
  Nearness,  // 1 / distance
  Stripe,
  Triangle,
  Trap,
  Angle,
  AtomDomain,
  // Of escaped points, from Layer::expression.
  OrbitMean,
  OrbitLeast,
  OrbitLast,
  // Of escaped points: the colours of Layer::picture_trap, with no palette or mapping.
  Picture,
  // Of the interior, from a channel.
  InteriorPeriod,
  InteriorMultiplier,  // its length, from 0 to 1
  InteriorAngle,       // the multiplier's, in turns
  InteriorTrap,
  InteriorAtomDomain,
};

// The curve from a source's values to places on the palette. LogLog is ln(1 + ln(1 + x)).
enum class Mapping { Linear, SquareRoot, Log, Histogram, CubeRoot, FourthRoot, LogLog, Arctangent };

// How a layer's colour meets what lies below it, as in a picture editor.
enum class BlendMode {
  Normal,
  Multiply,
  Screen,
  Overlay,
  SoftLight,
  HardLight,
  Add,
  Darken,
  Lighten,
  Difference,
  Hue,
  Colour,
  Luminosity
};

// While a layer or a mask is alone, nothing else is drawn, and it lies on the ground unblended.
enum class Visibility { Shown, Hidden, Alone };

enum class ContrastMode {
  Automatic,  // the range follows the picture's statistics
  Locked,     // the range is Look::range
  Off,        // no range: the palette repeats every Layer::cycle_length of the mapped value
};

// The escape values that the palette is stretched between.
struct ContrastRange {
  double low = 0;
  double high = 1;
  // Mapping::Log is straight below this share of the range, and logarithmic above. From 1e-6 to 1e6.
  double knee = 0.04;

  bool operator==(const ContrastRange&) const = default;
};

// Colours the escaped points or the interior, whichever its source describes.
//
// A layer that is fitted (see is_fitted) turns its palette `cycles` times across the contrast range. Any
// other is at offset + min(mapping(max(scale * value + shift, least)), ceiling) / cycle_length.
struct Layer {
  ColourSource source = ColourSource::EscapeValue;
  Palette palette;
  Mapping mapping = Mapping::Log;  // Histogram is linear in a layer of a source that has no statistics
  double cycles = 0.8;
  double cycle_length = 100;
  double offset = 0;  // in turns
  BlendMode blend = BlendMode::Normal;
  double opacity = 1;
  bool follows_contrast = true;
  // If not, the palette is a ramp from position 0 to 1 whose ends hold, and Look::offset does not turn it.
  bool repeats = true;
  int steps = 0;  // cuts the palette into so many flat colours, up to kMaxSteps; 0 leaves it smooth
  // Fades to the palette's mean where it turns faster than the samples can show.
  bool softens = true;
  // Above 0, the layer is clear but for lines between its steps, or between its turns if it has no steps.
  // This is their width, in thousandths of the picture's height.
  double outline = 0;

  double scale = 1;
  double shift = 0;
  bool whole = false;  // rounds scale * value + shift down
  std::optional<double> least;
  std::optional<double> ceiling;
  bool clear_above_ceiling = false;

  // The settings of a source that is a statistic of the orbit. A typed mean has the memory, and a typed least
  // the trap's fade.
  ChannelSettings orbit;
  std::string expression;
  TermParameters parameters{};
  PictureTrap picture_trap;

  std::string name;  // the user's own, or empty
  Visibility visibility = Visibility::Shown;
  // None or one, which has none of its own. The mask is laid on white in the normal mode, and this layer
  // shows as far as the result is bright.
  std::vector<Layer> mask;

  static constexpr int kMaxSteps = 1024;

  bool operator==(const Layer&) const = default;
};

// Shades the escaped points as a relief, after the layers.
struct Lighting {
  static constexpr double kMaxFineShading = 4;

  double distance_shading = 0.4;  // from 0 (none) to 1: draws lines along the set
  double line_width = 1;          // a factor
  double slope_lighting = 0.6;    // from 0 (none) to 1
  double light_degrees = 135;     // where the light comes from, anticlockwise from the screen's x axis
  double height = 1;              // a factor on the relief's slopes
  double gloss = 1;               // a factor on how much lit slopes brighten in their own colour
  double shine = 0;               // from 0 to 1: white highlights
  Rgba8 shadow_tint{0, 0, 0};     // the colour that shadows lean to
  // How far detail finer than a sample is shaded as it is in a large print. At 0 it darkens as the size
  // grows.
  double fine_shading = 0;
  // From 0 to 1: a factor on how soon layers that soften fade to their palette's mean. A small picture fades
  // more than a print.
  double softening = 1;

  bool operator==(const Lighting&) const = default;
};

// Adjusts each sample's light, after the lighting, and then adds a glow to the averaged picture. The defaults
// change nothing.
struct Finishing {
  static constexpr double kMaxExposure = 8;
  static constexpr double kMaxSaturation = 4;
  static constexpr double kMaxGlow = 8;
  static constexpr double kLeastGlowSize = 0.02;
  static constexpr double kMaxGlowSize = 0.3;

  double exposure = 0;  // in stops
  double contrast = 0;  // from -1 to 1; black, middle grey and white stay
  double saturation = 1;
  double hue_degrees = 0;       // from red towards yellow
  double vignette = 0;          // from 0 to 1, where the corners are black
  double vignette_start = 0.3;  // as a share of the way from the middle to a corner
  double glow = 0;
  double glow_size = 0.05;       // the deviation of its widest Gaussian, in picture heights
  double glow_threshold = 0.25;  // a region of this much light gives half of its glow, and a darker one less

  bool operator==(const Finishing&) const = default;
};

enum class ClearPart { Nothing, Interior, Ground, Both };

// What a picture with alpha leaves clear. A clear interior has no layers. On a clear ground, escaped points
// are as opaque as their layers make them.
struct Transparency {
  ClearPart part = ClearPart::Nothing;
  double ground_share = 0.7;  // of the escaped points, from the lowest up, that a clear ground fades out too
  Rgba8 backing{0, 0, 0};     // what shows through where there is no alpha

  bool is_used() const { return part != ClearPart::Nothing; }
  bool clears(ClearPart which) const { return part == which || part == ClearPart::Both; }
  bool operator==(const Transparency&) const = default;
};

// A layer of a look, or its mask.
struct LayerIndex {
  std::size_t layer = 0;
  bool is_mask = false;

  bool operator==(const LayerIndex&) const = default;
};

// How samples become colours. A change needs another iteration only if it changes the channels that the look
// needs. The members' defaults are the look of a new scene, which needs no channel.
struct Look {
  static constexpr std::size_t kMaxLayers = 8;

  // From the bottom up: at least one. They lie on a ground of the interior's colour.
  std::vector<Layer> layers = {Layer{.palette = {"sunrise"}}};
  ContrastMode contrast = ContrastMode::Automatic;
  ContrastRange range;
  double offset = 0;     // turns every palette that repeats
  double animation = 0;  // adds to the offset: turns a second, in the window and in videos
  Lighting lighting{.distance_shading = 0.55,
                    .slope_lighting = 0.8,
                    .shine = 0.08,
                    .shadow_tint = {196, 104, 132},
                    .fine_shading = 1.5,
                    .softening = 0.4};
  Rgba8 interior{6, 7, 12};
  ChannelSettings channels;  // for raw output of a statistic that no layer shows
  Finishing finishing;
  Transparency transparency;

  // The layer that a palette, a mapping or a number of cycles means when no layer is named.
  Layer& base() { return layers.front(); }
  const Layer& base() const { return layers.front(); }

  // The layer must exist. Without a mask, it stands for its mask.
  Layer& at(LayerIndex index);
  const Layer& at(LayerIndex index) const;

  bool operator==(const Look&) const = default;
};

// A layer that is drawn, as parts of its look.
struct DrawnLayer {
  const Layer* layer = nullptr;
  const Layer* mask = nullptr;  // if it has one that acts
};

// The lowest, if several are.
std::optional<LayerIndex> shown_alone(const Look& look);
// The layers that are drawn, from the bottom up.
std::vector<DrawnLayer> drawn_layers(const Look& look);

// The look with its contrast unlocked: a locked range would mean nothing at another place.
Look carried(Look look);

bool is_interior(ColourSource source);
bool is_typed(ColourSource source);
// Channel::Value for a source that needs none, is typed, or is a picture.
Channel channel_of(ColourSource source);
// The one that a layer of the look reads. Layers with the same statistic share one.
Channel channel_of(const Look& look, const Layer& layer);
// Whether there is a channel for each statistic of the layers and their masks.
bool statistics_fit(const Look& look);
inline constexpr const char* kStatisticsLimit =
    "at most 8 of a look's layers and masks can have a statistic of the orbit of their own";
// The layer's statistic, with its settings brought into their ranges. Nothing if the layer's source is no
// statistic.
std::optional<Statistic> statistic_of(const Layer& layer);
// Whether the layer is stretched across the contrast range, or over the histogram.
bool is_fitted(const Layer& layer, ContrastMode contrast);

// A new layer of that source, with a mapping and a cycle length that show it well.
Layer layer_of(ColourSource source, Palette palette);
// A new mask, which hides its layer at the source's low values and shows it at the high ones.
Layer mask_of(ColourSource source);

// The names as files and flags spell them, in the order of their enums.
std::span<const std::string_view> source_names();
std::span<const std::string_view> mapping_names();
std::span<const std::string_view> blend_mode_names();
std::span<const std::string_view> visibility_names();
std::span<const std::string_view> clear_part_names();

}  // namespace mandelscope::scene
