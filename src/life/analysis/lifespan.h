#pragma once

#include "gladder/life/analysis.h"

namespace gladder::life {

/// As `analyse_within`, but spends no time on the mechanisms of a pattern that never settles.
[[nodiscard]] Analysis analyse_for_lifespan(const Automaton& automaton, const Pattern& pattern,
                                            const AnalysisBudget& budget, const Context& context,
                                            Engine engine);

}  // namespace gladder::life
