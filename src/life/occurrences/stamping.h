#pragma once

// Laying one shape over a pattern at many places. At the place (x, y) it is `shape.shifted(x, y)`.
// No shape here is empty.

#include "gladder/context.h"
#include "gladder/life/pattern.h"

namespace gladder::life {

/// The places at which `pattern` has each live cell of `shape`, in the same state.
[[nodiscard]] Pattern places_with(const Pattern& pattern, const Pattern& shape,
                                  const Context& context);
/// Those of `places` at which `pattern` is dead under each live cell of `shape`.
[[nodiscard]] Pattern places_clear_of(const Pattern& pattern, const Pattern& shape,
                                      const Pattern& places, const Context& context);

/// `pattern` with the live cells of `shape` drawn over it at each of `places`.
[[nodiscard]] Pattern drawn_at(const Pattern& pattern, const Pattern& shape, const Pattern& places,
                               const Context& context);
/// The same, but those cells become dead.
[[nodiscard]] Pattern erased_at(const Pattern& pattern, const Pattern& shape, const Pattern& places,
                                const Context& context);

}  // namespace gladder::life
