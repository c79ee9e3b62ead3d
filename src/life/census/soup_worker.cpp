#include "census/soup_worker.h"

#include <algorithm>
#include <utility>

#include "census/trail.h"
#include "objects/splitter.h"

namespace gladder::life {
namespace {

constexpr std::int64_t kLastStretch = 256;

}  // namespace

SoupWorker::SoupWorker(const Automaton& automaton, Census blank, const MemoryBudget& memory)
    : blank_(std::move(blank)),
      maker_(blank_.recipe.seed, blank_.recipe.symmetry),
      // No limit on time, so that the result is the same on a slow machine.
      runner_(automaton, {memory, 1, [this](double) { return (*keep_going_)(); }}),
      cache_(runner_),
      counted_(blank_) {}

bool SoupWorker::run_quickly(const Soup& soup) {
  runner_.check_in();
  if (cache_.trim() && soup_runner_) soup_runner_->forget_shapes();
  objects_.clear();
  if (runner_.bit_rule() == nullptr) return false;
  if (!soup_runner_) soup_runner_.emplace(runner_, cache_);
  try {
    return soup_runner_->run(soup, blank_.recipe.budget, objects_);
  } catch (...) {
    // It was left in the middle of a soup.
    soup_runner_.reset();
    throw;
  }
}

SoupFate SoupWorker::run_slowly(const Soup& soup) {
  return fate_of_soup(runner_, cache_, soup.pattern(), blank_.recipe.budget,
                      soup_runner_ ? soup_runner_->time() : 0);
}

void SoupWorker::count_part(const RecurringPart& part) {
  if (part.cells.empty()) return;
  const bool is_odd = part.cells.generation().bit(0);
  const Cycle cycle =
      find_cycle(runner_, cells_of(part.cells), part.recurrence.period, is_odd).value();
  for (const SplitObject& object : split_into_objects(runner_, cycle))
    objects_.push_back(cache_.number_of(object.apgcode));
}

void SoupWorker::record(std::int64_t soup) {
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

Outcome SoupWorker::count(std::int64_t soup, std::int64_t lifespan_to_beat,
                          const KeepGoing& keep_going) {
  keep_going_ = &keep_going;
  const auto record_settled = [&](std::int64_t time) {
    record(soup);
    if (time >= lifespan_to_beat) candidates_.push_back({soup, time});
  };
  const Soup cells = maker_.soup(soup);
  if (run_quickly(cells)) {
    record_settled(soup_runner_->time());
    return Outcome::settles;
  }
  const SoupFate fate = run_slowly(cells);
  if (fate.settled) {
    for (const RecurringPart& part : fate.settled->parts) count_part(part);
    record_settled(fate.time);
    return Outcome::settles;
  }
  if (fate.outcome == Outcome::leaves_trail)
    count_trail(runner_, cache_, cells.pattern(), objects_);
  for (const std::string& code : fate.codes) objects_.push_back(cache_.number_of(code));
  (fate.outcome == Outcome::over_budget ? counted_.over_budget : counted_.growing).push_back(soup);
  record(soup);
  return fate.outcome;
}

void SoupWorker::count_codes(std::int64_t soup, const KeepGoing& keep_going) {
  keep_going_ = &keep_going;
  const Soup cells = maker_.soup(soup);
  const SoupFate fate = run_quickly(cells) ? SoupFate() : run_slowly(cells);
  objects_.clear();
  for (const std::string& code : fate.codes) objects_.push_back(cache_.number_of(code));
  counted_.growing.push_back(soup);
  record(soup);
}

std::optional<std::int64_t> SoupWorker::lifespan_of(std::int64_t soup, std::int64_t least,
                                                    const KeepGoing& keep_going) {
  keep_going_ = &keep_going;
  const Soup cells = maker_.soup(soup);
  const bool is_quick = run_quickly(cells);
  const Settled settled = is_quick ? soup_runner_->settled() : run_slowly(cells).settled.value();
  const std::int64_t end = is_quick ? soup_runner_->time() : 0;
  // A life mostly ends shortly before its run does. The soup runner gets there ten times as fast as
  // the general engines, which then search only the last stretch.
  Pattern start = cells.pattern();
  for (std::int64_t stretch = kLastStretch; stretch < end; stretch *= 4) {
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
