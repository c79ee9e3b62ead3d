#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>
#include <iostream>

#include "command.h"
#include "gladder/error.h"
#include "life/options.h"
#include "loading/plug_in.h"
#include "progress_bar.h"
#include "server.h"

namespace gladder::cli {
namespace {

auto* load_server() {
  void* const entry = find_in_plug_in("gladder-viewer.so", "gladder_serve");
  if (entry != nullptr) return reinterpret_cast<decltype(&web::gladder_serve)>(entry);
  throw Error(
      fmt::format("the viewer's plug-in is missing ({}); install Gladder again", dlerror()));
}

/// Where the XDG base directory specification puts what a program keeps between runs.
std::filesystem::path usual_work_folder() {
  const char* const state = std::getenv("XDG_STATE_HOME");
  const char* const home = std::getenv("HOME");
  const std::filesystem::path folder =
      state != nullptr && *state != '\0'
          ? state
          : std::filesystem::path(home != nullptr ? home : ".") / ".local/state";
  return folder / "gladder/work";
}

Exit run_serve(const Arguments& arguments) {
  web::ServerOptions options;
  if (const auto port = arguments.integer("--port", 0, UINT16_MAX)) {
    options.port = static_cast<int>(*port);
  }
  options.threads = thread_option(arguments);
  options.memory = memory_option(arguments);
  for (const std::string& folder : arguments.all("--patterns"))
    options.pattern_folders.emplace_back(folder);
  options.work_folder = arguments.text("--work").value_or(usual_work_folder());
  if (arguments.has("PATTERN")) {
    options.pattern = open_named_pattern(arguments);
  } else if (arguments.has("--rule")) {
    const life::Automaton automaton = automaton_of(arguments);
    options.pattern = {.rule = automaton.rule(), .topology = automaton.topology()};
  }
  const auto serve = load_server();
  catch_stop_signals();
  serve(
      options, [](const std::string& address) { std::cout << address << '\n'
                                                          << std::flush; },
      stop_requested);
  return Exit::kAnswer;
}

}  // namespace

Command serve_command() {
  return {"serve",
          "Serve the viewer and editor to a browser on this computer, until Ctrl-C",
          {
              {"[PATTERN]", "What to open: a file, a built-in name, an apgcode, a soup or RLE"},
              {"--rule RULE", "Open it, or an empty grid, under this rule"},
              {"--patterns DIR", "Also offer the patterns in this folder; may be repeated"},
              {"--work DIR", "Keep each tab's work here (default: ~/.local/state/gladder/work)"},
              {"--port N", "Listen here; 0 takes any free port (default: 8023, or any if taken)"},
              {"--threads N", "Use at most N threads for a simulation (default: one a core)"},
              {"--memory SIZE", "Stay within this much memory (default 2G)"},
          },
          {"gladder serve", "gladder serve acorn", "gladder serve gun.rle --patterns ~/life"},
          run_serve};
}

}  // namespace gladder::cli
