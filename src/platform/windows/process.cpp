#include "platform/process.hpp"

#include "platform/windows/win32.hpp"
// clang-format off
#include <fmt/format.h>
#include <psapi.h>
// clang-format on

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <random>
#include <sstream>

#include "base/error.hpp"
#include "platform/environment.hpp"
#include "platform/machine.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

constexpr DWORD kPipeBytes = 1 << 20;
constexpr UINT kKilledStatus = 128 + 9;  // as after SIGKILL

// `get_times` is GetProcessTimes or GetThreadTimes.
double cpu_seconds_of(HANDLE handle, decltype(&::GetProcessTimes) get_times) {
  FILETIME made{}, ended{}, kernel{}, user{};
  get_times(handle, &made, &ended, &kernel, &user);
  const auto seconds = [](FILETIME time) {
    return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 1e-7;
  };
  return seconds(kernel) + seconds(user);
}

ResourceUse resource_use(HANDLE process) {
  PROCESS_MEMORY_COUNTERS memory{};
  ::K32GetProcessMemoryInfo(process, &memory, sizeof memory);
  return {cpu_seconds_of(process, ::GetProcessTimes), memory.PeakWorkingSetSize};
}

// The inverse of CommandLineToArgvW: backslashes count double before a quote, and only there.
std::wstring command_line_of(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char each : argument) {
      if (each == '"') line.append(backslashes + 1, '\\');
      backslashes = each == '\\' ? backslashes + 1 : 0;
      line += each;
    }
    line.append(backslashes, '\\') += '"';
  }
  return widened(line);
}

// Windows wants it sorted, and its names know no case.
std::wstring environment_block(const std::vector<std::string>& overrides) {
  std::map<std::wstring, std::wstring> entries;
  const auto add = [&](const std::wstring& entry) {
    std::wstring name = entry.substr(0, entry.find(L'=', 1));
    entries[::CharUpperW(name.data())] = entry;
  };
  const std::unique_ptr<wchar_t, BOOL (*)(wchar_t*)> own(::GetEnvironmentStringsW(),
                                                         ::FreeEnvironmentStringsW);
  for (const wchar_t* entry = own.get(); *entry != 0; entry += std::wcslen(entry) + 1) add(entry);
  for (const std::string& entry : overrides) add(widened(entry));
  std::wstring block;
  for (const auto& [name, entry] : entries) block.append(entry.c_str(), entry.size() + 1);
  return block;
}

std::wstring unique_name() {
  std::random_device random;
  return widened(fmt::format("mandelscope-{:08x}{:08x}", random(), random()));
}

Descriptor scratch_file() {
  const std::wstring folder = text_from([](wchar_t* text, DWORD size) { return ::GetTempPathW(size, text); });
  return descriptor_of(::CreateFileW((folder + unique_name()).c_str(), GENERIC_READ | GENERIC_WRITE, 0,
                                     nullptr, CREATE_NEW,
                                     FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

// A job object. Its members end when it is closed, even by our being killed, and a crash among them opens no
// dialog.
Descriptor new_job() {
  Descriptor job = descriptor_of(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  ::SetInformationJobObject(handle_of(job), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

// Hands a child its standard streams, and none of those that other threads are handing to theirs.
class Startup {
 public:
  explicit Startup(const std::array<HANDLE, 3>& streams) : streams_(streams) {
    for (const HANDLE stream : streams_)
      ::SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T bytes = 0;
    ::InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
    attributes_.resize(bytes);
    info_.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes_.data());
    ::InitializeProcThreadAttributeList(info_.lpAttributeList, 1, 0, &bytes);
    ::UpdateProcThreadAttribute(info_.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams_.data(),
                                sizeof streams_, nullptr, nullptr);
    info_.StartupInfo = {.cb = sizeof info_,
                         .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                         .hStdInput = streams[0],
                         .hStdOutput = streams[1],
                         .hStdError = streams[2]};
  }
  Startup(const Startup&) = delete;
  Startup& operator=(const Startup&) = delete;
  ~Startup() { ::DeleteProcThreadAttributeList(info_.lpAttributeList); }

  STARTUPINFOW* info() { return &info_.StartupInfo; }

 private:
  std::array<HANDLE, 3> streams_;
  std::vector<char> attributes_;
  STARTUPINFOEXW info_{};
};

// A group of its own keeps Ctrl+C from the child, so that we choose how it ends.
DWORD creation_flags() {
  DWORD flags =
      CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  if (::GetConsoleCP() == 0) flags |= CREATE_NO_WINDOW;
  if (::GetThreadPriority(::GetCurrentThread()) < THREAD_PRIORITY_NORMAL)
    flags |= BELOW_NORMAL_PRIORITY_CLASS;
  return flags;
}

// The user's PATH as an installer has left it, whether or not we were started since.
std::string users_path() {
  const auto read = [](wchar_t* text, DWORD size) -> DWORD {
    DWORD bytes = size * sizeof(wchar_t);
    const LSTATUS status =
        ::RegGetValueW(HKEY_CURRENT_USER, L"Environment", L"Path",
                       RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND, nullptr, text, &bytes);
    return status == ERROR_MORE_DATA ? size : status == ERROR_SUCCESS ? std::wcslen(text) : 0;
  };
  // RegGetValueW could expand it too, but Wine's then writes past the buffer.
  const std::wstring path = text_from(read);
  return narrowed(text_from([&](wchar_t* text, DWORD size) {
    return std::max<DWORD>(::ExpandEnvironmentStringsW(path.c_str(), text, size), 1) - 1;
  }));
}

}  // namespace

double thread_cpu_seconds() {
  return cpu_seconds_of(::GetCurrentThread(), ::GetThreadTimes);
}

ResourceUse own_resource_use() {
  return resource_use(::GetCurrentProcess());
}

// Never in the current folder, and never a batch file, which would pass its arguments through a shell.
std::optional<fs::path> find_program(std::string_view name) {
  const std::string file_name = fmt::format("{}.exe", name);
  std::error_code error;
  if (fs::path beside = own_program().parent_path() / file_name; fs::is_regular_file(beside, error))
    return beside;
  std::istringstream folders(environment_value("PATH").value_or("") + ";" + users_path());
  for (std::string folder; std::getline(folders, folder, ';');) {
    std::erase(folder, '"');
    const fs::path file = fs::path(folder) / file_name;
    if (file.has_root_directory() && fs::is_regular_file(file, error)) return file;
  }
  return std::nullopt;
}

// Output goes to files, which never fill up and block the child. Input is a named pipe, because only a write
// to one of those can be cancelled.
ChildProcess::ChildProcess(const std::vector<std::string>& arguments, const ProcessOptions& options) {
  const auto require = [&](auto result) {
    if (!result) throw Failure(describe_error(::GetLastError(), "cannot start", arguments[0]));
    return result;
  };
  std::optional<fs::path> program = arguments.at(0);
  if (!program->has_parent_path()) program = find_program(arguments[0]);
  ::SetLastError(ERROR_FILE_NOT_FOUND);
  require(program);

  const std::wstring pipe = LR"(\\.\pipe\)" + unique_name();
  input_ = require(descriptor_of(::CreateNamedPipeW(
      pipe.c_str(), PIPE_ACCESS_OUTBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr)));
  const Descriptor childs_end = require(
      descriptor_of(::CreateFileW(pipe.c_str(), GENERIC_READ, 0, nullptr, OPEN_EXISTING, 0, nullptr)));
  output_ = require(scratch_file());
  errors_ = require(scratch_file());
  job_ = require(new_job());

  Startup startup({handle_of(childs_end), handle_of(options.output != nullptr ? *options.output : output_),
                   handle_of(errors_)});
  std::wstring line = command_line_of(arguments);
  std::wstring environment = environment_block(options.environment);
  PROCESS_INFORMATION started{};
  require(::CreateProcessW(program->c_str(), line.data(), nullptr, nullptr, TRUE, creation_flags(),
                           environment.data(), options.folder.empty() ? nullptr : options.folder.c_str(),
                           startup.info(), &started));
  process_ = descriptor_of(started.hProcess);
  id_ = static_cast<int>(started.dwProcessId);
  ::AssignProcessToJobObject(handle_of(job_), started.hProcess);
  set_full_speed(started.hProcess, true);  // we are waiting for it
  ::ResumeThread(handle_of(descriptor_of(started.hThread)));
}

bool ChildProcess::write(std::string_view bytes, const std::stop_token& stop) {
  const Descriptor done = descriptor_of(::CreateEventW(nullptr, TRUE, FALSE, nullptr));
  while (!bytes.empty()) {
    OVERLAPPED writing{.hEvent = handle_of(done)};
    const auto count = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), kPipeBytes));
    if (!::WriteFile(handle_of(input_), bytes.data(), count, nullptr, &writing) &&
        ::GetLastError() != ERROR_IO_PENDING)
      return false;
    while (::WaitForSingleObject(writing.hEvent, kPollMilliseconds) == WAIT_TIMEOUT) {
      if (stop.stop_requested()) ::CancelIoEx(handle_of(input_), &writing);
    }
    if (stop.stop_requested()) throw Cancelled();
    DWORD written = 0;
    if (!::GetOverlappedResult(handle_of(input_), &writing, &written, FALSE)) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

void ChildProcess::pause() const {
  ::WaitForSingleObject(handle_of(process_), kPollMilliseconds);
}

std::string ChildProcess::contents_of(const Descriptor& file) {
  std::string bytes(::GetFileSize(handle_of(file), nullptr), '\0');
  OVERLAPPED from_start{};
  DWORD count = 0;
  ::ReadFile(handle_of(file), bytes.data(), static_cast<DWORD>(bytes.size()), &count, &from_start);
  bytes.resize(count);
  return bytes;
}

// This reaches it only through a console that we share.
void ChildProcess::interrupt() {
  if (!result_) ::GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, id_);
}

void ChildProcess::kill() {
  if (result_) return;
  ::TerminateProcess(handle_of(process_), kKilledStatus);
  ::TerminateJobObject(handle_of(job_), kKilledStatus);
}

void ChildProcess::reap(bool waits) {
  if (result_ || ::WaitForSingleObject(handle_of(process_), waits ? INFINITE : 0) != WAIT_OBJECT_0) return;
  DWORD status = 0;
  ::GetExitCodeProcess(handle_of(process_), &status);
  result_ = {.status = static_cast<int>(status), .used = resource_use(handle_of(process_))};
}

}  // namespace mandelscope
