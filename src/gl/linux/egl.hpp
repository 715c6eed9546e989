#pragma once

#include <glad/egl.h>

#include <vector>

#include "platform/shared_library.hpp"

namespace mandelscope::gl {

struct EglDevice {
  EGLDisplay display = EGL_NO_DISPLAY;
  // False for a software renderer, and for a second driver's entry for the same card.
  bool is_gpu = true;
};

// The EGL library, loaded at run time.
class Egl {
  SharedLibrary library_{SharedLibrary::file_name("EGL")};  // first, since the functions come from it

 public:
  // The devices' displays are not yet initialised. Displays are shared by the whole process, so none is ever
  // terminated: that would destroy the contexts of others.
  std::vector<EglDevice> devices() const;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name of a member
#define MANDELSCOPE_EGL_FUNCTION(name) \
  decltype(glad_egl##name) name = library_.get<decltype(glad_egl##name)>("egl" #name)
  MANDELSCOPE_EGL_FUNCTION(BindAPI);
  MANDELSCOPE_EGL_FUNCTION(ChooseConfig);
  MANDELSCOPE_EGL_FUNCTION(CreateContext);
  MANDELSCOPE_EGL_FUNCTION(DestroyContext);
  MANDELSCOPE_EGL_FUNCTION(GetCurrentContext);
  MANDELSCOPE_EGL_FUNCTION(GetError);
  MANDELSCOPE_EGL_FUNCTION(GetProcAddress);
  MANDELSCOPE_EGL_FUNCTION(Initialize);
  MANDELSCOPE_EGL_FUNCTION(MakeCurrent);
  MANDELSCOPE_EGL_FUNCTION(QueryString);
#undef MANDELSCOPE_EGL_FUNCTION
  // NOLINTEND(bugprone-macro-parentheses)
};

}  // namespace mandelscope::gl
