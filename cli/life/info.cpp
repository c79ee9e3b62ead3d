#include <fmt/format.h>

#include <iostream>

#include "gladder/life/run.h"
#include "life/commands.h"
#include "life/options.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

std::string what_ran_out(const std::string& lack) {
  return fmt::format("the {} ran out", lack == "seconds" ? "time" : lack);
}

/// Says what an answer would need.
void note_why_unknown(const life::Analysis& analysis, bool has_period) {
  if (!analysis.ran_out) {
    note(
        fmt::format("the pattern is not the same again after {} generations; leave out --period "
                    "to search for what it is",
                    analysis.examined));
    return;
  }
  const std::string& lack = *analysis.ran_out;
  const auto& seconds = analysis.seconds_needed;
  note(fmt::format("{} after {} generations; allow {} with {}{}",
                   lack == "generations" ? "there is no answer" : what_ran_out(lack),
                   analysis.examined, seconds ? fmt::format("about {:.0f}", *seconds) : "more",
                   lack == "generations" ? "-g" : "--" + lack,
                   has_period || seconds ? "" : ", or test a known period with --period"));
}

void note_why_no_mechanism(const life::Analysis& analysis) {
  if (const auto& lack = analysis.ran_out) {
    note(fmt::format("{} before its mechanism was found; allow more with --{}", what_ran_out(*lack),
                     *lack));
  } else if (analysis.growth_order && !analysis.period) {
    note(
        "no mechanism was found: no part is seen to recur, or the pattern is over two million "
        "cells wide");
  }
}

/// "2 xq4_153, 1 xs4_33".
std::string output_in_words(const std::map<std::string, std::int64_t>& output) {
  std::string words;
  for (const auto& [apgcode, count] : output)
    words += fmt::format("{}{} {}", words.empty() ? "" : ", ", count, apgcode);
  return words;
}

/// The fields, with those that nest put into words.
Record rows_of(const life::Analysis& analysis) {
  Record rows = analysis.fields().set("mechanisms", nullptr).without_nulls();
  if (!analysis.output.empty()) rows.set("output", output_in_words(analysis.output));
  if (analysis.mechanisms.size() < 2) return rows;
  for (const auto& [period, dx, dy, output] : analysis.mechanisms) {
    rows.add("mechanism", fmt::format("period {}, moves ({}, {}){}{}", period, dx, dy,
                                      output.empty() ? "" : ": ", output_in_words(output)));
  }
  return rows;
}

Exit run_info(const Arguments& arguments) {
  life::AnalysisBudget budget = analysis_budget(arguments);
  if (!arguments.has("--seconds")) budget.seconds_for_period = 60;
  const auto period = arguments.integer("--period", 1, std::int64_t{1} << 40);
  const life::Document document = open_pattern(arguments);
  const life::Pattern& pattern = document.pattern;
  const life::Automaton automaton(document.rule, document.topology);
  const life::Analysis analysis = [&] {
    ProgressBar bar("Analysing");
    stop_by_force_if_late();
    Context context = job_context(arguments);
    context.progress = bar.callback();
    const life::Engine engine = engine_of(arguments);
    return period ? analyse_at_period(automaton, pattern, *period, budget, context, engine)
                  : analyse_within(automaton, pattern, budget, context, engine);
  }();
  if (analysis.kind == life::Kind::unknown) note_why_unknown(analysis, period.has_value());
  if (analysis.kind == life::Kind::grows) note_why_no_mechanism(analysis);

  if (arguments.has("--json")) {
    std::cout << fields_of(pattern, automaton).add(analysis.fields()).to_json() << '\n';
    return Exit::kAnswer;
  }
  Record rows{{"rule", document.rule.name() + document.topology.suffix()},
              {"population", pattern.population()}};
  if (const auto box = pattern.bounds()) {
    rows.add("size", fmt::format("{} × {}", box->width().to_string(), box->height().to_string()));
  }
  print_table(rows.add(rows_of(analysis)), 18);
  return Exit::kAnswer;
}

}  // namespace

Command life_info_command() {
  std::vector<Parameter> parameters = pattern_parameters();
  parameters.insert(
      parameters.begin() + 1,
      {{"-g,--generations N", "Give up after this many generations (default 2^22)"},
       {"--seconds N", "Give up after this long (default 10, or 60 to test a period)"},
       {"--period N", "Test this period and its divisors, instead of searching"},
       {"--json", "Print one JSON object"}});
  return {"info",
          "Say what a pattern is: its period, speed, apgcode, lifespan or mechanism",
          std::move(parameters),
          {"gladder life info lwss", "gladder life info acorn --json",
           "gladder life info pentadecathlon --period 60"},
          run_info};
}

}  // namespace gladder::cli
