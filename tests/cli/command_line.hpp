#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <thread>

#include "modules.hpp"
#include "platform/atomic_file.hpp"
#include "platform/environment.hpp"
#include "platform/folders.hpp"
#include "platform/process.hpp"
#include "platform/read_file.hpp"
#include "system.hpp"

namespace mandelscope {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

inline std::vector<std::string> words_after(std::vector<std::string> words, const std::string& line) {
  std::istringstream stream(line);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

// Runs the real program, as a script would, in folders of its own.
class CommandLine : public testing::Test {
 protected:
  ProcessResult run(const std::string& line) const {
    return run_program(words_after({PROGRAM}, line), options_);
  }

  std::string output_of(const std::string& line) const {
    const ProcessResult result = run(line);
    EXPECT_EQ(result.status, 0) << line << ": " << result.errors;
    return result.output;
  }

  json report_of(const std::string& line) const { return json::parse(output_of(line + " --json")); }
  std::string bytes_of(const char* name) const { return read_file(work_ / name, std::size_t{1} << 26); }

  // False if the program ends first.
  bool await_file(ChildProcess& child, const char* name) const {
    while (!fs::exists(work_ / name) && !child.has_ended())
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return !child.has_ended();
  }

  TemporaryFolder home_;
  TemporaryFolder work_;
  ProcessOptions options_{{"HOME=" + home_.path().string(), "LOCALAPPDATA=" + home_.path().string(),
                           "APPDATA=" + home_.path().string(), "XDG_CACHE_HOME=", "XDG_CONFIG_HOME=",
                           "XDG_STATE_HOME=", "XDG_DATA_HOME=", "DISPLAY=", "WAYLAND_DISPLAY="},
                          work_.path()};
};

}  // namespace mandelscope
