#include "gladder/life/occurrences.h"

#include <map>
#include <set>

#include "gladder/error.h"
#include "gladder/life/simulation.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

// The plain counterparts, on a map from places to states.

using PlainPlace = std::pair<std::int64_t, std::int64_t>;
using PlainCells = std::map<PlainPlace, int>;

PlainCells plain(const Pattern& pattern) {
  PlainCells cells;
  for (const Cell& cell : pattern.cells())
    cells[{cell.x.to_int64().value(), cell.y.to_int64().value()}] = cell.state;
  return cells;
}

std::vector<PlainPlace> places_around(PlainPlace place, int reach) {
  std::vector<PlainPlace> places;
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx)
      places.emplace_back(place.first + dx, place.second + dy);
  }
  return places;
}

PlainCells plain_moved(const PlainCells& cells, const Isometry& turn, PlainPlace offset = {}) {
  PlainCells moved;
  for (const auto& [place, state] : cells) {
    const auto [x, y] = turn.swaps_axes ? PlainPlace(place.second, place.first) : place;
    moved[{(turn.negates_x ? -x : x) + offset.first, (turn.negates_y ? -y : y) + offset.second}] =
        state;
  }
  return moved;
}

bool stands_in(const PlainCells& all, const PlainCells& part, int margin) {
  if (!std::ranges::all_of(part, [&](const auto& cell) {
        return all.contains(cell.first) && all.at(cell.first) == cell.second;
      })) {
    return false;
  }
  for (const auto& cell : part) {
    for (const PlainPlace& near : places_around(cell.first, margin)) {
      if (all.contains(near) && !part.contains(near)) return false;
    }
  }
  return true;
}

/// The offsets at which `shape` occurs.
std::vector<PlainPlace> plain_offsets(const PlainCells& all, const PlainCells& shape, int margin) {
  std::vector<PlainPlace> offsets;
  const auto [first_x, first_y] = shape.begin()->first;
  const auto [last_x, last_y] = shape.rbegin()->first;
  for (const auto& [place, state] : all) {
    const PlainPlace offset(place.first - first_x, place.second - first_y);
    if (all.contains({last_x + offset.first, last_y + offset.second}) &&
        stands_in(all, plain_moved(shape, {}, offset), margin)) {
      offsets.push_back(offset);
    }
  }
  return offsets;
}

std::multiset<PlainCells> plain_components(PlainCells rest, int distance) {
  std::multiset<PlainCells> found;
  while (!rest.empty()) {
    PlainCells component;
    for (std::vector todo = {rest.begin()->first}; !todo.empty();) {
      const PlainPlace place = todo.back();
      todo.pop_back();
      for (const PlainPlace& near : places_around(place, distance)) {
        if (component.insert(rest.extract(near)).inserted) todo.push_back(near);
      }
    }
    found.insert(component);
  }
  return found;
}

std::multiset<PlainCells> each_occurrence(const std::vector<Occurrences>& found) {
  std::multiset<PlainCells> all;
  for (const auto& [shape, places] : found) {
    EXPECT_TRUE(shape.bounds().value().left == 0 && shape.bounds().value().top == 0);
    const PlainCells cells = plain(shape);
    for (const auto& place : plain(places)) all.insert(plain_moved(cells, {}, place.first));
  }
  return all;
}

/// Up to `count` cells in a square of `side`, somewhere near the origin.
Pattern scattered(Samples& samples, int count, int side, int states) {
  std::vector<Cell> cells;
  cells.reserve(count);
  for (int i = 0; i < count; ++i) {
    cells.push_back({samples.between(1, side), samples.between(1, side),
                     static_cast<State>(samples.between(1, states - 1))});
  }
  const int dx = samples.between(-70, 70);
  return Pattern::from_cells(cells).shifted(dx, samples.between(-70, 70));
}

/// Noise, with copies of `part` in any orientation.
Pattern noise_with_copies(Samples& samples, const Pattern& part, int states) {
  Pattern all = scattered(samples, samples.one_of({5, 300}), samples.one_of({24, 100}), states);
  for (int i = 0; i < 8; ++i) {
    const Pattern turned = (i % 2 == 0 ? part : part.transposed()).rotated(i / 3);
    all = turned.shifted(samples.between(-40, 40), 9 * i) | all;
  }
  return all;
}

/// A square of 2^doublings copies a side, `pitch` apart.
Pattern lattice_of(Pattern cells, BigInt pitch, int doublings) {
  for (int i = 0; i < doublings; ++i, pitch = pitch * 2) {
    cells = cells | cells.shifted(pitch, 0);
    cells = cells | cells.shifted(0, pitch);
  }
  return cells;
}

TEST(OccurrencesTest, FindMatchesAPlainSearch) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Samples samples(seed);
    const int states = samples.one_of({2, 2, 6});
    const Pattern sought = scattered(samples, 1 + seed % 5, samples.one_of({2, 4, 75}), states);
    const Pattern all = noise_with_copies(samples, sought, states);
    const FindOptions options{.any_orientation = seed % 4 != 0, .margin = samples.between(0, 2)};
    std::set<PlainCells> expected;
    for (int i = 0; i < (options.any_orientation ? 8 : 1); ++i) {
      const PlainCells shape = plain_moved(plain(sought), {(i & 1) != 0, (i & 2) != 0, i >= 4});
      for (const PlainPlace& offset : plain_offsets(plain(all), shape, options.margin))
        expected.insert(plain_moved(shape, {}, offset));
    }
    ASSERT_EQ(each_occurrence(find(all, sought, {}, options)),
              std::multiset(expected.begin(), expected.end()));
  }
}

TEST(OccurrencesTest, ReplaceMatchesPlainErasingAndDrawing) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Samples samples(seed);
    const Pattern sought = scattered(samples, 1 + seed % 4, samples.one_of({3, 50}), 4);
    // Of one state, so that it does not matter which of two overlapping copies is on top.
    const Pattern replacement = scattered(samples, seed % 7, samples.one_of({3, 90}), 2);
    const Pattern all = noise_with_copies(samples, sought, 4).with_generation(5);
    const int margin = samples.between(0, 1);
    PlainCells expected = plain(all);
    const std::vector<PlainPlace> offsets = plain_offsets(expected, plain(sought), margin);
    for (const PlainPlace& offset : offsets) {
      for (const auto& cell : plain_moved(plain(sought), {}, offset)) expected.erase(cell.first);
    }
    for (const PlainPlace& offset : offsets) {
      for (const auto& cell : plain_moved(plain(replacement), {}, offset)) expected[cell.first] = 1;
    }
    const Pattern result = replace(all, sought, replacement, Rule::parse("23/3/4"),
                                   {.any_orientation = false, .margin = margin});
    ASSERT_EQ(plain(result), expected);
    EXPECT_EQ(result.generation(), 5);
  }
}

TEST(OccurrencesTest, AReplacementIsAdvancedAndTurnedWithWhatIsSought) {
  const auto fleet = [](const Pattern& ships) {
    Simulation simulation(ships);
    Pattern all;
    for (int phase = 0; phase < 4; ++phase, simulation.advance(1))
      all = all | simulation.pattern().rotated(phase).shifted(100 * phase, 0);
    return all;
  };
  const Pattern pair = glider() | glider().shifted(10, 0);
  const Pattern other = r_pentomino().shifted(3, -8);
  EXPECT_EQ(find(fleet(pair), pair).size(), 1);
  const std::vector<Occurrences> found = find(fleet(pair), pair, {}, {.any_phase = true});
  ASSERT_EQ(found.size(), 4);
  for (int phase = 0; phase < 4; ++phase) EXPECT_EQ(found[phase].shape.generation(), phase);
  EXPECT_EQ(replace(fleet(pair), pair, other, {}, {.any_phase = true}), fleet(other));
}

TEST(OccurrencesTest, ComponentsMatchAFloodFill) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Samples samples(seed);
    const int distance = seed % 10 == 0 ? 32 : samples.one_of({1, 1, 2, 5});
    const int count = distance == 32 ? 20 : samples.one_of({1, 200, 600});
    const int side = distance * samples.one_of({9, 40, 70});
    const Pattern all = scattered(samples, count, side, samples.one_of({2, 5}));
    const std::vector<Occurrences> found = components(all, distance);
    ASSERT_EQ(each_occurrence(found), plain_components(plain(all), distance));
    EXPECT_TRUE(std::ranges::is_sorted(
        found, std::greater(), [](const Occurrences& each) { return each.places.population(); }));
  }
}

TEST(OccurrencesTest, VastLatticesCostOnlyTheirDistinctSquares) {
  const Pattern dot = drawn({"O"});
  // The gliders of the second lie across the seams between the squares that hold the dots.
  for (const int offset : {3, 31}) {
    const Pattern dots = lattice_of(dot, 32, 40);
    const Pattern places = dots.shifted(offset, 15);
    const Pattern all = dots | lattice_of(glider().shifted(offset, 15), 32, 40);
    const std::vector<Occurrences> found = find(all, glider());
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].places, places);
    EXPECT_EQ(replace(all, glider(), dot), dots | places);
    const std::vector<Occurrences> parts = components(all);
    ASSERT_EQ(parts.size(), 2);
    EXPECT_EQ(parts[0].places, places);
    EXPECT_EQ(parts[1].places, dots);
  }
  const Pattern solid = lattice_of(dot, 1, 60);
  ASSERT_EQ(components(solid).size(), 1);
  EXPECT_EQ(components(solid)[0].shape, solid);
}

TEST(OccurrencesTest, WrongArgumentsAreRefused) {
  EXPECT_TRUE(find({}, glider()).empty());
  EXPECT_TRUE(components({}).empty());
  EXPECT_THROW(std::ignore = find(glider(), {}), InputError);
  EXPECT_THROW(std::ignore = find(glider(), glider(), {}, {.margin = -1}), InputError);
  EXPECT_THROW(std::ignore = find(glider(), drawn({"O"}), {}, {.any_phase = true}), InputError);
  EXPECT_THROW(std::ignore = replace(glider(), glider(), Pattern::from_cells({{Cell{0, 0, 2}}})),
               InputError);
  EXPECT_THROW(std::ignore = components(glider(), 33), InputError);
}

TEST(OccurrencesTest, StopsWhenAskedAndKeepsItsBudget) {
  const Pattern soup = Samples(1).soup(512, 512);
  const std::function<void(const Context&)> jobs[] = {
      [&](const Context& job) { std::ignore = find(soup, glider(), {}, {}, job); },
      [&](const Context& job) { std::ignore = replace(soup, glider(), {}, {}, {}, job); },
      [&](const Context& job) { std::ignore = components(soup, 1, job); }};
  for (const auto& job : jobs) {
    const Context stopping{.progress = [](double) { return false; }};
    EXPECT_THROW(job(stopping), Interrupted);
    const Context small{.memory = 20'000};
    EXPECT_THROW(job(small), LimitError);
    EXPECT_EQ(stopping.memory.used() + small.memory.used(), 0);
  }
}

}  // namespace
}  // namespace gladder::life
