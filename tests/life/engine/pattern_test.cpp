#include "gladder/life/pattern.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "gladder/error.h"

namespace gladder::life {
namespace {

/// The plain model of a pattern. Keys are (y, x), so that it iterates in reading order.
using CellMap = std::map<std::pair<BigInt, BigInt>, State>;

CellMap listed(const Pattern& pattern) {
  CellMap map;
  for (const Cell& cell : pattern.cells()) {
    EXPECT_TRUE(map.empty() || map.rbegin()->first < std::pair(cell.y, cell.x)) << "reading order";
    map[{cell.y, cell.x}] = cell.state;
  }
  return map;
}

template <class Move>
CellMap moved(const CellMap& map, Move move) {
  CellMap result;
  for (const auto& [place, state] : map) {
    const Point to = move(place.second, place.first);
    result[{to.y, to.x}] = state;
  }
  return result;
}

class PatternTest : public testing::TestWithParam<int> {
 protected:
  int between(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }

  /// A pattern whose squares fall anywhere, sometimes with a part beyond 64 bits, and its model.
  std::pair<Pattern, CellMap> sample() {
    const int reach = between(1, 90);
    const int highest = between(0, 1) == 0 ? 1 : between(2, 255);
    const Point shift{between(-40, 40), between(-40, 40)};
    std::vector<Cell> cells;
    CellMap map;
    for (int i = between(0, 400); i > 0; --i) {
      const BigInt far = GetParam() % 3 == 0 ? BigInt(between(-1, 1)) << 70 : 0;
      const Cell cell{between(-reach, reach) + far, between(-reach, reach),
                      static_cast<State>(between(1, highest))};
      cells.push_back(cell);
      map[{cell.y + shift.y, cell.x + shift.x}] = cell.state;
    }
    return {Pattern::from_cells(cells).shifted(shift.x, shift.y), map};
  }

 private:
  std::mt19937 random_{static_cast<unsigned>(GetParam())};
};
INSTANTIATE_TEST_SUITE_P(Seeds, PatternTest, testing::Range(0, 24));

TEST_P(PatternTest, SetsAndErasesCells) {
  auto [pattern, map] = sample();
  if (GetParam() % 4 == 0) std::tie(pattern, map) = std::pair(Pattern(), CellMap());
  std::vector<Cell> edits;
  for (const auto& cells : {map, sample().second, map}) {
    for (const auto& [place, state] : cells) {
      const auto chosen = static_cast<State>(between(0, 1) * between(1, 255));
      if (between(0, 1) == 0) edits.push_back({place.second, place.first, chosen});
    }
  }
  for (const auto& [x, y, state] : edits) map[{y, x}] = state;
  std::erase_if(map, [](const auto& entry) { return entry.second == 0; });
  const Pattern edited = pattern.with_generation(7).with_cells(edits);
  EXPECT_EQ(listed(edited), map);
  EXPECT_EQ(edited.generation(), 7);
}

TEST_P(PatternTest, ReadsBackItsCells) {
  const auto [pattern, map] = sample();
  ASSERT_EQ(listed(pattern), map);
  EXPECT_EQ(pattern.population(), map.size());
  std::optional<Box> box;
  State highest = 0;
  for (const auto& [place, state] : map) {
    const auto& [y, x] = place;
    EXPECT_EQ(pattern.at(x, y), state);
    if (!box) box = Box{x, y, x, y};
    box = Box{std::min(box->left, x), box->top, std::max(box->right, x), y};
    highest = std::max(highest, state);
  }
  EXPECT_EQ(pattern.bounds(), box);
  EXPECT_EQ(pattern.highest_state(), highest);
}

TEST_P(PatternTest, CropsAndReadsWindows) {
  auto [pattern, map] = sample();
  const Box box{between(-70, 0), between(-70, 0), between(0, 70), between(0, 70)};
  std::erase_if(map, [&](const auto& cell) {
    const auto& [y, x] = cell.first;
    return !box.contains({x, y, x, y});
  });
  EXPECT_EQ(listed(pattern.cropped(box)), map);
  const Pattern copy = Pattern::from_window(pattern.window(box), *box.width().to_int64());
  EXPECT_EQ(listed(copy.shifted(box.left, box.top)), map);
}

TEST_P(PatternTest, TurnsAndMirrors) {
  const auto [pattern, map] = sample();
  const auto expect = [&](const Pattern& result, auto move) {
    EXPECT_EQ(listed(result), moved(map, move));
  };
  expect(pattern.flipped_left_right(), [](auto& x, auto& y) { return Point{-x, y}; });
  expect(pattern.flipped_top_bottom(), [](auto& x, auto& y) { return Point{x, -y}; });
  expect(pattern.transposed(), [](auto& x, auto& y) { return Point{y, x}; });
  expect(pattern.rotated(1), [](auto& x, auto& y) { return Point{-y, x}; });
  expect(pattern.rotated(6), [](auto& x, auto& y) { return Point{-x, -y}; });
  expect(pattern.rotated(-1), [](auto& x, auto& y) { return Point{y, -x}; });
}

TEST_P(PatternTest, CombinesAsSets) {
  const auto [a, in_a] = sample();
  const auto [b, in_b] = sample();
  CellMap either = in_a;
  either.insert(in_b.begin(), in_b.end());
  const auto where = [&](auto keep) {
    CellMap kept = either;
    std::erase_if(kept,
                  [&](auto& c) { return !keep(in_a.contains(c.first), in_b.contains(c.first)); });
    return kept;
  };
  EXPECT_EQ(listed(a | b), either);
  EXPECT_EQ(listed(a & b), where([](bool x, bool y) { return x && y; }));
  EXPECT_EQ(listed(a - b), where([](bool x, bool y) { return x && !y; }));
  EXPECT_EQ(listed(a ^ b), where([](bool x, bool y) { return x != y; }));
}

TEST_P(PatternTest, EqualityIgnoresHowItWasBuilt) {
  const Pattern pattern = sample().first;
  std::vector<Cell> cells;
  for (const Cell& cell : pattern.cells()) cells.push_back(cell);
  const Pattern rebuilt = Pattern::from_cells(cells);
  EXPECT_EQ(rebuilt, pattern);
  EXPECT_EQ(rebuilt.hash(), pattern.hash());
  if (cells.empty()) return;
  cells[cells.size() / 2].state ^= 2;
  EXPECT_NE(Pattern::from_cells(cells), pattern);
  EXPECT_NE(Pattern::from_cells(cells).hash(), pattern.hash());
  EXPECT_NE(pattern.shifted(1, 0), pattern);
}

TEST(HugePatternTest, NoOperationExpandsSharedSquares) {
  // A Sierpinski triangle of 3^100 cells.
  Pattern gasket = Pattern::from_cells(std::vector<Cell>{{0, 0}});
  BigInt cells = 1;
  for (std::size_t level = 0; level < 100; ++level, cells *= 3) {
    const BigInt side = BigInt::power_of_two(level);
    gasket = gasket | gasket.shifted(side, 0) | gasket.shifted(0, side);
  }
  const BigInt last = BigInt::power_of_two(100) - 1;
  EXPECT_EQ(gasket.population(), cells);
  EXPECT_EQ(gasket.bounds(), (Box{0, 0, last, last}));
  EXPECT_EQ(gasket.transposed(), gasket);
  EXPECT_EQ(gasket.rotated(1).rotated(3).hash(), gasket.hash());
  EXPECT_EQ(gasket.cropped({0, 0, last / 2, last}).population(), cells / 3 * 2);
  const Pattern other = gasket.shifted(12345, -7);
  EXPECT_EQ((gasket | other).population() + (gasket & other).population(), 2 * cells);
  EXPECT_EQ(*gasket.rotated(2).cells().begin(), (Cell{0, -last}));
  EXPECT_THROW((void)gasket.window(*gasket.bounds()), LimitError);
}

}  // namespace
}  // namespace gladder::life
