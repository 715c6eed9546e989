#pragma once

#include <filesystem>
#include <functional>

#include "app/contrast_hold.hpp"
#include "app/file_actions.hpp"
#include "gl/api.hpp"
#include "ui/dialog.hpp"
#include "ui/file_chooser.hpp"
#include "ui/stage.hpp"

namespace mandelscope {

struct MenuCommand;

// Opens the named entry of one file or text, or with no name its first.
using EntryOpener = std::function<Document(std::string_view entry)>;

// small_dialogs.cpp
std::unique_ptr<Dialog> question_dialog(std::string title, std::string question, std::string yes,
                                        std::function<void()> on_yes);
std::unique_ptr<Dialog> name_dialog(std::string title, std::string yes, std::string name,
                                    std::function<void(const std::string&)> on_name);
std::unique_ptr<Dialog> entry_dialog(const Document& document, EntryOpener open_entry, FileActions& files,
                                     Messages& messages);
std::unique_ptr<Dialog> go_to_dialog(Explorer& explorer, Messages& messages);

// picture_dialog.cpp and video_dialog.cpp
std::unique_ptr<Dialog> picture_dialog(Exports& exports, FileChooser& chooser, Explorer& explorer,
                                       const LiveView& view, ContrastHold& contrast, Jobs& jobs,
                                       const Stage& stage);
std::unique_ptr<Dialog> video_dialog(Exports& exports, FileChooser& chooser, const Explorer& explorer,
                                     const LiveView& view);
// The window's tour must have a stop.
std::unique_ptr<Dialog> tour_video_dialog(Exports& exports, FileChooser& chooser, const Scene& scene,
                                          const TourPlayer& player);
inline constexpr const char* kColourTravelHint =
    "On a long dive the palette turns, and comes round to each stop's own colours";

inline constexpr const char* kKeepsLookHint =
    "Back, Forward, bookmarks and the gallery change the place, and leave the colours as they are";

// help_dialog.cpp
std::unique_ptr<Dialog> help_dialog(std::span<const MenuCommand> commands);
std::unique_ptr<Dialog> about_dialog(const gl::Api& api, const LiveView& view,
                                     const std::filesystem::path& config_folder);

}  // namespace mandelscope
