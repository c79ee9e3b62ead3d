#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "census/culture.h"
#include "census/soups.h"
#include "gladder/life/census.h"

namespace gladder::life {

/// One thread's share of a census.
class SoupWorker {
 public:
  /// `keep_going` is asked during slow soups; a no makes the call throw Interrupted.
  SoupWorker(const CensusRecipe& recipe, const Rule& rule, Progress keep_going);

  /// Counts all of the soups or, if it throws, none. Those that may have lived for
  /// `worth_measuring` generations are noted, with the longest that they can have lived.
  void count(SoupRange range, std::int64_t worth_measuring);
  /// Moves what has been counted into `census`, and returns the noted soups.
  std::vector<Census::LongLived> hand_over(Census& census);

  /// Of a soup that settles.
  [[nodiscard]] std::int64_t lifespan_of(std::int64_t soup);

 private:
  struct Outcome {
    enum class Kind { settles, grows, over_budget };

    std::int64_t soup = 0;
    Kind kind = Kind::settles;
    std::int64_t time = 0;
    std::size_t objects_end = 0;
  };

  Outcome run(std::int64_t soup);
  void count_part(const Settled::Part& part);
  void count_trail(const Pattern& soup);

  CensusRecipe recipe_;
  SoupMaker maker_;
  Lab lab_;
  Bestiary bestiary_;
  std::optional<Culture> culture_;
  /// Set if the last soup settled the slow way.
  std::optional<Settled> settled_;

  std::vector<Outcome> outcomes_;
  std::vector<std::uint32_t> objects_;
  Census counted_;
  std::vector<Census::Object> by_number_;
  std::vector<Census::LongLived> noted_;
};

}  // namespace gladder::life
