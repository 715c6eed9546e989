#include "ui/panels/layer_editor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/wording.hpp"
#include "colour/palettes/built_in_palettes.hpp"
#include "formula/syntax/parser.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

constexpr ImGuiSliderFlags kByRatio = ImGuiSliderFlags_Logarithmic;

// A choice among names as files spell them, shown in words.
template <typename Enum>
bool named_choice(const char* label, Enum& value, std::span<const std::string_view> names) {
  const Enum before = value;
  if (begin_choice(label, app::in_words(names[static_cast<std::size_t>(value)]).c_str())) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (option(app::in_words(names[index]).c_str(), before == static_cast<Enum>(index)))
        value = static_cast<Enum>(index);
    }
    ImGui::EndCombo();
  }
  return value != before;
}

void whole_slider(const char* label, int& value, int low, int high, const char* format,
                  ImGuiSliderFlags flags = 0) {
  double real = value;
  if (slider(label, real, low, high, format, flags)) value = static_cast<int>(std::lround(real));
}

// Fine bands, which show at once over any look.
scene::Layer new_layer() {
  scene::Layer layer =
      scene::layer_of(scene::ColourSource::EscapeValue, colour::ring("wave", {0x202020, 0xf0f0f0}));
  layer.cycles = 20;
  layer.blend = scene::BlendMode::Overlay;
  layer.opacity = 0.5;
  return layer;
}

void draw_trap(scene::Trap& trap) {
  named_choice("Trap shape", trap.shape, scene::trap_shape_names());
  tooltip("A point is coloured by how near its orbit comes to this shape");
  slider("Trap centre x", trap.centre.x, -2, 2, "%.3f");
  tooltip("Moves the shape along the real axis");
  slider("Trap centre y", trap.centre.y, -2, 2, "%.3f");
  tooltip("Moves the shape along the imaginary axis");
  if (trap.shape == scene::TrapShape::Ring) {
    slider("Trap radius", trap.radius, 0, 4, "%.3f");
    tooltip("The size of the ring");
  }
  if (trap.shape == scene::TrapShape::Line || trap.shape == scene::TrapShape::Cross) {
    slider("Trap angle", trap.degrees, 0, 180, "%.0f°");
    tooltip("Rotates the shape");
  }
}

// The field keeps faulty text while it is being typed, and the layer its last sound expression.
void draw_expression(scene::Layer& layer) {
  std::string typed = layer.expression;
  text_field("Expression", typed);
  tooltip("Of z, its direction u, c, and p1 to p3, in the language of formulas. Its real part counts");
  try {
    syntax::parse_term(typed);
    layer.expression = typed;
  } catch (const syntax::SyntaxError& error) {
    wrapped_text(error.cause());
  }
  const syntax::Tree tree = syntax::parse_term(layer.expression);
  for (std::size_t index = 0; index < layer.parameters.size(); ++index) {
    if (!tree.reads[syntax::kP1 + index]) continue;
    open_slider(fmt::format("p{}, real", index + 1).c_str(), layer.parameters[index].x, -2, 2, "%.3f");
    tooltip("A number that the expression reads");
    open_slider(fmt::format("p{}, imaginary", index + 1).c_str(), layer.parameters[index].y, -2, 2, "%.3f");
    tooltip("A number that the expression reads");
  }
}

void draw_statistic(scene::Layer& layer) {
  const std::optional<scene::Statistic> statistic = scene::statistic_of(layer);
  if (!statistic) return;
  scene::ChannelSettings& settings = layer.orbit;
  if (scene::is_typed(layer.source)) draw_expression(layer);
  if (scene::channel_of(layer.source) == scene::Channel::Trap) draw_trap(settings.trap);
  if (layer.source == scene::ColourSource::Stripe) {
    whole_slider("Stripes", settings.stripe_density, 1, scene::ChannelSettings::kMaxStripeDensity, "%.0f");
    tooltip("How many stripes fit in one circle around the set");
  }
  if (statistic->accumulator == scene::Accumulator::Mean) {
    slider("Average over", settings.memory, 1, scene::ChannelSettings::kMaxMemory, "%.0f steps", kByRatio);
    tooltip("How far back the average looks. Longer gives broader and fainter features");
  }
  if (statistic->accumulator == scene::Accumulator::Least && !scene::is_interior(layer.source)) {
    slider("Fade", settings.trap.fade, 0, 1, "%.4f", kByRatio);
    tooltip("Counts early points of the orbit as further away, which keeps a deep view from going flat");
  }
}

}  // namespace

void draw_layer_stack(scene::Look& look, std::size_t& chosen) {
  std::vector<scene::Layer>& layers = look.layers;
  for (std::size_t index = layers.size(); layers.size() > 1 && index-- > 0;) {
    const scene::Layer& layer = layers[index];
    const std::string name = app::in_words(scene::source_names()[static_cast<std::size_t>(layer.source)]);
    if (list_row(static_cast<int>(index), layer.outline > 0 ? name + ", contours" : name, index == chosen))
      chosen = index;
    tooltip("Chooses this layer for the settings below. Layers higher in the list lie on top");
    const ImVec2 high = ImGui::GetItemRectMax();
    draw_gradient(layer.palette, {high.x - em(8), ImGui::GetItemRectMin().y + em(0.2F)},
                  {high.x - em(0.4F), high.y - em(0.2F)});
  }

  if (button("Add a layer", layers.size() < scene::Look::kMaxLayers))
    layers.insert(layers.begin() + static_cast<std::ptrdiff_t>(++chosen), new_layer());
  tooltip("Another colouring, blended over this one");
  if (layers.size() == 1) return;
  const std::size_t before = chosen;
  ImGui::SameLine();
  if (button("Raise", chosen + 1 < layers.size())) ++chosen;
  tooltip("Moves this layer over the next one");
  ImGui::SameLine();
  if (button("Lower", chosen > 0)) --chosen;
  tooltip("Moves this layer under the next one");
  std::swap(layers[before], layers[chosen]);
  ImGui::SameLine();
  if (button("Delete")) layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(chosen));
  tooltip("Removes this layer");
  chosen = std::min(chosen, layers.size() - 1);
}

void draw_layer_source(scene::Look& look, std::size_t index) {
  scene::Layer& layer = look.layers[index];
  if (named_choice("Colour by", layer.source, scene::source_names())) {
    const scene::Layer before = std::exchange(layer, scene::layer_of(layer.source, layer.palette));
    layer.orbit = before.orbit;
    if (scene::is_typed(layer.source) && !before.expression.empty()) {
      layer.expression = before.expression;
      layer.parameters = before.parameters;
    }
    layer.blend = before.blend;
    layer.opacity = before.opacity;
  }
  tooltip("What about a point decides its colour. The usual one is the escape value: its steps to escape");
  draw_statistic(layer);
  if (index == 0 && layer.blend == scene::BlendMode::Normal && layer.opacity == 1) return;
  named_choice("Blend", layer.blend, scene::blend_mode_names());
  tooltip("How this layer mixes with those below, as in a photo editor");
  slider("Opacity", layer.opacity, 0, 1, "%.2f");
  tooltip("At 0 this layer is invisible");
}

void draw_layer_mapping(scene::Look& look, std::size_t index) {
  scene::Layer& layer = look.layers[index];
  named_choice("Curve", layer.mapping, scene::mapping_names());
  tooltip("How the values are spread over the palette");
  if (scene::is_fitted(layer, look.contrast)) {
    slider("Cycles", layer.cycles, 0.1, 200, "%.2f", kByRatio);
    tooltip("How many times the palette is used between the histogram's handles");
  } else {
    slider("Cycle length", layer.cycle_length, 0.01, 1e6, "%.2f", kByRatio);
    tooltip("How far along the curve the palette reaches before it repeats");
  }
  open_slider("Offset", layer.offset, layer.repeats ? 0 : -2, layer.repeats ? 1 : 2, "%.3f");
  tooltip("Moves this layer's palette along, by a share of its length");
  whole_slider("Bands", layer.steps, 0, scene::Layer::kMaxSteps,
               layer.steps == 0 ? "smooth" : "%.0f flat colours", kByRatio);
  tooltip("Cuts the palette into flat bands of colour");
  slider("Contours", layer.outline, 0, 10, layer.outline == 0 ? "none" : "%.1f wide");
  tooltip("Leaves only the borders between the layer's bands or cycles, as on a map");
  field_label("");
  checkbox("The palette repeats", layer.repeats);
  tooltip("If not, its first and last colours go on for ever");
}

}  // namespace mandelscope::ui
