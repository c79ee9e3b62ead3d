#include "census/soup_worker.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/fate.h"

namespace gladder::life {
namespace {

/// A soup with more cells than this is taken to be exploding.
constexpr std::int64_t kLargestPopulation = 20'000;
constexpr std::int64_t kTrailTime = 1 << 15;

}  // namespace

SoupWorker::SoupWorker(const CensusRecipe& recipe, const Rule& rule, Progress keep_going)
    : recipe_(recipe),
      maker_(recipe.seed, recipe.symmetry),
      // No clock, so that the result is the same on a slow machine.
      lab_(rule, {}, {.threads = 1}, std::numeric_limits<double>::infinity(),
           std::move(keep_going)),
      bestiary_(lab_) {
  if (const auto square = as_square_transition(rule)) culture_.emplace(*square, bestiary_);
}

SoupWorker::Outcome SoupWorker::run(std::int64_t soup) {
  const std::span<const Position> cells = maker_.cells(soup);
  settled_.reset();
  if (culture_ && culture_->run(cells, recipe_.budget, objects_))
    return {soup, Outcome::Kind::settles, culture_->time(), objects_.size()};

  std::int64_t time = 0;
  const FateLimits limits{recipe_.budget, kLargestPopulation,
                          culture_ ? std::min(culture_->time(), recipe_.budget) : 0};
  Fate fate = find_fate(lab_, pattern_of(cells), limits, time);
  if (const auto* const growth = std::get_if<Growth>(&fate)) {
    if (growth->order == 1) count_trail(pattern_of(cells));
    return {soup, Outcome::Kind::grows, time, objects_.size()};
  }
  if (!std::holds_alternative<Settled>(fate))
    return {soup, Outcome::Kind::over_budget, time, objects_.size()};
  settled_ = std::get<Settled>(std::move(fate));
  for (const Settled::Part& part : settled_->parts) count_part(part);
  return {soup, Outcome::Kind::settles, time, objects_.size()};
}

void SoupWorker::count_part(const Settled::Part& part) {
  const std::vector<std::uint32_t> found =
      bestiary_.objects_in(positions_of(part.cells), part.recurrence.period);
  objects_.insert(objects_.end(), found.begin(), found.end());
}

/// A gun or a puffer has no end, so its soup is counted as it stands at a fixed time: the objects
/// that are free of everything else then, and are still there as long again afterwards.
void SoupWorker::count_trail(const Pattern& soup) {
  const Pattern now = lab_.after(soup, kTrailTime);
  const Pattern later = lab_.after(now, kTrailTime);
  for (const Settled::Part& island : recurring_islands(lab_, now, 3)) {
    if ((part_at(lab_, island, later.generation()) - later).empty()) count_part(island);
  }
}

void SoupWorker::count(SoupRange range, std::int64_t worth_measuring) {
  outcomes_.clear();
  objects_.clear();
  for (std::int64_t soup = range.first; soup < range.end; ++soup) outcomes_.push_back(run(soup));

  std::size_t next = 0;
  for (const auto& [soup, kind, time, objects_end] : outcomes_) {
    if (kind == Outcome::Kind::grows) counted_.growing.push_back(soup);
    if (kind == Outcome::Kind::over_budget) counted_.over_budget.push_back(soup);
    if (kind == Outcome::Kind::settles && time >= worth_measuring) noted_.push_back({soup, time});
    for (; next < objects_end; ++next) {
      if (objects_[next] >= by_number_.size()) by_number_.resize(objects_[next] + 1);
      Census::Object& object = by_number_[objects_[next]];
      ++object.count;
      if (object.samples.size() < Census::kSamples &&
          (object.samples.empty() || object.samples.back() != soup)) {
        object.samples.push_back(soup);
      }
    }
  }
  counted_.ranges.push_back(range);
}

std::vector<Census::LongLived> SoupWorker::hand_over(Census& census) {
  for (std::uint32_t number = 0; number < by_number_.size(); ++number) {
    if (by_number_[number].count > 0)
      counted_.objects[bestiary_.apgcode(number)] = std::move(by_number_[number]);
  }
  by_number_.clear();
  counted_.recipe = census.recipe;
  counted_.rule = census.rule;
  census.merge(std::exchange(counted_, {}));
  return std::exchange(noted_, {});
}

std::int64_t SoupWorker::lifespan_of(std::int64_t soup) {
  objects_.clear();
  run(soup);
  return time_to_settle(lab_, pattern_of(maker_.cells(soup)),
                        settled_ ? *settled_ : culture_->settled());
}

}  // namespace gladder::life
