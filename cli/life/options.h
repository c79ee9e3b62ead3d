#pragma once

// The parameters that every command which runs a pattern shares.

#include <vector>

#include "command.h"
#include "gladder/life/analysis.h"
#include "gladder/life/document.h"
#include "gladder/life/simulation.h"

namespace gladder::cli {

/// PATTERN, --rule, --edges, --rules-dir, --engine, --device, --threads and --memory.
[[nodiscard]] std::vector<Parameter> pattern_parameters();

/// From --rule, --edges and --rules-dir.
[[nodiscard]] life::ReadOptions read_options(const Arguments& arguments);
/// Opens PATTERN, and prints any warnings.
[[nodiscard]] life::Document open_pattern(const Arguments& arguments);
/// The same for a title: one without a name of its own is called after its file, or as it was
/// typed.
[[nodiscard]] life::Document open_named_pattern(const Arguments& arguments);
/// From --rule and --rules-dir, for a command that reads no pattern.
[[nodiscard]] life::Automaton automaton_of(const Arguments& arguments);
[[nodiscard]] life::Engine engine_of(const Arguments& arguments);
/// From --threads, --device and --memory. All that it returns share one budget, which bounds the
/// process.
[[nodiscard]] Context job_context(const Arguments& arguments);
/// These are 0 if the option is not given.
[[nodiscard]] int thread_option(const Arguments& arguments);
[[nodiscard]] std::size_t memory_option(const Arguments& arguments);
/// From --generations and --seconds.
[[nodiscard]] life::AnalysisBudget analysis_budget(const Arguments& arguments);
/// For --until-stable. Says why if there is no such generation.
[[nodiscard]] std::optional<std::int64_t> generations_until_stable(const life::Analysis& analysis);

/// From --checkpoint and --checkpoint-every.
[[nodiscard]] std::optional<std::string> checkpoint_file(const Arguments& arguments);
[[nodiscard]] double seconds_between_checkpoints(const Arguments& arguments);

}  // namespace gladder::cli
