#include "viewport/miniatures.hpp"

#include <algorithm>
#include <numeric>

#include "colour/paint/host_painter.hpp"

namespace mandelscope::viewport {

void Miniatures::draw(const DrawRequest& request, std::uint64_t limit) {
  scene::Scene place = request.scene;
  place.look = {};
  if (place != place_ || request.miniatures != looks_) {
    if (place != place_) computed_.reset();
    place_ = std::move(place);
    looks_ = request.miniatures;
    waiting_.resize(looks_ ? looks_->size() : 0);
    std::iota(waiting_.rbegin(), waiting_.rend(), 0);
    // Looks that need no channel are drawn first.
    std::stable_partition(waiting_.begin(), waiting_.end(), [&](std::size_t index) {
      return !scene::channels_of((*looks_)[index]).set.empty();
    });
  }
  for (; !waiting_.empty(); waiting_.pop_back()) {
    mailbox_.throw_if_superseded(0);
    const scene::Look& look = (*looks_)[waiting_.back()];
    if (!computed_ || !computed_->covers(scene::channels_of(look))) compute(look, limit);
    paint(waiting_.back(), limit);
  }
}

// One pass serves all the waiting looks that can share it.
void Miniatures::compute(const scene::Look& look, std::uint64_t limit) {
  constexpr double kSliceSeconds = 0.008;
  scene::Channels channels = scene::channels_of(look);
  if (!channels.set.empty()) {
    for (const std::size_t index : waiting_) {
      const scene::Channels wanted = scene::channels_of((*looks_)[index]);
      scene::ChannelSet both = channels.set;
      both |= wanted.set;
      if (scene::Channels joined = scene::channels_of(look, both); joined.covers(wanted))
        channels = std::move(joined);
    }
  }
  scene::Scene scene = place_;
  scene.look = look;
  for (const scene::Channel channel : scene::all_channels()) {
    if (channels.set.has(channel) && scene::why_missing(channel, scene.fractal).empty())
      scene.extra_channels.add(channel);
  }
  computed_.reset();
  if (!grid_) grid_ = engine_.backend().make_grid(Miniature::kSize);
  grid_->begin(tasks_.await_more(scene, render::Framing::whole(Miniature::kSize), limit));
  grid_->enqueue(Region::whole(Miniature::kSize), 1);
  while (!grid_->advance(kSliceSeconds)) mailbox_.throw_if_superseded(0);
  computed_ = channels;
}

void Miniatures::paint(std::size_t index, std::uint64_t limit) {
  const scene::Look& look = (*looks_)[index];
  scene::Scene scene = place_;
  scene.look = look;
  const colour::Shading shading{look, colour::contrast_of(scene, grid_->statistics()), limit,
                                Miniature::kSize.height};
  colour::HostPainter painter(Miniature::kSize, engine_.pool());
  painter.add(grid_->samples(), shading, grid_->channel_planes());
  Miniature miniature{looks_, index, std::vector<Rgba8>(Miniature::kSize.area())};
  painter.read(miniature.pixels, 0, 0);
  mailbox_.post([&](ViewportNews& news) { news.miniatures.push_back(std::move(miniature)); });
}

}  // namespace mandelscope::viewport
