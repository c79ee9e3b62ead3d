#include "analysis/known_period.h"

#include <numeric>

#include "analysis/prime_factors.h"

namespace gladder::life {

std::optional<Recurrence> test_period(PatternRunner& runner, const Pattern& pattern,
                                      std::int64_t period, std::int64_t& examined) {
  std::optional<Recurrence> found;
  {
    Simulation simulation = runner.start(pattern);
    try {
      found = recurrence_between(runner.automaton(), pattern, runner.run(simulation, period));
    } catch (const PatternRunner::OutOfTime&) {
      examined = *(simulation.generation() - pattern.generation()).to_int64();
      throw;
    }
  }
  examined = period;
  if (!found) return std::nullopt;

  for (const std::int64_t prime : prime_factors(period)) {
    // A shorter period divides the displacement too, which spares most spaceships another run.
    while (std::gcd(found->period, std::gcd(found->dx, found->dy)) % prime == 0) {
      const auto shorter = recurrence_between(runner.automaton(), pattern,
                                              runner.after(pattern, found->period / prime));
      if (!shorter) break;
      found = shorter;
    }
  }
  return found;
}

}  // namespace gladder::life
