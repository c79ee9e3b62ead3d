#pragma once

#include "command.h"
#include "gladder/life/analysis.h"
#include "gladder/life/document.h"

namespace gladder::cli {

/// Analyses within the budget that -g and --seconds give, with a progress bar.
[[nodiscard]] life::Analysis analyse_document(const life::Document& document,
                                              const Arguments& arguments);

}  // namespace gladder::cli
