#pragma once

// Many boards of one size, advanced together.
//
// Boards lie one after another, each row by row with a byte for a cell, as in a NumPy array of
// shape (count, height, width). The automaton's grid gives their size and their edges. Every board
// starts at generation 0.

#include <cstdint>
#include <span>

#include "gladder/big_int.h"
#include "gladder/context.h"
#include "gladder/life/automaton.h"

namespace gladder::life {

/// Writes each board as it is `generations` later. `results` has the size of `boards`, and does not
/// overlap it.
///
/// Throws InputError for a grid that is not finite, a wrong size, or a state that the rule lacks;
/// and LimitError or Interrupted as a Simulation does. `results` may then be partly written.
void step_boards(const Automaton& automaton, std::span<const State> boards,
                 const BigInt& generations, std::span<State> results, const Context& context = {});

/// The same for every generation from 0 to `generations`: all the boards as they are given, then
/// all of them one generation later, and so on. So `results` is `generations + 1` times as large.
void trace_boards(const Automaton& automaton, std::span<const State> boards,
                  std::int64_t generations, std::span<State> results, const Context& context = {});

}  // namespace gladder::life
