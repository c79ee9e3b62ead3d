#include "life/info.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <sstream>

#include "gladder/error.h"
#include "harmless.h"
#include "json_line.h"
#include "life/commands.h"
#include "life/options.h"
#include "life/reporter.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

/// The same facts as JSON members and as lines for people.
class Facts {
 public:
  template <class T>
  void add(std::string_view key, const std::optional<T>& value) {
    if (!value) return;
    json.set(key, *value);
    std::string label(key);
    std::ranges::replace(label, '_', ' ');
    std::ostringstream line;
    line.exceptions(std::ios::badbit);
    line << fmt::format("{:<18}", label) << *value << '\n';
    text += line.str();
  }

  Json json = Json::object();
  std::string text;
};

Exit run_info(const Arguments& arguments) {
  const life::Document document = open_pattern(arguments);
  const life::Pattern& pattern = document.pattern;
  const life::Analysis analysis = analyse_document(document, arguments);

  Facts facts;
  facts.json = figures_of(pattern, document.rule, document.topology);
  facts.text =
      fmt::format("{:<18}{}{}\n{:<18}{}\n", "rule", harmless(document.rule.name()),
                  document.topology.suffix(), "population", pattern.population().to_string());
  if (const auto box = pattern.bounds()) {
    facts.text +=
        fmt::format("{:<18}{} × {}\n", "size", box->width().to_string(), box->height().to_string());
  }
  facts.add("kind", std::optional(name_of(analysis.kind)));
  facts.add("period", analysis.period);
  facts.add("dx", analysis.dx);
  facts.add("dy", analysis.dy);
  facts.add("speed", analysis.speed);
  facts.add("heat", analysis.heat);
  facts.add("symmetry", analysis.symmetry);
  facts.add("apgcode", analysis.apgcode);
  facts.add("lifespan", analysis.lifespan);
  facts.add("final_population", analysis.final_population);
  facts.add("escaping", analysis.escaping);
  facts.add("growth_order", analysis.growth_order);
  if (analysis.kind == life::Kind::unknown) facts.add("examined", std::optional(analysis.examined));
  std::cout << (arguments.has("--json") ? facts.json.text() + '\n' : facts.text);
  return Exit::kAnswer;
}

}  // namespace

life::Analysis analyse_document(const life::Document& document, const Arguments& arguments) {
  life::AnalysisBudget budget;
  budget.generations =
      arguments.integer("--generations", 1, std::int64_t{1} << 40).value_or(budget.generations);
  budget.seconds = arguments.seconds("--seconds").value_or(budget.seconds);
  if (budget.seconds == 0) throw InputError("--seconds: must be more than 0");
  ProgressBar bar("Analysing");
  return life::analyse(document.pattern, document.rule, document.topology, budget,
                       simulation_options(arguments), bar.callback());
}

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
