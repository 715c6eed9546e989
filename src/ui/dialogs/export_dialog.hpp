#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/actions/file_actions.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/field_memory.hpp"

namespace mandelscope::ui {

inline std::filesystem::path first_file_of(const output::PictureJob& job) {
  return job.path;
}

// What pictures and videos share: a size, anti-aliasing, a format and a file.
class ExportDialog : public Dialog {
 protected:
  struct Format {
    const char* name;
    const char* extension;
    int bit_depth = 0;
  };

  ExportDialog(app::Exports& exports, FileChooser& chooser, const char* memory_name, std::string title,
               std::vector<Format> formats, Size size, int samples = output::kDefaultSamples);

  // The first two are true when their text changes.
  bool draw_width();
  bool draw_height();
  void draw_samples(bool offers_automatic = false);
  void draw_file();

  // Throws InputError unless both sides are numbers.
  Size typed_size() const;
  void set_size(Size size);
  void set_width(int width) { width_ = std::to_string(width); }
  void set_height(int height) { height_ = std::to_string(height); }
  int samples() const;
  // Selects the first choice that has at least that many samples.
  void set_samples(int samples);
  const Format& format() const { return formats_[format_]; }

  // Fills in what this class knows, and starts the job unless it is refused or the user keeps an old file.
  template <typename AnyJob>
  void start(AnyJob job) {
    job.size = typed_size();
    job.samples = samples();
    job.path = app::with_extension(typed_path(chooser_.usual_folder(), path_), format().extension);
    output::check_job(job);
    const auto begin = [this, job] {
      exports_.start(job);
      chooser_.remember_folder_of(job.path);
      close();
    };
    const std::filesystem::path first = first_file_of(job);
    first == approved_path_ ? begin() : chooser_.write_or_ask(first, begin);
  }

  FileChooser& chooser() const { return chooser_; }
  // It has the size, the anti-aliasing and the format already, and is stored by `draw_file`.
  FieldMemory& memory() { return memory_; }

 private:
  void follow_extension();

  app::Exports& exports_;
  FileChooser& chooser_;
  FieldMemory memory_;
  std::vector<Format> formats_;
  std::string width_;
  std::string height_;
  int samples_ = 0;  // the index of the choice
  int format_ = 0;
  std::string path_;
  std::filesystem::path approved_path_;  // the file dialog has asked about it already
};

}  // namespace mandelscope::ui
