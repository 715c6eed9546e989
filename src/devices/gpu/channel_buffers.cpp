#include "devices/gpu/channel_buffers.hpp"

#include "base/error.hpp"

namespace mandelscope::devices {
namespace {

std::unique_ptr<DeviceBuffer> buffer_of_words(Device& device, std::size_t words, std::size_t max_bytes) {
  if (words * sizeof(float) > max_bytes)
    throw DeviceFailure("what this look colours by does not fit on the device");
  return device.make_buffer(words * sizeof(float));
}

}  // namespace

void ChannelBuffers::reserve(const TallyKind& kind, std::size_t max_buffer_bytes) {
  const std::size_t words = colour::buffer_words(kind.bits);
  if (words <= words_) return;
  planes_ = buffer_of_words(device_, words * samples_, max_buffer_bytes);
  tallies_ = buffer_of_words(device_, words * samples_, max_buffer_bytes);
  planes_->fill_with_zeros();
  words_ = words;
}

std::shared_ptr<const DeviceSkipTallies> upload(const deep::SkipTallies& tallies, Device& device,
                                                std::size_t max_buffer_bytes) {
  auto buffer = buffer_of_words(device, tallies.values.size(), max_buffer_bytes);
  buffer->write(std::as_bytes(std::span(tallies.values)), 0);
  return std::make_shared<DeviceSkipTallies>(DeviceSkipTallies{std::move(buffer)});
}

}  // namespace mandelscope::devices
