#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "platform/descriptor.hpp"

namespace mandelscope {

struct ResourceUse {
  double cpu_seconds = 0;  // user and system, on all threads
  std::uint64_t peak_bytes = 0;
};

// What this process has used so far.
ResourceUse own_resource_use();
double thread_cpu_seconds();

// The executable of that name on the PATH. Also, on Windows, beside our own or on the user's PATH as it has
// become since we started; and on macOS where Homebrew and MacPorts put theirs.
std::optional<std::filesystem::path> find_program(std::string_view name);

struct ProcessResult {
  int status = 0;  // the exit status, or 128 plus the signal that ended it
  std::string output;
  std::string errors;
  ResourceUse used;
};

struct ProcessOptions {
  std::vector<std::string> environment;  // NAME=VALUE, over our own
  std::filesystem::path folder;          // where it runs; empty for ours
  const Descriptor* output = nullptr;    // its standard output, which is then not captured
};

// Another program, started with an argument list and never through a shell. If it still runs when this object
// is destroyed, it is killed.
class ChildProcess {
 public:
  // arguments[0] is a path, or a name on the PATH. Throws Failure if it cannot be started.
  explicit ChildProcess(const std::vector<std::string>& arguments, const ProcessOptions& options = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Feeds its standard input. False if it has stopped reading. Throws Cancelled.
  bool write(std::string_view bytes, const std::stop_token& stop = {});
  void close_input() { input_ = {}; }
  // Never waits.
  bool has_ended();
  // Closes its standard input and waits for it to end. Throws Cancelled.
  ProcessResult wait(const std::stop_token& stop = {});
  // Interrupts it, as Ctrl+C would.
  void interrupt();
  void kill();

 private:
  // How long a wait may take before it looks for a request to stop.
  static constexpr int kPollMilliseconds = 5;

  // Sets result_ if the child has ended.
  void reap(bool waits);
  // Waits for at most kPollMilliseconds.
  void pause() const;
  static std::string contents_of(const Descriptor& file);

  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  Descriptor process_;  // on Windows
  Descriptor job_;      // there, with all that the child starts
  int id_ = 0;
  std::optional<ProcessResult> result_;
};

inline ProcessResult run_program(const std::vector<std::string>& arguments,
                                 const ProcessOptions& options = {}, const std::stop_token& stop = {}) {
  return ChildProcess(arguments, options).wait(stop);
}

}  // namespace mandelscope
