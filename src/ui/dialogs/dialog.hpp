#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.hpp"

namespace mandelscope::ui {

// A form in the middle of the window. While one is open, the keyboard is its own.
class Dialog {
 public:
  Dialog(std::string title, float width_in_ems) : title_(std::move(title)), width_(width_in_ems) {}
  virtual ~Dialog() = default;

  // `enter` confirms it, like its main button.
  void show(Size picture, bool enter);
  void close() { is_closed_ = true; }
  bool is_closed() const { return is_closed_; }
  const std::string& title() const { return title_; }
  // A dialog that frames a part of the picture gives that part's extent in pixels. It stands at the side,
  // with all of the picture beside it.
  virtual std::optional<glm::dvec2> frame(Size /*picture*/) const { return std::nullopt; }
  // Whether the framed part is to show the overlays.
  virtual bool frames_overlays() const { return false; }
  // The width that it takes at the side.
  float covered_width() const;

  // Whether it has been in front for the few frames that its first field needs to get the keyboard.
  bool takes_typing() const { return frames_in_front_ > 3; }
  // The arrow keys.
  virtual void move_choice(int /*rows*/) {}

 protected:
  virtual void draw() = 0;
  // What it throws is shown in the dialog.
  virtual void confirm() { close(); }

  // The last row: any error, the main button and Cancel.
  void buttons(const char* confirm_label, const char* hint = "Or press Enter");
  void confirm_after_drawing() { confirms_ = true; }

 private:
  std::string title_;
  float width_;
  std::string error_;
  int frames_in_front_ = 0;
  bool confirms_ = false;
  bool is_closed_ = false;
};

// Only the top one is shown; closing it brings back the one that opened it.
class DialogStack {
 public:
  void push(std::unique_ptr<Dialog> dialog) { dialogs_.push_back(std::move(dialog)); }
  void replace(std::unique_ptr<Dialog> dialog);
  Dialog* top() const;
  void press_enter() { enter_ = true; }
  void show(Size picture);

 private:
  std::vector<std::unique_ptr<Dialog>> dialogs_;
  bool enter_ = false;
};

}  // namespace mandelscope::ui
