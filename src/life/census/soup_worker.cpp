#include "census/soup_worker.h"

#include <algorithm>
#include <utility>

#include "analysis/fate.h"
#include "gladder/error.h"
#include "objects/islands.h"

namespace gladder::life {
namespace {

/// A soup with more cells than this is taken to be exploding.
constexpr std::int64_t kLargestPopulation = 20'000;
constexpr std::int64_t kTrailTime = 1 << 15;
constexpr std::int64_t kLastStretch = 256;

}  // namespace

SoupWorker::SoupWorker(const Automaton& automaton, Census blank, const MemoryBudget& memory)
    : blank_(std::move(blank)),
      maker_(blank_.recipe.seed, blank_.recipe.symmetry),
      // No limit on time, so that the result is the same on a slow machine.
      runner_(automaton, {memory, 1, [this](double) { return (*keep_going_)(); }}),
      cache_(runner_),
      counted_(blank_) {}

bool SoupWorker::run_quickly(std::span<const Position> cells) {
  if (!runner_.square_table()) return false;
  if (!soup_runner_) soup_runner_.emplace(runner_, cache_);
  try {
    return soup_runner_->run(cells, blank_.recipe.budget, objects_);
  } catch (...) {
    // It was left in the middle of a soup.
    soup_runner_.reset();
    throw;
  }
}

SoupWorker::Outcome SoupWorker::run(std::int64_t soup) {
  runner_.check_in();
  const std::span<const Position> cells = maker_.cells(soup);
  const std::int64_t budget = blank_.recipe.budget;
  objects_.clear();
  settled_.reset();
  if (run_quickly(cells)) return {Outcome::Kind::settles, soup_runner_->time()};

  // The soup is too large or too slow for that, so the general engines take it.
  std::int64_t time = 0;
  const FateLimits limits{budget, kLargestPopulation,
                          soup_runner_ ? std::min(soup_runner_->time(), budget) : 0};
  Fate fate = find_fate(runner_, pattern_of(cells), limits, time);
  if (const auto* const growth = std::get_if<Growth>(&fate)) {
    if (growth->order == 1) count_trail(pattern_of(cells));
    return {Outcome::Kind::grows, time};
  }
  if (!std::holds_alternative<Settled>(fate)) return {Outcome::Kind::over_budget, time};
  settled_ = std::get<Settled>(std::move(fate));
  for (const RecurringPart& part : settled_->parts) count_part(part);
  return {Outcome::Kind::settles, time};
}

void SoupWorker::count_part(const RecurringPart& part) {
  const std::vector<std::uint32_t> found =
      cache_.objects_in(positions_of(part.cells), part.recurrence.period);
  objects_.insert(objects_.end(), found.begin(), found.end());
}

/// A gun or a puffer has no end, so its soup is counted as it stands at a fixed time: the objects
/// that are free of everything else then, and are still there as long again afterwards.
void SoupWorker::count_trail(const Pattern& soup) {
  const Pattern now = runner_.after(soup, kTrailTime);
  const Pattern later = runner_.after(now, kTrailTime);
  for (const RecurringPart& island : recurring_islands(runner_, now, 3)) {
    if ((part_at(runner_, island, later.generation()) - later).empty()) count_part(island);
  }
}

void SoupWorker::record(std::int64_t soup, Outcome outcome) {
  if (outcome.kind == Outcome::Kind::grows) counted_.growing.push_back(soup);
  if (outcome.kind == Outcome::Kind::over_budget) counted_.over_budget.push_back(soup);
  for (const std::uint32_t number : objects_) {
    if (number >= by_number_.size()) by_number_.resize(number + 1);
    Census::Object& object = by_number_[number];
    ++object.count;
    if (object.samples.size() < Census::kSamples &&
        (object.samples.empty() || object.samples.back() != soup)) {
      object.samples.push_back(soup);
    }
  }
  if (counted_.ranges.empty() || counted_.ranges.back().end != soup)
    counted_.ranges.push_back({soup, soup});
  ++counted_.ranges.back().end;
}

bool SoupWorker::count(std::int64_t soup, std::int64_t lifespan_to_beat,
                       const KeepGoing& keep_going) {
  keep_going_ = &keep_going;
  try {
    const Outcome outcome = run(soup);
    record(soup, outcome);
    if (outcome.kind == Outcome::Kind::settles && outcome.time >= lifespan_to_beat)
      candidates_.push_back({soup, outcome.time});
    return true;
  } catch (const Interrupted&) {
    return false;
  }
}

std::optional<std::int64_t> SoupWorker::lifespan_of(std::int64_t soup, std::int64_t least,
                                                    const KeepGoing& keep_going) {
  keep_going_ = &keep_going;
  const std::int64_t end = run(soup).time;
  const std::span<const Position> cells = maker_.cells(soup);
  const Settled settled = settled_ ? *settled_ : soup_runner_->settled();
  // A life mostly ends shortly before its run does. The soup runner gets there ten times as fast as
  // the general engines, which then search only the last stretch.
  Pattern start = pattern_of(cells);
  for (std::int64_t stretch = kLastStretch; !settled_ && stretch < end; stretch *= 4) {
    Pattern earlier = soup_runner_->replay(cells, end - stretch);
    if (!has_settled(runner_, earlier, settled)) {
      start = std::move(earlier);
      break;
    }
    if (earlier.generation() < least) return std::nullopt;
  }
  if (start.generation() < least) {
    // Most candidates fall short, which takes one comparison to show.
    start = runner_.after(start, least - 1 - start.generation());
    if (has_settled(runner_, start, settled)) return std::nullopt;
  }
  return *start.generation().to_int64() + time_to_settle(runner_, start, settled);
}

void SoupWorker::hand_over(Tally& tally) {
  for (std::uint32_t number = 0; number < by_number_.size(); ++number) {
    if (by_number_[number].count > 0)
      counted_.objects[cache_.apgcode(number)] = std::move(by_number_[number]);
  }
  by_number_.clear();
  tally.add(std::exchange(counted_, blank_), std::exchange(candidates_, {}));
}

}  // namespace gladder::life
