#pragma once

#include <vector>

#include "analysis/far_future.h"
#include "gladder/life/analysis.h"

namespace gladder::life {

/// The mechanisms at the sites, the fastest first. Empty unless every site is understood, since the
/// one that is not might be the one that matters.
[[nodiscard]] std::vector<Mechanism> find_mechanisms(PatternRunner& runner,
                                                     const FarFuture& future);

}  // namespace gladder::life
