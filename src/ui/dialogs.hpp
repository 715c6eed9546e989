#pragma once

#include <filesystem>
#include <functional>

#include "app/application.hpp"
#include "formats/document.hpp"
#include "ui/dialog.hpp"

namespace mandelscope {

using PathReceiver = std::function<void(const std::filesystem::path&)>;
// Opens the named entry of one file or text, or with no name its first.
using EntryOpener = std::function<Document(std::string_view entry)>;

// small_dialogs.cpp
std::unique_ptr<Dialog> question_dialog(std::string title, std::string question, std::string yes,
                                        std::function<void()> on_yes);
std::unique_ptr<Dialog> name_dialog(std::string title, std::string yes, std::string name,
                                    std::function<void(const std::string&)> on_name);
std::unique_ptr<Dialog> entry_dialog(const Document& document, EntryOpener open_entry);
std::unique_ptr<Dialog> go_to_dialog(const Scene& scene);
// Calls `write` at once if nothing has that path, and otherwise after asking.
void write_or_ask(Workbench& workbench, const std::filesystem::path& path, std::function<void()> write);

// file_dialog.cpp. With no name to suggest, the file must exist; otherwise a name typed without an extension
// gets the suggested one's. The receiver may throw, which keeps it open.
std::unique_ptr<Dialog> file_dialog(Application& app, std::string title, std::string suggested_name,
                                    std::string note, PathReceiver receive);
// For a file that is not for Mandelscope to open.
std::unique_ptr<Dialog> any_file_dialog(Application& app, std::string title, PathReceiver receive);
// Where file dialogs start.
std::filesystem::path usual_folder(Application& app);
// A path as people type it: ~ is the home folder, and a relative one starts in `folder`.
std::filesystem::path typed_path(const std::filesystem::path& folder, const std::string& typed);

// picture_dialog.cpp and video_dialog.cpp
std::unique_ptr<Dialog> picture_dialog(Application& app);
std::unique_ptr<Dialog> video_dialog(Application& app);
// The window's tour must have a stop.
std::unique_ptr<Dialog> tour_video_dialog(Application& app);
inline constexpr const char* kColourTravelHint =
    "On a long dive the palette turns, and comes round to each stop's own colours";

inline constexpr const char* kKeepsLookHint =
    "Back, Forward, bookmarks and the gallery change the place, and leave the colours as they are";

// help_dialog.cpp
std::unique_ptr<Dialog> help_dialog();
std::unique_ptr<Dialog> about_dialog(Workbench& workbench);

}  // namespace mandelscope
