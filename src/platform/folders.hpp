#pragma once

#include <filesystem>

// The user's folders, by the XDG rules. None of these calls makes its folder.
namespace mandelscope {

std::filesystem::path home_folder();

// Each is the program's own folder there, such as ~/.config/mandelscope.
std::filesystem::path config_folder();
std::filesystem::path state_folder();
std::filesystem::path cache_folder();
std::filesystem::path data_folder();

// The desktop's folder for pictures; failing that ~/Pictures if it exists, or else the home folder.
std::filesystem::path pictures_folder();

// A new private folder for scratch files, removed with all that it holds. Throws Failure.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace mandelscope
