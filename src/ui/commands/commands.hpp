#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "app/storage/settings.hpp"
#include "gl/api.hpp"
#include "ui/shell/native_window.hpp"

namespace mandelscope::app {
class Application;
}  // namespace mandelscope::app

namespace mandelscope::ui {

class Capturer;
class Panels;

// What commands change or read of the interface itself.
struct InterfaceState {
  // The position that commands act on: the cursor's, or the middle when the cursor is elsewhere.
  glm::dvec2 aim{0.0};
  bool is_shown = true;
  bool quits = false;
};

enum class Menu { File, Go, Formula, Colour, Render, View, Help };

struct Shortcut {
  int key = 0;
  int modifiers = 0;

  std::string text() const;
  bool operator==(const Shortcut&) const = default;
};

struct MenuCommand {
  Menu menu;
  const char* label;
  std::vector<Shortcut> shortcuts;  // the first is the one that is shown
  std::function<void()> run;
  const char* hint = "";
  std::function<bool()> is_checked;
  bool ends_group = false;        // a line follows it in the menu
  bool repeats = false;           // while its key is held
  bool works_in_dialogs = false;  // and while typing
  bool lets_tour_play = false;    // any other key pauses it
};

// The one table behind the menus, the keys and the help sheet. It binds each to an action.
class Commands {
 public:
  Commands(app::Application& app, Panels& panels, Capturer& capturer, NativeWindow& window,
           const gl::Api& api, InterfaceState& state);

  std::span<const MenuCommand> all() const { return all_; }
  // Null if the event is no command's shortcut.
  const MenuCommand* find(const InputEvent& event) const;
  // A failure becomes a message.
  void run(const MenuCommand& command) const;
  // Asks first if an export is running.
  void quit();

 private:
  void add_file_commands();
  void add_go_commands();
  void add_tour_commands();
  void add_formula_commands();
  void add_colour_commands();
  void add_render_commands();
  void add_view_commands();
  void add(Menu menu, const char* label, std::vector<Shortcut> shortcuts, const char* hint,
           std::function<void()> action);
  void end_group() { all_.back().ends_group = true; }
  void add_toggle(bool app::Settings::*flag, Menu menu, const char* label, Shortcut shortcut,
                  const char* hint);
  void change_scene(const std::function<void(scene::Scene&)>& change);
  void copy_scene();
  void copy_coordinates();

  app::Application& app_;
  Panels& panels_;
  Capturer& capturer_;
  NativeWindow& window_;
  const gl::Api& api_;
  InterfaceState& state_;
  std::vector<MenuCommand> all_;
};

}  // namespace mandelscope::ui
