#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gladder/life/document.h"
#include "run/checkpoint_file.h"

namespace gladder::life {

/// All that decides the course of a run, as short texts under names that a message can use. They
/// are stored, so they are the same on every machine and in every version.
[[nodiscard]] NamedTexts identity_of_run(const Document& start, std::string_view job);

/// The first thing that sets a stored run apart from ours, as "its rule is ...", if anything does.
[[nodiscard]] std::optional<std::string> difference_between(const NamedTexts& stored,
                                                            const NamedTexts& ours);

}  // namespace gladder::life
