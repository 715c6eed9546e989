#pragma once

#include <glad/gl.h>

#include <string_view>

namespace mandelscope::gl {

// One context's functions, called as api.DispatchCompute(...). Objects keep a pointer to the table that made
// them: it must outlive them, and its context must be current whenever they are used or destroyed.
using Api = GladGLContext;

// Loads the functions of the current context, through glfwGetProcAddress or the like. If the environment has
// MANDELSCOPE_GL_DEBUG=1, any later GL error in that context is printed and aborts the program.
Api load_api(GLADloadfunc get_proc_address);

// Whether MANDELSCOPE_GL_DEBUG is set, so that whoever makes a context should ask for a debug one.
bool debug_requested();

// Whether its GPU was reset. Only a robust context can tell.
bool is_lost(const Api& api);

// Throws DeviceFailure if the context is lost or has recorded an error. `doing` follows the word "while".
void check(const Api& api, std::string_view doing);

}  // namespace mandelscope::gl
