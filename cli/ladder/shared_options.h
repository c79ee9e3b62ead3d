#pragma once

// Options that several ladder commands have: each `with_...` declares what a function below reads.

#include <cstdint>
#include <string>
#include <vector>

#include "command.h"
#include "gladder/ladder/solve.h"

namespace gladder::cli {

[[nodiscard]] std::vector<Parameter> extended(std::vector<Parameter> own,
                                              const std::vector<Parameter>& more);

[[nodiscard]] std::vector<Parameter> with_constraint_options(std::vector<Parameter> parameters);
[[nodiscard]] ladder::Constraints read_constraints(const Arguments& arguments);

/// The value of --format, or else the extension of --output, in lower case. Stdout takes JSON.
[[nodiscard]] std::string output_format_name(const Arguments& arguments);

/// The value of --seed, or else a fresh one. Any text will do.
[[nodiscard]] std::uint64_t read_ladder_seed(const Arguments& arguments);
/// The value of --threads, or else 0 for all cores.
[[nodiscard]] int read_ladder_threads(const Arguments& arguments);

/// The words in `texts`, which may be separated by commas, blanks or arrows, or be a JSON array.
[[nodiscard]] std::vector<std::string> split_words(const std::vector<std::string>& texts);

/// Throws InputError if more than one of `names` was given.
void allow_only_one_of(const Arguments& arguments, const std::vector<std::string>& names);

}  // namespace gladder::cli
