#pragma once

#include "gladder/life/analysis.h"
#include "objects/recurrence.h"

namespace gladder::life {

/// Adds to `result` all that is said about an object beyond its motion: symmetry, heat, apgcode,
/// rotor and so on. What would take much of `seconds` is left out unstarted, and so is whatever the
/// runner's time or memory does not reach.
void describe_object(PatternRunner& runner, const Pattern& pattern, Recurrence motion,
                     double seconds, Analysis& result);

}  // namespace gladder::life
