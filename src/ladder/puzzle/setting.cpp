#include "puzzle/setting.h"

#include <algorithm>

#include "gladder/ladder/puzzle.h"

namespace gladder::ladder {

float frequency_of_top(const WordGroup& group, double share) {
  if (group.frequencies == nullptr) return 0;
  std::vector<float> frequencies(group.frequencies, group.frequencies + group.count);
  const auto last = frequencies.begin() + static_cast<std::ptrdiff_t>(share * (group.count - 1));
  std::ranges::nth_element(frequencies, last, std::greater());
  return *last;
}

std::vector<float> thresholds_of_common(const WordGroup& group, bool rare_words) {
  if (rare_words) return {0};
  const float quarter = frequency_of_top(group, 0.25);
  const float half = frequency_of_top(group, 0.5);
  return quarter == half ? std::vector{quarter} : std::vector{quarter, half};
}

Record Puzzle::fields() const {
  const std::size_t par = solution.size() - 1;
  Record record;
  if (!date.empty()) record.add("date", date);
  record.add({{"from", solution.front()},
              {"to", solution.back()},
              {"steps", par},
              {"count", count},
              {"par", par},
              {"seed", seed}});
  if (!difficulty) return record;
  return record.add({{"difficulty", difficulty->points},
                     {"level", difficulty->level()},
                     {"detours", difficulty->detours},
                     {"routes", difficulty->routes},
                     {"rare_words", difficulty->rare_words}});
}

}  // namespace gladder::ladder
