#include "viewport/orbit_thread.hpp"

namespace mandelscope::viewport {

void OrbitThread::start(const scene::Scene& scene, Call call) {
  cancel();
  scene_ = scene;
  steps_ = 0;
  std::packaged_task<render::Task(std::stop_token)> work(
      [this, call = std::move(call)](std::stop_token stop) {
        return call({std::move(stop), {}, [this](std::string_view, std::uint64_t done, std::string_view) {
                       steps_ = done;
                     }});
      });
  result_ = work.get_future();
  thread_ = std::jthread(std::move(work));
}

bool OrbitThread::is_working_for(const scene::Scene& scene, Size size) const {
  constexpr double kServedOctaves = 24;  // a guess at how far from its view an orbit stays useful
  return !wait(0) && scene::same_iteration(scene_, scene) &&
         scene::are_near(scene_.view, scene.view, size, kServedOctaves);
}

bool OrbitThread::wait(double seconds) const {
  return !result_.valid() ||
         result_.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::ready;
}

void OrbitThread::cancel() {
  thread_ = {};
  result_ = {};
}

}  // namespace mandelscope::viewport
