#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "census/shared_census.h"
#include "census/soup_worker.h"
#include "threads.h"

namespace gladder::life {

/// Counts soups on the threads of one process.
class SoupCounter {
 public:
  /// Called often, and on the calling thread alone. Returning false stops the count.
  using Poll = std::function<bool()>;

  /// Throws InputError if no census can be taken under these.
  SoupCounter(Automaton automaton, CensusRecipe recipe, MemoryBudget memory = {});

  /// A census of no soups.
  [[nodiscard]] const Census& blank() const { return blank_; }

  /// Takes soups from `census` until it has no more. Results reach it at least about as often as
  /// `seconds_between_results`, and once more before Interrupted is thrown.
  void count(SharedCensus& census, int threads, double seconds_between_results, const Poll& poll);
  /// Runs the `uncoded` soups of the census again, one whole soup at a time.
  void recount(Census& census, int threads, const Poll& poll);

 private:
  using Clock = std::chrono::steady_clock;

  /// Calls `work`, which uses the threads, and then throws Interrupted if they were stopped.
  void with_threads(int threads, const Poll& poll, const std::function<void()>& work);
  void use_threads(int threads);
  SoupWorker& worker(int thread);
  /// Calls `work(thread)` on the threads, and polls until all are done. An exception stops the
  /// rest.
  void on_all_threads(const std::function<void(int)>& work);
  void count_on_thread(int thread, SharedCensus& census, double seconds_between_results);
  void measure_on_thread(int thread, Tally& tally);
  void submit_all(SharedCensus& census);
  /// Whether work may go on, which it may for `grace` after a stop. Thread 0 polls as well.
  bool may_go_on(int thread, Clock::duration grace = {});
  void stop();

  Automaton automaton_;
  Census blank_;
  MemoryBudget memory_;
  std::optional<Threads> threads_;
  /// One for each thread, made when it is first needed.
  std::vector<std::unique_ptr<SoupWorker>> workers_;
  Poll poll_;
  /// The latest possible time unless the count is stopping.
  std::atomic<Clock::time_point> stopped_at_;
  std::atomic<bool> is_measuring_quick_ = false;
};

}  // namespace gladder::life
