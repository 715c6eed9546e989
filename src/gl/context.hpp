#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "gl/api.hpp"

namespace mandelscope::gl {

struct Device {
  int index = 0;  // what Context takes
  std::string name;
  bool is_software = false;
  bool has_doubles = false;
  std::size_t max_storage_bytes = 0;  // of one storage block
};

struct Devices {
  std::vector<Device> usable;  // those that run compute shaders, in the driver's order
  std::string reason;          // why there is none
};

// Opens each device briefly, which takes a driver tens of milliseconds or more. The thread's current context
// stays as it is.
Devices list_devices();

// Whether the current context draws on the CPU.
bool is_software_renderer(const Api& api);

enum class Profile {
  Compute,  // OpenGL 4.3 core
  Drawing,  // OpenGL 3.3 core
};

// An OpenGL context that needs no display and has no default framebuffer. It belongs to the thread that made
// it, which must not have a window's context current. Any number may exist, on one thread or several.
class Context {
 public:
  // How many indexes there are to try, without opening any. Throws DeviceFailure if EGL is missing.
  static int device_count();

  // Becomes current. Throws DeviceFailure with the reason.
  explicit Context(int device_index, Profile profile = Profile::Compute);
  // On the first device that works.
  explicit Context(Profile profile = Profile::Compute);
  ~Context();

  // Cheap if it is current already.
  void make_current() const;
  const Api& api() const { return api_; }
  const Device& device() const { return device_; }

 private:
  class Native;
  void open(int device_index, Profile profile);

  std::unique_ptr<Native> native_;
  Api api_{};
  Device device_;
};

}  // namespace mandelscope::gl
