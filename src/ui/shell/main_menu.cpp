#include "ui/shell/main_menu.hpp"

#include <fmt/format.h>

#include <utility>

#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

void MainMenu::draw() {
  for (int index = 0; index <= static_cast<int>(Menu::Help); ++index) {
    const auto menu = static_cast<Menu>(index);
    if (!begin_menu(name_of(menu))) continue;
    if (menu == Menu::Render) draw_device_menu();
    draw_items(menu);
    ImGui::EndMenu();
  }
}

void MainMenu::draw_item(const MenuCommand& command) const {
  const std::string keys = command.shortcuts.empty() ? "" : command.shortcuts.front().text();
  if (menu_item(command.label, keys.c_str(), command.is_checked && command.is_checked(),
                !command.is_enabled || command.is_enabled()))
    commands_.run(command);
  tooltip(command.hint);
}

void MainMenu::draw_submenu(std::string_view name) const {
  for (const MenuCommand& command : commands_.all()) {
    if (command.submenu != nullptr && command.submenu == name) draw_item(command);
  }
}

void MainMenu::draw_items(Menu menu) const {
  const char* submenu = nullptr;
  for (const MenuCommand& command : commands_.all()) {
    if (command.menu != menu) continue;
    const bool starts_submenu = std::exchange(submenu, command.submenu) != command.submenu;
    if (submenu == nullptr) {
      draw_item(command);
    } else if (starts_submenu && begin_menu(submenu)) {
      draw_submenu(submenu);
      ImGui::EndMenu();
    }
    if (command.ends_group) ImGui::Separator();
  }
}

void MainMenu::draw_device_menu() {
  if (!std::exchange(has_asked_for_devices_, true)) {
    jobs_.start(app::Job::Kind::Quiet, "Listing devices",
                [this, engine = choices_.given_engine()](const Progress&) {
                  return [this, devices = devices::list_devices(engine)] { devices_ = devices; };
                });
  }
  if (!begin_menu("Device")) return;
  const viewport::ViewStatus& status = view_.status();
  const bool automatic = status.engine.backend == render::BackendKind::Auto;
  if (menu_item("Automatic", nullptr, automatic))
    view_.switch_engine(choices_.choose_device(render::BackendKind::Auto, 0));
  tooltip("The fastest device, and the next one if it fails");
  ImGui::Separator();
  if (!devices_) text("Looking…", kDimColour);
  for (const render::DeviceInfo& device : devices_.value_or(devices::DeviceList()).devices) {
    const bool chosen =
        !automatic && device.backend == status.device.backend && device.index == status.device.index;
    const std::string kind = fmt::format("{} {}", render::title_of(device.backend), device.index);
    if (menu_item(fmt::format("{}##{}", device.name, kind).c_str(), kind.c_str(), chosen))
      view_.switch_engine(choices_.choose_device(device.backend, device.index));
    tooltip("Draws with this device from now on");
  }
  for (const std::string& reason : devices_.value_or(devices::DeviceList()).missing) text(reason, kDimColour);
  ImGui::EndMenu();
}

}  // namespace mandelscope::ui
