#include "devices/opencl/opencl_api.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace mandelscope::devices {

void check_opencl(cl_int status, std::string_view doing) {
  if (status == CL_SUCCESS) return;
  const bool is_memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
                         status == CL_INVALID_BUFFER_SIZE;
  throw DeviceFailure(fmt::format("OpenCL {} (error {}) while {}", is_memory ? "ran out of memory" : "failed",
                                  status, doing));
}

}  // namespace mandelscope::devices
