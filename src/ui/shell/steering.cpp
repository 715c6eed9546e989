#include "ui/shell/steering.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <utility>

namespace mandelscope::ui {
namespace {

// A press that moves less than this is a click.
constexpr double kClickPixels = 6;
// Alt+drag moves a Julia constant this many times slower, since its set changes quickly.
constexpr double kFineDragDivisor = 10;
constexpr double kTiltDegreesPerHeight = 90;

app::Thrust thrust_of(int key) {
  switch (key) {
    case GLFW_KEY_LEFT:
      return {.pan = {-1, 0}};
    case GLFW_KEY_RIGHT:
      return {.pan = {1, 0}};
    case GLFW_KEY_UP:
      return {.pan = {0, -1}};
    case GLFW_KEY_DOWN:
      return {.pan = {0, 1}};
    case '+':
    case '=':
    case GLFW_KEY_KP_ADD:
    case GLFW_KEY_PAGE_UP:
      return {.zoom = 1};
    case '-':
    case '_':
    case GLFW_KEY_KP_SUBTRACT:
    case GLFW_KEY_PAGE_DOWN:
      return {.zoom = -1};
    case GLFW_KEY_Q:
      return {.turn = -1};
    case GLFW_KEY_E:
      return {.turn = 1};
    default:
      return {};
  }
}

double degrees_about(glm::dvec2 centre, glm::dvec2 position) {
  return glm::degrees(std::atan2(position.y - centre.y, position.x - centre.x));
}

}  // namespace

void Steering::on_mouse(const InputEvent& event, bool is_over_interface) {
  constexpr double kScreensPerSidewaysNotch = 0.06;
  if (event.kind == InputEvent::Kind::Move) {
    move(cursor_.value_or(event.position), event.position);
    cursor_ = event.position;
  } else if (event.kind == InputEvent::Kind::Scroll) {
    if (is_over_interface) return;
    has_zoomed_ |= event.scroll.y != 0;
    explorer_.scroll(event.position, event.scroll.y,
                     event.scroll.x * kScreensPerSidewaysNotch * explorer_.size().height);
  } else if (event.action == GLFW_PRESS) {
    if (!is_over_interface && drag_ == Drag::None) press(event);
  } else if (event.code == drag_button_) {
    release(event.position);
  }
}

void Steering::press(const InputEvent& event) {
  const bool shift = (event.modifiers & GLFW_MOD_SHIFT) != 0;
  const bool control = (event.modifiers & GLFW_MOD_CONTROL) != 0;
  drag_button_ = event.code;
  drag_start_ = event.position;
  has_dragged_ = false;
  if (event.code == GLFW_MOUSE_BUTTON_LEFT)
    drag_ = control ? (shift ? Drag::Stretch : Drag::Turn) : (shift ? Drag::Box : Drag::Pan);
  if (drag_ == Drag::Turn && explorer_.scene().view.tilt > 0) drag_ = Drag::Tilt;
  if (drag_ == Drag::Pan && explorer_.scene().fractal.julia) {
    if (explorer_.is_on_julia_handle(event.position)) drag_ = Drag::Constant;
    if ((event.modifiers & GLFW_MOD_ALT) != 0) drag_ = Drag::FineConstant;
  }
  if (event.code == GLFW_MOUSE_BUTTON_RIGHT) drag_ = shift || control ? Drag::FlyOut : Drag::FlyIn;
  if (event.code == GLFW_MOUSE_BUTTON_MIDDLE) drag_ = Drag::FlyOut;
  if (event.code == GLFW_MOUSE_BUTTON_4) explorer_.undo();
  if (event.code == GLFW_MOUSE_BUTTON_5) explorer_.redo();
  explorer_.stop();
}

void Steering::move(glm::dvec2 from, glm::dvec2 to) {
  // Whole pixels let the viewport keep its samples.
  const glm::dvec2 step = glm::round(to) - glm::round(from);
  if (step == glm::dvec2(0.0)) return;
  has_dragged_ = has_dragged_ || glm::distance(drag_start_, to) >= kClickPixels;
  has_panned_ |= drag_ == Drag::Pan && has_dragged_;
  if (drag_ == Drag::Pan) explorer_.drag(step, glm::round(to));
  const scene::View& view = explorer_.shown_view();
  if (drag_ == Drag::Constant && view.is_flat()) explorer_.drag_julia_constant(step);
  if (drag_ == Drag::Constant && !view.is_flat())
    explorer_.drag_julia_constant_to(scene::point_at(view, explorer_.size(), to));
  if (drag_ == Drag::FineConstant) explorer_.drag_julia_constant(step / kFineDragDivisor);
  if (drag_ == Drag::Stretch) explorer_.stretch(from, to);
  if (drag_ == Drag::Tilt) {
    // The near ground follows the mouse.
    const glm::dvec2 degrees = -step * (kTiltDegreesPerHeight / explorer_.size().height);
    explorer_.turn(degrees.x);
    explorer_.tilt(degrees.y);
  }
  const glm::dvec2 centre = scene::centre_of(explorer_.size());
  if (drag_ == Drag::Turn) explorer_.turn(degrees_about(centre, to) - degrees_about(centre, from));
}

void Steering::release(glm::dvec2 position) {
  if (drag_ == Drag::Box && glm::distance(drag_start_, position) >= kClickPixels)
    explorer_.zoom_to_box(drag_start_, position);
  if (drag_ != Drag::None) explorer_.end_gesture();
  if (!has_dragged_ && (drag_ == Drag::Pan || drag_ == Drag::Box)) click(position);
  drag_ = Drag::None;
}

void Steering::click(glm::dvec2 position) {
  constexpr double kDoubleClickSeconds = 0.4;
  constexpr double kOctaves = 1.5;
  if (drag_ == Drag::Pan) unclaimed_click_ = position;
  const std::optional<Click> first = std::exchange(last_click_, Click{position});
  if (!first || first->age.seconds() > kDoubleClickSeconds ||
      glm::distance(first->position, position) >= kClickPixels)
    return;
  last_click_.reset();
  unclaimed_click_.reset();
  has_zoomed_ = true;
  explorer_.scroll(position, (drag_ == Drag::Box ? -kOctaves : kOctaves) / app::Explorer::kOctavesPerNotch,
                   0);
}

void Steering::change_placement(const Placement& from, const Placement& to) {
  if (from == to) return;
  if (cursor_) cursor_ = to.to_picture(from.to_window(*cursor_));
  drag_start_ = to.to_picture(from.to_window(drag_start_));
}

bool Steering::cancel_box() {
  if (drag_ != Drag::Box) return false;
  drag_ = Drag::None;
  return true;
}

std::optional<glm::dvec2> Steering::box_corner() const {
  return drag_ == Drag::Box ? std::optional(drag_start_) : std::nullopt;
}

void Steering::on_key(const InputEvent& event, bool is_typing) {
  if (event.key == GLFW_KEY_LEFT_SHIFT || event.key == GLFW_KEY_RIGHT_SHIFT)
    is_hurried_ = event.action != GLFW_RELEASE;
  if (event.action == GLFW_RELEASE && held_keys_.contains(event.code)) held_keys_[event.code].is_down = false;
  const bool is_shortcut = (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0;
  if (event.action == GLFW_PRESS && !is_typing && !is_shortcut && !thrust_of(event.key).is_idle())
    held_keys_[event.code] = {event.key};
}

app::Thrust Steering::thrust(glm::dvec2 aim) {
  constexpr double kShortestPress = 0.1;  // so that a tap makes a step that can be seen
  constexpr double kHurry = 3;
  std::erase_if(held_keys_, [](const std::pair<const int, HeldKey>& entry) {
    return !entry.second.is_down && entry.second.has_acted && entry.second.age.seconds() > kShortestPress;
  });
  app::Thrust sum{.anchor = aim};
  for (auto& [code, held] : held_keys_) {
    const app::Thrust one = thrust_of(held.key);
    // On many keyboards, + itself takes Shift.
    const double factor = is_hurried_ && held.key != '+' ? kHurry : 1;
    sum.pan += one.pan * factor;
    sum.zoom += one.zoom * factor;
    sum.turn += one.turn * factor;
    held.has_acted = true;
  }
  if (drag_ == Drag::FlyIn || drag_ == Drag::FlyOut) {
    sum.zoom += drag_ == Drag::FlyIn ? 1 : -1;
    sum.anchor = cursor_.value_or(aim);
  }
  has_zoomed_ |= sum.zoom != 0;
  has_panned_ |= sum.pan != glm::dvec2(0.0);
  return sum;
}

}  // namespace mandelscope::ui
