#include "census/tally.h"

#include <algorithm>
#include <utility>

namespace gladder::life {

Tally::Tally(Census blank, std::int64_t lifespan_to_beat)
    : census_(std::move(blank)), lifespan_to_beat_(lifespan_to_beat) {}

void Tally::add(const Census& counted, const std::vector<Census::LongLived>& candidates) {
  census_.merge(counted);
  candidates_.insert(candidates_.end(), candidates.begin(), candidates.end());
  std::ranges::make_heap(candidates_, {}, &Census::LongLived::lifespan);
}

std::int64_t Tally::least_of_interest() const {
  return std::max(lifespan_to_beat_, census_.lifespan_to_beat());
}

bool Tally::has_candidate() const {
  return !candidates_.empty() && candidates_.front().lifespan >= least_of_interest();
}

void Tally::measure(const Lifespan& lifespan_of) {
  for (std::unique_lock lock(mutex_); has_candidate();) {
    const std::int64_t soup = candidates_.front().soup;
    std::ranges::pop_heap(candidates_, {}, &Census::LongLived::lifespan);
    candidates_.pop_back();
    ++being_measured_;
    const std::int64_t least = least_of_interest();
    lock.unlock();
    const std::optional<std::int64_t> lifespan = lifespan_of(soup, least);
    lock.lock();
    if (lifespan)
      census_.merge(
          {.recipe = census_.recipe, .rule = census_.rule, .longest_lived = {{soup, *lifespan}}});
    --being_measured_;
  }
}

}  // namespace gladder::life
