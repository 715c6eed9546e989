#include "ui/shell/interface.hpp"

#include "app/wording.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

bool is_menu_open() {
  return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

}  // namespace

Interface::Interface(app::Application& app, NativeWindow& window, Compositor& compositor, const gl::Api& api)
    : app_(app),
      window_(window),
      api_(api),
      panels_(app, api, stage_),
      capturer_(app.explorer(), app.view(), app.messages(), compositor, api),
      commands_(app, panels_, capturer_, window, api, state_),
      steering_(app.explorer()),
      menu_bar_(commands_, app.explorer(), app.view(), app.render_choices(), app.settings(), app.jobs()) {}

void Interface::handle(std::span<const InputEvent> events) {
  waiting_.insert(waiting_.end(), events.begin(), events.end());
  for (; !waiting_.empty() && !capturer_.holds_input(); waiting_.pop_front()) {
    InputEvent& event = waiting_.front();
    event.position = stage_.to_picture(event.position);
    if (event.kind == InputEvent::Kind::Key) {
      handle_key(event);
    } else if (event.kind == InputEvent::Kind::Drop) {
      panels_.open(event.path);
    } else if (event.kind != InputEvent::Kind::Other) {
      if (event.kind != InputEvent::Kind::Move && !ImGui::GetIO().WantCaptureMouse) app_.tour().pause();
      steering_.on_mouse(event, ImGui::GetIO().WantCaptureMouse);
    }
  }
  if (glfwWindowShouldClose(window_.handle())) {
    glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
    commands_.quit();
  }
}

void Interface::handle_key(const InputEvent& event) {
  Dialog* dialog = panels_.dialogs().top();
  const bool is_typing = dialog || ImGui::GetIO().WantTextInput;
  steering_.on_key(event, is_typing);
  if (event.action == GLFW_PRESS) {
    const bool escape = event.key == GLFW_KEY_ESCAPE;
    if (escape && is_menu_open()) return close_menus();
    if (escape && steering_.cancel_box()) return;
    if (dialog && (escape || event.key == GLFW_KEY_F1)) return dialog->close();
    if (dialog && (event.key == GLFW_KEY_ENTER || event.key == GLFW_KEY_KP_ENTER))
      return panels_.dialogs().press_enter();
  }
  const MenuCommand* command = commands_.find(event);
  app::TourPlayer& tour = app_.tour();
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
  state_.aim = cursor_on_picture().value_or(scene::centre_of(app_.explorer().size()));
  commands_.run(*command);
}

void Interface::press_number(int key, bool sets) {
  app_.messages().attempt(
      [&] { sets ? app_.studio().set_favourite(key, app_.scene().look) : app_.studio().use_favourite(key); });
}

std::optional<glm::dvec2> Interface::cursor_on_picture() const {
  const std::optional<glm::dvec2> cursor = steering_.cursor();
  const Size size = app_.explorer().size();
  const bool inside =
      cursor && cursor->x >= 0 && cursor->y >= 0 && cursor->x < size.width && cursor->y < size.height;
  return inside && !ImGui::GetIO().WantCaptureMouse ? cursor : std::nullopt;
}

void Interface::place_picture() {
  const Size size = app_.explorer().size();
  const Dialog* dialog = panels_.dialogs().top();
  const std::optional<glm::dvec2> framed = dialog ? dialog->frame(size) : std::nullopt;
  const bool has_panel = panels_.keep_one_open();
  covered_ = framed || (has_panel && state_.is_shown) ? SideBar::width() : 0;

  const double hidden = covered_ * ImGui::GetIO().DisplayFramebufferScale.x;
  const glm::dvec2 room(std::max(size.width - hidden, 1.0), size.height);
  const glm::dvec2 whole(size.width, size.height);
  Stage stage;
  if (framed) {
    constexpr double kShareOfRoom = 0.94;  // leaves a margin for the frame's grips
    const glm::dvec2 fit = room / glm::max(whole, *framed);
    stage.scale = kShareOfRoom * std::min(fit.x, fit.y);
  }
  stage.corner = glm::round((room - whole * stage.scale) / 2.0);
  steering_.restage(stage_, stage);
  stage_ = stage;
}

void Interface::update(double seconds) {
  place_picture();
  state_.aim = cursor_on_picture().value_or(scene::centre_of(app_.explorer().size()));
  app_.update(seconds, steering_.thrust(state_.aim), state_.aim);
  capturer_.deliver_capture();
  if (!steering_.is_active() && !ImGui::IsAnyItemActive()) app_.explorer().end_gesture();
  if (app_.explorer().is_moving() || app_.tour().is_playing()) return;
  window_.set_title("Mandelscope - " + app::summary_of(app_.scene()));
}

void Interface::draw() {
  const bool previews = state_.is_shown && app_.settings().shows_julia_preview && !app_.scene().fractal.julia;
  if (!previews) julia_preview_.reset();
  if (previews && !julia_preview_) julia_preview_.emplace(api_, app_.options().wake);
  if (state_.is_shown) draw_panels();
  if (state_.is_shown || std::ranges::any_of(app_.messages().shown(), &app::Message::is_problem))
    notices_.draw(app_.messages(), app_.jobs(), app_.view(), app_.explorer(), app_.settings().shows_details,
                  covered_);
  if (const auto corner = steering_.box_corner())
    draw_zoom_box(stage_, *corner, steering_.cursor().value_or(*corner));
  panels_.dialogs().show(app_.explorer().size());
}

void Interface::draw_panels() {
  const app::Settings& settings = app_.settings();
  const std::optional<glm::dvec2> cursor = cursor_on_picture();
  if (settings.shows_orbit && cursor) draw_orbit(app_.explorer(), stage_, *cursor);
  draw_markers(app_.explorer(), stage_, cursor);
  if (julia_preview_) julia_preview_->draw(app_.explorer(), app_.messages(), cursor);
  const Dialog* dialog = panels_.dialogs().top();
  if (!dialog || !dialog->frame(app_.explorer().size())) {
    if (settings.shows_details)
      draw_details(app_.explorer(), app_.view(), app_.view_actions(), app_.settings().morph_depth, covered_);
    panels_.draw_side_bar();
  }
  menu_bar_.draw();
}

bool Interface::is_held() const {
  // ImGui repeats a key that is held in a text field by itself, one frame at a time.
  constexpr std::array kRepeating{GLFW_KEY_BACKSPACE, GLFW_KEY_DELETE, GLFW_KEY_LEFT, GLFW_KEY_RIGHT};
  const auto is_down = [&](int key) { return glfwGetKey(window_.handle(), key) == GLFW_PRESS; };
  return steering_.is_flying() || capturer_.holds_input() || !waiting_.empty() ||
         (ImGui::GetIO().WantTextInput && std::ranges::any_of(kRepeating, is_down));
}

}  // namespace mandelscope::ui
