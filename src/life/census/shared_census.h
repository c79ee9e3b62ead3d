#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>

#include "census/soup_fate.h"
#include "gladder/life/census.h"

namespace gladder::life {

/// A census while many threads work on it. It hands out the soups that are missing, and takes in
/// their results. Only whole results enter it, so it is right whatever work is lost.
class SharedCensus {
 public:
  /// No one else may use `census` while this lives.
  SharedCensus(Census& census, SoupRange range, std::int64_t lifespan_to_beat = 0);

  /// Up to `most` soups that no one else has, lowest first; an empty range if none is left.
  [[nodiscard]] SoupRange take(std::int64_t most);
  [[nodiscard]] std::int64_t untaken() const { return untaken_; }
  void add(const Census& part);

  /// For progress alone: these soups have been run, though their result may come later.
  void note_run(std::int64_t soups) { run_ += soups; }
  /// From 0 to 1, with the soups that the census had at the start.
  [[nodiscard]] double share_run() const;

  /// The first few soups to be run are a trial of whether the rule explodes.
  struct Trial {
    static constexpr std::int64_t kSoups = 32;

    /// Fewer if there are no more in a row to be run.
    std::int64_t soups = 0;
    std::int64_t tried = 0;
    std::int64_t over_budget = 0;
    std::int64_t growing = 0;
    /// Those of them that explode.
    std::int64_t explosions = 0;
  };
  void note_outcome(std::int64_t soup, Outcome outcome);
  [[nodiscard]] Trial trial() const;

  [[nodiscard]] std::int64_t lifespan_to_beat() const { return lifespan_to_beat_; }
  [[nodiscard]] std::int64_t soups() const;
  [[nodiscard]] Census copy() const;

 private:
  mutable std::mutex mutex_;
  Census& census_;
  std::deque<SoupRange> gaps_;
  std::int64_t total_;
  std::atomic<std::int64_t> untaken_ = 0;
  std::atomic<std::int64_t> run_ = 0;
  std::atomic<std::int64_t> lifespan_to_beat_;
  Trial trial_;
  std::int64_t end_of_trial_ = 0;
};

}  // namespace gladder::life
