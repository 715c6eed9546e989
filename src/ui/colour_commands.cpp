#include "app/view_actions.hpp"
#include "ui/command_makers.hpp"
#include "ui/dialogs.hpp"

namespace mandelscope {

std::vector<MenuCommand> colour_commands() {
  constexpr Menu kMenu = Menu::Colour;
  constexpr double kTurnsPerSecond = 0.08;
  return {
      toggle<&Settings::shows_colours>(kMenu, "Colour panel", {'C'}, "Looks, palettes, layers and light"),
      {.menu = kMenu,
       .label = "Next palette",
       .shortcuts = {{'N'}},
       .run = [](Workbench& b) { cycle_palette(b.app, 1); },
       .starts_group = true},
      {kMenu, "Previous palette", {{'N', kShift}}, [](Workbench& b) { cycle_palette(b.app, -1); }},
      {kMenu, "Random palette", {{'N', kCtrl}}, [](Workbench& b) { b.app.studio().use_random_palette(); }},
      {kMenu, "Default look", {}, [](Workbench& b) { b.app.studio().use_look(Look()); }},
      {.menu = kMenu,
       .label = "Lock the contrast",
       .shortcuts = {{'L'}},
       .run = [](Workbench& b) { toggle_contrast_lock(b.app); },
       .hint = "Keeps the colours from following the picture",
       .is_checked = [](Workbench& b) { return b.app.scene().look.contrast == ContrastMode::Locked; },
       .starts_group = true},
      {kMenu,
       "Cycle the colours",
       {{'K'}},
       [](Workbench& b) {
         change_scene(b, [](Scene& s) { s.look.animation = s.look.animation == 0 ? kTurnsPerSecond : 0; });
       },
       "",
       [](Workbench& b) { return b.app.scene().look.animation != 0; }},
      {kMenu,
       "Take the look along",
       {},
       [](Workbench& b) { b.app.settings().keeps_look = !b.app.settings().keeps_look; },
       kKeepsLookHint,
       [](Workbench& b) { return b.app.settings().keeps_look; }},
  };
}

}  // namespace mandelscope
