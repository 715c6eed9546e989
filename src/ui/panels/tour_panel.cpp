#include "ui/panels/tour_panel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string>
#include <utility>

#include "app/guided_tours.hpp"
#include "app/storage/thumbnails.hpp"
#include "app/wording.hpp"
#include "base/text.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

constexpr Size kStopThumbnail{128, 72};

std::string clock_text(double seconds) {
  const long long tenths = std::llround(10 * seconds);
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

std::string way_text(const tour::Timeline& timeline, std::size_t stop) {
  const double travel = stop == 0 ? 0 : timeline.arrival(stop) - timeline.departure(stop - 1);
  const std::string at = clock_text(timeline.arrival(stop));
  if (stop == 0) return "The start";
  if (travel == 0) return at + ", after a cut";
  return fmt::format("{}, {:.1f} s away{}", at, travel,
                     timeline.leg_to(stop).obstacles().empty() ? "" : ", fades");
}

}  // namespace

void TourPanel::draw() {
  if (drafted_from_ != player_.timeline()) {
    drafted_from_ = player_.timeline();
    draft_ = player_.tour();
    std::erase_if(thumbnails_, [&](const Thumbnail& each) {
      return std::ranges::count(draft_.stops, each.scene, &scene::TourStop::scene) == 0;
    });
  }
  is_editing_ = false;
  if (!drafted_from_) {
    wrapped_text("A tour flies from place to place. Go somewhere, add it as a stop, and go on to the next.",
                 kDimColour);
    draw_adders();
    return draw_files();
  }
  const tour::Timeline& timeline = *drafted_from_;
  draw_controls();
  draw_scrubber(timeline);
  draw_adders();
  draw_stops(timeline);
  ImGui::Separator();
  draw_time_field("Whole length", draft_.seconds, timeline.seconds(), 0.1,
                  "Stretches or squeezes all times, so that the whole tour takes this long",
                  "The sum of the stops' own times");
  checkbox(kColourTravelLabel, draft_.colours_travel);
  tooltip(kColourTravelHint);
  draw_files();
  if (!is_editing_ && drafted_from_ == player_.timeline() && draft_ != timeline.tour()) commit();
}

// A stop that is on screen stays there, with its new caption.
void TourPanel::commit() {
  const bool was_showing = player_.moment() != nullptr;
  if (!messages_.attempt([&] { player_.set_tour(draft_); })) {
    draft_ = player_.tour();
  } else if (was_showing && chosen_ && *chosen_ < draft_.stops.size()) {
    player_.seek(player_.timeline()->arrival(*chosen_));
  }
}

// `automatic` is what it shows while it has no value of its own.
void TourPanel::draw_time_field(const char* label, std::optional<double>& seconds, double automatic,
                                double least, const char* hint, const char* automatic_hint) {
  constexpr double kLongest = 3600;
  ImGui::PushID(label);
  field_label(label);
  bool is_automatic = !seconds;
  if (checkbox("Auto", is_automatic))
    seconds = is_automatic ? std::nullopt : std::optional(std::max(automatic, least));
  tooltip(automatic_hint);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  double value = seconds.value_or(automatic);
  const double most = std::max(kLongest, value);
  if (control(label, ImGui::DragScalar("##seconds", ImGuiDataType_Double, &value, 0.1F, &least, &most,
                                       "%.1f s", ImGuiSliderFlags_AlwaysClamp))) {
    seconds = value;
  }
  note_field();
  tooltip(fmt::format("{}\nDrag sideways, or double-click to type", hint));
  ImGui::PopID();
}

void TourPanel::draw_controls() {
  if (accent_button(player_.is_playing() ? "Pause###play" : "Play###play")) player_.toggle();
  tooltip(
      "Plays or pauses the tour  (Ctrl+P)\nAny move of yours takes over, and Back returns to where you were");
  ImGui::SameLine();
  if (button("Rewind")) player_.seek(0);
  tooltip("Goes to the start of the tour");
  ImGui::SameLine();
  if (button("Make the video…")) requests_.make_video();
  tooltip("Saves this tour as a video, with its captions");
}

void TourPanel::draw_scrubber(const tour::Timeline& timeline) {
  const float width = std::max(ImGui::GetContentRegionAvail().x, em(2));
  const float margin = em(0.4F);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const double length = std::max(timeline.seconds(), 1e-9);
  invisible_button("Time in the tour", {width, em(1.4F)});
  tooltip("Drag to any moment of the tour. Each dot is a stop");
  if (ImGui::IsItemActive())
    player_.seek(length * (ImGui::GetIO().MousePos.x - corner.x - margin) / (width - 2 * margin));
  const auto place = [&](double seconds) {
    return ImVec2(corner.x + margin + (width - 2 * margin) * static_cast<float>(seconds / length),
                  corner.y + em(0.7F));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddLine(place(0), place(length), ImGui::GetColorU32(ImGuiCol_FrameBgActive), em(0.25F));
  list.AddLine(place(0), place(player_.seconds()), kAccentColour, em(0.25F));
  for (std::size_t stop = 0; stop < timeline.tour().stops.size(); ++stop)
    list.AddCircleFilled(place(timeline.arrival(stop)), em(0.25F), kDimColour);
  list.AddCircleFilled(place(player_.seconds()), margin, kTextColour);
  text(fmt::format("{} of {}", clock_text(player_.seconds()), clock_text(timeline.seconds())), kDimColour);
}

void TourPanel::draw_adders() {
  if (button("Add this view")) messages_.attempt([&] { player_.add_stop(explorer_.scene()); });
  tooltip("Makes this view the tour's next stop  (Ctrl+T)");
  ImGui::SameLine();
  if (button("Add a place…")) ImGui::OpenPopup("places");
  tooltip("A bookmark, or a place of the gallery");
  ImGui::SetNextWindowSize({em(20), std::min(em(26), ImGui::GetIO().DisplaySize.y)});
  if (!ImGui::BeginPopup("places")) return;
  places_.draw([&](const app::Place& place) {
    messages_.attempt([&] { player_.add_stop(place.scene, place.name); });
    ImGui::CloseCurrentPopup();
  });
  ImGui::EndPopup();
}

void TourPanel::draw_stops(const tour::Timeline& timeline) {
  for (std::size_t index = 0; index < draft_.stops.size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    draw_row(timeline, index);
    if (chosen_ == index) draw_editor(timeline, index);
    ImGui::PopID();
  }
  // The rows are numbered as the timeline's stops, so these cannot wait until the user lets go.
  const auto move = std::exchange(move_, std::nullopt);
  const auto removal = std::exchange(removal_, std::nullopt);
  if (!move && !removal) return;
  scene::Tour changed = draft_;
  if (move) app::move_stop(changed, move->first, move->second);
  if (removal) changed.stops.erase(changed.stops.begin() + static_cast<std::ptrdiff_t>(*removal));
  chosen_ = move ? std::optional(move->second) : std::nullopt;
  messages_.attempt([&] { player_.set_tour(changed); });
}

void TourPanel::draw_row(const tour::Timeline& timeline, std::size_t index) {
  constexpr const char* kPayload = "tour stop";
  const scene::TourStop& stop = draft_.stops[index];
  const std::string name =
      fmt::format("{}  {}", index + 1, stop.name.empty() ? app::summary_of(stop.scene) : stop.name);
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 high(low.x + em(4.8F), low.y + em(2.7F));
  if (control(name, ImGui::Selectable("##stop", chosen_ == index, 0, {0, high.y - low.y}))) {
    chosen_ = chosen_ == index ? std::nullopt : std::optional(index);
    player_.seek(timeline.arrival(index));
  }
  if (!ImGui::IsItemVisible()) return;
  const bool fades = index > 0 && !timeline.leg_to(index).obstacles().empty();
  if (chosen_ != index)
    tooltip(fmt::format("Click to go there and set its caption and times; drag to reorder.{}",
                        fades ? fmt::format(" The way here has a cross-fade, for {}.",
                                            fmt::join(timeline.leg_to(index).obstacles(), " and "))
                              : ""));
  if (chosen_ == index) tooltip("Click to hide its settings; drag to reorder");
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(kPayload, &index, sizeof index);
    text(name);
    ImGui::EndDragDropSource();
  }
  if (ImGui::BeginDragDropTarget()) {
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(kPayload)) {
      std::size_t dragged = 0;
      std::memcpy(&dragged, payload->Data, sizeof dragged);
      if (dragged < draft_.stops.size()) move_ = {dragged, index};
    }
    ImGui::EndDragDropTarget();
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (const PictureTexture* thumbnail = thumbnail_for(stop.scene)) {
    list.AddImageRounded(imgui_texture(thumbnail->id()), low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, em(0.2F));
  } else {
    list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), em(0.2F));
  }
  const tour::Moment* moment = player_.moment();
  if (moment != nullptr && moment->stop == index)
    list.AddRect(low, high, kAccentColour, em(0.2F), 0, em(0.12F));
  list.AddText({high.x + em(0.5F), low.y + em(0.25F)}, kTextColour, drawable(name).c_str());
  list.AddText({high.x + em(0.5F), low.y + em(1.45F)}, kDimColour, way_text(timeline, index).c_str());
}

void TourPanel::draw_editor(const tour::Timeline& timeline, std::size_t index) {
  scene::TourStop& stop = draft_.stops[index];
  text_field("Name", stop.name);
  note_field();
  tooltip("For this list only");
  draw_caption_field(stop.caption);
  if (index > 0) {
    draw_time_field("Travel time", stop.travel, timeline.leg_to(index).natural_seconds(), 0,
                    "Seconds from the stop before. 0 jumps here at once",
                    "A time that suits the length of the way");
    double turns = stop.spin_degrees / 360;
    if (slider("Extra turns", turns, -5, 5, "%.0f")) stop.spin_degrees = 360 * turns;
    note_field();
    tooltip("Whole turns that the view makes on the way here");
  }
  draw_time_field("Stay for", stop.hold, tour::natural_hold(draft_, index), 0, "How long the tour rests here",
                  "A moment, or long enough to read the caption");
  if (button("Up", index != 0)) move_ = {index, index - 1};
  tooltip("Visits this stop one earlier");
  ImGui::SameLine();
  if (button("Down", index + 1 != draft_.stops.size())) move_ = {index, index + 1};
  tooltip("Visits this stop one later");
  ImGui::SameLine();
  if (button("Use this view")) stop.scene = explorer_.scene();
  tooltip("Gives the stop the place and the look that are on screen");
  ImGui::SameLine();
  if (button("Remove")) removal_ = index;
  tooltip("Takes this stop out of the tour");
  ImGui::Spacing();
}

// One that is too long stays in the field, to be shortened.
void TourPanel::draw_caption_field(std::string& caption) {
  text_area("Caption", caption, 2);
  note_field();
  const bool is_typing = ImGui::IsItemActive();
  tooltip("Words that appear over the picture at this stop, on screen and in videos. Long lines wrap there");
  try {
    scene::check_caption(caption);
    if (is_typing) {
      player_.preview_caption(caption);
    } else if (trimmed(caption) != caption) {
      caption = std::string(trimmed(caption));
    }
  } catch (const InputError& error) {
    is_editing_ = true;
    wrapped_text(app::capitalised(error.what()) + ". Until it is shorter, no change here is kept.",
                 kWarningColour);
  }
}

void TourPanel::draw_files() {
  ImGui::Spacing();
  if (button("Open…")) requests_.open();
  tooltip("Replaces this tour by one from a file");
  ImGui::SameLine();
  if (button("Save…", drafted_from_ != nullptr)) requests_.save();
  tooltip("Saves the tour as one file, to keep or to share");
  ImGui::SameLine();
  if (button("Clear", drafted_from_ != nullptr)) player_.set_tour({});
  tooltip("Removes all stops. Undo brings them back");
  ImGui::SameLine();
  if (button("Undo", player_.can_undo())) player_.undo();
  tooltip("Takes back the last change to the tour");
  draw_guided_tours();
  draft_list_.draw("Earlier tours", {app::Work::Kind::Tour});
}

void TourPanel::draw_guided_tours() {
  heading("Guided tours");
  for (const app::GuidedTour& guided : app::kGuidedTours) {
    if (option(guided.title, false)) {
      chosen_.reset();
      messages_.attempt([&] { app::play_guided(guided, player_, explorer_.size(), messages_); });
    }
    tooltip(guided.summary);
  }
}

// Thumbnails are drawn one at a time, on one core, and not while the tour plays.
const PictureTexture* TourPanel::thumbnail_for(const scene::Scene& scene) {
  const auto found = std::ranges::find(thumbnails_, scene, &Thumbnail::scene);
  if (found != thumbnails_.end()) return found->texture.size().area() > 0 ? &found->texture : nullptr;
  if (is_drawing_thumbnail_ || player_.is_playing()) return nullptr;
  is_drawing_thumbnail_ = true;
  jobs_.start(app::Job::Kind::Background, "Drawing a stop", [this, scene](const Progress& progress) {
    constexpr double kLongestSeconds = 10;  // the other stops wait for it
    return [this, scene, bitmap = app::thumbnail_within(kLongestSeconds, scene, kStopThumbnail, progress)] {
      is_drawing_thumbnail_ = false;
      PictureTexture texture(api_, PictureTexture::Alpha::Ignored);
      if (bitmap) texture.upload(bitmap->size, bitmap->pixels);
      thumbnails_.push_back({scene, std::move(texture)});
    };
  });
  return nullptr;
}

}  // namespace mandelscope::ui
