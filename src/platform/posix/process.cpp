#include "platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>

#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>

#include "base/error.hpp"
#include "platform/posix/dialect.hpp"

namespace mandelscope {
namespace {

ResourceUse resource_use(const rusage& usage) {
  const auto seconds = [](const timeval& time) { return time.tv_sec + time.tv_usec * 1e-6; };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime), dialect::peak_bytes(usage)};
}

std::vector<std::string> environment_with(const std::vector<std::string>& overrides) {
  std::vector<std::string> entries = overrides;
  for (char** entry = dialect::environment_entries(); *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string_view key = text.substr(0, text.find('=') + 1);
    if (std::ranges::none_of(overrides, [&](const std::string& other) { return other.starts_with(key); })) {
      entries.emplace_back(text);
    }
  }
  return entries;
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  std::ranges::transform(strings, pointers.begin(),
                         [](const std::string& text) { return const_cast<char*>(text.c_str()); });
  return pointers;
}

// The child gets a process group of its own, so that Ctrl+C reaches only us and we choose how it ends.
class SpawnSettings {
 public:
  SpawnSettings(const std::array<int, 3>& streams, const std::filesystem::path& folder) {
    ::posix_spawn_file_actions_init(&actions_);
    for (int stream = 0; stream < 3; ++stream) {
      ::posix_spawn_file_actions_adddup2(&actions_, streams[stream], stream);
    }
    if (!folder.empty()) ::posix_spawn_file_actions_addchdir_np(&actions_, folder.c_str());
    sigset_t none;
    sigemptyset(&none);
    ::posix_spawnattr_init(&attributes_);
    ::posix_spawnattr_setsigmask(&attributes_, &none);
    ::posix_spawnattr_setflags(
        &attributes_,
        static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP | dialect::spawn_flags()));
  }
  SpawnSettings(const SpawnSettings&) = delete;
  SpawnSettings& operator=(const SpawnSettings&) = delete;
  ~SpawnSettings() {
    ::posix_spawnattr_destroy(&attributes_);
    ::posix_spawn_file_actions_destroy(&actions_);
  }

  int spawn(const std::filesystem::path& program, const std::vector<std::string>& arguments,
            const std::vector<std::string>& environment) const {
    pid_t id = 0;
    errno = ::posix_spawn(&id, program.c_str(), &actions_, &attributes_, pointers_to(arguments).data(),
                          pointers_to(environment).data());
    if (errno != 0) throw Failure(describe_errno("cannot start", arguments[0]));
    return id;
  }

 private:
  posix_spawn_file_actions_t actions_{};
  posix_spawnattr_t attributes_{};
};

}  // namespace

double thread_cpu_seconds() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

ResourceUse own_resource_use() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return resource_use(usage);
}

std::optional<std::filesystem::path> find_program(std::string_view name) {
  const char* path = std::getenv("PATH");
  std::istringstream list(path != nullptr ? path : "/usr/bin:/bin");
  std::vector<std::filesystem::path> folders;
  for (std::string folder; std::getline(list, folder, ':');) folders.emplace_back(folder);
  std::ranges::copy(dialect::program_folders(), std::back_inserter(folders));
  for (const std::filesystem::path& folder : folders) {
    std::filesystem::path file = folder / name;
    std::error_code error;
    if (std::filesystem::is_regular_file(file, error) && ::access(file.c_str(), X_OK) == 0) return file;
  }
  return std::nullopt;
}

// Output goes to files, which never fill up and block the child. Input is a socket, because a write to a
// broken one can be told not to raise SIGPIPE.
ChildProcess::ChildProcess(const std::vector<std::string>& arguments, const ProcessOptions& options) {
  const auto require = [&](bool has_worked) {
    if (!has_worked) throw Failure(describe_errno("cannot start", arguments[0]));
  };
  std::optional<std::filesystem::path> program = arguments.at(0);
  if (!program->has_parent_path()) program = find_program(arguments[0]);
  errno = ENOENT;
  require(program.has_value());

  output_ = dialect::open_scratch_file();
  errors_ = dialect::open_scratch_file();
  auto [own_end, childs_end] = dialect::open_socket_pair();
  require(output_ && errors_ && own_end && ::fcntl(own_end.number(), F_SETFL, O_NONBLOCK) == 0);
  input_ = std::move(own_end);
  const Descriptor& output = options.output != nullptr ? *options.output : output_;
  id_ = SpawnSettings({childs_end.number(), output.number(), errors_.number()}, options.folder)
            .spawn(*program, arguments, environment_with(options.environment));
}

bool ChildProcess::write(std::string_view bytes, const std::stop_token& stop) {
  while (!bytes.empty()) {
    if (stop.stop_requested()) throw Cancelled();
    const ssize_t sent = ::send(input_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
      continue;
    }
    if (errno != EAGAIN && errno != EINTR) return false;
    pollfd writable{input_.number(), POLLOUT, 0};
    ::poll(&writable, 1, kPollMilliseconds);
  }
  return true;
}

void ChildProcess::pause() const {
  ::poll(nullptr, 0, kPollMilliseconds);
}

std::string ChildProcess::contents_of(const Descriptor& file) {
  std::string bytes(std::max<off_t>(::lseek(file.number(), 0, SEEK_END), 0), '\0');
  bytes.resize(std::max<ssize_t>(::pread(file.number(), bytes.data(), bytes.size(), 0), 0));
  return bytes;
}

void ChildProcess::interrupt() {
  if (!result_) ::kill(id_, SIGINT);
}

void ChildProcess::kill() {
  if (!result_) ::kill(-id_, SIGKILL);
}

void ChildProcess::reap(bool waits) {
  constexpr int kSignalBase = 128;
  if (result_) return;
  int status = 0;
  rusage usage{};
  const pid_t ended = ::wait4(id_, &status, waits ? 0 : WNOHANG, &usage);
  if (ended == 0 || (ended < 0 && errno == EINTR)) return;
  result_ = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalBase + WTERMSIG(status),
             .used = resource_use(usage)};
}

}  // namespace mandelscope
