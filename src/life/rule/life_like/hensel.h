#pragma once

// Hensel's letters, which tell apart the arrangements of a number of live neighbours, and
// their counterparts on the hexagonal neighbourhood: o, m and p, for ortho, meta and para.

#include <string_view>

namespace gladder::life {

/// The letters for `count` live neighbours among `cells`, in their customary order. Some counts
/// have none, and on the von Neumann neighbourhood none has any.
[[nodiscard]] std::string_view hensel_letters(int count, unsigned cells);

/// The letter of a 3×3 neighbourhood, whatever its centre; 0 if its count has none.
[[nodiscard]] char hensel_letter_of(unsigned neighbourhood, unsigned cells);

}  // namespace gladder::life
