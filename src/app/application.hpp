#pragma once

#include <filesystem>

#include "app/contrast_hold.hpp"
#include "app/cross_fade.hpp"
#include "app/drafts.hpp"
#include "app/explorer.hpp"
#include "app/jobs.hpp"
#include "app/live_view.hpp"
#include "app/places.hpp"
#include "app/session_store.hpp"
#include "app/studio.hpp"
#include "app/tour_player.hpp"
#include "app/unskewer.hpp"
#include "formats/scene_file.hpp"

namespace mandelscope {

struct ApplicationOptions {
  std::optional<Scene> scene;          // with none, the last session's
  std::function<void(Scene&)> adjust;  // applied to either
  bool shows_whole_set = false;        // the scene's view is to follow the window's shape
  EngineOptions engine;                // under `auto`, the last session's back end if it still opens
  std::optional<int> samples;
  PictureSettings print;  // that came with the scene
  Size size;
  std::filesystem::path config_folder;
  std::filesystem::path state_folder;
  std::filesystem::path data_folder;
  std::filesystem::path screenshot_folder;
  // Called from any thread when the next `update` has something new.
  std::function<void()> wake;
};

// Everything behind the window, with no window. It belongs to one thread.
class Application {
 public:
  // It does not wait for the device.
  explicit Application(ApplicationOptions options);
  // Saves the session.
  ~Application();

  // Once a frame, after the frame's input. `focus` is the position that should sharpen first.
  // This and `refresh` throw DeviceFailure if a back end that the options name cannot be opened.
  void update(double seconds, const Thrust& thrust, glm::dvec2 focus);
  // Takes in changes to the scene that were made since `update`, without moving time on.
  void refresh();
  // How long the window may sleep unless it is woken; nothing for as long as it likes.
  std::optional<double> seconds_to_next_update() const;

  const Scene& scene() const { return explorer_.scene(); }
  // The same, but on Auto where it asks for doubles and the device has none.
  Scene drawable_scene() const;
  // The longest orbit that a search should follow.
  std::uint64_t search_limit() const;
  Explorer& explorer() { return explorer_; }
  LiveView& view() { return view_; }
  TourPlayer& tour() { return tour_; }
  const CrossFade& cross_fade() const { return cross_fade_; }
  Settings& settings() { return settings_; }
  Messages& messages() { return messages_; }
  Unskewer& unskewer() { return unskewer_; }
  Studio& studio() { return studio_; }
  Drafts& drafts() { return drafts_; }
  Jobs& jobs() { return jobs_; }
  const Bookmarks& bookmarks() const { return bookmarks_; }
  const ApplicationOptions& options() const { return options_; }

  // Those of the last picture that was exported or opened again, for the next export. A screenshot is none.
  std::optional<PictureSettings> print() const;
  void remember_print(const PictureSettings& print);

  // Until the next frame, the view is also drawn small in each of the studio's looks.
  void want_miniatures() { wants_miniatures_ = true; }

  // Until the next frame, moving the view leaves the contrast as it is.
  void hold_contrast() { holds_contrast_ = true; }

  int samples() const { return options_.samples.value_or(settings_.samples); }
  void set_samples(int samples);
  void switch_backend(BackendKind backend, int device);

 private:
  std::vector<EngineOptions> first_engines() const;
  EngineOptions chosen_engine() const;
  Session session() const { return {scene(), settings_, tour_.timeline()}; }
  void autosave();

  ApplicationOptions options_;
  Messages messages_;
  SessionStore store_;
  Session stored_;     // what is on disk; it belongs to the autosave while one runs
  Session submitted_;  // to the latest autosave, which may have failed
  Stopwatch since_saved_;
  Settings settings_;
  Bookmarks bookmarks_;
  Explorer explorer_;
  glm::dvec2 focus_;
  TourPlayer tour_{explorer_, stored_.tour};
  LiveView view_;
  CrossFade cross_fade_{options_.wake};
  Jobs jobs_;
  Unskewer unskewer_{explorer_, jobs_};
  Drafts drafts_{options_.data_folder / "drafts", jobs_, messages_};
  Studio studio_{ColourLibrary(options_.data_folder), explorer_, drafts_, jobs_, messages_};
  ContrastHold contrast_hold_;
  bool holds_contrast_ = false;
  bool wants_miniatures_ = false;
  std::shared_ptr<const std::vector<Look>> miniatures_;
};

}  // namespace mandelscope
