#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "gladder/life/census.h"

namespace gladder::life {

/// The census of some soups, which is whole once its longest lives have been measured. Measuring a
/// life takes far longer than running the soup, so as few are measured as possible.
class Tally {
 public:
  /// The lifespan of a soup, or nullopt if it is less than `least`.
  using Lifespan =
      std::function<std::optional<std::int64_t>(std::int64_t soup, std::int64_t least)>;

  /// Lives shorter than `lifespan_to_beat` are of no interest.
  Tally(Census blank, std::int64_t lifespan_to_beat);

  /// `candidates` are soups that may have lived long, each with the longest that it can have lived.
  void add(const Census& counted, const std::vector<Census::LongLived>& candidates);
  /// Measures candidates, the most promising first, until the rest cannot matter. Several threads
  /// may do this at once.
  void measure(const Lifespan& lifespan_of);
  /// False until every call of `measure` has come to its end.
  [[nodiscard]] bool is_whole() const { return being_measured_ == 0 && !has_candidate(); }
  [[nodiscard]] const Census& census() const { return census_; }

 private:
  [[nodiscard]] std::int64_t least_of_interest() const;
  [[nodiscard]] bool has_candidate() const;

  std::mutex mutex_;
  Census census_;
  std::int64_t lifespan_to_beat_;
  /// A heap, with the longest on top.
  std::vector<Census::LongLived> candidates_;
  int being_measured_ = 0;
};

}  // namespace gladder::life
