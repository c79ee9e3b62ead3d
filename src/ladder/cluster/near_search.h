#pragma once

// Finds the pairs of words within a Hamming distance k, and holds none of them.
//
// Cut the letters into k + 1 parts, and such a pair agrees wholly on one of those. So the words are
// sorted by each part in turn, and only those in one run are compared. A run that is still long is
// cut again, by the letters that vary within it. That keeps the work low when the words crowd
// their space, or mostly share an adapter. A pair belongs to the first part on which it agrees.

#include <atomic>
#include <functional>
#include <span>
#include <vector>

#include "cluster/keyed_words.h"
#include "gladder/context.h"
#include "threads.h"

namespace gladder::ladder {

class NearSearch {
 public:
  static constexpr std::size_t kMostDistance = 7;
  static constexpr std::size_t kPairsInABatch = 512;
  using Run = KeyedWords::Run;

  struct Pair {
    WordId left;
    WordId right;
  };

  /// Several threads call these at once.
  struct Visitor {
    /// Gets each pair once, in no set order, and at most `kPairsInABatch` in a call.
    std::function<void(std::span<const Pair>)> pairs;
    /// Optional. Gets in one call words that are all near each other, as those of two Chinese
    /// characters are at distance 2. Some of their pairs may come again.
    std::function<void(std::span<const WordId> left, std::span<const WordId> right)> clique = {};
  };

  /// `words` is how many the job has; a few are not worth a thread.
  NearSearch(std::size_t words, const Context& context);

  /// Throws InputError for a distance over `kMostDistance`.
  static void require_distance(std::size_t distance);

  /// Says how much more of the job will be done after the next search.
  void expect_share(double share) { share_ = share; }
  /// The pairs of a word from each. Both must have one alphabet and length.
  void across(Run left, Run right, std::size_t distance, const Visitor& visitor);
  void within(Run words, std::size_t distance, const Visitor& visitor) {
    across(words, words, distance, visitor);
  }

 private:
  struct Task;
  /// What a thread has found and not yet passed on, and its work since it last reported.
  struct alignas(64) Worker {
    std::vector<Pair> pairs;
    std::size_t unreported = 0;
  };

  void search(const Task& task, int worker);
  void cut_into_parts(Task task, std::uint64_t marks, int worker);
  void sort_into_runs(const Task& task, std::uint64_t bits, int worker);
  void compare(const Task& task, std::uint64_t marks, int worker);
  template <std::size_t kDistance>
  void sift(const Task& task, std::uint64_t marks, int worker);
  void pass_on(const Task& task, Worker& worker) const;
  void note_work(std::size_t words, int worker);

  const Context& context_;
  Threads threads_;
  std::vector<Worker> workers_;
  std::atomic<double> done_ = 0;
  double share_ = 0;
  std::size_t distance_ = 0;
  const Visitor* visitor_ = nullptr;
};

}  // namespace gladder::ladder
