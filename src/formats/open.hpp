#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "formats/document.hpp"

// Opens every format of docs/files.md, recognising it by its content. Without an `entry`, the first that can
// be drawn is opened. Bad input throws an InputError that names the file, the line and the cause; where the
// cause is what the file draws, the message has the word "formula".
namespace mandelscope::formats {

Document open_file(const std::filesystem::path& path, std::string_view entry = {});

// The content of any text file, or coordinates such as "-0.75, 0.1, 1e5" or "Re = -0.75 Im = 0.1".
Document open_text(std::string_view text, std::string_view entry = {});

// Is given each of a file's notes, with the file's name in front.
using NoteTaker = std::function<void(std::string note)>;

// Only the colours of a palette or a location, whatever its formula.
scene::Palette open_palette(const std::filesystem::path& path, std::string_view entry = {},
                            const NoteTaker& take_note = {});

// The look of a file that has colours. A palette alone comes in the default look.
scene::Look open_look(const std::filesystem::path& path, std::string_view entry = {},
                      const NoteTaker& take_note = {});

// An entry of a .frm file, or one of the formulas in a .par file. The document has a scene.
Document open_formula(const std::filesystem::path& path, std::string_view entry = {});

}  // namespace mandelscope::formats
