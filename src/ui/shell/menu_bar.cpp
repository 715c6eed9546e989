#include "ui/shell/menu_bar.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

constexpr std::array<std::pair<Menu, const char*>, 7> kMenus{{{Menu::File, "File"},
                                                              {Menu::Go, "Go"},
                                                              {Menu::Formula, "Formula"},
                                                              {Menu::Colour, "Colour"},
                                                              {Menu::Render, "Render"},
                                                              {Menu::View, "View"},
                                                              {Menu::Help, "Help"}}};

void draw_commands(Menu menu, const Commands& commands) {
  for (const MenuCommand& command : commands.all()) {
    if (command.menu != menu) continue;
    const std::string keys = command.shortcuts.empty() ? "" : command.shortcuts.front().text();
    if (ImGui::MenuItem(command.label, keys.c_str(), command.is_checked && command.is_checked()))
      commands.run(command);
    tooltip(command.hint);
    if (command.ends_group) ImGui::Separator();
  }
}

void draw_precision_menu(app::Explorer& explorer, const render::DeviceInfo& device) {
  if (!ImGui::BeginMenu("Precision")) return;
  const auto offer = [&](const char* label, scene::Precision precision, bool enabled, std::string_view hint) {
    scene::Scene scene = explorer.scene();
    if (ImGui::MenuItem(label, nullptr, std::exchange(scene.precision, precision) == precision, enabled))
      explorer.go_to(scene);
    tooltip(hint);
  };

  offer("Auto", scene::Precision::Auto, true, "The fastest method that is right, at any depth");
  offer("Float", scene::Precision::Float, true, "Plain iteration with 7 digits");
  offer("Double", scene::Precision::Double, device.has_doubles,
        device.has_doubles ? fmt::format("Plain iteration with 16 digits{}",
                                         device.emulates_doubles ? ", emulated on this GPU: very slow" : "")
                           : fmt::format("{} has no doubles. Auto needs none.", device.name));
  ImGui::EndMenu();
}

void draw_samples_menu(app::RenderChoices& choices) {
  if (!ImGui::BeginMenu("Anti-aliasing")) return;
  for (const int samples : {0, 1, 4, 16, 64, 256}) {
    const std::string label = samples == 0   ? "Automatic"
                              : samples == 1 ? "Off"
                                             : fmt::format("{} samples", samples);
    if (ImGui::MenuItem(label.c_str(), nullptr, choices.samples() == samples)) choices.set_samples(samples);
  }
  ImGui::EndMenu();
}

void draw_scale_menu(app::Settings& settings) {
  if (!ImGui::BeginMenu("Interface size")) return;
  for (const int percent : {80, 100, 125, 150, 200}) {
    if (ImGui::MenuItem(fmt::format("{}%", percent).c_str(), nullptr, settings.interface_percent == percent))
      settings.interface_percent = percent;
  }
  ImGui::EndMenu();
}

float bar_width() {
  const ImGuiStyle& style = ImGui::GetStyle();
  float width = 2 * style.WindowPadding.x - style.ItemSpacing.x;
  for (const auto& [menu, name] : kMenus) width += ImGui::CalcTextSize(name).x + 2 * style.ItemSpacing.x;
  return width;
}

}  // namespace

void MenuBar::draw() {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.5F), em(0.45F)});
  begin_panel("menu", {0, 0}, {bar_width(), ImGui::GetFrameHeight()},
              ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoFocusOnAppearing |
                  ImGuiWindowFlags_NoNav);
  if (ImGui::BeginMenuBar()) {
    for (const auto& [menu, name] : kMenus) {
      if (!ImGui::BeginMenu(name)) continue;
      if (menu == Menu::Render) {
        draw_device_menu();
        draw_samples_menu(choices_);
        draw_precision_menu(explorer_, view_.status().device);
      }
      draw_commands(menu, commands_);
      if (menu == Menu::View) draw_scale_menu(settings_);
      ImGui::EndMenu();
    }
    ImGui::EndMenuBar();
  }
  ImGui::End();
  ImGui::PopStyleVar();
}

void MenuBar::draw_device_menu() {
  if (!std::exchange(has_asked_for_devices_, true)) {
    jobs_.start(app::Job::Kind::Quiet, "Listing devices",
                [this, engine = choices_.given_engine()](const Progress&) {
                  return [this, devices = devices::list_devices(engine)] { devices_ = devices; };
                });
  }
  if (!ImGui::BeginMenu("Device")) return;
  const viewport::ViewStatus& status = view_.status();
  const bool automatic = status.engine.backend == render::BackendKind::Auto;
  if (ImGui::MenuItem("Automatic", nullptr, automatic))
    view_.switch_engine(choices_.choose_device(render::BackendKind::Auto, 0));
  tooltip("The fastest device, and the next one if it fails");
  ImGui::Separator();
  if (!devices_) text("Looking…", kDimColour);
  for (const render::DeviceInfo& device : devices_.value_or(devices::DeviceList()).devices) {
    const bool chosen =
        !automatic && device.backend == status.device.backend && device.index == status.device.index;
    const std::string kind = fmt::format("{} {}", render::title_of(device.backend), device.index);
    if (ImGui::MenuItem(fmt::format("{}##{}", device.name, kind).c_str(), kind.c_str(), chosen))
      view_.switch_engine(choices_.choose_device(device.backend, device.index));
  }
  for (const std::string& reason : devices_.value_or(devices::DeviceList()).missing) text(reason, kDimColour);
  ImGui::EndMenu();
}

}  // namespace mandelscope::ui
