#pragma once

// Hensel's letters, which tell apart the arrangements of a number of live neighbours.

#include <string_view>

namespace gladder::life {

/// The letters for `count` neighbours, in alphabetical order. 0 and 8 have none.
[[nodiscard]] std::string_view hensel_letters(int count);

/// The letter of a 3×3 neighbourhood, whatever its centre; 0 if its count has none.
[[nodiscard]] char hensel_letter_of(unsigned neighbourhood);

}  // namespace gladder::life
