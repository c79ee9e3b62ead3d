#pragma once

#include <memory>

#include "engine/stepper.h"
#include "gladder/life/rule.h"
#include "gladder/life/topology.h"

namespace gladder::life {

/// The engine that the others are checked against: any rule on any grid, a cell at a time.
[[nodiscard]] std::unique_ptr<Stepper> make_reference_engine(const Rule& rule,
                                                             const Topology& topology);

}  // namespace gladder::life
