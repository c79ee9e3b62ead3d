#include "engine/hash/leaf_rule.h"

#include <bit>
#include <cstring>

namespace gladder::life {
namespace {

/// 16×16 cells in bit planes.
class BitLeaves final : public LeafRule {
 public:
  BitLeaves(const SquareTransition& transition, Simd simd)
      : rule_(transition, false), kernel_(WindowKernel::get(simd)) {
    level = 4;
    planes = rule_.planes;
    words = 4 * static_cast<std::size_t>(planes);
    alternates = rule_.alternates;
  }

  void step(Stride stride, std::span<const LeafJob> jobs) const override {
    kernel_.step_leaves(rule_, stride, jobs);
  }

  void read(const Node& from, int x, int y, std::uint64_t* leaf) const override {
    for (const Plane& plane : from.planes()) {
      for (int row = 0; row < 16; ++row)
        leaf[row % 4] |= std::uint64_t{plane[y + row] >> x & 0xffff} << row / 4 * 16;
      leaf += 4;
    }
  }

  void write(const std::uint64_t* leaf, int x, int y, std::span<Plane> to) const override {
    for (Plane& plane : to) {
      for (int row = 0; row < 16; ++row)
        plane[y + row] |= (leaf[row % 4] >> row / 4 * 16 & 0xffff) << x;
      leaf += 4;
    }
  }

 private:
  BitRule rule_;
  const WindowKernel& kernel_;
};

/// 4×4 cells of a byte each. A cell costs far more than on bit planes, so it pays to remember
/// smaller squares.
class ByteLeaves final : public LeafRule {
 public:
  explicit ByteLeaves(const TreeTransition& transition) : rule_(transition) {
    level = 2;
    planes = static_cast<int>(std::bit_width(static_cast<unsigned>(transition.states - 1)));
    words = 2;
  }

  void step(Stride stride, std::span<const LeafJob> jobs) const override {
    for (const LeafJob& job : jobs) {
      Square square;
      for (int i = 0; i < 16; ++i) {
        const auto* const cells = reinterpret_cast<const State*>(job.quadrants[i / 4]);
        std::memcpy(&square[i / 8 * 32 + i / 4 % 2 * 4 + i % 4 * kSide], cells + i % 4 * 4, 4);
      }
      if (stride.generations == 2) square = next<1>(square);
      if (stride.generations > 0) square = next<2>(square);
      for (int y = 0; y < 4; ++y)
        std::memcpy(reinterpret_cast<State*>(job.result) + 4 * y, &square[(y + 2) * kSide + 2], 4);
    }
  }

  void read(const Node& from, int x, int y, std::uint64_t* leaf) const override {
    for (int i = 0; i < 16; ++i)
      reinterpret_cast<State*>(leaf)[i] = from.state_at(x + i % 4, y + i / 4);
  }

  void write(const std::uint64_t* leaf, int x, int y, std::span<Plane> to) const override {
    for (int i = 0; i < 16; ++i) {
      const unsigned state = reinterpret_cast<const State*>(leaf)[i];
      for (std::size_t p = 0; p < to.size(); ++p)
        to[p][y + i / 4] |= (state >> p & 1) << (x + i % 4);
    }
  }

 private:
  static constexpr int kSide = 8;
  using Square = std::array<State, kSide * kSide>;

  /// The next generation of the cells at least `kRim` from the edge.
  template <int kRim>
  [[nodiscard]] Square next(const Square& square) const {
    const auto order = rule_.order();
    constexpr int kCells = kSide - 2 * kRim;
    Square result{};
    for (int start = kRim * kSide + kRim; start < (kSide - kRim) * kSide; start += kSide) {
      // A row at a time, so that its chains of lookups overlap.
      std::array<std::uint32_t, kCells> at;
      at.fill(rule_.root);
      for (const auto [dx, dy] : order) {
        const int offset = dy * kSide + dx;
#pragma GCC unroll 6
        for (int x = 0; x < kCells; ++x) at[x] = rule_.branches[at[x] + square[start + x + offset]];
      }
      for (int x = 0; x < kCells; ++x) result[start + x] = static_cast<State>(at[x]);
    }
    return result;
  }

  const TreeTransition& rule_;
};

}  // namespace

std::unique_ptr<LeafRule> LeafRule::make(const Setup& setup) {
  const Transition& transition = transition_of(setup.automaton.rule());
  if (const auto* const square = std::get_if<SquareTransition>(&transition)) {
    return std::make_unique<BitLeaves>(*square, setup.simd);
  }
  return std::make_unique<ByteLeaves>(std::get<TreeTransition>(transition));
}

}  // namespace gladder::life
