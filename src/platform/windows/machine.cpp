#include "platform/machine.hpp"

#include <array>

#include "platform/windows/win32.hpp"

namespace mandelscope {

std::string processor_name() {
  std::array<wchar_t, 256> text{};
  DWORD bytes = sizeof text;
  if (::RegGetValueW(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                     L"ProcessorNameString", RRF_RT_REG_SZ, nullptr, text.data(), &bytes) != ERROR_SUCCESS)
    return "CPU";
  const std::string name = narrowed(text.data());
  return name.substr(0, name.find_last_not_of(' ') + 1);
}

std::size_t physical_memory_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  ::GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

// Windows' heap hands large blocks back as they are freed.
void release_free_memory() {}

std::filesystem::path own_program() {
  return text_from([](wchar_t* text, DWORD size) { return ::GetModuleFileNameW(nullptr, text, size); });
}

// Large pages take a privilege that users do not have.
void prefer_large_pages(void* /*memory*/, std::size_t /*bytes*/) {}

}  // namespace mandelscope
