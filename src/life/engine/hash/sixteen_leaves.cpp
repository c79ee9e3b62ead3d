#include "engine/hash/sixteen_leaves.h"

#include <algorithm>
#include <array>
#include <utility>

namespace gladder::life {
namespace {

template <int kSide>
using LeafSquare = std::array<const std::uint64_t*, kSide * kSide>;

/// Gathers the jobs of one stage. An empty leaf is known by its address, and needs none.
class LeafStage {
 public:
  LeafStage(const LeafRule& rule, const std::uint64_t* empty) : rule_(rule), empty_(empty) {}

  /// Adds each 2×2 of these leaves, and returns where the results will be.
  template <int kSide>
  LeafSquare<kSide - 1> add(const LeafSquare<kSide>& leaves, std::uint64_t* results) {
    LeafSquare<kSide - 1> next;
    for (int i = 0; i < std::ssize(next); ++i, results += rule_.words) {
      const std::uint64_t* const* const at = &leaves[i + i / (kSide - 1)];
      jobs_[count_] = {{at[0], at[1], at[kSide], at[kSide + 1]}, results};
      const bool has_cells = std::ranges::count(jobs_[count_].quadrants, empty_) < 4;
      next[i] = has_cells ? results : empty_;
      count_ += has_cells ? 1 : 0;
    }
    return next;
  }

  void run(Stride stride) { rule_.step(stride, {jobs_.data(), std::exchange(count_, 0)}); }

 private:
  const LeafRule& rule_;
  const std::uint64_t* empty_;
  std::array<LeafJob, 9 * kSixteensAtOnce> jobs_;
  std::size_t count_ = 0;
};

LeafSquare<4> leaves_of(const SquareStore& store, SquareId square) {
  LeafSquare<4> leaves;
  for (int q = 0; q < 4; ++q) {
    const Four& parts = store.quadrants(store.quadrants(square)[q]);
    for (int k = 0; k < 4; ++k) {
      __builtin_prefetch(store.cells(parts[k]));
      leaves[(q / 2 * 2 + k / 2) * 4 + q % 2 * 2 + k % 2] = store.cells(parts[k]);
    }
  }
  return leaves;
}

}  // namespace

void step_sixteen_leaves(const SquareStore& store, const LeafRule& rule,
                         std::span<const SquareId> squares, Stride first, Stride second,
                         std::vector<std::uint64_t>& cells) {
  const std::size_t words = rule.words;
  cells.resize((4 + 9) * kSixteensAtOnce * words);
  std::fill_n(cells.begin(), 4 * squares.size() * words, 0);
  std::uint64_t* const halfway = &cells[4 * kSixteensAtOnce * words];

  LeafStage stage(rule, store.cells(0));
  std::array<LeafSquare<3>, kSixteensAtOnce> nines;
  for (std::size_t i = 0; i < squares.size(); ++i)
    nines[i] = stage.add<4>(leaves_of(store, squares[i]), halfway + 9 * i * words);
  stage.run(first);
  for (std::size_t i = 0; i < squares.size(); ++i) stage.add<3>(nines[i], &cells[4 * i * words]);
  stage.run(second);
}

}  // namespace gladder::life
