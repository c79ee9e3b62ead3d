// The cells that a pattern ever has, and their periods. No cell is followed on its own: all start
// with the full period, and lose a prime factor of it for as long as phases that much nearer
// together agree on them.

#include "analysis/envelope.h"

#include <fmt/format.h>

#include <bit>
#include <utility>
#include <vector>

#include "analysis/prime_factors.h"
#include "gladder/error.h"
#include "gladder/life/analysis.h"
#include "objects/recurrence.h"
#include "pattern/changed_cells.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

/// Those of `cells` that are the same in all phases `step` apart.
Pattern repeating_cells(PatternRunner& runner, Pattern cells, const std::vector<Pattern>& phases,
                        std::size_t step) {
  for (std::size_t time = step; time < phases.size() && !cells.empty(); ++time) {
    runner.check_in();
    cells = cells - changed_cells(phases[time - step], phases[time]);
  }
  return cells;
}

Recurrence required_recurrence(PatternRunner& runner, const Pattern& pattern,
                               std::string_view remedy) {
  // A short search costs far less than a long one, and nearly always does.
  for (const std::int64_t most : {std::int64_t{64}, kLongestDescribedPeriod}) {
    if (const auto motion = find_recurrence(runner, pattern, most)) return *motion;
  }
  throw InputError(fmt::format("the pattern does not recur within {} generations; {}",
                               kLongestDescribedPeriod, remedy));
}

}  // namespace

std::map<std::int64_t, Pattern> cells_by_period(PatternRunner& runner, const Pattern& oscillator,
                                                std::int64_t period) {
  std::vector<Pattern> phases = {oscillator};
  Pattern all = oscillator;
  for (Simulation simulation = runner.start(oscillator); std::ssize(phases) < period;) {
    phases.push_back(runner.run(simulation, 1));
    all = all | phases.back();
  }

  std::map<std::int64_t, Pattern> periods = {{period, all}};
  for (const std::int64_t prime : prime_factors(period)) {
    Pattern faster = all;
    for (std::int64_t step = period; step % prime == 0; step /= prime) {
      faster = repeating_cells(runner, faster, phases, step / prime);
      for (const auto& [own, cells] : std::exchange(periods, {})) {
        for (const auto& [now, part] :
             {std::pair(own, cells - faster), std::pair(own / prime, cells & faster)}) {
          if (!part.empty()) periods[now] = part | periods[now];
        }
      }
    }
  }
  std::erase_if(periods, [](const auto& entry) { return entry.second.empty(); });
  return periods;
}

Pattern envelope(const Pattern& pattern, const Automaton& automaton,
                 std::optional<std::int64_t> generations, const Context& context) {
  if (generations.value_or(0) < 0) throw InputError("an envelope needs 0 generations or more");
  PatternRunner runner(automaton, context);
  if (!generations) {
    generations =
        required_recurrence(runner, pattern, "say how many generations its envelope covers").period;
  }
  Pattern all = pattern;
  Reservation memory(runner.memory());
  Simulation simulation = runner.start(pattern);
  // Once it meets an earlier phase nothing is new. That is renewed as the time doubles.
  Pattern earlier = pattern;
  for (std::int64_t time = 0; time < *generations; ++time) {
    const Pattern phase = runner.run(simulation, 1);
    all = all | phase;
    if ((time + 1) % automaton.period_in_time() == 0) {
      if (phase == earlier) break;
      if (std::has_single_bit(static_cast<std::uint64_t>(time + 1))) earlier = phase;
    }
    // Counting the leaves takes as long as a union.
    constexpr std::int64_t kGenerationsBetweenCounts = 16;
    if (time % kGenerationsBetweenCounts == 0)
      memory.resize(count_leaves(Tree::of(all).root).distinct * 4 * sizeof(Plane), "the envelope");
  }
  return all;
}

std::map<std::int64_t, Pattern> cell_periods(const Pattern& pattern, const Automaton& automaton,
                                             const Context& context) {
  constexpr std::string_view kRemedy = "only the cells of an oscillator have periods";
  PatternRunner runner(automaton, context);
  const Recurrence motion = required_recurrence(runner, pattern, kRemedy);
  if (motion.moves()) throw InputError(fmt::format("the pattern is a spaceship; {}", kRemedy));
  return cells_by_period(runner, pattern, motion.period);
}

}  // namespace gladder::life
