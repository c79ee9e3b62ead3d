#include "gladder/memory_budget.h"

#include <gmock/gmock.h>

#include <thread>
#include <vector>

#include "gladder/error.h"
#include "read_budget.h"
#include "text_input.h"

namespace gladder {
namespace {

TEST(MemoryBudgetTest, CopiesShareOneAccount) {
  const MemoryBudget budget(1000);
  Reservation first(budget);
  first.resize(600, "this");
  {
    Reservation second(budget);
    EXPECT_FALSE(second.try_resize(401));
    EXPECT_FALSE(second.try_resize(1e300));
    EXPECT_TRUE(second.try_resize(400));
    EXPECT_EQ(budget.left(), 0);
    EXPECT_TRUE(MemoryBudget(1000).allows(1000));
  }
  EXPECT_EQ(budget.used(), 600);
}

TEST(MemoryBudgetTest, ARefusalLeavesTheOptionToTheFrontEnd) {
  try {
    Reservation(MemoryBudget(2 << 20)).resize(3 << 20, "this");
    FAIL();
  } catch (const LimitError& error) {
    EXPECT_STREQ(error.what(), "this needs more than the 2 MiB of memory allowed; allow more");
    EXPECT_EQ(error.remedy(), Remedy::more_memory);
  }
}

TEST(MemoryBudgetTest, ThreadsNeverPassTheLimitTogether) {
  const MemoryBudget budget(100);
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int i = 0; i < 10'000; ++i) {
          Reservation part(budget);
          if (!part.try_resize(60)) continue;
          EXPECT_EQ(budget.used(), 60);
        }
      });
    }
  }
  EXPECT_EQ(budget.used(), 0);
}

TEST(ReadBudgetTest, ReadingStopsWhenItsJobDoes) {
  const std::string text(4 << 20, '\n');
  ReadBudget budget("text", {.progress = [](double) { return false; }});
  LineReader lines(text, budget);
  EXPECT_THROW(while (lines.next()){}, Interrupted);
}

}  // namespace
}  // namespace gladder
