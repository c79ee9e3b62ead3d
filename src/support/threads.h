#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "platform/processes.h"

namespace gladder {

/// A fixed number of threads, the caller's included. No thread starts until work is shared out.
///
/// All threading goes through this class. It runs on oneTBB, except under ThreadSanitizer, which
/// cannot see into an uninstrumented oneTBB and gets plain threads instead.
class Threads {
 public:
  /// A `count` of 0 means one thread for each available core.
  explicit Threads(int count);
  ~Threads();

  [[nodiscard]] int count() const { return count_; }

  /// Calls `work(item, worker)` for each item below `items`, and returns when all are done.
  ///
  /// `worker` is below `count()`, and no two calls run under one number at a time, so it can index
  /// scratch space. Worker 0 is the calling thread. Each worker starts on its own run of items, the
  /// same on every call, and then helps the others. An exception skips the remaining items and
  /// reaches the caller.
  void for_each(std::size_t items, const std::function<void(std::size_t item, int worker)>& work);

 private:
  struct Pool;

  int count_;
  std::unique_ptr<Pool> pool_;
};

}  // namespace gladder
