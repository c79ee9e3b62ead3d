#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "gladder/life/render.h"
#include "gladder/life/simulation.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

/// For each block, how many of its cells have each state.
std::vector<std::vector<int>> tally(const Pattern& pattern, int states, const Viewport& view) {
  std::vector blocks(std::size_t{1} * view.columns * view.rows, std::vector<int>(states));
  for (const auto& [x, y, state] : pattern.cells()) {
    const BigInt column = (x - view.corner.x) >> view.shrink;
    const BigInt row = (y - view.corner.y) >> view.shrink;
    if (column >= 0 && column < view.columns && row >= 0 && row < view.rows)
      ++blocks[*(row * view.columns + column).to_int64()][state];
  }
  return blocks;
}

std::vector<std::uint8_t> plain_sample(const Pattern& pattern, const Viewport& view) {
  const int cells = 1 << (2 * view.shrink);
  std::vector<std::uint8_t> shades;
  for (const std::vector<int>& block : tally(pattern, 2, view))
    shades.push_back(view.shrink == 0 ? block[1] : ((255 * block[1]) + cells - 1) / cells);
  return shades;
}

/// Its blocks are small enough to be exact.
Viewport viewport_near(Samples& samples, const Point& cell) {
  const int shrink = samples.between(0, 4);
  return {{cell.x + samples.between(-70, 40), cell.y + samples.between(-70, 40)},
          samples.between(1, 200 >> shrink),
          samples.between(1, 200 >> shrink),
          shrink};
}

TEST(Sample, CountsTheCellsOfEachBlock) {
  Samples samples(1);
  for (int round = 0; round < 60; ++round) {
    const Point corner{samples.between(-99, 99) + BigInt::power_of_two(round * 2), round};
    const Pattern soup = samples.soup(100, 90).shifted(corner.x, corner.y);
    const Viewport view = viewport_near(samples, corner);
    EXPECT_EQ(sample(soup, view), plain_sample(soup, view)) << round;
  }
  const Pattern full = Pattern::from_window(std::vector<State>(std::size_t{64} * 64, 1), 64);
  for (int shrink = 1; shrink <= 6; ++shrink)
    EXPECT_THAT(sample(full, {{}, 1, 1, shrink}), testing::ElementsAre(255));
}

TEST(Sample, ARunningEngineShowsItsOwnCells) {
  Samples samples(2);
  for (int round = 0; round < 36; ++round) {
    const Engine engine = std::array{Engine::sparse, Engine::dense, Engine::hash}[round % 3];
    const Topology grid = engine != Engine::dense && samples.one_in(2) ? Topology()
                          : samples.one_in(3) ? samples.twisted_grid(90, 70)
                                              : samples.plain_grid(90, 70);
    const Rule rule = samples.one_in(2) ? Rule() : samples.totalistic_rule();
    const Pattern soup = samples.soup(60, 60).shifted(grid.corner().x, grid.corner().y);
    Simulation simulation(Automaton(rule, grid), soup, {}, engine);
    for (int step = 0; step < 3; ++step) {
      simulation.advance(samples.between(1, 9));
      const Viewport view = viewport_near(samples, grid.corner());
      const std::vector<std::uint8_t> shades = simulation.sample(view);
      const BigInt population = simulation.population();
      EXPECT_EQ(shades, plain_sample(simulation.pattern(), view)) << round << rule.name();
      EXPECT_EQ(population, simulation.pattern().population());
    }
  }
}

TEST(Sample, ShowsTheGlidersThatHaveLeftTheTiles) {
  Simulation simulation(Automaton(Rule(), {}), r_pentomino(), {}, Engine::sparse);
  for (int step = 0; step < 4; ++step) {
    simulation.advance(1001);
    const Viewport view{{-1001, -1003}, 250, 250, 3};
    const std::vector<std::uint8_t> shades = simulation.sample(view);
    EXPECT_EQ(shades, plain_sample(simulation.pattern(), view));
  }
}

TEST(Sample, AShrunkBlockKeepsTheStateOfMostOfItsCells) {
  Samples samples(3);
  for (int round = 0; round < 30; ++round) {
    const int states = samples.one_of({3, 7, 256});
    const Rule rule = Rule::parse(fmt::format("345/2/{}", states));
    // Most cells of a soup have state 1, which is here exchanged for the highest.
    std::vector<State> cells = samples.soup(80, 80, states).window({0, 0, 79, 79});
    for (State& cell : cells) cell = cell == 0 ? 0 : states - cell;
    const Pattern soup = Pattern::from_window(cells, 80);
    Viewport view = viewport_near(samples, {});
    if (round % 5 == 0) view = {{}, 2, 2, 5 + (round % 2)};
    const int densities = view.shrink == 0 ? 1 : 255 / (states - 1);
    const std::vector<std::uint8_t> shades = sample_in_colour(soup, rule, view);
    const auto blocks = tally(soup, states, view);
    for (std::size_t at = 0; at < blocks.size(); ++at) {
      const int live = std::accumulate(blocks[at].begin(), blocks[at].end(), 0);
      ASSERT_EQ(shades[at] == 0, live == 0);
      if (live == 0) continue;
      const int state = 1 + ((shades[at] - 1) / densities);
      const int most = std::ranges::max(blocks[at]);
      ASSERT_GE(blocks[at][state], 2 * most > live ? most : 1) << round;
    }
  }
}

}  // namespace
}  // namespace gladder::life
