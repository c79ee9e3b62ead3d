#include "census/shared_census.h"

#include <algorithm>

namespace gladder::life {

SharedCensus::SharedCensus(Census& census, SoupRange range, std::int64_t lifespan_to_beat)
    : census_(census),
      total_(range.end - range.first),
      lifespan_to_beat_(std::max(lifespan_to_beat, census.lifespan_to_beat())) {
  for (const SoupRange& gap : census.missing(range)) {
    gaps_.push_back(gap);
    untaken_ += gap.end - gap.first;
  }
  run_ = total_ - untaken_;
  if (gaps_.empty()) return;
  trial_.soups = std::min(Trial::kSoups, gaps_[0].end - gaps_[0].first);
  end_of_trial_ = gaps_[0].first + trial_.soups;
}

SoupRange SharedCensus::take(std::int64_t most) {
  const std::scoped_lock lock(mutex_);
  if (gaps_.empty()) return {};
  SoupRange& gap = gaps_.front();
  const SoupRange batch{gap.first, gap.first + std::min(most, gap.end - gap.first)};
  untaken_ -= batch.end - batch.first;
  gap.first = batch.end;
  if (gap.first == gap.end) gaps_.pop_front();
  return batch;
}

void SharedCensus::add(const Census& part) {
  const std::scoped_lock lock(mutex_);
  census_.merge(part);
  lifespan_to_beat_ = std::max(lifespan_to_beat_.load(), census_.lifespan_to_beat());
}

void SharedCensus::note_outcome(std::int64_t soup, Outcome outcome) {
  if (soup >= end_of_trial_) return;
  const std::scoped_lock lock(mutex_);
  ++trial_.tried;
  trial_.over_budget += outcome == Outcome::over_budget ? 1 : 0;
  trial_.growing += outcome == Outcome::leaves_trail || outcome == Outcome::explodes ? 1 : 0;
  trial_.explosions += outcome == Outcome::explodes ? 1 : 0;
}

SharedCensus::Trial SharedCensus::trial() const {
  const std::scoped_lock lock(mutex_);
  return trial_;
}

double SharedCensus::share_run() const {
  return total_ == 0 ? 1 : static_cast<double>(run_) / static_cast<double>(total_);
}

std::int64_t SharedCensus::soups() const {
  const std::scoped_lock lock(mutex_);
  return census_.soups();
}

Census SharedCensus::copy() const {
  const std::scoped_lock lock(mutex_);
  return census_;
}

}  // namespace gladder::life
