#include "app/live_view.hpp"

#include <utility>

namespace mandelscope {

void LiveView::update(const DrawRequest& request, const View& shown, Messages& messages) {
  const bool changed = !request_ || request_->scene != request.scene || request_->size != request.size ||
                       request_->samples != request.samples ||
                       (request.seeks_detail && !request_->seeks_detail);
  if (changed) {
    number_ = viewport_.request(request);
    request_ = request;
  }

  ViewportNews news = viewport_.take_news();
  status_ = std::move(news.status);
  for (std::string& problem : news.problems) messages.complain(std::move(problem));
  if (news.snapshot && receive_snapshot_) std::exchange(receive_snapshot_, {})(news.snapshot);
  if (!changed && news.pictures.empty() && shown == composed_view_) return;

  for (auto& picture : news.pictures) stack_.add(std::move(picture));
  composition_ = stack_.compose(shown, request.size, request.scene.fractal);
  composed_view_ = shown;
}

void LiveView::switch_engine(const EngineOptions& options) {
  viewport_.switch_engine(options);
  resume();
}

void LiveView::take_snapshot(std::function<void(std::shared_ptr<const SampleSnapshot>)> receive) {
  receive_snapshot_ = std::move(receive);
  viewport_.want_snapshot();
}

}  // namespace mandelscope
