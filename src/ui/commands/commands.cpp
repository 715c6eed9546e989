#include "ui/commands/commands.hpp"

#include <fmt/format.h>

#include "app/actions/formula_actions.hpp"
#include "app/wording.hpp"
#include "formula/catalogue/fractal.hpp"
#include "scene/view/navigation.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/capturer.hpp"

namespace mandelscope::ui {
namespace {

constexpr int kCtrl = GLFW_MOD_CONTROL;
constexpr int kShift = GLFW_MOD_SHIFT;

std::string key_name(int key) {
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  if (key == GLFW_KEY_HOME) return "Home";
  if (key == GLFW_KEY_TAB) return "Tab";
  return key == GLFW_KEY_ESCAPE ? "Esc" : std::string(1, static_cast<char>(key));
}

}  // namespace

Commands::Commands(app::Application& app, Panels& panels, Capturer& capturer, NativeWindow& window,
                   const gl::Api& api, InterfaceState& state)
    : app_(app), panels_(panels), capturer_(capturer), window_(window), api_(api), state_(state) {
  add_file_commands();
  add_go_commands();
  add_tour_commands();
  add_formula_commands();
  add_colour_commands();
  add_render_commands();
  add_view_commands();
}

void Commands::change_scene(const std::function<void(scene::Scene&)>& change) {
  scene::Scene scene = app_.scene();
  change(scene);
  app_.explorer().go_to(scene);
}

void Commands::add(Menu menu, const char* label, std::vector<Shortcut> shortcuts, const char* hint,
                   std::function<void()> action) {
  all_.push_back({menu, label, std::move(shortcuts), std::move(action), hint});
}

void Commands::add_toggle(bool app::Settings::*flag, Menu menu, const char* label, Shortcut shortcut,
                          const char* hint) {
  add(menu, label, {shortcut}, hint, [this, flag] {
    app_.settings().*flag = !(app_.settings().*flag) || !state_.is_shown;
    state_.is_shown = true;
  });
  all_.back().is_checked = [this, flag] { return app_.settings().*flag; };
}

void Commands::quit() {
  state_.quits = !app_.jobs().has(app::Job::Kind::Export);
  if (state_.quits) return;
  panels_.dialogs().replace(question_dialog(
      "Quit?", "An export is still running. A video carries on if you start it again; a picture does not.",
      "Stop it and quit", [this] { state_.quits = true; }));
}

void Commands::copy_scene() {
  window_.set_clipboard(formats::scene_text(app_.scene()));
  app_.messages().announce("Copied the scene");
}

void Commands::copy_coordinates() {
  const scene::View& view = app_.scene().view;
  const catalogue::Fractal fractal = catalogue::as_lines(app_.scene().fractal).value_or(app_.scene().fractal);
  if (fractal.formula.typed()) return copy_scene();  // coordinates mean nothing without its text
  std::string text = fmt::format("Re = {}\nIm = {}\nZoom = {}\n", view.centre.re.text(),
                                 view.centre.im.text(), view.zoom.text());
  if (fractal.formula != catalogue::Formula()) text += fmt::format("Formula = {}\n", app::title_of(fractal));
  if (fractal.julia)
    text += fmt::format("Julia = {}, {}\n", fractal.julia->re.text(), fractal.julia->im.text());
  window_.set_clipboard(text);
  app_.messages().announce("Copied the coordinates");
}

void Commands::add_file_commands() {
  constexpr Menu kMenu = Menu::File;
  add(kMenu, "Open…", {{'O', kCtrl}}, "Or drop a file on the window", [this] { panels_.ask_to_open(); });
  add(kMenu, "Save the scene…", {{'S', kCtrl}}, "", [this] { panels_.ask_to_save(); });
  end_group();
  add(kMenu, "Copy the scene", {{'C', kCtrl}}, "", [this] { copy_scene(); });
  add(kMenu, "Copy the coordinates", {{'C', kCtrl | kShift}}, "", [this] { copy_coordinates(); });
  add(kMenu, "Paste", {{'V', kCtrl}}, "A scene, a palette, coordinates or a file's name",
      [this] { panels_.paste(window_.clipboard()); });
  end_group();
  add(kMenu, "Screenshot", {{GLFW_KEY_F12}}, "A PNG without the interface, which opens again as this scene",
      [this] {
        capturer_.capture([this](app::Capture shot) { app_.exports().save_screenshot(std::move(shot)); });
      });
  all_.back().works_in_dialogs = true;
  add(kMenu, "Export a picture…", {{'E', kCtrl}}, "Any size, up to posters",
      [this] { panels_.ask_for_picture(); });
  add(kMenu, "Make a video to here…", {{'M', kCtrl}}, "", [this] { panels_.ask_for_video(); });
  add(kMenu, "Cancel the exports", {{GLFW_KEY_ESCAPE, kShift}}, "",
      [this] { app_.jobs().cancel(app::Job::Kind::Export); });
  end_group();
  add(kMenu, "Quit", {{'Q', kCtrl}}, "", [this] { quit(); });
  all_.back().works_in_dialogs = true;
}

void Commands::add_go_commands() {
  constexpr Menu kMenu = Menu::Go;
  add(kMenu, "Back", {{'Z', kCtrl}, {GLFW_KEY_BACKSPACE}}, "Undoes a move or a change of look",
      [this] { app_.explorer().undo(); });
  all_.back().repeats = true;
  add(kMenu, "Forward", {{'Y', kCtrl}, {'Z', kCtrl | kShift}}, "", [this] { app_.explorer().redo(); });
  all_.back().repeats = true;
  add(kMenu, "Whole set", {{GLFW_KEY_HOME}, {'H'}}, "", [this] { app_.explorer().go_home(); });
  add(kMenu, "Go to…", {{'G'}, {'G', kCtrl}}, "",
      [this] { panels_.dialogs().replace(go_to_dialog(app_.explorer(), app_.messages())); });
  add(kMenu, "Turn upright", {{'R'}}, "Undoes any rotation and stretch, and keeps a mirror", [this] {
    change_scene([](scene::Scene& s) {
      s.view.transform = scene::is_mirrored(s.view.transform) ? scene::kFlip : glm::dmat2(1.0);
    });
  });
  end_group();
  add(kMenu, "Autopilot", {{'A'}, {GLFW_KEY_SPACE}}, "Dives towards detail until you take over",
      [this] { app_.explorer().toggle_autopilot(); });
  all_.back().is_checked = [this] { return app_.explorer().is_on_autopilot(); };
  add(kMenu, "Fly to a minibrot", {{'M'}}, "The small copy of the set nearest to the cursor, however deep",
      [this] { app_.finders().fly_to_minibrot(state_.aim); });
  add(kMenu, "Morph", {{'M', kShift}},
      "Flies towards that minibrot and stops on the way, where the shape at the cursor has doubled. The "
      "corner panel then sets how far",
      [this] { app_.finders().fly_to_minibrot(state_.aim, app_.settings().morph_depth); });
  add(kMenu, "Centre a spiral", {{'S'}},
      "The centre of the spiral, star or tip at the cursor: a Misiurewicz point",
      [this] { app_.finders().centre_spiral(state_.aim); });
  add(kMenu, "Lock zoom to the centre", {{'Z'}}, "", [this] {
    app_.explorer().toggle_zoom_lock();
    app_.messages().announce(app_.explorer().locks_zoom() ? "Zoom: locked to the centre"
                                                          : "Zoom: at the cursor");
  });
  all_.back().is_checked = [this] { return app_.explorer().locks_zoom(); };
  add(kMenu, "Julia set", {{'J'}}, "Of the point under the cursor; again to return",
      [this] { app::toggle_julia(app_.explorer(), app_.messages(), state_.aim); });
  all_.back().is_checked = [this] { return app_.scene().fractal.julia.has_value(); };
  end_group();
  add(kMenu, "Bookmark this place", {{'D', kCtrl}}, "", [this] {
    capturer_.capture(
        [this](app::Capture shot) { panels_.places().add_bookmark(shot.scene, std::move(shot.picture)); });
  });
  add_toggle(&app::Settings::shows_places, kMenu, "Bookmarks and gallery", {'B'}, "");
}

void Commands::add_tour_commands() {
  constexpr Menu kMenu = Menu::Go;
  end_group();
  add_toggle(&app::Settings::shows_tour, kMenu, "Tour panel", {'Y'},
             "Flies from place to place, on screen or into a video");
  add(kMenu, "Add this view to the tour", {{'T', kCtrl}}, "", [this] {
    app_.tour().add_stop(app_.scene());
    app_.messages().announce(fmt::format("This is stop {}. Y shows the tour, and Ctrl+P plays it.",
                                         app_.tour().tour().stops.size()));
  });
  add(kMenu, "Play the tour", {{'P', kCtrl}}, "", [this] { app_.tour().toggle(); });
  all_.back().is_checked = [this] { return app_.tour().is_playing(); };
  all_.back().lets_tour_play = true;
}

void Commands::add_formula_commands() {
  constexpr Menu kMenu = Menu::Formula;
  add_toggle(&app::Settings::shows_formulas, kMenu, "Formula panel", {'T'},
             "The Burning Ship, Newton and others, a formula of your own, and stretch");
  end_group();
  add(kMenu, "Unskew", {{'U'}}, "Undoes the stretch that folded formulas have at depth",
      [this] { app_.unskewer().unskew(); });
  add(kMenu, "Keep unskewed", {{'U', kShift}}, "Unskews by itself as you zoom", [this] {
    bool& keeps = app_.settings().keeps_unskewed;
    keeps = !keeps;
    app_.messages().announce(keeps ? "The view stays unskewed as you zoom" : "The stretch stays as it is");
  });
  all_.back().is_checked = [this] { return app_.settings().keeps_unskewed; };
  add(kMenu, "Reset the stretch", {}, "", [this] {
    change_scene([](scene::Scene& s) { s.view.transform = scene::with_stretch(s.view.transform, {}); });
  });
  add(kMenu, "Mirror", {{'X'}}, "Swaps the top and the bottom",
      [this] { change_scene([](scene::Scene& s) { s.view.transform *= scene::kFlip; }); });
  all_.back().is_checked = [this] { return scene::is_mirrored(app_.scene().view.transform); };
}

void Commands::add_colour_commands() {
  constexpr Menu kMenu = Menu::Colour;
  constexpr double kTurnsPerSecond = 0.08;
  add_toggle(&app::Settings::shows_colours, kMenu, "Colour panel", {'C'},
             "Looks, palettes, layers and light");
  end_group();
  add(kMenu, "Next palette", {{'N'}}, "", [this] { app_.studio().cycle_palette(1); });
  add(kMenu, "Previous palette", {{'N', kShift}}, "", [this] { app_.studio().cycle_palette(-1); });
  add(kMenu, "Random palette", {{'N', kCtrl}}, "", [this] { app_.studio().use_random_palette(); });
  add(kMenu, "Default look", {}, "", [this] { app_.studio().use_look(scene::Look()); });
  end_group();
  add(kMenu, "Lock the contrast", {{'L'}}, "Keeps the colours from following the picture",
      [this] { app_.view_actions().toggle_contrast_lock(); });
  all_.back().is_checked = [this] { return app_.scene().look.contrast == scene::ContrastMode::Locked; };
  add(kMenu, "Cycle the colours", {{'K'}}, "", [this] {
    change_scene([](scene::Scene& s) { s.look.animation = s.look.animation == 0 ? kTurnsPerSecond : 0; });
  });
  all_.back().is_checked = [this] { return app_.scene().look.animation != 0; };
  add(kMenu, "Take the look along", {}, kKeepsLookHint,
      [this] { app_.settings().keeps_look = !app_.settings().keeps_look; });
  all_.back().is_checked = [this] { return app_.settings().keeps_look; };
}

void Commands::add_render_commands() {
  constexpr Menu kMenu = Menu::Render;
  add(kMenu, "Next precision", {{'P'}}, "Auto, float, double",
      [this] { app_.view_actions().cycle_precision(); });
  end_group();
  add(kMenu, "Automatic iterations", {{'I'}}, "",
      [this] { app_.view_actions().toggle_automatic_iterations(); });
  all_.back().is_checked = [this] { return !app_.scene().iterations; };
  add(kMenu, "Twice the iterations", {{'.'}}, "", [this] { app_.view_actions().scale_iterations(2); });
  add(kMenu, "Half the iterations", {{','}}, "", [this] { app_.view_actions().scale_iterations(0.5); });
  end_group();
  add(kMenu, "Verify this view", {{'V'}},
      "Iterates some pixels again, directly in MPFR, and says how many agree",
      [this] { app_.view_actions().verify(app_.options().engine.threads); });
  add(kMenu, "Stop", {{GLFW_KEY_ESCAPE}}, "A flight, a search or the drawing",
      [this] { app_.view_actions().cancel_latest(); });
  add(kMenu, "Carry on drawing", {{GLFW_KEY_F5}}, "", [this] { app_.view().resume(); });
}

void Commands::add_view_commands() {
  constexpr Menu kMenu = Menu::View;
  add_toggle(&app::Settings::shows_details, kMenu, "Details", {'D'}, "Position, timing and the histogram");
  add_toggle(&app::Settings::shows_julia_preview, kMenu, "Julia preview", {'J', kShift},
             "The Julia set of the point under the cursor");
  add_toggle(&app::Settings::shows_orbit, kMenu, "Orbit", {'O'},
             "The first steps of the point under the cursor");
  end_group();
  add(kMenu, "Hide the interface", {{GLFW_KEY_TAB}}, "", [this] {
    state_.is_shown = !state_.is_shown;
    app_.messages().clear();
  });
  all_.back().lets_tour_play = true;
  add(kMenu, "Full screen", {{GLFW_KEY_F11}, {'F'}}, "", [this] { window_.toggle_full_screen(); });
  all_.back().is_checked = [this] { return window_.is_full_screen(); };
  all_.back().lets_tour_play = true;
  add(Menu::Help, "Keys and mouse", {{GLFW_KEY_F1}, {'?'}}, "",
      [this] { panels_.dialogs().replace(help_dialog(all_)); });
  add(Menu::Help, "About Mandelscope", {}, "",
      [this] { panels_.dialogs().replace(about_dialog(api_, app_.view(), app_.options().config_folder)); });
}

std::string Shortcut::text() const {
  return fmt::format("{}{}{}", modifiers & kCtrl ? "Ctrl+" : "", modifiers & kShift ? "Shift+" : "",
                     key_name(key));
}

const MenuCommand* Commands::find(const InputEvent& event) const {
  if (event.action == GLFW_RELEASE) return nullptr;
  const auto bound_to = [&](Shortcut shortcut) -> const MenuCommand* {
    const auto found = std::ranges::find_if(
        all_, [&](const MenuCommand& each) { return std::ranges::count(each.shortcuts, shortcut) > 0; });
    return found == all_.end() ? nullptr : &*found;
  };
  // Shift is ignored where it has no meaning of its own, so that a capital P is P.
  const MenuCommand* command = bound_to({event.key, event.modifiers});
  if (!command) command = bound_to({event.key, event.modifiers & ~kShift});
  return command && (event.action == GLFW_PRESS || command->repeats) ? command : nullptr;
}

void Commands::run(const MenuCommand& command) const {
  app_.messages().attempt(command.run);
}

}  // namespace mandelscope::ui
