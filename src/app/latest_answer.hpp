#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "app/jobs.hpp"

namespace mandelscope::app {

// Answers a question that keeps changing, with one job at a time in the background. A job whose question is
// out of date is cancelled.
template <typename Question, typename Answer>
class LatestAnswer {
 public:
  using Solver = std::function<Answer(const Question&, const Progress&)>;

  LatestAnswer(Jobs& jobs, Solver solve) : jobs_(jobs), solve_(std::move(solve)) {}
  LatestAnswer(const LatestAnswer&) = delete;
  LatestAnswer& operator=(const LatestAnswer&) = delete;
  ~LatestAnswer() { state_->stop.request_stop(); }

  // Once a frame, for as long as the answer is wanted.
  void ask(const Question& question) {
    if (state_->running) {
      if (*state_->running != question) state_->stop.request_stop();
      return;
    }
    if (state_->answered == question) return;
    state_->running = question;
    state_->stop = {};
    jobs_.start(
        Job::Kind::Background, "Answering",
        [state = state_, stop = state_->stop, solve = solve_, question](const Progress& progress) mutable {
          const std::stop_callback on_quit(progress.stop, [&] { stop.request_stop(); });
          std::shared_ptr<const Answer> answer;
          try {
            answer = std::make_shared<const Answer>(solve(question, {stop.get_token()}));
          } catch (const std::exception&) {
            answer.reset();  // what is wrong with a scene, its own picture reports
          }
          return Job::Finish([state, answer] { state->finish(answer); });
        });
  }

  void forget() {
    state_->stop.request_stop();
    state_->is_unwanted = state_->running.has_value();
    state_->answered.reset();
    state_->answer.reset();
  }

  // The last answer, which may be to an earlier question. Null if there is none, or its job failed.
  const std::shared_ptr<const Answer>& answer() const { return state_->answer; }
  const std::optional<Question>& answered() const { return state_->answered; }

 private:
  // A job may outlive its owner.
  struct State {
    void finish(std::shared_ptr<const Answer> result) {
      std::optional<Question> question = std::exchange(running, std::nullopt);
      if (std::exchange(is_unwanted, false) || (!result && stop.stop_requested())) return;
      answered = std::move(question);
      answer = std::move(result);
    }

    std::optional<Question> running;
    std::stop_source stop;
    bool is_unwanted = false;
    std::optional<Question> answered;
    std::shared_ptr<const Answer> answer;
  };

  Jobs& jobs_;
  Solver solve_;
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace mandelscope::app
