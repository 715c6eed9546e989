#pragma once

#include <map>
#include <utility>

#include "app/view/explorer.hpp"
#include "base/stopwatch.hpp"
#include "ui/shell/native_window.hpp"
#include "ui/shell/placement.hpp"

namespace mandelscope::ui {

// Turns the mouse and the keys that are held into motion.
class Steering {
 public:
  explicit Steering(app::Explorer& explorer) : explorer_(explorer) {}

  // While the interface wants the mouse or the keys, nothing new starts, but what has started can end.
  void on_mouse(const InputEvent& event, bool is_over_interface);
  void on_key(const InputEvent& event, bool is_typing);
  // The picture has moved under the cursor.
  void change_placement(const Placement& from, const Placement& to);
  // Abandons a box that is being drawn. False if there is none.
  bool cancel_box();

  // `aim` is where the zoom keys fly to.
  app::Thrust thrust(glm::dvec2 aim);
  bool is_active() const { return drag_ != Drag::None || !held_keys_.empty(); }
  bool is_flying() const { return drag_ == Drag::FlyIn || drag_ == Drag::FlyOut || !held_keys_.empty(); }
  std::optional<glm::dvec2> cursor() const { return cursor_; }
  // Where the left button was last clicked without a drag, unless that was taken already.
  std::optional<glm::dvec2> take_click() { return std::exchange(unclaimed_click_, std::nullopt); }
  // Whether the user has done so since `forget_moves`.
  bool has_zoomed() const { return has_zoomed_; }
  bool has_panned() const { return has_panned_; }
  void forget_moves() { has_zoomed_ = has_panned_ = false; }
  // The first corner of the box; the other is at the cursor.
  std::optional<glm::dvec2> box_corner() const;

 private:
  enum class Drag { None, Pan, Box, Turn, Tilt, Stretch, Constant, FineConstant, FlyIn, FlyOut };

  struct HeldKey {
    int key = 0;
    Stopwatch age;
    bool is_down = true;
    bool has_acted = false;
  };

  struct Click {
    glm::dvec2 position{0.0};
    Stopwatch age;
  };

  void click(glm::dvec2 position);
  void press(const InputEvent& event);
  void move(glm::dvec2 from, glm::dvec2 to);
  void release(glm::dvec2 position);

  app::Explorer& explorer_;
  std::optional<glm::dvec2> cursor_;
  Drag drag_ = Drag::None;
  int drag_button_ = 0;
  glm::dvec2 drag_start_{0.0};
  bool has_dragged_ = false;
  std::optional<Click> last_click_;
  std::map<int, HeldKey> held_keys_;
  bool is_hurried_ = false;
  std::optional<glm::dvec2> unclaimed_click_;
  bool has_zoomed_ = false;
  bool has_panned_ = false;
};

}  // namespace mandelscope::ui
