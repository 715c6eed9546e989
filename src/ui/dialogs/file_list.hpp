#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/jobs.hpp"
#include "ui/widgets/picture_texture.hpp"

namespace mandelscope::ui {

// Files and folders as rows, with filters. Those in sight get thumbnails, one at a time in the background.
class FileList {
 public:
  FileList(app::Jobs& jobs, const gl::Api& api) : jobs_(jobs), api_(api) {}

  void show_folder(const std::filesystem::path& folder);
  // Lists those of the files that exist, in the order given.
  void show_files(std::span<const std::string> paths);

  // Gives the row that is clicked.
  std::optional<std::filesystem::path> draw(const std::filesystem::path& chosen);
  void show_every_kind();
  void draw_filters();

 private:
  struct Row {
    bool is_file = false;
    std::string name;
    std::string lower_case_name;
    std::filesystem::path path;
  };
  struct Thumbnails {
    std::map<std::filesystem::path, std::optional<PictureTexture>> of_file;
    bool is_busy = false;
  };

  void add(std::string name, const std::filesystem::path& path, bool is_file);
  void filter();
  bool draw_row(const Row& row, bool is_chosen);
  const PictureTexture* thumbnail(const std::filesystem::path& path, Size size);

  app::Jobs& jobs_;
  const gl::Api& api_;
  std::vector<Row> rows_;
  std::vector<std::size_t> shown_;
  int kind_ = 0;
  std::string search_;
  bool scrolls_to_top_ = false;
  std::shared_ptr<Thumbnails> thumbnails_ = std::make_shared<Thumbnails>();  // a job may outlive the list
};

}  // namespace mandelscope::ui
