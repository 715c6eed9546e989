#pragma once

#include <filesystem>
#include <functional>

#include "app/actions/file_actions.hpp"
#include "app/view/contrast_hold.hpp"
#include "gl/api.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/dialogs/file_chooser.hpp"
#include "ui/shell/placement.hpp"

namespace mandelscope::ui {

class Commands;
struct MenuCommand;

// Opens the named entry of one file or text, or with no name its first.
using EntryOpener = std::function<formats::Document(std::string_view entry)>;

// small_dialogs.cpp
std::unique_ptr<Dialog> question_dialog(std::string title, std::string question, std::string yes,
                                        std::function<void()> on_yes);
std::unique_ptr<Dialog> name_dialog(std::string title, std::string yes, std::string name,
                                    std::function<void(const std::string&)> on_name);
std::unique_ptr<Dialog> entry_dialog(const formats::Document& document, EntryOpener open_entry,
                                     app::FileActions& files, app::Messages& messages);
std::unique_ptr<Dialog> go_to_dialog(app::Explorer& explorer, app::Messages& messages);

// picture_dialog.cpp and video_dialog.cpp
std::unique_ptr<Dialog> picture_dialog(app::Exports& exports, FileChooser& chooser, app::Explorer& explorer,
                                       const app::LiveView& view, app::ContrastHold& contrast,
                                       app::Jobs& jobs, const Placement& placement,
                                       explain::Overlays overlays);
std::unique_ptr<Dialog> video_dialog(app::Exports& exports, FileChooser& chooser,
                                     const app::Explorer& explorer, const app::LiveView& view,
                                     app::Jobs& jobs);
// The window's tour must have a stop.
std::unique_ptr<Dialog> tour_video_dialog(app::Exports& exports, FileChooser& chooser,
                                          const app::TourPlayer& player, const app::LiveView& view,
                                          app::Jobs& jobs);
inline constexpr const char* kColourTravelLabel = "Shift the colours with depth";
inline constexpr const char* kColourTravelHint =
    "On a long dive the palette turns, and comes round to each stop's own colours";

inline constexpr const char* kPlacesHint = "A gallery of beautiful spots, and your bookmarks";
inline constexpr const char* kLooksHint = "Colours: ready-made looks, palettes, layers and light";
inline constexpr const char* kFormulasHint =
    "Other fractals, such as the Burning Ship and Newton's, or a formula of your own";
inline constexpr const char* kExplainHint =
    "Why a point has its colour: its orbit, step by step. Also axes, scale and periods";
inline constexpr const char* kTourHint = "Flies from place to place, on screen or into a video";
inline constexpr const char* kAxesHint = "The real and imaginary axes, with a grid";
inline constexpr const char* kScaleBarHint =
    "A length in the plane, and how large the whole set would now be";
inline constexpr const char* kMapHint = "Where this view is on the whole set";
inline constexpr const char* kPeriodsHint =
    "Labels bulbs and minibrots with the length of their cycle. A Julia set has none";
inline constexpr const char* kComparisonHint =
    "This view in numbers of 7 digits and of 16, with a divider and each side's time";
inline constexpr const char* kKeepsLookLabel = "Keep this look when moving";
inline constexpr const char* kKeepsLookHint =
    "Back, Forward, bookmarks and the gallery change the place, and leave the colours as they are";

// command_palette.cpp
std::unique_ptr<Dialog> command_palette(const Commands& commands);

// help_dialog.cpp
std::unique_ptr<Dialog> help_dialog(std::span<const MenuCommand> commands);
std::unique_ptr<Dialog> about_dialog(const gl::Api& api, const app::LiveView& view,
                                     const std::filesystem::path& config_folder);

}  // namespace mandelscope::ui
