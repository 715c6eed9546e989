#include "viewport/miniatures.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "colour/paint/host_painter.hpp"
#include "viewport/pace.hpp"

namespace mandelscope::viewport {

void Miniatures::draw(const DrawRequest& request, std::uint64_t limit) {
  scene::Scene place = request.scene;
  place.look = {};
  if (place != place_ || request.miniatures != variants_) {
    if (place != place_) computed_.reset();
    place_ = std::move(place);
    variants_ = request.miniatures;
    waiting_.resize(variants_ ? variants_->size() : 0);
    std::iota(waiting_.rbegin(), waiting_.rend(), 0);
    // Looks that need no channel are drawn first.
    std::stable_partition(waiting_.begin(), waiting_.end(), [&](std::size_t index) {
      return !scene::channels_of((*variants_)[index].look).set.empty();
    });
  }
  for (; !waiting_.empty(); waiting_.pop_back()) {
    mailbox_.throw_if_superseded(0);
    const colour::Variant& variant = (*variants_)[waiting_.back()];
    try {
      if (!computed_ || computed_fractal_ != variant.fractal ||
          !computed_->covers(scene::channels_of(variant.look)))
        compute(variant, limit);
      paint(waiting_.back(), limit);
    } catch (const InputError&) {
      // It stays black. Choosing it gives the reason.
      Miniature blank{variants_, waiting_.back(), std::vector<Rgba8>(Miniature::kSize.area())};
      mailbox_.post([&](ViewportNews& news) { news.miniatures.push_back(std::move(blank)); });
    }
  }
}

scene::Scene Miniatures::scene_of(const colour::Variant& variant) const {
  scene::Scene scene = place_;
  scene.look = variant.look;
  if (variant.fractal) scene.fractal = *variant.fractal;
  return scene;
}

// One pass serves all the waiting looks that can share it.
void Miniatures::compute(const colour::Variant& variant, std::uint64_t limit) {
  const scene::Look& look = variant.look;
  scene::Channels channels = scene::channels_of(look);
  if (!channels.set.empty()) {
    for (const std::size_t index : waiting_) {
      const scene::Channels wanted = scene::channels_of((*variants_)[index].look);
      scene::ChannelSet both = channels.set;
      both |= wanted.set;
      if (scene::Channels joined = scene::channels_of(look, both); joined.covers(wanted))
        channels = std::move(joined);
    }
  }
  scene::Scene scene = scene_of(variant);
  scene.extra_channels |= scene::without_missing(channels.set, scene.fractal);
  computed_.reset();
  if (!grid_) grid_ = engine_.backend().make_grid(Miniature::kSize);
  grid_->begin(tasks_.await_more(scene, render::Framing::whole(Miniature::kSize), limit));
  grid_->enqueue(Region::whole(Miniature::kSize), 1);
  while (!grid_->advance(kSliceSeconds)) mailbox_.throw_if_superseded(0);
  computed_ = channels;
  computed_fractal_ = variant.fractal;
}

void Miniatures::paint(std::size_t index, std::uint64_t limit) {
  const scene::Scene scene = scene_of((*variants_)[index]);
  const colour::Shading shading{.look = scene.look,
                                .contrast = colour::contrast_of(scene, grid_->statistics()),
                                .limit = limit,
                                .picture_height = Miniature::kSize.height,
                                .shows_chequers = true,
                                .lens = {scene.view, Miniature::kSize}};
  colour::HostPainter painter(Miniature::kSize, engine_.pool());
  painter.add(grid_->samples(), shading, grid_->channel_planes());
  if (scene.look.finishing.glow > 0) painter.add_glow(scene.look.finishing);
  Miniature miniature{variants_, index, std::vector<Rgba8>(Miniature::kSize.area())};
  painter.read(miniature.pixels, 0, 0);
  mailbox_.post([&](ViewportNews& news) { news.miniatures.push_back(std::move(miniature)); });
}

}  // namespace mandelscope::viewport
