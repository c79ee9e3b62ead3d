#include "gladder/life/objects.h"

#include <utility>

#include "gladder/life/run.h"
#include "life/commands.h"
#include "life/options.h"
#include "life/report_output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

/// Nullopt if it was to run until stable, and is not known to become so.
std::optional<life::Pattern> pattern_to_split(life::Document document, const Arguments& arguments,
                                              const Context& context) {
  life::RunOptions options{.engine = engine_of(arguments)};
  if (arguments.has("--until-stable")) options.until_stable = analysis_budget(arguments);
  std::optional<BigInt> generations = arguments.big_count("--generations");
  if (!generations && !options.until_stable) return document.pattern;

  const BigInt start = document.pattern.generation();
  life::Run run(std::move(document), options, context);
  if (options.until_stable) generations = generations_until_stable(run.find_lifespan());
  if (!generations) return std::nullopt;
  run.advance_to(start + *generations);
  return run.simulation().pattern();
}

Exit run_objects(const Arguments& arguments) {
  life::ObjectOptions options{.on_warning = note};
  options.longest_period = arguments.integer("--longest-period", 1, std::int64_t{1} << 40)
                               .value_or(options.longest_period);
  ReportOutput output(arguments, "a list of objects");
  life::Document document = open_pattern(arguments);
  life::ObjectList list{{}, life::Automaton(document.rule, document.topology)};
  std::optional<life::Pattern> pattern;
  {
    ProgressBar bar("Finding objects");
    stop_by_force_if_late();
    Context context = job_context(arguments);
    context.progress = bar.callback();
    pattern = pattern_to_split(std::move(document), arguments, context);
    if (!pattern) return Exit::kNone;
    list.objects = find_objects(*pattern, list.automaton, options, context);
  }
  output.save_and_print([&](std::ostream& out, ReportOutput::Form form) {
    using enum ReportOutput::Form;
    if (form == table) list.write_table(out);
    if (form == json) list.write_json(out, fields_of(*pattern, list.automaton));
    if (form == csv) list.write_csv(out);
    if (form == html) list.write_html(out);
  });
  return Exit::kAnswer;
}

}  // namespace

Command life_objects_command() {
  std::vector<Parameter> parameters = with_report_parameters(
      {{"-g,--generations N", "Run the pattern this far first"},
       {"--until-stable", "Run it until it stabilises first; -g is then the most"},
       {"--seconds N", "With --until-stable, give up after this long (default 10)"},
       {"--longest-period N", "Look for periods up to this (default 4096)"}},
      "Print one JSON object, with the counts and a list");
  const std::vector<Parameter> shared = pattern_parameters();
  parameters.insert(parameters.begin(), shared.front());
  parameters.insert(parameters.end(), shared.begin() + 1, shared.end());
  return {"objects",
          "List the still lifes, oscillators and spaceships in a pattern",
          std::move(parameters),
          {"gladder life objects r-pentomino --until-stable",
           "gladder life objects soup:500x500 -g 1e4 -o ash.html"},
          run_objects};
}

}  // namespace gladder::cli
