#pragma once

// An apgcode such as xq4_153: a kind, a number, and then strips of five rows, a column a character.
// With more than two states it has a layer of such strips for each bit of the cells' values, and an
// underscore before each layer.

#include <string_view>

#include "gladder/life/rule.h"

namespace gladder::life {

inline constexpr std::string_view kApgcodeDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
inline constexpr int kApgcodeStripHeight = 5;

/// The value of a state, as in Catagolue. Under a rule whose cells decay, bit 1 marks a dying cell
/// and the bits above count the states that it has yet to pass. Otherwise it is the state itself.
[[nodiscard]] unsigned apgcode_value_of(State state, const Rule& rule);

}  // namespace gladder::life
