#include "ui/interface.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include "app/wording.hpp"
#include "ui/commands.hpp"
#include "ui/draft_list.hpp"
#include "ui/widgets.hpp"

namespace mandelscope {
namespace {

bool is_menu_open() {
  return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

}  // namespace

Interface::Interface(Application& app, NativeWindow& window, Compositor& compositor, const gl::Api& api)
    : workbench_{app, window, compositor, api},
      steering_(app.explorer()),
      formula_panel_(app, api),
      side_panels_{{"Places", &Settings::shows_places,
                    [this] {
                      workbench_.places.draw(workbench_.dialogs);
                      draw_drafts(workbench_.app, "Where windows were left", Work::Kind::Place);
                    }},
                   {"Formula", &Settings::shows_formulas, [this] { formula_panel_.draw(); }},
                   {"Colour", &Settings::shows_colours, [this] { colour_panel_.draw(); }},
                   {"Tour", &Settings::shows_tour, [this] { tour_panel_.draw(); }}} {}

void Interface::handle(std::span<const InputEvent> events) {
  waiting_.insert(waiting_.end(), events.begin(), events.end());
  for (; !waiting_.empty() && !workbench_.holds_input(); waiting_.pop_front()) {
    InputEvent& event = waiting_.front();
    event.position = workbench_.stage.to_picture(event.position);
    if (event.kind == InputEvent::Kind::Key) {
      handle_key(event);
    } else if (event.kind == InputEvent::Kind::Drop) {
      workbench_.open(event.path);
    } else if (event.kind != InputEvent::Kind::Other) {
      if (event.kind != InputEvent::Kind::Move && !ImGui::GetIO().WantCaptureMouse)
        workbench_.app.tour().pause();
      steering_.on_mouse(event, ImGui::GetIO().WantCaptureMouse);
    }
  }
  if (glfwWindowShouldClose(workbench_.window.handle())) {
    glfwSetWindowShouldClose(workbench_.window.handle(), GLFW_FALSE);
    workbench_.quit();
  }
}

void Interface::handle_key(const InputEvent& event) {
  Dialog* dialog = workbench_.dialogs.top();
  const bool is_typing = dialog || ImGui::GetIO().WantTextInput;
  steering_.on_key(event, is_typing);
  if (event.action == GLFW_PRESS) {
    const bool escape = event.key == GLFW_KEY_ESCAPE;
    if (escape && is_menu_open()) return ImGui::ClosePopupToLevel(0, true);
    if (escape && steering_.cancel_box()) return;
    if (dialog && (escape || event.key == GLFW_KEY_F1)) return dialog->close();
    if (dialog && (event.key == GLFW_KEY_ENTER || event.key == GLFW_KEY_KP_ENTER))
      return workbench_.dialogs.press_enter();
  }
  const MenuCommand* command = command_for(event);
  TourPlayer& tour = workbench_.app.tour();
  const bool is_modifier = event.code >= GLFW_KEY_LEFT_SHIFT;
  if (tour.is_playing() && event.action == GLFW_PRESS && !is_modifier &&
      !(command && command->lets_tour_play)) {
    tour.pause();
    if (event.key == GLFW_KEY_SPACE || event.key == GLFW_KEY_ESCAPE) return;
  }
  if (!is_typing && event.action == GLFW_PRESS && event.code >= GLFW_KEY_1 && event.code <= GLFW_KEY_9 &&
      !command)
    return press_number(event.code - GLFW_KEY_0, (event.modifiers & GLFW_MOD_CONTROL) != 0);
  if (!command || (is_typing && !command->works_in_dialogs)) return;
  workbench_.aim = cursor_on_picture().value_or(centre_of(workbench_.app.explorer().size()));
  run_command(*command, workbench_);
}

void Interface::press_number(int key, bool sets) {
  Application& app = workbench_.app;
  app.messages().attempt(
      [&] { sets ? app.studio().set_favourite(key, app.scene().look) : app.studio().use_favourite(key); });
}

std::optional<glm::dvec2> Interface::cursor_on_picture() const {
  const std::optional<glm::dvec2> cursor = steering_.cursor();
  const Size size = workbench_.app.explorer().size();
  const bool inside =
      cursor && cursor->x >= 0 && cursor->y >= 0 && cursor->x < size.width && cursor->y < size.height;
  return inside && !ImGui::GetIO().WantCaptureMouse ? cursor : std::nullopt;
}

void Interface::place_picture() {
  const Size size = workbench_.app.explorer().size();
  const Dialog* dialog = workbench_.dialogs.top();
  const std::optional<glm::dvec2> framed = dialog ? dialog->frame(size) : std::nullopt;
  const bool has_panel = side_bar_.keep_one_open(workbench_.app.settings(), side_panels_);
  covered_ = framed || (has_panel && workbench_.shows_interface) ? SideBar::width() : 0;

  const double hidden = covered_ * ImGui::GetIO().DisplayFramebufferScale.x;
  const glm::dvec2 room(std::max(size.width - hidden, 1.0), size.height);
  const glm::dvec2 whole(size.width, size.height);
  Stage stage;
  if (framed) {
    constexpr double kShareOfRoom = 0.94;
    const glm::dvec2 fit = room / glm::max(whole, *framed);
    stage.scale = kShareOfRoom * std::min(fit.x, fit.y);
  }
  stage.corner = glm::round((room - whole * stage.scale) / 2.0);
  steering_.restage(workbench_.stage, stage);
  workbench_.stage = stage;
}

void Interface::update(double seconds) {
  Application& app = workbench_.app;
  place_picture();
  workbench_.aim = cursor_on_picture().value_or(centre_of(app.explorer().size()));
  app.update(seconds, steering_.thrust(workbench_.aim), workbench_.aim);
  workbench_.deliver_capture();
  if (!steering_.is_active() && !ImGui::IsAnyItemActive()) app.explorer().end_gesture();
  if (app.explorer().is_moving() || app.tour().is_playing()) return;
  workbench_.window.set_title("Mandelscope - " + summary_of(app.scene()));
}

void Interface::draw() {
  Application& app = workbench_.app;
  const bool previews =
      workbench_.shows_interface && app.settings().shows_julia_preview && !app.scene().fractal.julia;
  if (!previews) julia_preview_.reset();
  if (previews && !julia_preview_) julia_preview_.emplace(workbench_.api, app.options().wake);
  if (workbench_.shows_interface) draw_panels();
  if (workbench_.shows_interface || std::ranges::any_of(app.messages().shown(), &Message::is_problem))
    notices_.draw(app, covered_);
  if (const auto corner = steering_.box_corner())
    draw_zoom_box(workbench_.stage, *corner, steering_.cursor().value_or(*corner));
  workbench_.dialogs.show(workbench_);
}

void Interface::draw_panels() {
  Application& app = workbench_.app;
  const Settings& settings = app.settings();
  const std::optional<glm::dvec2> cursor = cursor_on_picture();
  if (settings.shows_orbit && cursor) draw_orbit(app, workbench_.stage, *cursor);
  draw_markers(app.explorer(), workbench_.stage, cursor);
  if (julia_preview_) julia_preview_->draw(app, cursor);
  const Dialog* dialog = workbench_.dialogs.top();
  if (!dialog || !dialog->frame(app.explorer().size())) {
    if (settings.shows_details) draw_details(app, covered_);
    side_bar_.draw(app.settings(), side_panels_);
  }
  menu_bar_.draw(workbench_);
}

bool Interface::is_held() const {
  // ImGui repeats a key that is held in a text field by itself, one frame at a time.
  constexpr std::array kRepeating{GLFW_KEY_BACKSPACE, GLFW_KEY_DELETE, GLFW_KEY_LEFT, GLFW_KEY_RIGHT};
  const auto is_down = [&](int key) { return glfwGetKey(workbench_.window.handle(), key) == GLFW_PRESS; };
  return steering_.is_flying() || workbench_.holds_input() || !waiting_.empty() ||
         (ImGui::GetIO().WantTextInput && std::ranges::any_of(kRepeating, is_down));
}

}  // namespace mandelscope
