#pragma once

#include "app/storage/settings.hpp"
#include "devices/engine.hpp"

namespace mandelscope::app {

// The device and the anti-aliasing: those of the command line, until the user chooses others.
class RenderChoices {
 public:
  RenderChoices(devices::EngineOptions given, std::optional<int> samples, Settings& settings)
      : given_(std::move(given)), samples_(samples), settings_(settings) {}

  // The engines to try at the start, in order.
  std::vector<devices::EngineOptions> first_engines() const {
    const bool is_named = given_.backend != render::BackendKind::Auto || given_.device;
    if (is_named || settings_.backend == render::BackendKind::Auto) return {given_};
    return {chosen_engine(), given_};
  }
  // Remembers the choice, and returns the engine to switch to.
  devices::EngineOptions choose_device(render::BackendKind backend, int device) {
    settings_.backend = backend;
    settings_.device = device;
    return chosen_engine();
  }
  const devices::EngineOptions& given_engine() const { return given_; }

  int samples() const { return samples_.value_or(settings_.samples); }
  void set_samples(int samples) {
    samples_.reset();
    settings_.samples = samples;
  }

 private:
  devices::EngineOptions chosen_engine() const {
    devices::EngineOptions engine = given_;
    engine.backend = settings_.backend;
    engine.device =
        settings_.backend == render::BackendKind::Auto ? std::nullopt : std::optional(settings_.device);
    return engine;
  }

  devices::EngineOptions given_;
  std::optional<int> samples_;
  Settings& settings_;
};

}  // namespace mandelscope::app
