#pragma once

// What a single puzzle and a series share.

#include <vector>

#include "lexicon/word_table.h"

namespace gladder::ladder {

inline constexpr int kMostPuzzleSeconds = 10;

/// The frequency that the commonest `share` of a group reaches.
[[nodiscard]] float frequency_of_top(const WordGroup& group, double share);

/// The least frequencies of a common word, to be tried in turn: that of the commonest quarter, and
/// then that of the commoner half.
[[nodiscard]] std::vector<float> thresholds_of_common(const WordGroup& group, bool rare_words);

}  // namespace gladder::ladder
