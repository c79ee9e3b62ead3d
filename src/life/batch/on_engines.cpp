// A batch as one Simulation for each board.

#include <algorithm>
#include <atomic>

#include "batch/batch_job.h"
#include "gladder/error.h"
#include "gladder/life/render.h"
#include "gladder/life/simulation.h"
#include "pattern/builder.h"
#include "threads.h"

namespace gladder::life {
namespace {

/// In cells times generations. Only the calling thread can ask whether to go on, so it must not be
/// left waiting for another thread's long board.
constexpr double kMostWorkOfShortBoard = 1 << 27;

Pattern pattern_of_board(const BatchJob& job, std::size_t first, const Context& context) {
  const Topology& grid = job.automaton.topology();
  Canvas canvas(NodeArena(context.memory, "a board"));
  for (std::int64_t y = 0; y < grid.height(); ++y)
    canvas.paint_states(0, y, job.boards.subspan(first + y * grid.width(), grid.width()));
  return std::move(canvas).finish(grid.corner());
}

void run_board(const BatchJob& job, std::size_t board, const Context& context, Engine engine) {
  const std::size_t first = board * job.board_cells();
  const Box window = *board_of(job.automaton.topology());
  Reservation window_memory(context.memory);
  window_memory.resize(static_cast<double>(job.board_cells()), "a board");
  Simulation simulation(job.automaton, pattern_of_board(job, first, context), context, engine);
  const std::int64_t frames = job.keeps_all ? *job.generations.to_int64() : 1;
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    const auto report = [&](double done) {
      return context.keep_going((static_cast<double>(frame) + done) / static_cast<double>(frames));
    };
    if (!report(0)) throw Interrupted();
    simulation.advance(job.keeps_all ? 1 : job.generations, report);
    std::ranges::copy(simulation.pattern().window(window), &job.frame(frame + 1)[first]);
  }
}

}  // namespace

void run_on_engines(const BatchJob& job) {
  job.check_states();
  // Threads share out short boards. A long one gets all of them, and the engine that suits it.
  const bool are_short =
      static_cast<double>(job.board_cells()) * job.generations.to_double() < kMostWorkOfShortBoard;
  Threads threads(are_short ? job.context.threads : 1);
  std::atomic<std::int64_t> finished = 0;
  threads.for_each(job.count(), [&](std::size_t board, int worker) {
    Context context{.memory = job.context.memory,
                    .threads = are_short && job.count() > 1 ? 1 : job.context.threads,
                    .stop = job.context.stop};
    if (worker == 0) {
      context.progress = [&, before = static_cast<double>(finished)](double done) {
        return job.context.keep_going((before + done) / static_cast<double>(job.count()));
      };
    }
    run_board(job, board, context, are_short ? Engine::dense : Engine::automatic);
    ++finished;
  });
}

}  // namespace gladder::life
