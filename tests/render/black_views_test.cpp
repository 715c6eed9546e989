#include <gtest/gtest.h>

#include "formula/catalogue/situation.hpp"
#include "modules.hpp"
#include "render/plan/iteration_limit.hpp"

namespace mandelscope {
namespace {

TEST(LimitSchedule, DoesNotCarryTheSearchOfABlackViewToTheNext) {
  const Scene scene;
  LimitSchedule schedule;
  Task task;
  task.recurrence = recurrence_of({});
  task.limit = 4096;
  EXPECT_GT(schedule.after(scene, task, {{.stopped = 100}, 100}), task.limit);
  EXPECT_EQ(schedule.first(scene).steps, 0U);
}

}  // namespace
}  // namespace mandelscope
