// Each thread takes small batches of soups, counts them in a census of its own, and submits that
// now and then, and at the end. Merging gives the same in any order, so no thread waits for
// another.

#include "census/soup_counter.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

#include "gladder/error.h"
#include "rule/definition.h"
#include "rule/stored_name.h"
#include "stopwatch.h"

namespace gladder::life {
namespace {

constexpr std::int64_t kSoupsInBatch = 32;
/// Submitting a result means measuring lifespans, which is slow. A stop may lose what is unsent.
constexpr double kLeastSecondsBetweenResults = 0.01;
constexpr double kMostSecondsBetweenResults = 1;
/// While measuring is this quick, a stop leaves time for it, so results need not be so frequent.
constexpr double kQuickMeasuringSeconds = 0.2;
constexpr double kMostSecondsWhileQuick = 10;
/// The first result comes this early, as a share of that time. Measuring is slowest until there are
/// lives to beat, and too slow in some rules to finish after a stop.
constexpr double kFirstTurn = 0.125;
/// How long a thread may go on measuring after a stop, so that its last soups can be kept.
constexpr std::chrono::milliseconds kTimeToMeasureAfterStop(500);
constexpr std::chrono::microseconds kPauseWhileIdle(200);
constexpr std::size_t kLeastMemoryForThread = std::size_t{8} << 20;

}  // namespace

SoupCounter::SoupCounter(Automaton automaton, CensusRecipe recipe, MemoryBudget memory)
    : automaton_(std::move(automaton)),
      blank_{std::move(recipe), automaton_.rule().name()},
      memory_(std::move(memory)) {
  if (const Topology& grid = automaton_.topology(); grid.edges() != Edges::plane) {
    throw InputError(
        fmt::format("a census needs the unbounded plane; leave {} out of the rule", grid.suffix()));
  }
  require_countable_objects(automaton_, "a census");
  (void)SoupMaker(blank_.recipe.seed, blank_.recipe.symmetry);
  if (blank_.recipe.budget < 1 || blank_.recipe.budget > std::int64_t{1} << 30)
    throw InputError("the budget of a soup must be from 1 to 2^30 generations");
  // A rule file can have any name, and a hexagonal MAP has had two meanings. Every other rule's
  // name spells out what it does.
  if (!RuleDefinition::of(automaton_).file_text.empty() || mirror_image_of_map(blank_.rule)) {
    blank_.rule_digest = automaton_.digest();
  }
  // A seed that cannot be stored is found now, not after the run.
  (void)blank_.to_json();
}

void SoupCounter::use_threads(int threads) {
  const auto wanted = static_cast<std::size_t>(Threads(threads).count());
  const std::size_t count =
      std::clamp<std::size_t>(memory_.limit() / kLeastMemoryForThread, 1, wanted);
  if (workers_.size() == count) return;
  threads_.emplace(static_cast<int>(count));
  workers_.resize(count);
}

void SoupCounter::stop() {
  auto never = Clock::time_point::max();
  stopped_at_.compare_exchange_strong(never, Clock::now());
}

bool SoupCounter::may_go_on(int thread, Clock::duration grace) {
  const auto is_stopping = [&] { return stopped_at_.load() != Clock::time_point::max(); };
  if (thread == 0 && !is_stopping() && !poll_()) stop();
  return !is_stopping() || Clock::now() < stopped_at_.load() + grace;
}

SoupWorker& SoupCounter::worker(int thread) {
  if (!workers_[thread])
    workers_[thread] = std::make_unique<SoupWorker>(automaton_, blank_, memory_);
  return *workers_[thread];
}

void SoupCounter::on_all_threads(const std::function<void(int)>& work) {
  // Only the calling thread may poll, so it stays until the others are done. They in turn wait for
  // it to arrive, or they could take every item and leave it none.
  std::atomic<bool> has_caller_arrived = false;
  std::atomic<int> working = 0;
  threads_->for_each(workers_.size(), [&](std::size_t /*item*/, int thread) {
    if (thread == 0) has_caller_arrived = true;
    while (!has_caller_arrived) std::this_thread::yield();
    try {
      ++working;
      work(thread);
      --working;
      while (thread == 0 && working > 0 && may_go_on(0))
        std::this_thread::sleep_for(kPauseWhileIdle);
    } catch (const Interrupted&) {
      stop();
    } catch (...) {
      stop();
      throw;
    }
  });
}

void SoupCounter::measure_on_thread(int thread, Tally& tally) {
  tally.measure([&](std::int64_t soup, std::int64_t least) {
    return worker(thread).lifespan_of(soup, least,
                                      [&] { return may_go_on(thread, kTimeToMeasureAfterStop); });
  });
}

void SoupCounter::count_on_thread(int thread, SharedCensus& census,
                                  double seconds_between_results) {
  const Poll keep_counting = [&] { return may_go_on(thread); };
  // The threads take turns, so that each need measure only the lives that beat those before.
  const Stopwatch watch;
  double last_turn = 0;
  double share_to_wait = kFirstTurn + (thread / static_cast<double>(workers_.size()));
  const auto is_due = [&] {
    const double waited = watch.seconds() - last_turn;
    if (is_measuring_quick_)
      return waited >= std::min(seconds_between_results, kMostSecondsWhileQuick);
    return waited >= share_to_wait * std::min(seconds_between_results, kMostSecondsBetweenResults);
  };
  while (keep_counting()) {
    const SoupRange batch = census.take(kSoupsInBatch);
    if (batch.first == batch.end) return;
    for (std::int64_t soup = batch.first; soup < batch.end; ++soup) {
      census.note_outcome(soup,
                          worker(thread).count(soup, census.lifespan_to_beat(), keep_counting));
      if (!is_due()) continue;
      const Stopwatch measuring;
      Tally tally(blank_, census.lifespan_to_beat());
      worker(thread).hand_over(tally);
      measure_on_thread(thread, tally);
      census.add(tally.census());
      is_measuring_quick_ = measuring.seconds() < kQuickMeasuringSeconds;
      last_turn = watch.seconds();
      share_to_wait = 1;
    }
    census.note_run(batch.end - batch.first);
  }
}

void SoupCounter::submit_all(SharedCensus& census) {
  Tally tally(blank_, census.lifespan_to_beat());
  for (const auto& each : workers_) {
    if (each) each->hand_over(tally);
  }
  on_all_threads([&](int thread) { measure_on_thread(thread, tally); });
  if (tally.is_whole()) census.add(tally.census());
}

void SoupCounter::with_threads(int threads, const Poll& poll, const std::function<void()>& work) {
  use_threads(threads);
  poll_ = poll;
  stopped_at_ = Clock::time_point::max();
  try {
    work();
  } catch (...) {
    // What the workers hold was never submitted, and must not be counted in a later call.
    workers_.clear();
    throw;
  }
  if (stopped_at_.load() != Clock::time_point::max()) throw Interrupted();
}

void SoupCounter::count(SharedCensus& census, int threads, double seconds_between_results,
                        const Poll& poll) {
  const double seconds = std::max(seconds_between_results, kLeastSecondsBetweenResults);
  with_threads(threads, poll, [&] {
    on_all_threads([&](int thread) { count_on_thread(thread, census, seconds); });
    submit_all(census);
  });
}

// Nothing was counted of a soup that was over the budget, and of a growing one, only its trail.
void SoupCounter::recount(Census& census, int threads, const Poll& poll) {
  const Census before = census;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  const auto recount_on_thread = [&](int thread) {
    const Poll keep_counting = [&] { return may_go_on(thread); };
    for (std::size_t i = next++; i < before.uncoded.size() && keep_counting(); i = next++) {
      const std::int64_t soup = before.uncoded[i];
      if (std::ranges::binary_search(before.growing, soup)) {
        worker(thread).count_codes(soup, keep_counting);
      } else {
        worker(thread).count(soup, before.lifespan_to_beat(), keep_counting);
      }
      Tally tally(blank_, before.lifespan_to_beat());
      worker(thread).hand_over(tally);
      measure_on_thread(thread, tally);
      Census part = tally.census();
      part.ranges.clear();
      const std::scoped_lock lock(mutex);
      for (auto* const soups : {&census.uncoded, &census.growing, &census.over_budget})
        std::erase(*soups, soup);
      census.merge(part);
    }
  };
  with_threads(threads, poll, [&] { on_all_threads(recount_on_thread); });
}

}  // namespace gladder::life
