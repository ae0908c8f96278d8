// tests/runtime/workers_test.cpp: queues take turns, and none waits for another.
#include "runtime/threads/workers.h"

#include <gtest/gtest.h>

#include <latch>

namespace hunch {
namespace {

class OneWorker : public testing::Test {
 protected:
  OneWorker() {
    Workers::set_most_threads(1);
    blocker.add([this] {
      is_blocked.count_down();
      may_go_on.wait();
    });
    is_blocked.wait();
  }
  ~OneWorker() override { Workers::set_most_threads(0); }

  std::latch is_blocked{1};
  std::latch may_go_on{1};
  WorkQueue blocker{Lane::QuickCode};
};

TEST_F(OneWorker, ABusyQueueDoesNotStarveAnother) {
  std::string order;
  std::latch all_done(5);
  WorkQueue busy(Lane::ThoroughCode);
  WorkQueue modest(Lane::ThoroughCode);
  for (char name : std::string("bbbbm")) {
    (name == 'b' ? busy : modest).add([&, name] {
      order += name;
      all_done.count_down();
    });
  }
  may_go_on.count_down();
  all_done.wait();
  EXPECT_EQ(order, "bmbbb");
}

TEST_F(OneWorker, CancellingWaitsForNoOtherQueue) {
  bool has_run = false;
  WorkQueue queue(Lane::QuickCode);
  queue.add([&] { has_run = true; });
  queue.cancel();
  may_go_on.count_down();
  blocker.cancel();
  EXPECT_FALSE(has_run);
}

}  // namespace
}  // namespace hunch
