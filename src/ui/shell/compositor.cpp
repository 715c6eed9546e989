#include "ui/shell/compositor.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x2.hpp>
#include <glm/vec4.hpp>

#include "gl/renderer.hpp"
#include "gl/shared_texture.hpp"
#include "resources/resources.hpp"

namespace mandelscope::ui {
namespace {

gl::Program picture_program(const gl::Api& api, std::string_view fragment) {
  return gl::Program::graphics(api, shader_source("ui/picture.vert"), shader_source(fragment));
}

// A picture that lies pixel on pixel needs no filtering, which would blur it and slow a software driver.
bool is_pixel_for_pixel(const scene::PositionMap& map) {
  constexpr double kTolerance = 1e-6;
  return glm::distance(map.linear[0], {1, 0}) + glm::distance(map.linear[1], {0, 1}) < kTolerance &&
         glm::distance(map.shift, glm::round(map.shift)) < 1000 * kTolerance;
}

void set_rules(const gl::Api& api, const gl::Program& program, const std::string& name,
               const scene::WarpRules& rules) {
  const auto at = [&](const char* member) { return program.uniform((name + "." + member).c_str()); };
  api.Uniform1i(at("form"), rules.form);
  api.Uniform1i(at("mirrors"), rules.mirrors);
  api.Uniform1f(at("step_x"), rules.step_x);
  api.Uniform1f(at("step_y"), rules.step_y);
  api.Uniform1f(at("scale"), rules.scale);
  api.Uniform1f(at("tilt_cosine"), rules.tilt_cosine);
  api.Uniform1f(at("tilt_slope"), rules.tilt_slope);
}

}  // namespace

Compositor::Compositor(const gl::Api& api)
    : api_(api),
      fill_(picture_program(api, "ui/fill.frag")),
      edge_(picture_program(api, "ui/edge.frag")),
      vertex_array_(api),
      corners_(api),
      staging_(api) {
  api.BindVertexArray(vertex_array_.id());
  api.BindBuffer(GL_ARRAY_BUFFER, corners_.id());
  api.EnableVertexAttribArray(0);
  api.VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
}

double Compositor::frame_seconds(double screen_seconds) const {
  return gl::renderer_of(api_, 0).is_software ? 1.0 / 30 : screen_seconds;
}

void Compositor::draw(const viewport::Composition& composition, Size size, const Placement& placement) {
  api_.Viewport(0, 0, size.width, size.height);
  if (composition.parts.empty() || placement.scale != 1) {
    api_.ClearColor(0.07F, 0.08F, 0.11F, 1);
    api_.Clear(GL_COLOR_BUFFER_BIT);
  }
  api_.BindVertexArray(vertex_array_.id());
  api_.BindBuffer(GL_ARRAY_BUFFER, corners_.id());
  const GLint wrap = composition.has_holes ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_EDGE;
  for (const viewport::Composition::Part& part : composition.parts)
    draw_regions(part, Cells::Filled, size, placement, wrap);
  for (const viewport::Composition::Part& part : composition.parts)
    draw_regions(part, Cells::Edges, size, placement, GL_CLAMP_TO_EDGE);
  for (const viewport::Composition::Part& part : composition.parts) {
    if (gl::SharedTexture* shared = part.picture->texture()) shared->end_use(api_);
  }
}

void Compositor::draw_right_of(double x, const viewport::Composition& composition, Size size,
                               const Placement& placement) {
  const int left = std::clamp(static_cast<int>(placement.to_window({x, 0}).x), 0, size.width);
  api_.Enable(GL_SCISSOR_TEST);
  api_.Scissor(left, 0, size.width - left, size.height);
  draw(composition, size, placement);
  api_.Disable(GL_SCISSOR_TEST);
}

void Compositor::draw_over(const viewport::Composition& composition, double opacity, Size size,
                           const Placement& placement) {
  api_.Enable(GL_BLEND);
  api_.BlendEquation(GL_FUNC_ADD);
  api_.BlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  api_.BlendColor(0, 0, 0, static_cast<float>(opacity));
  // The edges would be mixed in a second time.
  for (const viewport::Composition::Part& part : composition.parts) {
    draw_regions(part, Cells::Filled, size, placement, GL_MIRRORED_REPEAT);
    if (gl::SharedTexture* shared = part.picture->texture()) shared->end_use(api_);
  }
  api_.Disable(GL_BLEND);
}

void Compositor::use_program(const scene::PictureMap& from_screen, Cells cells) {
  if (!from_screen.lenses) return (cells == Cells::Edges ? edge_ : fill_).use();
  const gl::Program& program = warped_ ? *warped_ : warped_.emplace(picture_program(api_, "ui/warped.frag"));
  const auto& [screen, picture, between] = *from_screen.lenses;
  program.use();
  set_rules(api_, program, "screen_rules", screen.rules());
  set_rules(api_, program, "picture_rules", picture.rules());
  const glm::mat3x2 matrix(between.linear[0], between.linear[1], between.shift);
  api_.UniformMatrix3x2fv(program.uniform("between"), 1, GL_FALSE, &matrix[0].x);
  const glm::vec2 origin = picture.origin();
  api_.Uniform2f(program.uniform("picture_origin"), origin.x, origin.y);
  api_.Uniform1i(program.uniform("is_edge"), cells == Cells::Edges ? 1 : 0);
}

void Compositor::draw_regions(const viewport::Composition::Part& part, Cells cells, Size size,
                              const Placement& placement, GLint wrap) {
  const std::vector<Region>& regions = cells == Cells::Edges ? part.edges : part.filled;
  if (regions.empty()) return;
  const auto& [flat, lenses] = part.from_screen;
  use_program(part.from_screen, cells);
  const glm::dvec2 extent(part.picture->size().width, part.picture->size().height);
  std::vector<glm::vec4> corners;
  for (const Region& region : regions) {
    for (const glm::ivec2 side : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
      const glm::dvec2 position(region.x + side.x * region.width, region.y + side.y * region.height);
      const glm::dvec2 in_window = placement.to_window(position);
      corners.emplace_back(2 * in_window.x / size.width - 1, 1 - 2 * in_window.y / size.height,
                           lenses ? position - lenses->from.origin() : flat(position) / extent);
    }
  }
  gl::SharedTexture* const shared = part.picture->texture();
  if (shared != nullptr) shared->begin_use(api_);
  bind_texture(api_, shared != nullptr ? shared->id() : texture_of(part.picture).id(),
               placement.scale == 1 && !lenses && is_pixel_for_pixel(flat) ? GL_NEAREST : GL_LINEAR, wrap);
  api_.BufferData(GL_ARRAY_BUFFER, std::ssize(corners) * sizeof(glm::vec4), corners.data(), GL_STREAM_DRAW);
  api_.DrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners.size()));
}

const PictureTexture& Compositor::texture_of(const std::shared_ptr<const viewport::Picture>& picture) {
  auto upload =
      std::ranges::find_if(uploads_, [&](const Upload& each) { return each.picture.lock() == picture; });
  if (upload != uploads_.end()) return upload->texture;

  upload = std::ranges::find_if(uploads_, [&](const Upload& each) {
    return each.picture.expired() && each.texture.size() == picture->size();
  });
  if (upload == uploads_.end()) {
    // Making a texture is slow, and pictures come in a few sizes, so the newest spare ones stay.
    constexpr int kMostSpare = 6;
    auto spare = std::ranges::count_if(uploads_, [](const Upload& each) { return each.picture.expired(); });
    uploads_.remove_if([&](const Upload& each) { return each.picture.expired() && spare-- > kMostSpare; });
    upload = uploads_.insert(uploads_.end(), {picture, PictureTexture(api_, PictureTexture::Alpha::Kept)});
  }
  upload->picture = picture;
  upload->texture.upload_through(staging_, picture->size(), picture->pixels());
  return upload->texture;
}

OffscreenTarget::OffscreenTarget(const gl::Api& api, Size size)
    : texture_(api, PictureTexture::Alpha::Kept), framebuffer_(api) {
  texture_.resize(size);
  api.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  api.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);
}

formats::Bitmap OffscreenTarget::read() const {
  const Size size = texture_.size();
  formats::Bitmap bitmap{size, std::vector<Rgba8>(size.area())};
  framebuffer_.api().ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                                bitmap.pixels.data());
  const auto row = [&](std::ptrdiff_t y) { return bitmap.pixels.begin() + y * size.width; };
  for (int y = 0; y < size.height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size.height - 1 - y));
  return bitmap;
}

}  // namespace mandelscope::ui
