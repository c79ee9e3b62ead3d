#pragma once

// The neighbourhoods that can end a rule with a range: a letter, a mask or a list of weights.

#include <string>
#include <string_view>

#include "rule/transition.h"

namespace gladder::life {

struct RangeNeighbourhood {
  /// Canonical, without the N: "M", "@A3C5E1L".
  std::string spelling;
  /// With its weights and its states, but no counts.
  RangeTransition transition;
};

/// Reads what follows the N. Throws InputError.
[[nodiscard]] RangeNeighbourhood parse_neighbourhood(std::string_view text, int range, int states);

}  // namespace gladder::life
