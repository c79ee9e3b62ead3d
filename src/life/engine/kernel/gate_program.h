#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

namespace gladder::life {

/// Any function of nine bits, as a straight line of three-input gates.
///
/// Slots 0 to 8 hold NW N NE W C E SW S SE. Gate i writes slot 9 + i, and the last is the result.
struct GateProgram {
  static constexpr int kInputs = 9;
  /// A full decision tree over six inputs, with a gate over the other three at each end.
  static constexpr int kMaxGates = 63 + 64;

  struct Gate {
    /// Bit 4a + 2b + c is the output for inputs a, b and c.
    std::uint8_t table = 0;
    std::uint8_t a = 0;
    std::uint8_t b = 0;
    std::uint8_t c = 0;
    /// Memory, not logic, bounds a program's speed. So a result is handed to the next gate in
    /// registers where it can be, and stored only if another gate needs it.
    bool b_is_previous = false;
    bool is_stored = false;
  };

  /// `function` is indexed by the inputs, with slot 0 as the highest bit.
  [[nodiscard]] static GateProgram compile(const std::bitset<512>& function);

  std::vector<Gate> gates;
};

}  // namespace gladder::life
