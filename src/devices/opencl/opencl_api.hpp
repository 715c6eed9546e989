#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <memory>
#include <string_view>
#include <type_traits>

#include "platform/shared_library.hpp"

namespace mandelscope::devices {

// The OpenCL library, loaded at run time so that the program starts without it.
class OpenClApi {
  SharedLibrary library_{SharedLibrary::file_name("OpenCL")};  // first, since the functions come from it

 public:
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name being declared
#define MANDELSCOPE_OPENCL_FUNCTION(name) \
  decltype(&cl##name) name = library_.get<decltype(&cl##name)>("cl" #name)
  // NOLINTEND(bugprone-macro-parentheses)
  MANDELSCOPE_OPENCL_FUNCTION(BuildProgram);
  MANDELSCOPE_OPENCL_FUNCTION(CreateBuffer);
  MANDELSCOPE_OPENCL_FUNCTION(CreateCommandQueue);
  MANDELSCOPE_OPENCL_FUNCTION(CreateContext);
  MANDELSCOPE_OPENCL_FUNCTION(CreateKernel);
  MANDELSCOPE_OPENCL_FUNCTION(CreateProgramWithSource);
  MANDELSCOPE_OPENCL_FUNCTION(EnqueueFillBuffer);
  MANDELSCOPE_OPENCL_FUNCTION(EnqueueNDRangeKernel);
  MANDELSCOPE_OPENCL_FUNCTION(EnqueueReadBuffer);
  MANDELSCOPE_OPENCL_FUNCTION(EnqueueWriteBuffer);
  MANDELSCOPE_OPENCL_FUNCTION(Finish);
  MANDELSCOPE_OPENCL_FUNCTION(GetDeviceIDs);
  MANDELSCOPE_OPENCL_FUNCTION(GetDeviceInfo);
  MANDELSCOPE_OPENCL_FUNCTION(GetPlatformIDs);
  MANDELSCOPE_OPENCL_FUNCTION(GetProgramBuildInfo);
  MANDELSCOPE_OPENCL_FUNCTION(ReleaseCommandQueue);
  MANDELSCOPE_OPENCL_FUNCTION(ReleaseContext);
  MANDELSCOPE_OPENCL_FUNCTION(ReleaseKernel);
  MANDELSCOPE_OPENCL_FUNCTION(ReleaseMemObject);
  MANDELSCOPE_OPENCL_FUNCTION(ReleaseProgram);
  MANDELSCOPE_OPENCL_FUNCTION(SetKernelArg);
#undef MANDELSCOPE_OPENCL_FUNCTION
};

// Owns an OpenCL object, given the function that releases it.
template <typename Handle>
using OpenClHandle = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int(CL_API_CALL*)(Handle)>;

// Throws DeviceFailure for an error. `doing` follows the word "while".
void check_opencl(cl_int status, std::string_view doing);

// Calls a function that makes an object and reports through its last argument.
template <typename Handle, typename Create, typename... Arguments>
OpenClHandle<Handle> create_opencl(std::string_view doing, cl_int(CL_API_CALL* release)(Handle),
                                   Create create, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  OpenClHandle<Handle> handle(create(arguments..., &status), release);
  check_opencl(status, doing);
  return handle;
}

}  // namespace mandelscope::devices
