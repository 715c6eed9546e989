#pragma once

#include "viewport/pace.hpp"
#include "viewport/presenter.hpp"
#include "viewport/task_source.hpp"

namespace mandelscope {

// Decides what the worker computes next for a view: a backdrop, a preview, the picture from coarse to fine,
// and then anti-aliasing. It keeps what it has computed, so a pan or a new look takes up the work where it
// was.
class Refiner {
 public:
  Refiner(Engine& engine, Mailbox& mailbox);

  // Returns when the picture is as good as it gets. Throws Cancelled when other orders arrive.
  void serve(const DrawRequest& request);
  // Sends the samples of the next picture that is finished.
  void want_snapshot() { wants_snapshot_ = true; }
  void halt() { tasks_.cancel(); }

 private:
  void take_up(const DrawRequest& request);
  void draw_picture();
  bool begin_from_kept_samples();
  void begin_afresh();
  void draw_preview(const Task& task);
  void draw_stand_in();
  void refine();
  void step(Surface& surface, double patience);
  bool is_presentable(Surface& surface) const;
  void show(Surface& surface);
  void seek_detail(Surface& surface);

  bool backdrop_covers(double widening) const;
  void prepare_backdrop();
  void draw_backdrop(int divisor, double patience);
  void antialias();
  void send_snapshot();
  void set_phase(Phase phase);
  Surface& sized(std::optional<Surface>& surface, Size size);

  Backend& backend_;
  Mailbox& mailbox_;
  TaskSource tasks_;
  Presenter presenter_;
  Pace pace_;
  DrawRequest request_;
  Stopwatch since_request_;
  std::optional<Stopwatch> since_detail_;
  std::optional<Surface> main_;
  std::optional<Surface> preview_;
  std::optional<Surface> backdrop_;
  std::optional<Surface> jittered_;
  bool is_shifted_ = false;  // main_ kept samples of another view, so its time says little
  bool has_shown_request_ = false;
  bool has_shown_anything_ = false;
  bool wants_snapshot_ = false;
};

}  // namespace mandelscope
