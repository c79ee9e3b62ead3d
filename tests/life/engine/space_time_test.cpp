#include "gladder/life/space_time.h"

#include <gtest/gtest.h>

#include "gladder/error.h"
#include "gladder/life/simulation.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

/// The rows of an elementary automaton, one after another.
std::vector<State> elementary_rows(int number, std::vector<State> row, int steps, bool is_ring) {
  const auto width = std::ssize(row);
  std::vector<State> rows = row;
  for (int step = 0; step < steps; ++step) {
    const auto at = [&](std::ptrdiff_t x) {
      return is_ring || (x >= 0 && x < width) ? row[(x + width) % width] : 0;
    };
    std::vector<State> next(width);
    for (int x = 0; x < width; ++x) next[x] = number >> (4 * at(x - 1) + 2 * at(x) + at(x + 1)) & 1;
    row = next;
    rows.insert(rows.end(), row.begin(), row.end());
  }
  return rows;
}

TEST(SpaceTime, DrawsAllOfWolframsRulesOnALineAndARing) {
  Samples samples(1);
  const Box row{0, 0, 20, 0};
  const Box all{0, 0, 20, 9};
  for (int i = 0; i < 512; ++i) {
    const int number = i / 2;
    const Edges edges = i % 2 == 0 ? Edges::dead : Edges::torus;
    const Document start{samples.soup(21, 1), Rule::parse(fmt::format("W{}", number)),
                         Topology::board(row, edges)};
    const auto rows = elementary_rows(number, start.pattern.window(row), 9, edges == Edges::torus);
    EXPECT_EQ(space_time(start, 9).pattern.window(all), rows) << number;
    if (number % 2 == 0) continue;
    // On a higher grid, an odd rule draws the same picture by itself.
    Simulation drawing(start.pattern, start.rule, Topology::board(all, edges));
    drawing.advance(9);
    EXPECT_EQ(drawing.pattern().window(all), rows) << number;
  }
}

TEST(SpaceTime, ALineWithoutEndsShowsAllThatTheCellsReach) {
  std::vector<State> wide(61);
  wide[30] = 1;
  for (const int number : {30, 45, 73, 110, 129}) {
    const Document start{drawn({"O"}), Rule::parse(fmt::format("W{}", number))};
    const Pattern on_wide_ring = Pattern::from_window(elementary_rows(number, wide, 8, true), 61);
    EXPECT_EQ(space_time(start, 8).pattern, on_wide_ring.shifted(-30, 0).cropped({-8, 0, 8, 8}));
  }
}

TEST(SpaceTime, RefusesWhatIsNoRowAndStopsWhenAsked) {
  const Rule rule = Rule::parse("W30");
  EXPECT_THROW((void)space_time({drawn({"O"})}, 1), InputError);
  EXPECT_THROW((void)space_time({glider(), rule}, 1), InputError);
  EXPECT_THROW((void)space_time({drawn({"O"}), rule}, INT64_MAX), LimitError);
  const Context stopping{.progress = [](double done) { return done < 0.5; }};
  EXPECT_THROW((void)space_time({drawn({"O"}), rule}, 10, stopping), Interrupted);
}

}  // namespace
}  // namespace gladder::life
