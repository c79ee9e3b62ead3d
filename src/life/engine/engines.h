#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/setup.h"
#include "engine/stepper.h"
#include "gladder/life/simulation.h"

namespace gladder::life {

/// Why `engine` cannot run this rule on this grid; nullopt if it can.
[[nodiscard]] std::optional<std::string> objection_to(Engine engine, const Setup& setup);

/// `engine` is not `automatic`, and there is no objection to it.
[[nodiscard]] std::unique_ptr<Stepper> make_engine(Engine engine, const Setup& setup);

// Rules on a 3×3 square run on bit planes, and the others on a byte a cell.
[[nodiscard]] std::unique_ptr<Stepper> make_dense_bits(const Setup& setup);
[[nodiscard]] std::unique_ptr<Stepper> make_dense_bytes(const Setup& setup);
[[nodiscard]] std::unique_ptr<Stepper> make_sparse_bits(const Setup& setup);
[[nodiscard]] std::unique_ptr<Stepper> make_sparse_bytes(const Setup& setup);
/// Runs on the plane, whatever the grid of `setup`.
[[nodiscard]] std::unique_ptr<Stepper> make_hash_plane(const Setup& setup);
[[nodiscard]] std::unique_ptr<Stepper> make_hash_bounded(const Setup& setup);

}  // namespace gladder::life
