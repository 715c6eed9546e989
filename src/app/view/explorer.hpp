#pragma once

#include <functional>
#include <optional>

#include "app/view/autopilot.hpp"
#include "app/view/history.hpp"
#include "scene/view/camera_path.hpp"

namespace mandelscope::app {

// What the keys and buttons that are held down ask for, each from -1 to 1, or more when hurried.
struct Thrust {
  glm::dvec2 pan{0.0};  // where the view goes: x right, y down
  double zoom = 0;
  double turn = 0;
  glm::dvec2 anchor{0.0};  // the position that zooming holds still

  bool is_idle() const { return pan == glm::dvec2(0.0) && zoom == 0 && turn == 0; }
};

// What the autopilot sees.
struct AutopilotInput {
  std::optional<DecimalComplex> detail;
  double blur = 1;
};

// A minibrot or a spiral's centre that a search has found.
struct Landmark {
  catalogue::Fractal fractal;
  scene::View view;    // centred on it, and framing it if it is a minibrot
  Decimal start_zoom;  // where the search was
  std::uint64_t period = 0;
  std::optional<std::uint64_t> preperiod;  // only of a spiral
};

// The scene and every way of moving through it. The scene changes at once, and the view on screen follows it
// smoothly, so the viewport is already drawing where the screen is about to be.
class Explorer {
 public:
  static constexpr double kOctavesPerNotch = 0.32192809488736235;  // 1.25 times

  static constexpr double kHighestStretch = 1e11;  // near where a matrix of doubles loses its short axis

  // A landscape starts with its horizon in sight, and only toggle_landscape makes it quite flat.
  static constexpr double kUsualTilt = 72;
  static constexpr double kLeastTilt = 1;

  Explorer(scene::Scene scene, Size size) : scene_(std::move(scene)), shown_(scene_.view), size_(size) {}

  const scene::Scene& scene() const { return scene_; }
  const scene::View& shown_view() const { return shown_; }
  Size size() const { return size_; }
  // A view that was fitted to the whole set is fitted again.
  void resize(Size size);
  // Makes the view that of the whole set, turned as it is. It is no step to undo.
  void fit_whole_set();
  // Records the contrast of the present view. It is no step to undo.
  void record_contrast(const scene::Contrast& contrast) { scene::record_contrast(scene_, contrast); }

  // Moves time on by the length of a frame.
  void advance(double seconds, const Thrust& thrust, const AutopilotInput& input);
  bool is_moving() const;
  // Puts the screen where the scene is.
  void finish_easing() { shown_ = scene_.view; }

  // Gestures. Repeated calls are one step to undo, until the wheel pauses or end_gesture is called.
  void scroll(glm::dvec2 anchor, double notches, double sideways_pixels);
  // `cursor` is where the drag has got to. Under a warp, what is there follows it.
  void drag(glm::dvec2 pixels, std::optional<glm::dvec2> cursor = {});
  // Moves the constant by the distance that those pixels span in the plane.
  void drag_julia_constant(glm::dvec2 pixels);
  void drag_julia_constant_to(const DecimalComplex& constant);
  void turn(double degrees);
  // Tilts the camera of a landscape.
  void tilt(double degrees);
  // Pulls the picture away from its middle, or towards it, so that one position follows to the other.
  void stretch(glm::dvec2 from, glm::dvec2 to);
  void adjust(const scene::Scene& scene);
  void end_gesture();

  // Is called by `adjust` and `edit`, which create something, but not by `go_to`, which only chooses.
  std::function<void(const scene::Scene& before, const scene::Scene& after)> on_edit;

  // Each of these is one step to undo.
  void go_to(const scene::Scene& scene);
  void edit(const scene::Scene& scene);
  void fly_to(const scene::View& view);
  void zoom_to_box(glm::dvec2 corner, glm::dvec2 opposite);
  void go_home() { go_to_whole_set(scene_); }
  void go_to_whole_set(scene::Scene scene);
  // Enters the Julia set of the point at a position, or returns to where that was.
  void toggle_julia(glm::dvec2 position);
  // Leans the camera into a landscape, or back to the flat view.
  void toggle_landscape();
  // Goes to the whole Buddhabrot, unless the view is of a part of it. Or returns to the plane.
  void toggle_buddhabrot();
  // Starts a step to undo, of which any number of `carry_on_to` are parts.
  void begin_step() { begin(Gesture::None); }
  void carry_on_to(const scene::Scene& scene) { arrive(scene); }
  // Changes the transform about a position, as part of the move under way. A flight keeps its own.
  void restretch(const glm::dmat2& transform, glm::dvec2 anchor);

  // Where the constant of a Julia set lies in its own picture, if it does.
  std::optional<glm::dvec2> julia_handle() const;
  bool is_on_julia_handle(glm::dvec2 position) const;

  // While zoom is locked, the wheel and the keys zoom about the centre, which keeps every digit.
  bool locks_zoom() const { return locks_zoom_; }
  void toggle_zoom_lock() { locks_zoom_ = !locks_zoom_; }

  void set_landmark(Landmark landmark) { landmark_ = std::move(landmark); }
  // The last landmark, for as long as it is in the view and the view is not far wider than the search's.
  const Landmark* landmark() const;

  // The present look came with a place of the gallery, and so is not one that the user chose.
  void note_gallery_look() { gallery_look_ = scene::carried(scene_.look); }
  bool shows_gallery_look() const { return gallery_look_ == scene::carried(scene_.look); }

  // Shows a moment of a tour. A run of these is one step to undo, until anything else changes the scene.
  void follow(const scene::Scene& scene, const scene::View& shown);
  bool is_led() const { return gesture_ == Gesture::Led; }

  void toggle_autopilot();

  bool is_on_autopilot() const { return autopilot_.has_value(); }
  // The position that the autopilot, a flight or a locked zoom is heading for.
  std::optional<glm::dvec2> heading() const;
  // Ends the autopilot and any flight. False if there was neither.
  bool stop();

  void undo() { travel(&History::undo); }
  void redo() { travel(&History::redo); }
  scene::Scene in_present_look(scene::Scene scene) const;
  // Goes to a bookmark or a place of the gallery.
  void visit(const scene::Scene& scene) { go_to(keeps_look_ ? in_present_look(scene) : scene); }
  // While set, `visit`, `undo` and `redo` leave the look alone, and steps that changed only the look are
  // skipped.
  void keep_look(bool keeps) { keeps_look_ = keeps; }

 private:
  enum class Gesture { None, Wheel, Held, Adjust, Led };

  struct Flight {
    scene::CameraPath path;
    double seconds = 0;
    double share = 0;
  };

  glm::dvec2 zoom_anchor(glm::dvec2 aim) const;
  void finish_tilting();
  void remember_buddhabrot();
  void zoom_by(glm::dvec2 aim, double octaves);
  void begin(Gesture gesture);
  void travel(scene::Scene (History::*step)(const scene::Scene&));
  void arrive(const scene::Scene& scene);
  void apply(const Thrust& thrust, double seconds);
  void fly(double seconds);
  void ease(double seconds);

  scene::Scene scene_;
  scene::View shown_;
  Size size_;
  History history_;
  Gesture gesture_ = Gesture::None;
  double seconds_since_wheel_ = 0;
  Thrust speed_;
  glm::dvec2 unspent_pan_{0.0};
  bool locks_zoom_ = false;
  bool keeps_look_ = false;
  std::optional<Landmark> landmark_;
  std::optional<scene::Look> gallery_look_;
  std::optional<Flight> flight_;
  std::optional<Autopilot> autopilot_;
  std::optional<std::pair<catalogue::Fractal, scene::View>> julia_entrance_;
  std::optional<scene::Scene> before_buddhabrot_;
  // The settings and the iteration limit of the last one that was shown.
  std::pair<scene::Buddhabrot, std::optional<std::uint64_t>> last_buddhabrot_;
  std::optional<std::pair<catalogue::Fractal, scene::View>> whole_set_;  // as it was last fitted
};

}  // namespace mandelscope::app
