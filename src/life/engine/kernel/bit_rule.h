#pragma once

#include <array>
#include <bitset>
#include <cstdint>

#include "engine/kernel/gate_program.h"

namespace gladder::life {

class Automaton;

/// A rule on the 3×3 square, made ready for the bit-sliced kernels.
struct BitRule {
  /// From the fastest to the most general.
  enum class Circuit { life, totalistic, program };

  /// A rule that depends only on the cell and on the sum of the whole 3×3 square.
  struct Totalistic {
    /// Bit n is the next state for a sum of n, modulo 8.
    std::uint8_t if_dead = 0;
    std::uint8_t if_alive = 0;
    /// Whether eight neighbours give the opposite of none, which has the same sum modulo 8.
    bool dead_differs_at_eight = false;
    bool alive_differs_at_eight = false;
  };

  explicit BitRule(const Automaton& automaton);
  /// From the tables for even and odd generations, indexed as in a SquareTransition.
  BitRule(const std::array<std::bitset<512>, 2>& tables, int state_count);

  Circuit circuit = Circuit::life;
  /// For the steps from even and from odd generations, which differ only if `alternates`.
  std::array<Totalistic, 2> totalistic;
  std::array<GateProgram, 2> programs;
  bool alternates = false;
  int states = 2;
  /// The bits in a state.
  int planes = 1;
};

}  // namespace gladder::life
