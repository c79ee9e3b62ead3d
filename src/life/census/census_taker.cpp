// Threads take small batches of soups in order, each into a tally of its own. At each checkpoint
// the tallies are merged, and merging is the same in any order.

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "census/soup_worker.h"
#include "gladder/error.h"
#include "gladder/life/census.h"
#include "stopwatch.h"
#include "threads.h"

namespace gladder::life {
namespace {

constexpr std::int64_t kSoupsInBatch = 32;
/// Bounds the memory of the soups that wait to be measured.
constexpr std::int64_t kMostSoupsInStretch = 1 << 20;
constexpr std::int64_t kLastSoup = std::int64_t{1} << 53;

void check_rule(const Rule& rule) {
  if (rule.states() != 2) {
    throw InputError(fmt::format("a census needs a rule of two states, and {} has {}", rule.name(),
                                 rule.states()));
  }
  const auto square = as_square_transition(rule);
  if (square && square->lives[0])
    throw InputError(fmt::format("a census cannot use {}, because it has B0", rule.name()));
  const Simulation refuses_other_births_from_nothing({}, rule);
}

}  // namespace

struct CensusTaker::State {
  /// Counts soups from the start of `range` until they are done, `seconds` have passed or the
  /// caller says stop. `report` gets how many are done.
  Census count_stretch(SoupRange range, double seconds, std::int64_t lifespan_to_beat,
                       const std::function<bool(std::int64_t)>& report);
  void measure_longest(Census& census, std::vector<Census::LongLived> noted,
                       std::int64_t lifespan_to_beat);
  SoupWorker& worker(int number);

  Census blank;
  Rule rule;
  std::optional<Threads> threads;
  std::vector<std::unique_ptr<SoupWorker>> workers;
  /// For the calling thread, while soups are being counted.
  std::function<void()> poll;
  std::atomic<bool> stopping = false;
};

SoupWorker& CensusTaker::State::worker(int number) {
  if (!workers[number]) {
    workers[number] = std::make_unique<SoupWorker>(blank.recipe, rule, [this, number](double) {
      if (!poll) return true;
      if (number == 0) poll();
      return !stopping;
    });
  }
  return *workers[number];
}

Census CensusTaker::State::count_stretch(SoupRange range, double seconds,
                                         std::int64_t lifespan_to_beat,
                                         const std::function<bool(std::int64_t)>& report) {
  const Stopwatch watch;
  std::atomic<std::int64_t> next = range.first;
  std::atomic<std::int64_t> done = 0;
  poll = [&] {
    if (!stopping && !report(done)) stopping = true;
  };
  const auto count_batches = [&](std::size_t /*item*/, int number) {
    do {
      const std::int64_t first = next.fetch_add(kSoupsInBatch);
      const std::int64_t end = std::min(range.end, first + kSoupsInBatch);
      if (first >= end) return;
      worker(number).count({first, end}, lifespan_to_beat);
      done += end - first;
      if (number == 0) poll();
    } while (!stopping && watch.seconds() < seconds);
  };
  threads->for_each(workers.size(), [&](std::size_t item, int number) {
    try {
      count_batches(item, number);
    } catch (const Interrupted&) {
      return;
    } catch (...) {
      stopping = true;
      throw;
    }
  });
  poll = {};

  Census stretch = blank;
  std::vector<Census::LongLived> noted;
  for (const auto& each : workers) {
    if (each) std::ranges::copy(each->hand_over(stretch), std::back_inserter(noted));
  }
  measure_longest(stretch, std::move(noted), lifespan_to_beat);
  return stretch;
}

/// Measuring a life takes far longer than running it, so soups are measured in the order of how
/// long they ran, until the rest cannot matter.
void CensusTaker::State::measure_longest(Census& census, std::vector<Census::LongLived> noted,
                                         std::int64_t lifespan_to_beat) {
  std::ranges::make_heap(noted, {}, &Census::LongLived::lifespan);
  for (;;) {
    Census measured = blank;
    while (measured.longest_lived.size() < workers.size() && !noted.empty() &&
           noted.front().lifespan >= std::max(lifespan_to_beat, census.lifespan_to_beat())) {
      measured.longest_lived.push_back(noted.front());
      std::ranges::pop_heap(noted, {}, &Census::LongLived::lifespan);
      noted.pop_back();
    }
    if (measured.longest_lived.empty()) return;
    threads->for_each(measured.longest_lived.size(), [&](std::size_t i, int number) {
      measured.longest_lived[i].lifespan =
          worker(number).lifespan_of(measured.longest_lived[i].soup);
    });
    census.merge(measured);
  }
}

CensusTaker::CensusTaker(CensusRecipe recipe, Rule rule) : state_(std::make_unique<State>()) {
  check_rule(rule);
  (void)SoupMaker(recipe.seed, recipe.symmetry);
  if (recipe.budget < 1 || recipe.budget > std::int64_t{1} << 30)
    throw InputError("the budget of a soup must be from 1 to 2^30 generations");
  state_->blank = {std::move(recipe), rule.name()};
  state_->rule = std::move(rule);
  // A seed that cannot be stored is found now, not after the run.
  (void)state_->blank.to_json();
}

CensusTaker::CensusTaker(CensusTaker&&) noexcept = default;
CensusTaker& CensusTaker::operator=(CensusTaker&&) noexcept = default;
CensusTaker::~CensusTaker() = default;

Census CensusTaker::blank() const { return state_->blank; }

void CensusTaker::extend(Census& census, SoupRange range, const CensusOptions& options,
                         const Progress& progress) {
  if (range.first < 0 || range.end < range.first || range.end > kLastSoup)
    throw InputError("soups are numbered from 0 to 2^53");
  State& state = *state_;
  census.merge(state.blank);
  if (const Threads wanted(options.threads);
      !state.threads || state.threads->count() != wanted.count()) {
    state.threads.emplace(wanted.count());
    state.workers.resize(wanted.count());
  }
  state.stopping = false;

  for (std::vector<SoupRange> gaps = census.missing(range); !gaps.empty();) {
    std::int64_t left = 0;
    for (const SoupRange& gap : gaps) left += gap.end - gap.first;
    const auto report = [&](std::int64_t done) {
      return !progress || progress(1 - static_cast<double>(left - done) /
                                           static_cast<double>(range.end - range.first));
    };
    const SoupRange stretch{
        gaps[0].first,
        std::min(gaps[0].end, gaps[0].first + kMostSoupsInStretch * std::ssize(state.workers))};
    try {
      census.merge(state.count_stretch(
          stretch, options.seconds_between_checkpoints,
          std::max(options.lifespan_to_beat, census.lifespan_to_beat()), report));
    } catch (...) {
      // What the workers hold was never handed over, and must not be counted in a later call.
      state.threads.reset();
      state.workers.clear();
      throw;
    }
    gaps = census.missing(range);
    if (gaps.empty()) return;
    if (options.checkpoint) options.checkpoint(census);
    if (state.stopping) throw Interrupted();
  }
}

}  // namespace gladder::life
