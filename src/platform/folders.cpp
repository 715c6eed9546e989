#include "platform/folders.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "platform/descriptor.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

constexpr const char* kProgramFolder = "mandelscope";

// The XDG rules ignore a relative path.
std::optional<fs::path> folder_from(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || value[0] != '/') return std::nullopt;
  return value;
}

fs::path base_folder(const char* variable, const char* under_home) {
  return folder_from(variable).value_or(home_folder() / under_home);
}

fs::path base_config_folder() {
  return base_folder("XDG_CONFIG_HOME", ".config");
}

std::optional<fs::path> configured_pictures_folder() {
  constexpr std::string_view kKey = "XDG_PICTURES_DIR=\"";
  constexpr std::string_view kHome = "$HOME/";
  std::ifstream file(base_config_folder() / "user-dirs.dirs");
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(kKey)) continue;
    const std::string value = line.substr(kKey.size(), line.rfind('"') - kKey.size());
    if (value.starts_with(kHome)) return home_folder() / value.substr(kHome.size());
    if (value.starts_with('/')) return value;
  }
  return std::nullopt;
}

}  // namespace

fs::path home_folder() {
  if (const auto home = folder_from("HOME")) return *home;
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> strings{};
  ::getpwuid_r(::getuid(), &entry, strings.data(), strings.size(), &found);
  return found != nullptr ? found->pw_dir : "/";
}

fs::path config_folder() {
  return base_config_folder() / kProgramFolder;
}

fs::path state_folder() {
  return base_folder("XDG_STATE_HOME", ".local/state") / kProgramFolder;
}

fs::path cache_folder() {
  return base_folder("XDG_CACHE_HOME", ".cache") / kProgramFolder;
}

fs::path data_folder() {
  return base_folder("XDG_DATA_HOME", ".local/share") / kProgramFolder;
}

fs::path pictures_folder() {
  if (const auto configured = configured_pictures_folder()) return *configured;
  const fs::path usual = home_folder() / "Pictures";
  std::error_code error;
  return fs::is_directory(usual, error) ? usual : home_folder();
}

TemporaryFolder::TemporaryFolder() {
  std::string name = folder_from("TMPDIR").value_or("/tmp") / "mandelscope-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw Failure(describe_errno("cannot make the folder", name));
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace mandelscope
