#include "gladder/life/batch.h"

#include <gmock/gmock.h>

#include "batch/batch_job.h"
#include "engine/circuit/unroll.h"
#include "engine/kernel/bit_rule.h"
#include "engine/kernel/lane_kernel.h"
#include "gladder/error.h"
#include "gladder/life/render.h"
#include "gladder/life/simulation.h"
#include "life/engine/family_rules.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

using Boards = std::vector<State>;

Boards random_boards(Samples& samples, const Topology& grid, std::int64_t count, int states) {
  const std::int64_t rows = grid.height() * count;
  return samples.soup(grid.width(), rows, states).window({0, 0, grid.width() - 1, rows - 1});
}

/// Generations 1 and on of the board at `first`, from the reference engine.
Boards reference_trace(const Automaton& automaton, const State* first, int generations) {
  const Box box = board_of(automaton.topology()).value();
  const std::size_t width = automaton.topology().width();
  const Pattern start = Pattern::from_window({first, width * automaton.topology().height()}, width);
  Simulation simulation(automaton, start.shifted(box.left, box.top), {}, Engine::reference);
  Boards trace;
  for (int i = 0; i < generations; ++i) {
    simulation.advance(1);
    std::ranges::copy(simulation.pattern().window(box), std::back_inserter(trace));
  }
  return trace;
}

/// `frames` has generations 1 and on of all the boards. The reference engine is slow, so they are
/// copies of a few, in random order.
class CopiedBoards {
 public:
  CopiedBoards(Samples& samples, const Automaton& automaton, int count, int generations, int states)
      : size_(automaton.topology().width() * automaton.topology().height()) {
    constexpr int kDistinct = 4;
    const Boards distinct = random_boards(samples, automaton.topology(), kDistinct, states);
    std::vector<Boards> traces(kDistinct);
    frames.resize(size_ * count * generations);
    for (int board = 0; board < count; ++board) {
      const int model = samples.between(0, kDistinct - 1);
      const State* const first = &distinct[model * size_];
      if (traces[model].empty()) traces[model] = reference_trace(automaton, first, generations);
      boards.insert(boards.end(), first, first + size_);
      for (int i = 0; i < generations; ++i)
        std::copy_n(&traces[model][i * size_], size_, &frames[(i * count + board) * size_]);
    }
  }

  [[nodiscard]] Boards last_frame() const {
    return {frames.end() - std::ssize(boards), frames.end()};
  }

  Boards boards;
  Boards frames;

 private:
  std::size_t size_;
};

Automaton life_on_torus(int width, int height) {
  return Automaton({}, Topology::board({0, 0, width - 1, height - 1}, Edges::torus));
}

TEST(BatchTest, LanesMatchTheReferenceOnEveryTargetAndInEveryLayout) {
  for (unsigned seed = 0; seed < 36; ++seed) {
    Samples samples(seed);
    const Rule rule = seed % 3 == 0    ? Rule()
                      : seed % 12 == 1 ? Rule::parse(samples.one_of({"LifeHistory", "B3/S23|B2/S"}))
                                       : samples.square_rule();
    const int width = samples.one_of({1, 2, 3, 7, 16, 17, 33});
    const int height = samples.one_of({1, 2, 5, 9, 32});
    const Automaton automaton(rule, samples.plain_grid(width, height));
    const int count = samples.one_of({1, 7, 9, 70, 515});
    const CopiedBoards expected(samples, automaton, count, 3, rule.states());
    for (const Simd simd : supported_simd()) {
      const int lanes = LaneKernel::get(simd).lanes;
      const int bands = samples.one_in(2) ? 1 : samples.between(1, std::min(lanes, height));
      SCOPED_TRACE(fmt::format("seed {}: {} boards of {}x{} in {} bands, {}, {}", seed, count,
                               width, height, bands, automaton.name(), name_of(simd)));
      const int planes = BitRule(automaton).up_to(std::ranges::max(expected.boards)).planes;
      Boards frames(expected.frames.size(), 0xff);
      run_on_lanes({automaton, expected.boards, 3, true, frames, {}},
                   {width, height, planes, lanes, bands}, simd);
      ASSERT_TRUE(frames == expected.frames);
    }
  }
}

// Not every machine can run what this becomes.
TEST(BatchTest, TheProgramForAvx512FollowsTheTable) {
  constexpr int kCells = 5;
  using Op = Program::Instruction::Op;
  for (unsigned seed = 0; seed < 8; ++seed) {
    Samples samples(seed);
    const CellRule rule{BitRule(Automaton(samples.square_rule())).steps[0].lives};
    const Program program =
        unroll_span(circuit_of(rule.transposed(), CircuitStyle::ternary), 64, kCells);
    std::array<std::array<std::uint64_t, kCells + 2 * kCellsBeforeSpan>, 4> rows;
    std::mt19937_64 random(seed);
    for (auto& row : rows) std::ranges::generate(row, std::ref(random));
    std::vector<std::uint64_t> values;
    const auto value_of = [&](int index) { return values[index]; };
    for (const auto& [op, gate, array, index] : program.instructions) {
      ASSERT_LE(op, Op::gate);
      if (op == Op::store) rows[array][index] = values[gate.operands[0]];
      values.push_back(op == Op::gate ? gate.apply<std::uint64_t>(value_of) : rows[array][index]);
    }
    for (int cell = 0; cell < 64 * kCells; ++cell) {
      const int x = kCellsBeforeSpan + cell / 64;
      const auto bit = [&](std::uint64_t word) { return (word >> (cell % 64)) & 1; };
      std::size_t square = 0;
      for (int i = 0; i < 9; ++i) square = 2 * square + bit(rows[i / 3][x - 1 + i % 3]);
      ASSERT_EQ(bit(rows[Program::kOutput][x]) != 0, rule.lives[square]) << "seed " << seed;
    }
  }
}

TEST(BatchTest, EveryFamilyOfRulesAndKindOfGridMatchesTheReference) {
  for (int family = 0; family <= FamilyRules::kFamilies; ++family) {
    Samples samples(family);
    const bool is_twisted = family == FamilyRules::kFamilies;
    FamilyRules rules([&](int low, int high) { return samples.between(low, high); });
    const Rule rule = is_twisted ? Rule() : rules.of_family(family);
    const Automaton automaton(rule,
                              is_twisted ? Topology::parse("K10*,8") : samples.plain_grid(10, 8));
    SCOPED_TRACE(automaton.name());
    const CopiedBoards expected(samples, automaton, 20, 3, std::min(rule.states(), 4));
    Boards last(expected.boards.size());
    step_boards(automaton, expected.boards, 3, last);
    EXPECT_TRUE(last == expected.last_frame());
    Boards all(4 * expected.boards.size());
    trace_boards(automaton, expected.boards, 3, all);
    EXPECT_TRUE(std::ranges::equal(std::span(all).first(last.size()), expected.boards));
    EXPECT_TRUE(std::ranges::equal(std::span(all).subspan(last.size()), expected.frames));
  }
}

TEST(BatchTest, LongRunsGoOnFromPassToPassAndThenSkipCycles) {
  // A glider is home again after four generations for each cell of the side.
  const Automaton torus = life_on_torus(16, 16);
  const Boards one = glider().window({0, 0, 15, 15});
  Boards boards;
  for (int i = 0; i < 600; ++i) boards.insert(boards.end(), one.begin(), one.end());
  const Boards moved = glider().shifted(1, 1).window({0, 0, 15, 15});
  Boards results(boards.size());
  step_boards(torus, boards, 64 * 500 + 4, results, {.threads = 2});
  for (auto board = results.begin(); board != results.end(); board += std::ssize(one))
    ASSERT_EQ(Boards(board, board + std::ssize(one)), moved);

  results.resize(one.size());
  step_boards(torus, one, BigInt::power_of_two(100) + 4, results);
  EXPECT_EQ(results, moved);
}

TEST(BatchTest, WrongArgumentsAreRefused) {
  const Automaton torus = life_on_torus(4, 2);
  Boards boards(800);
  Boards results(800);
  EXPECT_THROW(step_boards({}, boards, 1, results), InputError);
  EXPECT_THROW(step_boards(torus, boards, -1, results), InputError);
  EXPECT_THROW(step_boards(life_on_torus(3, 1), boards, 1, results), InputError);
  EXPECT_THROW(step_boards(torus, boards, 1, boards), InputError);
  EXPECT_THROW(trace_boards(torus, boards, 1, results), InputError);
  boards[8 * 70 + 6] = 2;
  for (const int generations : {0, 1, 1'000'000}) {
    EXPECT_THAT([&] { step_boards(torus, boards, generations, results); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("71, row 2, column 3")));
  }
}

TEST(BatchTest, StopsWhenAskedAndKeepsItsBudget) {
  Samples samples(1);
  for (const char* rule : {"B2/S:T64,64", "R2,C2,S2-5,B3,NM:T64,64"}) {
    const Automaton automaton = Automaton::parse(rule);
    const Boards boards = random_boards(samples, automaton.topology(), 8, 2);
    Boards results(boards.size());
    const Context stopping{.progress = [](double) { return false; }};
    EXPECT_THROW(step_boards(automaton, boards, 100'000, results, stopping), Interrupted);
    const Context small{.memory = 1000};
    EXPECT_THROW(step_boards(automaton, boards, 1, results, small), LimitError);
    EXPECT_EQ(stopping.memory.used() + small.memory.used(), 0);
  }
}

}  // namespace
}  // namespace gladder::life
