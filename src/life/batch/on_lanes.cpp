// A batch on lanes. Each chunk of boards is loaded, run and stored while it is in the cache.
//
// Only the calling thread can ask whether to go on, and it does so between chunks. So a long run is
// cut into passes, in which no chunk takes long. Each pass starts from the results of the last.

#include <algorithm>
#include <atomic>
#include <vector>

#include "batch/batch_job.h"
#include "batch/lane_boards.h"
#include "engine/engines.h"
#include "gladder/error.h"
#include "pattern/position.h"
#include "rule/pairing.h"
#include "threads.h"

namespace gladder::life {
namespace {

// Costs are in the unit of `LaneLayout::cost`, which is about 2 ns.

/// Loading and storing a chunk take as long as this many generations.
constexpr double kConversionInGenerations = 24;
/// What the engines take for a board, beyond the gates that lanes need as well.
constexpr double kEngineStartCost = 15'000;
constexpr double kEngineStepCost = 50;
constexpr double kEngineConversionCostOfCell = 1.5;
/// By then most boards are in a cycle, which the engines find and skip.
constexpr std::int64_t kMostGenerationsOnLanes = 1 << 17;
/// For one chunk in one pass.
constexpr std::int64_t kMostPassCost = 1 << 23;
/// Less work than this does not repay waking a thread.
constexpr double kLeastThreadCost = 100'000;

double cost_on_lanes(const BatchJob& job, const LaneLayout& layout) {
  const double generations = job.generations.to_double();
  const double conversions = job.keeps_all ? generations / 2 : 1;
  return layout.cost(job.count()) * (generations + conversions * kConversionInGenerations);
}

double cost_on_engines(const BatchJob& job, int lanes) {
  const double generations = job.generations.to_double();
  const auto cells = static_cast<double>(job.board_cells());
  const double conversions = job.keeps_all ? generations / 2 : 1;
  return static_cast<double>(job.count()) *
         (kEngineStartCost + conversions * cells * kEngineConversionCostOfCell +
          generations * (kEngineStepCost + cells / (8 * lanes)));
}

/// Under a suffix, boards without marks run on a much smaller circuit.
BitRule rule_for(const BatchJob& job) {
  const BitRule rule(job.automaton);
  return rule.tiers.size() > 1 ? rule.up_to(job.highest_state()) : rule;
}

/// As many as have enough work and fit in the budget, and at least one.
int threads_worth_using(const BatchJob& job, const LaneLayout& layout) {
  const double useful =
      std::min({static_cast<double>(Threads(job.context.threads).count()),
                static_cast<double>(ceil_div(job.count(), layout.capacity())),
                cost_on_lanes(job, layout) / kLeastThreadCost,
                static_cast<double>(job.context.memory.left()) / LaneBoards::bytes_for(layout)});
  return std::max(1, static_cast<int>(useful));
}

}  // namespace

std::optional<LaneLayout> layout_on_lanes(const BatchJob& job, Simd simd) {
  const Topology& grid = job.automaton.topology();
  if (!runs_on_bits(job.automaton) || !has_plain_edges(grid) ||
      job.generations > kMostGenerationsOnLanes) {
    return std::nullopt;
  }
  const int lanes = LaneKernel::get(simd).lanes;
  const auto layout =
      LaneLayout{grid.width(), grid.height(), rule_for(job).planes, lanes}.planned_for(job.count());
  const bool suits = layout && cost_on_lanes(job, *layout) <= cost_on_engines(job, lanes) &&
                     job.context.memory.allows(LaneBoards::bytes_for(*layout));
  return suits ? layout : std::nullopt;
}

void run_on_lanes(const BatchJob& job, const LaneLayout& layout, Simd simd) {
  const BitRule rule = rule_for(job);
  const bool wraps = job.automaton.topology().edges() == Edges::torus;
  Threads threads(threads_worth_using(job, layout));
  Reservation memory(job.context.memory);
  memory.resize(threads.count() * LaneBoards::bytes_for(layout), "a batch of boards");
  std::vector<LaneBoards> workers;
  workers.reserve(threads.count());
  while (std::ssize(workers) < threads.count()) workers.emplace_back(layout, wraps, rule, simd);

  const std::int64_t generations = *job.generations.to_int64();
  const std::size_t chunk_cells = layout.capacity() * job.board_cells();
  const std::int64_t chunks = ceil_div(job.count(), layout.capacity());
  const std::int64_t pass = ceil_div(kMostPassCost, layout.padded_cells() * layout.planes);
  std::atomic<std::int64_t> chunk_steps = 0;
  for (std::int64_t start = 0; start < generations; start += pass) {
    const std::int64_t end = std::min(start + pass, generations);
    const std::span<const State> source = start == 0 ? job.boards : job.frame(start);
    threads.for_each(chunks, [&](std::size_t chunk, int worker) {
      const double done =
          static_cast<double>(chunk_steps) / static_cast<double>(chunks * generations);
      if (worker == 0 && !job.context.keep_going(done)) throw Interrupted();
      const std::size_t first = chunk * chunk_cells;
      const std::size_t cells = std::min(chunk_cells, source.size() - first);
      LaneBoards& boards = workers[worker];
      if (boards.load(source.subspan(first, cells)) >= rule.states) job.check_states();
      for (std::int64_t generation = start + 1; generation <= end; ++generation) {
        boards.step(generation % 2 == 0);
        if (job.keeps_all || generation == end)
          boards.store(job.frame(generation).subspan(first, cells));
      }
      chunk_steps += end - start;
    });
  }
}

}  // namespace gladder::life
