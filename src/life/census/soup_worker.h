#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "census/soup_fate.h"
#include "census/soup_runner.h"
#include "census/soups.h"
#include "census/tally.h"
#include "gladder/life/census.h"

namespace gladder::life {

/// One thread's share of a census.
class SoupWorker {
 public:
  /// Asked during slow work.
  using KeepGoing = std::function<bool()>;

  /// `blank` is the census of no soups.
  SoupWorker(const Automaton& automaton, Census blank, const MemoryBudget& memory);

  /// Counts a soup, which has a higher number than those before it. Throws Interrupted, counting
  /// nothing, if it is stopped.
  Outcome count(std::int64_t soup, std::int64_t lifespan_to_beat, const KeepGoing& keep_going);
  /// The same for one that is known to grow, and whose trail has been counted.
  void count_codes(std::int64_t soup, const KeepGoing& keep_going);
  /// Moves the soups counted so far into `tally`.
  void hand_over(Tally& tally);
  /// Of a soup that settles; nullopt if it is less than `least`. Throws Interrupted if it is
  /// stopped.
  [[nodiscard]] std::optional<std::int64_t> lifespan_of(std::int64_t soup, std::int64_t least,
                                                        const KeepGoing& keep_going);

 private:
  /// The SoupRunner's way. It leaves the soup's objects in `objects_`, or returns false.
  bool run_quickly(const Soup& soup);
  /// The general engines' way, for when that fails.
  SoupFate run_slowly(const Soup& soup);
  void count_part(const RecurringPart& part);
  /// Adds the soup, with the objects in `objects_`.
  void record(std::int64_t soup);

  Census blank_;
  SoupMaker maker_;
  /// That of the call in progress.
  const KeepGoing* keep_going_ = nullptr;
  PatternRunner runner_;
  ObjectCache cache_;
  /// Made when it is needed, if the rule suits it.
  std::optional<SoupRunner> soup_runner_;
  std::vector<std::uint32_t> objects_;

  Census counted_;
  /// The objects of `counted_`, by their numbers in the cache, until they are handed over.
  std::vector<Census::Object> by_number_;
  /// Soups that may be among the longest-lived, each with the longest that it can have lived.
  std::vector<Census::LongLived> candidates_;
};

}  // namespace gladder::life
