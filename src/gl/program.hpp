#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gl/api.hpp"

namespace mandelscope::gl {

// Each is what follows "#define ", such as "JULIA" or "UNROLL 16".
using Defines = std::vector<std::string>;

// A linked program. Building one throws DeviceFailure with the compiler's log.
class Program {
 public:
  // The sources start with their own #version line.
  static Program graphics(const Api& api, std::string_view vertex_source, std::string_view fragment_source);
  // `source` has no #version line: "#version 430 core" and the defines are put before it. The driver's binary
  // is kept in the user's cache folder. It may have at most eight storage blocks, at bindings 0 to 7.
  static Program compute(const Api& api, std::string_view source, const Defines& defines = {});

  // The program, if the cache has its binary already.
  static std::optional<Program> cached(const Api& api, std::string_view source);

  Program(Program&& other) noexcept;
  Program& operator=(Program&& other) noexcept;
  ~Program();

  GLuint id() const { return id_; }
  void use() const { api_->UseProgram(id_); }
  GLint uniform(const char* name) const { return api_->GetUniformLocation(id_, name); }

  // Uses the program and runs it. Later shaders see what it writes to storage buffers.
  void dispatch(GLuint groups_x, GLuint groups_y = 1) const;

 private:
  explicit Program(const Api& api);
  void attach(GLenum stage, std::string_view source);
  void link();

  const Api* api_;
  GLuint id_;
};

}  // namespace mandelscope::gl
