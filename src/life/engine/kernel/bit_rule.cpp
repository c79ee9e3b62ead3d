#include "engine/kernel/bit_rule.h"

#include <bit>
#include <optional>
#include <utility>

#include "engine/kernel/steps.h"

namespace gladder::life {
namespace {

using SquareTable = std::bitset<512>;

std::array<SquareTable, 2> tables_by_parity(const Steps& steps) {
  return {std::get<SquareTransition>(steps.from(false)).lives,
          std::get<SquareTransition>(steps.from(true)).lives};
}

std::optional<BitRule::Totalistic> as_totalistic(const SquareTable& lives) {
  const auto next = [&](bool alive, unsigned neighbours) -> bool {
    const unsigned ring = (1U << neighbours) - 1;
    return lives[(ring & 0xf) | (ring & 0xf0) << 1 | (alive ? SquareTransition::kCentre : 0)];
  };
  for (unsigned square = 0; square < 512; ++square) {
    const bool alive = (square & SquareTransition::kCentre) != 0;
    if (lives[square] != next(alive, std::popcount(square & ~SquareTransition::kCentre))) return {};
  }
  BitRule::Totalistic rule;
  for (unsigned neighbours = 0; neighbours < 8; ++neighbours) {
    rule.if_dead |= static_cast<unsigned>(next(false, neighbours)) << neighbours;
    rule.if_alive |= static_cast<unsigned>(next(true, neighbours)) << (neighbours + 1) % 8;
  }
  rule.dead_differs_at_eight = next(false, 8) != next(false, 0);
  rule.alive_differs_at_eight = next(true, 8) != next(true, 0);
  return rule;
}

bool is_conway(const BitRule::Totalistic& rule) {
  return rule.if_dead == 0b1000 && rule.if_alive == 0b11000 && !rule.dead_differs_at_eight &&
         !rule.alive_differs_at_eight;
}

/// Compiling takes milliseconds, and an analysis or a census starts many engines under one rule.
GateProgram compiled(const SquareTable& lives, int parity) {
  thread_local std::array<std::optional<std::pair<SquareTable, GateProgram>>, 2> last;
  if (!last[parity] || last[parity]->first != lives)
    last[parity].emplace(lives, GateProgram::compile(lives));
  return last[parity]->second;
}

}  // namespace

BitRule::BitRule(const Automaton& automaton)
    : BitRule(tables_by_parity(Steps(automaton)), automaton.states()) {}

BitRule::BitRule(const std::array<SquareTable, 2>& tables, int state_count)
    : states(state_count),
      planes(static_cast<int>(std::bit_width(static_cast<unsigned>(states - 1)))) {
  const auto& [even, odd] = tables;
  alternates = even != odd;
  const std::optional<Totalistic> from_even = as_totalistic(even);
  const std::optional<Totalistic> from_odd = alternates ? as_totalistic(odd) : from_even;
  if (from_even && from_odd) {
    totalistic = {*from_even, *from_odd};
    circuit = !alternates && is_conway(*from_even) ? Circuit::life : Circuit::totalistic;
  } else {
    circuit = Circuit::program;
    programs[0] = compiled(even, 0);
    programs[1] = alternates ? compiled(odd, 1) : programs[0];
  }
}

}  // namespace gladder::life
