#include "threads.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

#include "gladder/error.h"

namespace gladder {
namespace {

TEST(ThreadsTest, RunsEachItemOnceAndNeverSharesAWorker) {
  const auto caller = std::this_thread::get_id();
  for (int count = 1; count <= 5; ++count) {
    Threads threads(count);
    for (const std::size_t items : {0, 1, 3, 1000}) {
      std::vector<int> runs(items);
      std::vector<std::atomic<bool>> busy(count);
      threads.for_each(items, [&](std::size_t item, int worker) {
        EXPECT_FALSE(busy.at(worker).exchange(true));
        EXPECT_TRUE(worker > 0 || std::this_thread::get_id() == caller);
        ++runs[item];
        busy[worker] = false;
      });
      EXPECT_EQ(runs, std::vector<int>(items, 1));
    }
  }
}

TEST(ThreadsTest, HandsAnExceptionToTheCaller) {
  const auto fail_late = [](std::size_t item, int) {
    if (item == 99) throw Interrupted();
  };
  EXPECT_THROW(Threads(3).for_each(100, fail_late), Interrupted);
}

}  // namespace
}  // namespace gladder
