#include <fmt/format.h>

#include <iostream>

#include "gladder/life/run.h"
#include "life/commands.h"
#include "life/options.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

Exit run_info(const Arguments& arguments) {
  const life::Document document = open_pattern(arguments);
  const life::Pattern& pattern = document.pattern;
  const life::Automaton automaton(document.rule, document.topology);
  const life::Analysis analysis = [&] {
    ProgressBar bar("Analysing");
    stop_by_force_if_late();
    Context context = job_context(arguments);
    context.progress = bar.callback();
    return analyse_within(automaton, pattern, analysis_budget(arguments), context,
                          engine_of(arguments));
  }();

  if (arguments.has("--json")) {
    std::cout << fields_of(pattern, automaton).add(analysis.fields()).to_json() << '\n';
    return Exit::kAnswer;
  }
  Record rows{{"rule", document.rule.name() + document.topology.suffix()},
              {"population", pattern.population()}};
  if (const auto box = pattern.bounds()) {
    rows.add("size", fmt::format("{} × {}", box->width().to_string(), box->height().to_string()));
  }
  print_table(rows.add(analysis.fields()), 18);
  return Exit::kAnswer;
}

}  // namespace

Command life_info_command() {
  std::vector<Parameter> parameters = pattern_parameters();
  parameters.insert(parameters.begin() + 1,
                    {{"-g,--generations N", "Give up after this many generations (default 2^22)"},
                     {"--seconds N", "Give up after this long (default 10)"},
                     {"--json", "Print one JSON object"}});
  return {"info",
          "Say what a pattern is: its period, speed, apgcode or lifespan",
          std::move(parameters),
          {"gladder life info lwss", "gladder life info acorn --json"},
          run_info};
}

}  // namespace gladder::cli
