#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <iostream>
#include <system_error>
#include <tuple>
#include <utility>

#include "gladder/error.h"
#include "gladder/life/run.h"
#include "life/commands.h"
#include "life/options.h"
#include "life/reporter.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

life::RunOptions run_options(const Arguments& arguments, Reporter& reporter) {
  life::RunOptions options{.engine = engine_of(arguments),
                           .every = arguments.big_count("--every"),
                           .on_pause = [&](const life::Run& run) { reporter.print(run); },
                           .checkpoint = checkpoint_file(arguments),
                           .seconds_between_checkpoints = seconds_between_checkpoints(arguments),
                           .verify = arguments.has("--verify")};
  if (reporter.series()) {
    options.on_sample = [&](const life::PopulationSample& sample) {
      reporter.series()->add(sample);
    };
  }
  if (arguments.has("--until-stable")) options.until_stable = analysis_budget(arguments);
  return options;
}

/// Says how far an unfinished run came, and keeps that generation if there is a file for it.
void keep_progress(life::Run& run, Reporter& reporter,
                   const std::optional<std::string>& checkpoint) {
  const std::string stop = "stopped at generation " + run.simulation().generation().to_string();
  try {
    if (checkpoint) {
      // The outputs stay as they are: one of them may be the input that the next run needs.
      run.save();
      note(fmt::format("{}, which is saved in {}; the same command resumes", stop, *checkpoint));
    } else {
      const auto file = reporter.save(run.simulation(), /*must_finish=*/true);
      note(file ? fmt::format("{}, which is saved in {}", stop, *file) : stop);
    }
  } catch (const Error& error) {
    note(fmt::format("{}, which could not be saved: {}", stop, explain(error)));
  }
}

Exit run_life(const Arguments& arguments) {
  // Reading may be slow, so the options are checked first.
  BigInt generations = arguments.big_count("--generations").value_or(1);
  std::ignore = engine_of(arguments);
  Context context = job_context(arguments);
  if (arguments.big_count("--every") == 0) throw InputError("--every: must be 1 or more");

  life::Document document = open_pattern(arguments);
  const BigInt start = document.pattern.generation();
  Reporter reporter(arguments, document, generations > 0);
  const std::optional<std::string> checkpoint = checkpoint_file(arguments);
  ProgressBar bar(arguments.has("--until-stable") ? "Analysing" : "Running");
  context.progress = bar.callback();
  if (checkpoint || reporter.writes_files()) {
    abandon_stdout_if_late();
  } else {
    stop_by_force_if_late();
  }
  life::Run run(std::move(document), run_options(arguments, reporter), context);
  const BigInt reached = run.simulation().generation();
  if (run.is_resumed() && (arguments.has("--until-stable") || reached <= start + generations)) {
    note(fmt::format("resuming from {}, at generation {}", *checkpoint, reached.to_string()));
  }

  try {
    if (arguments.has("--until-stable")) {
      const std::optional<std::int64_t> lifespan = generations_until_stable(run.find_lifespan());
      if (!lifespan) return Exit::kNone;
      generations = *lifespan;
      bar.set_label("Running");
    }
    run.advance_to(start + generations);
  } catch (const Interrupted&) {
    keep_progress(run, reporter, checkpoint);
    throw;
  } catch (const LimitError&) {
    keep_progress(run, reporter, checkpoint);
    throw;
  } catch (const DeviceError&) {
    // The cells may have gone with the device, so there is nothing newer to save.
    if (checkpoint) note(fmt::format("the run resumes from {}, on any engine", *checkpoint));
    throw;
  } catch (const std::ios::failure&) {
    // A reader of stdout may leave quietly, but not if that leaves a file unfinished.
    if (!checkpoint && !reporter.writes_files()) throw;
    const std::string cause = std::generic_category().message(errno);
    std::cout.exceptions(std::ios::goodbit);
    keep_progress(run, reporter, checkpoint);
    if (stop_requested()) throw Interrupted();
    throw FileError("stdout: cannot write: " + cause);
  }
  // First, so that a result which cannot be written is not lost.
  run.save();
  const bool is_easy_to_redo = checkpoint || run.seconds() < 1;
  const auto file = reporter.save(run.simulation(), /*must_finish=*/!is_easy_to_redo);
  // All that can be saved is, and printing a large pattern takes a while.
  release_stop_signals();
  if (stop_requested()) {
    if (file) note("the result is saved in " + *file);
    throw Interrupted();
  }
  reporter.print(run);
  if (arguments.has("--verify")) note("verified: the reference engine gives the same cells");
  return Exit::kAnswer;
}

}  // namespace

Command life_run_command() {
  std::vector<Parameter> parameters = pattern_parameters();
  parameters.insert(
      parameters.begin() + 1,
      {
          {"-g,--generations N", "How far to advance: 1000, 1e6, 2^100 (default 1; 0 converts)"},
          {"-o,--output FILE", "Write the result here, in the format of the extension"},
          {"--format NAME",
           "rle, mc, cells, life105, life106, mcl, json, matrix, csv, tsv, pbm, png or zip"},
          {"--json", "Print the generation, the population and the bounds, not the cells"},
          {"--every N", "Print a result at the start, every N generations and at the end"},
          {"--series FILE", "With --every, write the populations as .csv or plot them as .svg"},
          {"--until-stable", "Stop where the pattern dies or stabilises; -g is then the most"},
          {"--seconds N", "With --until-stable, give up after this long (default 10)"},
          {"--checkpoint FILE",
           "Save the run here as it goes and when stopped, and resume from it"},
          {"--checkpoint-every SECONDS", "How often to save it (default 30)"},
          {"--verify", "Check the result against the reference engine, which is slow"},
      });
  return {"run",
          "Advance a pattern and print or save the result",
          std::move(parameters),
          {"gladder life run '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]'",
           "gladder life run gosper-gun -g 2^100 --json",
           "gladder life run soup:1024x1024 --edges torus --rule HighLife -g 1e4 -o soup.rle"},
          run_life};
}

}  // namespace gladder::cli
