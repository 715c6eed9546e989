#include "gl/shared_texture.hpp"

#include <algorithm>

namespace mandelscope::gl {

void SharedTexture::begin_use(const Api& api) const {
  if (fence_ != nullptr) api.WaitSync(fence_, 0, GL_TIMEOUT_IGNORED);
}

void SharedTexture::end_use(const Api& api) {
  api.DeleteSync(fence_);
  fence_ = api.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  api.Flush();
}

void SharedTexture::destroy(const Api& api) {
  api.DeleteSync(fence_);
  api.DeleteTextures(1, &id_);
}

TexturePool::~TexturePool() {
  for (SharedTexture& texture : spare_) texture.destroy(display_api_);
}

std::shared_ptr<SharedTexture> TexturePool::take(const Api& api, Size size) {
  // Making a texture is slow, and pictures come in a few sizes.
  constexpr std::size_t kMostSpare = 8;
  const auto give_back = [this](const SharedTexture* texture) {
    const std::unique_ptr<const SharedTexture> owned(texture);
    const std::scoped_lock lock(mutex_);
    spare_.push_back(*owned);
  };
  std::shared_ptr<SharedTexture> taken(new SharedTexture, give_back);
  {
    const std::scoped_lock lock(mutex_);
    const auto fitting = std::ranges::find_if(spare_, [&](const SharedTexture& each) {
      return each.size_ == size &&
             (each.fence_ == nullptr || api.ClientWaitSync(each.fence_, 0, 0) != GL_TIMEOUT_EXPIRED);
    });
    if (fitting != spare_.end()) {
      *taken = *fitting;
      spare_.erase(fitting);
      return taken;
    }
    for (; spare_.size() > kMostSpare; spare_.pop_front()) spare_.front().destroy(api);
  }
  api.GenTextures(1, &taken->id_);
  api.BindTexture(GL_TEXTURE_2D, taken->id_);
  api.TexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, size.width, size.height);
  check(api, "making a texture");
  taken->size_ = size;
  return taken;
}

}  // namespace mandelscope::gl
