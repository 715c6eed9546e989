#pragma once

#include <filesystem>
#include <functional>

#include "app/actions/file_actions.hpp"
#include "app/view/contrast_hold.hpp"
#include "gl/api.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/dialogs/file_chooser.hpp"
#include "ui/shell/stage.hpp"

namespace mandelscope::ui {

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
                                       app::Jobs& jobs, const Stage& stage);
std::unique_ptr<Dialog> video_dialog(app::Exports& exports, FileChooser& chooser,
                                     const app::Explorer& explorer, const app::LiveView& view);
// The window's tour must have a stop.
std::unique_ptr<Dialog> tour_video_dialog(app::Exports& exports, FileChooser& chooser,
                                          const scene::Scene& scene, const app::TourPlayer& player);
inline constexpr const char* kColourTravelHint =
    "On a long dive the palette turns, and comes round to each stop's own colours";

inline constexpr const char* kKeepsLookHint =
    "Back, Forward, bookmarks and the gallery change the place, and leave the colours as they are";

// help_dialog.cpp
std::unique_ptr<Dialog> help_dialog(std::span<const MenuCommand> commands);
std::unique_ptr<Dialog> about_dialog(const gl::Api& api, const app::LiveView& view,
                                     const std::filesystem::path& config_folder);

}  // namespace mandelscope::ui
