#include "ui/panels/draft_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "app/wording.hpp"
#include "base/text.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// Enough to tell two formulas apart, and little enough for a tooltip.
constexpr std::size_t kShownTextBytes = 600;

std::string age_text(std::filesystem::file_time_type time) {
  using namespace std::chrono;
  const auto age = std::filesystem::file_time_type::clock::now() - time;
  if (age < minutes(1)) return "just now";
  if (age < hours(2)) return fmt::format("{} min ago", duration_cast<minutes>(age).count());
  if (age < days(2)) return fmt::format("{} h ago", duration_cast<hours>(age).count());
  return fmt::format("{} days ago", duration_cast<days>(age).count());
}

std::string description_of(const app::Work& work) {
  const auto name_of_stop = [](const scene::TourStop& stop) {
    return stop.name.empty() ? app::summary_of(stop.scene) : stop.name;
  };
  const std::vector<scene::Layer>& layers = work.scene.look.layers;
  const std::vector<scene::TourStop>& stops = work.tour.stops;
  switch (work.kind) {
    case app::Work::Kind::Place:
      return app::capitalised(app::summary_of(work.scene));
    case app::Work::Kind::Look:
      return layers.size() == 1 ? "1 layer" : fmt::format("{} layers", layers.size());
    case app::Work::Kind::FaultyText:
      return std::string(first_bytes(work.text, kShownTextBytes));
    case app::Work::Kind::Tour:
      return fmt::format("{} {}, to {}", stops.size(), stops.size() == 1 ? "stop" : "stops",
                         name_of_stop(stops.back()));
    default:
      const catalogue::Fractal& fractal = work.scene.fractal;
      return fractal.formula.typed()
                 ? std::string(first_bytes(fractal.formula.typed()->text(), kShownTextBytes))
                 : fractal.formula.lines()->text();
  }
}

// True if it is clicked.
bool draw_draft_row(const app::Draft& draft) {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 high(low.x + ImGui::GetContentRegionAvail().x, low.y + ImGui::GetTextLineHeight());
  const bool clicked = ImGui::Selectable("##draft");
  if (!ImGui::IsItemVisible()) return clicked;
  const app::Work& work = draft.work;
  std::string words = description_of(work);
  tooltip(words + "\n\nClick to bring it back, or right-click to remove it.");
  std::ranges::replace(words, '\n', ' ');
  const std::string age = age_text(draft.time);
  const ImVec2 end_of_words(high.x - em(5.5F), high.y);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({high.x - ImGui::CalcTextSize(age.c_str()).x, low.y}, kDimColour, age.c_str());
  list.PushClipRect(low, end_of_words, true);
  list.AddText(low, work.kind == app::Work::Kind::FaultyText ? kWarningColour : kTextColour,
               drawable(words).c_str());
  list.PopClipRect();
  if (work.kind == app::Work::Kind::Look)
    draw_gradient(work.scene.look.base().palette, {low.x + em(4), low.y}, end_of_words);
  return clicked;
}

}  // namespace

void DraftList::draw(const char* title, std::initializer_list<app::Work::Kind> kinds,
                     const std::function<void(const app::Work&)>& restore) {
  if (ImGui::IsWindowAppearing()) drafts_.read_again();
  std::optional<app::Work> restored;
  std::optional<app::Work> removed;
  bool has_heading = false;
  for (const app::Draft& draft : drafts_.all()) {
    if (std::ranges::count(kinds, draft.work.kind) == 0) continue;
    if (!std::exchange(has_heading, true)) heading(title);
    ImGui::PushID(draft.path.string().c_str());
    if (draw_draft_row(draft)) restored = draft.work;
    if (ImGui::BeginPopupContextItem("draft")) {
      if (ImGui::MenuItem("Remove for good")) removed = draft.work;
      ImGui::EndPopup();
    }
    ImGui::PopID();
  }
  if (restored) messages_.attempt([&] { restore ? restore(*restored) : files_.restore_work(*restored); });
  if (removed) drafts_.remove(*removed);
}

}  // namespace mandelscope::ui
