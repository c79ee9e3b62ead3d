#include "gladder/life/draft.h"

#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "gladder/error.h"
#include "gladder/life/simulation.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Place = std::pair<std::int64_t, std::int64_t>;
using CellMap = std::map<Place, State>;

CellMap map_of(const Pattern& pattern) {
  CellMap cells;
  for (const auto& [x, y, state] : pattern.cells()) cells[{*x.to_int64(), *y.to_int64()}] = state;
  return cells;
}

CellMap map_of(const Draft& draft) { return map_of(draft.document.pattern); }

bool holds(const Box& box, const Place& place) {
  return box.left <= place.first && place.first <= box.right && box.top <= place.second &&
         place.second <= box.bottom;
}

CellMap part_of(CellMap cells, const Box& box, Draft::Part part) {
  std::erase_if(cells, [&](const auto& cell) {
    return holds(box, cell.first) != (part == Draft::Part::inside);
  });
  return cells;
}

Draft draft_of(const Pattern& cells, std::string_view rule = "B3/S23") {
  return {{.pattern = cells, .rule = Rule::parse(rule)}, cells.bounds()};
}

/// A soup, and a selection that may reach beyond it.
Draft random_draft(Samples& samples, int states) {
  const Pattern soup = samples.soup(samples.between(1, 70), samples.between(1, 70), states)
                           .shifted(samples.between(-40, 40), samples.between(-40, 40));
  const int left = samples.between(-40, 40);
  const int top = samples.between(-40, 40);
  return draft_of(soup, states == 2 ? "B3/S23" : fmt::format("345/2/{}", states))
      .with_selection(Box{left, top, left + samples.between(0, 60), top + samples.between(0, 60)});
}

TEST(Draft, ClearsAndPastesAsOnAMapOfCells) {
  using enum Draft::Part;
  using enum Draft::PasteMode;
  Samples samples(1);
  for (int round = 0; round < 60; ++round) {
    const int states = samples.one_of({2, 2, 5});
    const Draft draft = random_draft(samples, states);
    const Box box = draft.selection.value();
    EXPECT_EQ(map_of(draft.cleared()), part_of(map_of(draft), box, outside));
    EXPECT_EQ(map_of(draft.cleared(outside)), part_of(map_of(draft), box, inside));

    const Draft clip = random_draft(samples, states);
    const int dx = samples.between(-9, 9);
    const int dy = samples.between(-9, 9);
    const Box from = clip.selection.value();
    const Box to{from.left + dx, from.top + dy, from.right + dx, from.bottom + dy};
    for (const Draft::PasteMode mode : {add, toggle, replace}) {
      CellMap expected = mode == replace ? part_of(map_of(draft), to, outside) : map_of(draft);
      for (const auto& [place, state] : part_of(map_of(clip), from, inside)) {
        const Place moved{place.first + dx, place.second + dy};
        if (mode != toggle || expected.erase(moved) == 0) expected[moved] = state;
      }
      const Draft pasted = draft.pasted(clip, dx, dy, mode);
      EXPECT_EQ(map_of(pasted), expected) << round;
      EXPECT_EQ(pasted.selection, to);
    }
  }
}

TEST(Draft, TurnsTheSelectionAboutItsMiddle) {
  using enum Draft::Turn;
  Samples samples(2);
  for (int round = 0; round < 40; ++round) {
    const Draft draft = random_draft(samples, samples.one_of({2, 5}));
    const Box box = draft.selection.value();
    const std::int64_t last_x = *box.width().to_int64() - 1;
    const std::int64_t last_y = *box.height().to_int64() - 1;
    for (const Draft::Turn turn : {clockwise, anticlockwise, left_right, top_bottom}) {
      const Draft turned = draft.reoriented(turn);
      const Box now = turned.selection.value();
      EXPECT_LE(std::abs(*(now.left + now.right - box.left - box.right).to_int64()), 1);
      EXPECT_LE(std::abs(*(now.top + now.bottom - box.top - box.bottom).to_int64()), 1);
      CellMap expected = part_of(map_of(draft), box, Draft::Part::outside);
      for (const auto& [place, state] : part_of(map_of(draft), box, Draft::Part::inside)) {
        const std::int64_t x = place.first - *box.left.to_int64();
        const std::int64_t y = place.second - *box.top.to_int64();
        const Place to = turn == clockwise       ? Place{last_y - y, x}
                         : turn == anticlockwise ? Place{y, last_x - x}
                         : turn == left_right    ? Place{last_x - x, y}
                                                 : Place{x, last_y - y};
        expected[{to.first + *now.left.to_int64(), to.second + *now.top.to_int64()}] = state;
      }
      EXPECT_EQ(map_of(turned), expected) << round;
    }
    const Draft alone = draft.clip();
    EXPECT_EQ(map_of(alone.reoriented(clockwise).reoriented(anticlockwise)), map_of(alone));
  }
}

TEST(Draft, TurnsOnHexagonsAreSymmetriesOfTheRule) {
  using enum Draft::Turn;
  const auto shape = [](const Draft& draft) {
    const Box box = draft.document.pattern.bounds().value();
    return draft.document.pattern.shifted(-box.left, -box.top);
  };
  const Draft start = draft_of(Samples(3).soup(9, 7), "B2/S34H");
  for (const Draft::Turn turn : {clockwise, anticlockwise, left_right, top_bottom})
    EXPECT_EQ(shape(start.reoriented(turn).advanced(3)), shape(start.advanced(3).reoriented(turn)));
  Draft turned = start;
  for (int sixths = 1; sixths <= 6; ++sixths) {
    turned = turned.reoriented(clockwise);
    EXPECT_EQ(shape(turned) == shape(start), sixths == 6);
  }
}

TEST(Draft, TurnsAndAdvancesKeepToTheTilingAndThePhase) {
  using enum Draft::Turn;
  constexpr std::string_view kBilliards = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
  const auto population_later = [](const Draft& draft) {
    Simulation simulation(draft.document.pattern, draft.document.rule);
    simulation.advance(5);
    const Box box = simulation.bounds().value();
    return std::pair(simulation.population(), box.width() * box.height());
  };
  Samples samples(4);
  for (int round = 0; round < 24; ++round) {
    const bool has_blocks = round % 2 == 0;
    const Pattern soup = samples.soup(samples.between(8, 11), samples.between(8, 11));
    const Draft draft = draft_of(
        soup.shifted(samples.between(-2, 2), samples.between(-2, 2)),
        fmt::format("{}{}", has_blocks ? kBilliards : "B456/S34L", round % 3 == 0 ? "@1,0" : ""));
    for (const Draft::Turn turn : {left_right, top_bottom}) {
      EXPECT_EQ(population_later(draft.reoriented(turn)), population_later(draft)) << round;
      EXPECT_EQ(map_of(draft.reoriented(turn).reoriented(turn)), map_of(draft));
    }
    if (has_blocks) {
      EXPECT_EQ(population_later(draft.reoriented(clockwise)), population_later(draft)) << round;
      EXPECT_THROW(std::ignore = draft.advanced(1), InputError);
    } else {
      EXPECT_THROW(std::ignore = draft.reoriented(clockwise), InputError);
    }
  }
  const Draft ball = draft_of(drawn({"O"}), kBilliards);
  EXPECT_EQ(ball.advanced(2).advanced(2).document.pattern, drawn({"O"}).shifted(4, 4));
}

TEST(Draft, AdvancesOnePartWhileTheOtherWaits) {
  const Pattern blinker = drawn({"OOO"}).shifted(20, 0);
  const Draft draft =
      draft_of((glider() | blinker).with_generation(7)).with_selection(Box{0, 0, 2, 2});
  const Draft inside = draft.advanced(8);
  EXPECT_EQ(inside.document.pattern, glider().shifted(2, 2) | blinker);
  EXPECT_EQ(inside.selection, (Box{0, 0, 4, 4}));
  EXPECT_EQ(inside.document.pattern.generation(), 7);
  EXPECT_EQ(draft.advanced(1, Draft::Part::outside).document.pattern,
            glider() | drawn({"O", "O", "O"}).shifted(21, -1));
}

TEST(Draft, FillsOnlyTheSelection) {
  const Box box{1, -99, 200, 100};
  const Draft draft = draft_of(glider()).with_selection(box);
  const Draft filled = draft.filled(0.25, 1);
  EXPECT_EQ(map_of(filled.cleared()), map_of(draft.cleared()));
  EXPECT_NEAR(filled.document.pattern.population().to_double(), 10'000, 400);
  EXPECT_EQ(map_of(draft.filled(0.25, 1)), map_of(filled));
  EXPECT_EQ(draft.filled(1, 2).clip().document.pattern.population(), 40'000);
  EXPECT_EQ(draft.filled(0, 2).clip().document.pattern.population(), 0);
  EXPECT_EQ(draft_of(glider(), "345/2/4").filled(1, 1).document.pattern.highest_state(), 1);
  EXPECT_EQ(
      draft_of(Samples(1).soup(30, 30), "JvN29").filled(1, 1).document.pattern.highest_state(), 28);
}

TEST(Draft, EditsATrillionCellsWithinAFewMegabytes) {
  Pattern field = drawn({"OO..", "OO.."});
  for (int side = 4; side < 1 << 21; side *= 2) {
    field = field | field.shifted(side, 0);
    field = field | field.shifted(0, side);
  }
  const Context context{.memory = 8 << 20};
  const BigInt cells = BigInt::power_of_two(40);
  const int last = (1 << 21) - 1;
  const Draft all = draft_of(field).with_selection(Box{0, 0, last, last});
  EXPECT_EQ(all.reoriented(Draft::Turn::clockwise, context).document.pattern,
            field.rotated(1).shifted(last, 0));
  EXPECT_EQ(all.pasted(all, 1, 0, Draft::PasteMode::toggle, context).document.pattern.population(),
            cells);
  const Draft most = all.with_selection(Box{1, 0, last, last});
  EXPECT_EQ(most.cleared(Draft::Part::inside, context).document.pattern.population(), 1 << 20);
  std::ostringstream text;
  most.write_clip(text, context);
  EXPECT_EQ(read_document(text.str()).pattern.population(), cells - (1 << 20));
}

TEST(Draft, RefusesWhatWouldLoseCells) {
  const Draft board{{.pattern = glider(), .topology = Topology::board({0, 0, 9, 9}, Edges::torus)}};
  EXPECT_EQ(board.with_selection(Box{-5, 3, 50, 4}).selection, (Box{0, 3, 9, 4}));
  EXPECT_EQ(board.with_selection(Box{10, 0, 12, 2}).selection, std::nullopt);
  EXPECT_THAT([&] { return board.pasted(board, 8, 0); },
              ThrowsMessage<InputError>(HasSubstr("2 of the cells would lie off the grid")));
  EXPECT_THAT([&] { return board.cleared(); },
              ThrowsMessage<InputError>(HasSubstr("nothing is selected")));
  const Pattern states = Pattern::from_window(std::vector<State>{1, 2, 3}, 3);
  EXPECT_THAT([&] { return board.pasted(draft_of(states, "345/2/4"), 0, 5); },
              ThrowsMessage<InputError>(HasSubstr("state 3")));
  EXPECT_EQ(board.pasted(draft_of(states, "LifeHistory"), 0, 5).document.pattern,
            glider() | drawn({"O.O"}).shifted(0, 5));
}

}  // namespace
}  // namespace gladder::life
