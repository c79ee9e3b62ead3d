#pragma once

// What the routes of a simulation have in common.

#include <functional>
#include <iosfwd>

#include "fields.h"
#include "gladder/life/render.h"
#include "workspace.h"

namespace gladder::web {

/// The state of an open simulation, as docs/viewer-api.md lists it.
[[nodiscard]] Record state_of(Workspace& workspace, const std::string& id);
/// The same, with the name and the comments, for when another pattern may have come in.
[[nodiscard]] Record described_state_of(Workspace& workspace, const std::string& id);

/// The pattern that a request names in its query or holds in its body, if any.
[[nodiscard]] std::optional<life::Document> document_in(Workspace& workspace, Request& request,
                                                        const Context& context);
/// A pattern of the collection, or the present of some kept work. Throws Refusal if there is none.
[[nodiscard]] life::Document entry_of(Workspace& workspace, const std::string& id,
                                      const Context& context);

/// From the field `theme`.
[[nodiscard]] life::Theme theme_in(const Fields& fields);

/// What `write` writes. A small pattern in memory can be a vast file, so it throws LimitError
/// beyond 256 MiB or the budget.
[[nodiscard]] Response file_response(const MemoryBudget& budget,
                                     const std::function<void(std::ostream&)>& write);

}  // namespace gladder::web
