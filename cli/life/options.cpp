#include "life/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>

#include "gladder/error.h"
#include "output.h"

namespace gladder::cli {
namespace {

life::Edges edges_named(const std::string& text) {
  const std::string name = in_lower_case(text);
  if (name == "plane") return life::Edges::plane;
  if (name == "dead") return life::Edges::dead;
  if (name == "torus") return life::Edges::torus;
  throw InputError(fmt::format("--edges: '{}' is not plane, dead or torus", text));
}

std::string help_on_engines() {
  std::string help = "auto (the default)";
  const std::vector<life::Engine> engines = life::all_engines();
  for (const life::Engine engine : engines) {
    if (engine == life::Engine::automatic) continue;
    help += fmt::format("{}{}", engine == engines.back() ? " or " : ", ", name_of(engine));
  }
  return help;
}

/// Reads "500M", "1.5G", "2 GiB" or a number of bytes.
std::size_t bytes_in(const std::string& text) {
  constexpr double kLeastBytes = 1 << 20;
  constexpr double kMostBytes = 1e18;
  double number = 0;
  const auto [stop, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  std::string unit = in_lower_case(stop);
  std::erase(unit, ' ');
  int shift = 0;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const double bytes = std::ldexp(number, shift);
    if ((unit == prefix || unit == prefix + "b" || unit == prefix + "ib") &&
        status == std::errc{} && bytes >= kLeastBytes) {
      return static_cast<std::size_t>(std::min(bytes, kMostBytes));
    }
    shift += 10;
  }
  throw InputError(
      fmt::format("--memory: '{}' is not a size of 1M or more, such as 500M or 2G", text));
}

}  // namespace

std::vector<Parameter> pattern_parameters() {
  return {
      {"PATTERN",
       "A file, - for stdin, a name such as glider, an apgcode, soup:WxH[:SEED[:P%]], or a JSON "
       "matrix or RLE typed out"},
      {"-r,--rule RULE", "Replace the pattern's rule: B36/S23, HighLife, B3/S23:T64,64, My.rule"},
      {"--edges KIND", "Replace its grid: plane, dead or torus"},
      {"--rules-dir DIR", "Also look for .rule files here"},
      {"--engine NAME", help_on_engines()},
      {"--device N", "With --engine gpu, which of `gladder life devices` to use (default 0)"},
      {"--threads N", "Use at most N threads (default: one for each core)"},
      {"--memory SIZE", "Stay within this much memory, such as 500M or 2G"},
  };
}

life::ReadOptions read_options(const Arguments& arguments) {
  life::ReadOptions options{.rule = arguments.text("--rule")};
  if (const auto edges = arguments.text("--edges")) options.edges = edges_named(*edges);
  for (const std::string& folder : arguments.all("--rules-dir")) {
    if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) {
      throw FileError(fmt::format("--rules-dir: '{}' is not a folder", folder));
    }
    options.rule_folders.emplace_back(folder);
  }
  return options;
}

life::Document open_pattern(const Arguments& arguments) {
  life::Document document = life::open_document_within(
      *arguments.text("PATTERN"), read_options(arguments), job_context(arguments));
  for (const std::string& warning : document.warnings) note(warning);
  return document;
}

life::Document open_named_pattern(const Arguments& arguments) {
  constexpr std::size_t kLongestName = 100;
  life::Document document = open_pattern(arguments);
  const std::string typed = *arguments.text("PATTERN");
  const std::string name = std::filesystem::path(typed).filename();
  const bool is_a_name =
      typed != "-" && name.size() <= kLongestName && typed.find_first_of("$![\n") == typed.npos;
  if (document.name.empty() && is_a_name) document.name = name;
  return document;
}

life::Automaton automaton_of(const Arguments& arguments) {
  const life::ReadOptions lookup = read_options(arguments);
  return life::Automaton::parse(lookup.rule.value_or("B3/S23"), lookup.rule_folders);
}

life::Engine engine_of(const Arguments& arguments) {
  life::Engine engine{};
  try {
    engine = life::engine_named(arguments.text("--engine").value_or("auto"));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--engine: {}", error.what()));
  }
  if (arguments.has("--device") && engine != life::Engine::gpu)
    throw InputError("--device: only the gpu engine uses one; add --engine gpu");
  return engine;
}

std::size_t memory_option(const Arguments& arguments) {
  const auto size = arguments.text("--memory");
  return size ? bytes_in(*size) : 0;
}

int thread_option(const Arguments& arguments) {
  constexpr int kMostThreads = 1024;
  return static_cast<int>(arguments.integer("--threads", 0, kMostThreads).value_or(0));
}

Context job_context(const Arguments& arguments) {
  if (!arguments.memory) arguments.memory = MemoryBudget::for_process(memory_option(arguments));
  return {.memory = *arguments.memory,
          .threads = thread_option(arguments),
          .device = static_cast<int>(arguments.integer("--device", 0, INT_MAX).value_or(0))};
}

life::AnalysisBudget analysis_budget(const Arguments& arguments) {
  life::AnalysisBudget budget;
  budget.generations =
      arguments.integer("--generations", 1, std::int64_t{1} << 40).value_or(budget.generations);
  budget.seconds = arguments.seconds("--seconds").value_or(budget.seconds);
  if (budget.seconds == 0) throw InputError("--seconds: must be more than 0");
  return budget;
}

std::optional<std::int64_t> generations_until_stable(const life::Analysis& analysis) {
  if (analysis.kind == life::Kind::grows) {
    note("the pattern grows for ever, so it never becomes stable");
  } else if (analysis.kind == life::Kind::unknown) {
    note(
        fmt::format("the pattern is not known to be stable after {} generations; allow more with "
                    "-g or --seconds",
                    analysis.examined));
  } else {
    return analysis.lifespan.value_or(0);
  }
  return std::nullopt;
}

std::optional<std::string> checkpoint_file(const Arguments& arguments) {
  std::optional<std::string> file = arguments.text("--checkpoint");
  if (file == "-") throw InputError("--checkpoint: name a file, because it is read back");
  if (!file && arguments.has("--checkpoint-every")) {
    throw InputError("--checkpoint-every: name the file too, with --checkpoint FILE");
  }
  return file;
}

double seconds_between_checkpoints(const Arguments& arguments) {
  return arguments.seconds("--checkpoint-every").value_or(30);
}

}  // namespace gladder::cli
