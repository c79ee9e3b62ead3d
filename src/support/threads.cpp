#include "threads.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>
#include <thread>
#include <tuple>
#include <vector>

#include "gladder/error.h"
#include "platform/processes.h"

#ifndef GLADDER_PLAIN_THREADS
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#endif

namespace gladder {
namespace {

/// The process that first shared work out, or 0.
std::atomic<int> pool_process = 0;

/// The child of a fork() has oneTBB's state but not its threads, and any lock that one of those
/// held stays locked. So it keeps away from oneTBB, and works on the calling thread alone.
bool has_lost_the_pool() { return pool_process != 0 && pool_process != process_id(); }

}  // namespace

#ifdef GLADDER_PLAIN_THREADS

struct Threads::Pool {
  explicit Pool(int /*count*/) {}

  static void run(int workers, const std::function<void(int)>& work) {
    std::vector<std::jthread> others;
    for (int worker = 1; worker < workers; ++worker) others.emplace_back(work, worker);
    work(0);
  }
};

#else

struct Threads::Pool {
  explicit Pool(int count) : arena(count) {
    // oneTBB starts no more threads than there are cores unless it is told to.
    if (count > available_cores()) {
      oversubscription.emplace(tbb::global_control::max_allowed_parallelism, count);
    }
  }

  void run(int workers, const std::function<void(int)>& work) {
    arena.execute([&] {
      tbb::task_group others;
      for (int worker = 1; worker < workers; ++worker) {
        others.run([&work, worker] { work(worker); });
      }
      work(0);
      others.wait();
    });
  }

  std::optional<tbb::global_control> oversubscription;
  tbb::task_arena arena;
};

#endif

Threads::Threads(int count) : count_(count != 0 ? count : available_cores()) {
  constexpr int kMostThreads = 1024;
  if (count < 0 || count > kMostThreads) {
    throw InputError(
        fmt::format("{} threads cannot be used; ask for 1 to {}, or 0 for one on each core", count,
                    kMostThreads));
  }
  if (has_lost_the_pool()) count_ = 1;
}

Threads::~Threads() {
  if (has_lost_the_pool()) std::ignore = pool_.release();
}

void Threads::for_each(std::size_t items, const std::function<void(std::size_t, int)>& work) {
  const std::size_t workers = std::min<std::size_t>(count_, items);
  if (workers <= 1 || has_lost_the_pool()) {
    for (std::size_t item = 0; item < items; ++item) work(item, 0);
    return;
  }

  struct alignas(64) Share {
    std::atomic<std::size_t> next;
    std::size_t end = 0;
  };
  std::vector<Share> shares(workers);
  for (std::size_t i = 0; i < workers; ++i) {
    shares[i].next = items * i / workers;
    shares[i].end = items * (i + 1) / workers;
  }
  std::atomic<bool> failed = false;
  std::exception_ptr failure;

  if (!pool_) {
    pool_process = process_id();
    pool_ = std::make_unique<Pool>(count_);
  }
  pool_->run(static_cast<int>(workers), [&](int worker) {
    try {
      for (std::size_t turn = 0; turn < workers; ++turn) {
        Share& share = shares[(worker + turn) % workers];
        for (std::size_t item = share.next++; item < share.end && !failed; item = share.next++) {
          work(item, worker);
        }
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gladder
