#pragma once

// How HashLife's threads share work. A thread with nothing to do says so, and the next thread to
// start on a batch hands it half. Work is never queued, so it is only ever split when that helps.
//
// A thread that waits for squares of some level takes only work of that level or below. Whatever
// it leaves unfinished is then of a higher level than anything it can come to wait for, so no
// waits form a cycle.

#include <atomic>
#include <span>
#include <thread>
#include <vector>

#include "engine/hash/square_store.h"

namespace gladder::life {

class WorkSharing {
 public:
  struct Job {
    std::span<const SquareId> squares;
    int level = 0;
    std::atomic<bool> done = false;
  };

  explicit WorkSharing(int workers) : slots_(workers) {}

  /// Hands the job to an idle worker, if there is one that may take it.
  bool offer(Job& job) {
    for (Slot& slot : slots_) {
      int accepted = slot.highest_level.load(std::memory_order_relaxed);
      if (accepted >= job.level && slot.highest_level.compare_exchange_strong(accepted, kBusy)) {
        slot.job.store(&job, std::memory_order_release);
        return true;
      }
    }
    return false;
  }

  /// Does the jobs that are offered, up to `level`, until `finished` says so.
  template <class Finished, class Work>
  void help_until(int worker, int level, Finished finished, Work work) {
    Slot& slot = slots_[worker];
    while (!finished()) {
      slot.highest_level.store(level, std::memory_order_relaxed);
      spin_until([&] {
        return slot.highest_level.load(std::memory_order_relaxed) == kBusy || finished();
      });
      if (slot.highest_level.exchange(kBusy) != kBusy) return;
      spin_until([&] { return slot.job.load(std::memory_order_acquire) != nullptr; });
      Job& job = *slot.job.exchange(nullptr);
      work(job);
      job.done.store(true, std::memory_order_release);
    }
  }

 private:
  static constexpr int kBusy = -1;

  struct alignas(64) Slot {
    std::atomic<int> highest_level = kBusy;
    std::atomic<Job*> job = nullptr;
  };

  template <class Ready>
  static void spin_until(Ready ready) {
    constexpr int kSpinsBeforeYielding = 2000;
    for (int spins = 0; !ready(); spins = std::min(spins + 1, kSpinsBeforeYielding)) {
      if (spins == kSpinsBeforeYielding) std::this_thread::yield();
#ifdef __x86_64__
      __builtin_ia32_pause();
#endif
    }
  }

  std::vector<Slot> slots_;
};

}  // namespace gladder::life
