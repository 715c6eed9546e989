#include "ui/shell/interface.hpp"

#include "app/hints.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

bool is_menu_open() {
  return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

}  // namespace

Interface::Interface(app::Application& app, WindowSystem& window, Compositor& compositor, const gl::Api& api)
    : app_(app),
      window_(window),
      api_(api),
      panels_(app, api, placement_),
      capturer_(app.explorer(), app.view(), app.comparison(), app.messages(), compositor, api),
      commands_(app, panels_, capturer_, window, api, state_),
      steering_(app.explorer()),
      menu_(commands_, app.view(), app.render_choices(), app.jobs()),
      toolbar_(commands_, menu_, app.explorer(), app.comparison(), app.settings()),
      notices_(app.explorer(), app.view(), app.retreat(), app.comparison(), app.jobs(), app.messages(),
               app.settings(), state_),
      corner_panel_(app.explorer(), app.view(), app.explainer(), app.comparison(), app.view_actions(),
                    app.settings()),
      explanations_(app.explorer(), app.view(), app.explainer(), app.comparison(), app.jobs(), api,
                    placement_),
      julia_map_(app.explorer(), app.jobs(), api) {
  capturer_.marks = [this] {
    return state_.is_shown ? explanations_.screenshot_marks() : std::vector<explain::Mark>();
  };
}

void Interface::handle(std::span<const InputEvent> events) {
  waiting_.insert(waiting_.end(), events.begin(), events.end());
  for (; !waiting_.empty() && !capturer_.holds_input(); waiting_.pop_front()) {
    InputEvent& event = waiting_.front();
    event.position = placement_.to_picture(event.position);
    if (event.kind == InputEvent::Kind::Key) {
      handle_key(event);
    } else if (event.kind == InputEvent::Kind::Drop) {
      panels_.open(event.path);
    } else if (event.kind != InputEvent::Kind::Other) {
      if (event.kind != InputEvent::Kind::Move && !ImGui::GetIO().WantCaptureMouse) app_.tour().pause();
      const bool passes_divider = event.kind == InputEvent::Kind::Scroll && explanations_.is_on_divider();
      steering_.on_mouse(event, ImGui::GetIO().WantCaptureMouse && !passes_divider);
      claim_click();
    }
  }
  if (window_.take_close_request()) commands_.quit();
}

void Interface::claim_click() {
  const std::optional<glm::dvec2> click = steering_.take_click();
  if (!click || panels_.dialogs().top() != nullptr) return;
  if (const std::optional<PointRequest> request = std::exchange(state_.point_request, std::nullopt)) {
    app_.messages().attempt([&] { request->receive(*click); });
  } else if (app_.explainer().follows_cursor()) {
    app_.explainer().pin(*click);
    app_.settings().shows_explanation = true;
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
    if (escape && !dialog && std::exchange(state_.point_request, std::nullopt)) return;
    if (dialog && (escape || event.key == GLFW_KEY_F1)) return dialog->close();
    if (dialog && (event.key == GLFW_KEY_ENTER || event.key == GLFW_KEY_KP_ENTER))
      return panels_.dialogs().press_enter();
  }
  if (dialog && event.action != GLFW_RELEASE && (event.key == GLFW_KEY_UP || event.key == GLFW_KEY_DOWN))
    return dialog->move_choice(event.key == GLFW_KEY_UP ? -1 : 1);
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
  state_.aim.reset();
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
  covered_ = framed                         ? dialog->covered_width()
             : has_panel && state_.is_shown ? SideBar::width(app_.settings())
                                            : 0;

  const double hidden = covered_ * ImGui::GetIO().DisplayFramebufferScale.x;
  const glm::dvec2 room(std::max(size.width - hidden, 1.0), size.height);
  const glm::dvec2 whole(size.width, size.height);
  Placement placement;
  if (framed) {
    constexpr double kShareOfRoom = 0.94;  // leaves a margin for the frame's grips
    const glm::dvec2 fit = room / glm::max(whole, *framed);
    placement.scale = kShareOfRoom * std::min(fit.x, fit.y);
  }
  placement.corner = glm::round((room - whole * placement.scale) / 2.0);
  steering_.change_placement(placement_, placement);
  placement_ = placement;
}

void Interface::update(double seconds) {
  place_picture();
  const std::optional<glm::dvec2> cursor = cursor_on_picture();
  const glm::dvec2 aim = cursor.value_or(scene::centre_of(app_.explorer().size()));
  app_.update(seconds, steering_.thrust(aim), aim);
  const bool reads_out = state_.is_shown && !steering_.is_active() && !app_.tour().is_playing() &&
                         !state_.point_request && panels_.dialogs().top() == nullptr &&
                         (app_.settings().shows_details || app_.explainer().follows_cursor());
  app_.explainer().update(reads_out ? cursor : std::nullopt);
  capturer_.deliver_capture();
  if (!steering_.is_active() && !ImGui::IsAnyItemActive()) app_.explorer().end_gesture();
  note_followed_hints();
  update_title();
}

void Interface::note_followed_hints() {
  using enum app::Hint;
  app::Settings& settings = app_.settings();
  const Dialog* dialog = panels_.dialogs().top();
  for (const auto& [hint, is_followed] :
       {std::pair(Zoom, steering_.has_zoomed()),
        {Pan, steering_.has_panned()},
        {Places, settings.shows_places},
        {Looks, settings.shows_colours},
        {Explain, settings.shows_explanation},
        {Save, dialog != nullptr && dialog->frame(app_.explorer().size())}}) {
    if (is_followed) app::note_followed(settings, hint);
  }
  steering_.forget_moves();
}

void Interface::update_title() {
  if (!app_.explorer().is_moving() && !app_.tour().is_playing()) subject_ = app_.document().title();
  std::string title = "Mandelscope - " + subject_;
  if (const Dialog* dialog = panels_.dialogs().top(); dialog != nullptr && dialog->takes_typing())
    title += " - " + dialog->title();
  window_.set_title(app_.jobs().has(app::Job::Kind::Export) ? title + " - exporting" : title);
}

void Interface::draw() {
  widget_reports().panels.clear();
  const Dialog* dialog = panels_.dialogs().top();
  if (state_.is_shown) {
    draw_panels(dialog);
  } else {
    julia_preview_.reset();
    const float top = state_.was_hidden_by_click ? draw_way_back() : em(kPanelMarginEms);
    if (std::ranges::any_of(app_.messages().shown(), &app::Message::is_problem))
      notices_.draw(top, ImGui::GetIO().DisplaySize.x - 2 * em(kPanelMarginEms), false);
  }
  if (!dialog)
    tour_overlay_.draw(ImGui::GetIO().DisplaySize.x - covered_,
                       state_.is_shown && !app_.settings().shows_tour);
  if (const auto corner = steering_.box_corner())
    draw_zoom_box(placement_, *corner, steering_.cursor().value_or(*corner));
  panels_.dialogs().show(app_.explorer().size());
}

float Interface::draw_way_back() {
  begin_panel("way back", {0, 0}, {0, 0}, kPassivePanel | ImGuiWindowFlags_NoBackground);
  state_.is_shown = icon_button(Icon::Menu, "Show the interface");
  tooltip("Show the interface  (Tab)");
  const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
  ImGui::End();
  return bottom;
}

void Interface::draw_panels(const Dialog* dialog) {
  const float margin = em(kPanelMarginEms);
  const float room = ImGui::GetIO().DisplaySize.x - covered_;
  const std::optional<glm::dvec2> framed = dialog ? dialog->frame(app_.explorer().size()) : std::nullopt;
  if (framed) {
    if (dialog->frames_overlays()) explanations_.draw_framed(*framed);
    notices_.draw(margin, room - 2 * margin, false);
    return;
  }
  const std::optional<glm::dvec2> cursor = cursor_on_picture();
  if (cursor && state_.point_request) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  draw_markers(app_.explorer(), placement_, cursor);
  const ImVec2 corner = toolbar_.draw(room);
  const float beside_julia = draw_julia_panels(room, corner);
  const float width = std::min(beside_julia, draw_landscape_panel(room, corner)) - 2 * margin;
  const float bottom = notices_.draw(corner.y + em(0.3F), width, panels_.dialogs().top() == nullptr);
  panels_.draw_side_bar();
  if (app_.settings().shows_details && !app_.tour().is_playing() && app_.tour().caption().text.empty())
    corner_panel_.draw(bottom);
  explanations_.draw(room, cursor);
}

float Interface::draw_julia_panels(float room, ImVec2 toolbar_corner) {
  const bool is_julia = app_.scene().fractal.julia.has_value();
  const bool previews = !is_julia && (app_.settings().shows_julia_preview ||
                                      (state_.point_request && state_.point_request->previews_julia));
  if (!previews) julia_preview_.reset();
  if (previews && !julia_preview_) julia_preview_.emplace(api_, app_.options().wake);
  if (!previews && (!is_julia || app_.tour().is_playing())) return room;
  const float margin = em(kPanelMarginEms);
  const float left = room - margin - em(kJuliaPanelEms);
  const ImVec2 corner(room - margin,
                      left < toolbar_corner.x + em(0.3F) ? toolbar_corner.y + em(0.3F) : margin);
  previews ? julia_preview_->draw(app_.explorer(), app_.messages(), cursor_on_picture(), corner)
           : julia_map_.draw(corner);
  return left + margin - em(0.3F);
}

float Interface::draw_landscape_panel(float room, ImVec2 toolbar_corner) {
  if (app_.scene().view.tilt == 0 || app_.tour().is_playing()) return room;
  const float margin = em(kPanelMarginEms);
  const float left = room - margin - em(LandscapePanel::kWidthEms);
  float top = left < toolbar_corner.x + em(0.3F) ? toolbar_corner.y + em(0.3F) : margin;
  // Below any Julia panel.
  for (const WidgetReports::Panel& panel : widget_reports().panels) {
    if (panel.high.x > left) top = std::max(top, panel.high.y + em(0.3F));
  }
  landscape_panel_.draw({room - margin, top});
  return left + margin - em(0.3F);
}

bool Interface::is_held() const {
  // ImGui repeats a key that is held in a text field by itself, one frame at a time.
  constexpr std::array kRepeating{GLFW_KEY_BACKSPACE, GLFW_KEY_DELETE, GLFW_KEY_LEFT, GLFW_KEY_RIGHT};
  const auto is_down = [&](int key) { return window_.is_key_down(key); };
  const Dialog* dialog = panels_.dialogs().top();
  return (dialog != nullptr && !dialog->takes_typing()) || steering_.is_flying() || capturer_.holds_input() ||
         !waiting_.empty() || (ImGui::GetIO().WantTextInput && std::ranges::any_of(kRepeating, is_down));
}

}  // namespace mandelscope::ui
