#pragma once

#include <imgui.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mandelscope::ui {

// Text in rows no wider than so many characters, broken after a space where there is one.
class WrappedText {
 public:
  struct Place {
    int row = 0;
    int column = 0;

    bool operator==(const Place&) const = default;
  };

  // The text must outlive it.
  WrappedText(std::string_view text, int columns);

  int rows() const { return static_cast<int>(rows_.size()); }
  std::string_view row(int index) const { return rows_[index]; }
  // Offsets are in bytes. A place beyond the text gives the nearest one.
  Place place_of(int offset) const;
  int offset_of(Place place) const;

 private:
  int start_of(int row) const { return static_cast<int>(rows_[row].data() - text_.data()); }

  std::string_view text_;
  std::vector<std::string_view> rows_;
};

// A field of fixed-width text that wraps. Dear ImGui's own field, which cannot wrap, lies unseen beneath it
// and does the typing, the clipboard and undoing. This one draws, and moves the cursor by what is seen.
class CodeField {
 public:
  struct Options {
    ImVec2 size;
    bool enter_submits = false;  // Ctrl+Enter always does, and Shift+Enter never
    std::optional<int> error;    // the offset to mark
    std::string_view hint;
  };

  // True if it is submitted.
  bool draw(const char* name, std::string& text, const Options& options);
  // Inserts words in place of the selection. The cursor ends so many bytes before the end of those words.
  void insert(std::string& text, std::string_view words, int back = 0);
  // It takes the keyboard in the next frame, with all of its text selected.
  void select_all(const std::string& text);

 private:
  struct Selection {
    int anchor = 0;
    int cursor = 0;

    bool operator==(const Selection&) const = default;
  };
  struct Frame;

  static int on_edit(ImGuiInputTextCallbackData* data);
  void steer(ImGuiInputTextCallbackData& data, const Frame& frame);
  void paint(const WrappedText& text, const Frame& frame, bool is_active) const;

  Selection selection_;
  Selection scrolled_to_;
  bool takes_keyboard_ = false;
  bool restores_selection_ = false;  // once it has the keyboard
  bool is_dragging_ = false;
};

}  // namespace mandelscope::ui
