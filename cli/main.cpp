#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <iostream>
#include <new>
#include <system_error>

#include "command.h"
#include "gladder/error.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

Exit report_failure(const std::string& message) {
  std::cout.exceptions(std::ios::goodbit);
  note(message);
  return Exit::kError;
}

/// A file would otherwise get the number of a closed stream, and with it what is printed there.
void hold_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened the wrong way round, so that using it still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

Exit run_program(int argc, const char* const* argv) {
  try {
    // A failed write ends even an endless listing, and unwinds, so no temporary file is left.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    hold_closed_streams();
    std::ios::sync_with_stdio(false);
    std::cout.exceptions(std::ios::badbit);

    const std::vector<CommandGroup> groups = {
        {"life", "Run cellular automata", "gladder life run gosper-gun -g 1000", add_life_commands},
        {"ladder", "Solve, count and set word ladders", "gladder ladder solve cold warm",
         add_ladder_commands},
    };
    const Exit result = run_command_line(groups, {serve_command()}, argc, argv);
    std::cout.flush();
    return result;
  } catch (const std::ios::failure&) {
    const int cause = errno;
    std::cout.exceptions(std::ios::goodbit);
    if (cause == EPIPE) return Exit::kAnswer;
    return report_failure("stdout: cannot write: " + std::generic_category().message(cause));
  } catch (const Interrupted&) {
    const Exit result = report_failure("interrupted");
    end_by_pending_signal();
    return result;
  } catch (const Error& error) {
    return report_failure(explain(error));
  } catch (const std::bad_alloc&) {
    return report_failure("out of memory");
  } catch (const std::exception& error) {
    return report_failure(error.what());
  }
}

}  // namespace
}  // namespace gladder::cli

int main(int argc, char** argv) { return static_cast<int>(gladder::cli::run_program(argc, argv)); }
