#include "gladder/life/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "batch/batch_job.h"
#include "gladder/error.h"
#include "rule/pairing.h"

namespace gladder::life {
namespace {

void check_batch(const BatchJob& job) {
  const Topology& grid = job.automaton.topology();
  if (!is_finite(grid)) throw InputError("boards need a finite grid; give them edges");
  if (job.generations < 0) {
    throw InputError(fmt::format("cannot run {} generations; Life only runs forward",
                                 job.generations.to_string()));
  }
  if (std::ssize(job.boards) % job.board_cells() != 0) {
    throw InputError(fmt::format("{} cells do not make whole boards of {} by {}", job.boards.size(),
                                 grid.width(), grid.height()));
  }
  const BigInt wanted = BigInt(job.boards.size()) * (job.keeps_all ? job.generations + 1 : 1);
  if (wanted != job.results.size()) {
    throw InputError(fmt::format("the results take {} cells, but there is room for {}",
                                 wanted.to_string(), job.results.size()));
  }
  const std::less<const State*> is_before;
  if (is_before(job.boards.data(), job.results.data() + job.results.size()) &&
      is_before(job.results.data(), job.boards.data() + job.boards.size())) {
    throw InputError("the results overlap the boards; give them a place of their own");
  }
}

void run_batch(BatchJob job) {
  check_batch(job);
  if (job.boards.empty()) return;
  if (job.keeps_all || job.generations == 0) {
    std::ranges::copy(job.boards, job.results.begin());
    job.results = job.results.subspan(job.boards.size());
  }
  if (job.generations == 0) return job.check_states();
  const Simd simd = chosen_simd();
  if (const auto layout = layout_on_lanes(job, simd)) return run_on_lanes(job, *layout, simd);
  run_on_engines(job);
}

}  // namespace

State BatchJob::highest_state() const {
  // Blocks of a fixed size let the compiler use vectors.
  std::array<State, 64> highest{};
  std::span<const State> rest = boards;
  for (; rest.size() >= highest.size(); rest = rest.subspan(highest.size())) {
    for (std::size_t i = 0; i < highest.size(); ++i) highest[i] = std::max(highest[i], rest[i]);
  }
  for (const State state : rest) highest[0] = std::max(highest[0], state);
  return std::ranges::max(highest);
}

void BatchJob::check_states() const {
  const int states = automaton.states();
  if (highest_state() < states) return;
  const auto wrong = std::ranges::find_if(boards, [=](State state) { return state >= states; });
  const std::int64_t index = wrong - boards.begin();
  const std::int64_t width = automaton.topology().width();
  throw InputError(fmt::format("board {}, row {}, column {}: a cell is {}; it must be {}",
                               index / board_cells() + 1, index % board_cells() / width + 1,
                               index % width + 1, *wrong,
                               states == 2 ? "0 or 1" : fmt::format("from 0 to {}", states - 1)));
}

void step_boards(const Automaton& automaton, std::span<const State> boards,
                 const BigInt& generations, std::span<State> results, const Context& context) {
  run_batch({automaton, boards, generations, false, results, context});
}

void trace_boards(const Automaton& automaton, std::span<const State> boards,
                  std::int64_t generations, std::span<State> results, const Context& context) {
  run_batch({automaton, boards, generations, true, results, context});
}

}  // namespace gladder::life
