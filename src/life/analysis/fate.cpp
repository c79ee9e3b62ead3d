#include "analysis/fate.h"

#include <algorithm>
#include <cmath>

namespace gladder::life {

Fate find_fate(PatternRunner& runner, const Pattern& start, const FateLimits& limits,
               std::int64_t& examined) {
  constexpr std::int64_t kFirstLook = 64;
  // In a tube, what grows now may meet a wall or itself at any later time.
  const bool can_grow = runner.is_on_plane();
  Simulation simulation = runner.start(start);
  if (!start.empty() && always_spreads(runner)) return Growth{};
  Pattern now = runner.run(simulation, limits.unexamined);
  examined = limits.unexamined;
  for (int rises = 0;;) {
    const std::int64_t reach = std::max(examined, kFirstLook);
    const auto window = std::min(reach, static_cast<std::int64_t>(32 * std::sqrt(reach)));
    if (can_grow && rises >= 2 && keeps_rising(runner, now, window)) {
      if (const auto growth = find_growth(runner, now, window)) return *growth;
    } else if (auto settled = prove_settled(runner, now, std::min(4 * reach, limits.generations))) {
      return std::move(*settled);
    }
    if (examined >= limits.generations) break;

    const BigInt population = now.population();
    const std::int64_t step = std::min(reach, limits.generations - examined);
    now = runner.run(simulation, step);
    examined += step;
    rises = now.population() > population ? rises + 1 : 0;
  }
  return {};
}

}  // namespace gladder::life
