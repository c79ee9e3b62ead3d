#pragma once

// Small two-state patterns as plain lists. An object of a few cells takes less time to step this
// way than an engine takes to start.

#include <optional>
#include <span>
#include <vector>

#include "objects/runner.h"
#include "pattern/position.h"

namespace gladder::life {

/// In reading order, each once.
using Cells = std::vector<Position>;

[[nodiscard]] Pattern pattern_of(std::span<const Position> cells);
/// The coordinates must fit 64 bits.
[[nodiscard]] Cells positions_of(const Pattern& pattern);

[[nodiscard]] Cells moved(Cells cells, std::int64_t dx, std::int64_t dy);
/// How far `from` must move to become `to`; nullopt if they differ in shape or are empty.
[[nodiscard]] std::optional<Position> offset_between(const Cells& from, const Cells& to);

/// The cells a generation later, on the plane and under a rule without B0.
[[nodiscard]] Cells next_generation(PatternRunner& runner, const Cells& cells);

}  // namespace gladder::life
