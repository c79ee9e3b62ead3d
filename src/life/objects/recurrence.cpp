#include "objects/recurrence.h"

#include <cmath>
#include <unordered_map>

#include "rule/phase.h"

namespace gladder::life {
namespace {

/// The corner of the cells, along the axes on which the grid lets a pattern move away.
Point anchor_of(const Pattern& pattern, const Topology& topology) {
  const Box box = pattern.bounds().value_or(Box{});
  return {topology.width() == 0 ? box.left : 0, topology.height() == 0 ? box.top : 0};
}

}  // namespace

// Baby steps and giant steps: with the first √most generations remembered, a look at every √most-th
// is enough to meet one of them again.
std::optional<Recurrence> find_recurrence(PatternRunner& runner, const Pattern& pattern,
                                          std::int64_t most) {
  const auto stride = static_cast<std::int64_t>(std::ceil(std::sqrt(most)));
  const auto anchor = [&](const Pattern& phase) {
    return anchor_of(phase, runner.automaton().topology());
  };
  const auto phase_of_rule = [&](const Pattern& phase) {
    return phase_of(runner.automaton(), anchor(phase), phase.generation());
  };
  const auto shape_of = [&](const Pattern& phase) {
    const Point corner = anchor(phase);
    return phase.shifted(-corner.x, -corner.y).hash() + phase_of_rule(phase);
  };
  std::unordered_map<std::size_t, std::int64_t> seen = {{shape_of(pattern), 0}};
  Simulation simulation = runner.start(pattern);
  for (std::int64_t time = 0; time < most + stride;) {
    const std::int64_t step = time < stride ? 1 : stride;
    time += step;
    const std::size_t shape = shape_of(runner.run(simulation, step));
    const auto match = seen.find(shape);
    if (match == seen.end()) {
      if (time < stride) seen[shape] = time;
      continue;
    }
    // The cycle that was found may begin only after the start.
    const std::int64_t period = time - match->second;
    const Pattern later = runner.after(pattern, period);
    const BigInt dx = anchor(later).x - anchor(pattern).x;
    const BigInt dy = anchor(later).y - anchor(pattern).y;
    if (later != pattern.shifted(dx, dy) || phase_of_rule(later) != phase_of_rule(pattern)) {
      return std::nullopt;
    }
    return Recurrence{period, *dx.to_int64(), *dy.to_int64()};
  }
  return std::nullopt;
}

std::optional<Cycle> find_cycle(PatternRunner& runner, const Cells& cells, std::int64_t most) {
  // Splitting the cycle into objects holds a few more copies of it.
  constexpr std::size_t kBytesToSplitCell = 4 * sizeof(Position);
  Cycle cycle{{cells}, {}};
  Reservation memory(runner.memory());
  double bytes = 0;
  for (Cells phase = next_generation(runner, cells); !phase.empty();
       phase = next_generation(runner, cycle.phases.back())) {
    if (const auto offset = offset_between(cells, phase)) {
      cycle.motion = {std::ssize(cycle.phases), offset->x, offset->y};
      return cycle;
    }
    if (std::ssize(cycle.phases) == most) break;
    bytes += static_cast<double>(phase.size() * kBytesToSplitCell);
    memory.resize(bytes, "following an object through its period");
    cycle.phases.push_back(std::move(phase));
  }
  return std::nullopt;
}

Pattern part_at(PatternRunner& runner, const RecurringPart& part, const BigInt& generation) {
  const auto [period, dx, dy] = part.recurrence;
  const BigInt time = generation - part.cells.generation();
  return runner.after(part.cells, time % period).shifted(time / period * dx, time / period * dy);
}

}  // namespace gladder::life
