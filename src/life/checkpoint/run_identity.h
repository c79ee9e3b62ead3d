#pragma once

#include <map>
#include <string>
#include <string_view>

#include "gladder/life/document.h"

namespace gladder::life {

/// All that decides the course of a run, as short texts under names that a message can use. They
/// are stored, so they are the same on every machine and in every version.
[[nodiscard]] std::map<std::string, std::string> identity_of_run(const Document& start,
                                                                 std::string_view job);

}  // namespace gladder::life
