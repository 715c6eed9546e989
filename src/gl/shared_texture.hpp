#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "base/geometry.hpp"
#include "gl/api.hpp"

namespace mandelscope::gl {

// An RGBA8 texture that one context of a share group writes and another reads, with the fence between them.
// Each calls with its own functions, and only one holds it at a time.
class SharedTexture {
 public:
  GLuint id() const { return id_; }
  // Makes this context's later commands wait for the other's. Bind the texture afterwards.
  void begin_use(const Api& api) const;
  void end_use(const Api& api);

 private:
  friend class TexturePool;
  void destroy(const Api& api);

  GLuint id_ = 0;
  Size size_;
  GLsync fence_ = nullptr;
};

// Owns the textures that pass to a display, so that they outlive the context that made them and any thread
// may drop one. It must outlive them, and end with the display's context current.
class TexturePool {
 public:
  explicit TexturePool(const Api& display_api) : display_api_(display_api) {}
  TexturePool(const TexturePool&) = delete;
  TexturePool& operator=(const TexturePool&) = delete;
  ~TexturePool();

  // One that nothing reads any more, for the context that `api` belongs to. Throws DeviceFailure.
  std::shared_ptr<SharedTexture> take(const Api& api, Size size);

 private:
  const Api& display_api_;
  std::mutex mutex_;
  std::list<SharedTexture> spare_;  // the longest unused first
};

}  // namespace mandelscope::gl
