#include "analysis/rule_range.h"

#include <array>
#include <bit>
#include <unordered_map>

#include "pattern/position.h"
#include "pattern/tree.h"
#include "rule/life_like/life_like.h"

namespace gladder::life {
namespace {

/// The cells of a leaf's place, and the two columns to their left and two rows above. So each 3×3
/// square lies whole in the place of its bottom-right cell.
using PaddedLeaf = std::array<std::uint64_t, kLeafSide + 2>;
using PaddedLeaves = std::unordered_map<Position, PaddedLeaf, PositionHash>;

void add_leaf(const PlacedLeaf& placed, PaddedLeaves& places) {
  for (int y = 0; y < kLeafSide; ++y) {
    const std::uint64_t row = std::uint64_t{placed.leaf->live_row(y)} << 2;
    for (int down = 0; down <= (y + 2) / kLeafSide; ++down) {
      for (int across = 0; across <= 1; ++across) {
        if (const std::uint64_t bits = row >> (across * kLeafSide); bits != 0)
          places[{placed.column + across, placed.row + down}][y + 2 - (down * kLeafSide)] |= bits;
      }
    }
  }
}

/// The squares come out mirrored, which an isotropic rule cannot tell.
void mark_squares(const PaddedLeaf& rows, unsigned background, SquareTable& occurs) {
  for (int y = 0; y < kLeafSide; ++y) {
    const std::uint64_t any = rows[y] | rows[y + 1] | rows[y + 2];
    for (auto left = static_cast<std::uint32_t>(any | (any >> 1) | (any >> 2)); left != 0;
         left &= left - 1) {
      const auto three = [&](int row) { return (rows[row] >> std::countr_zero(left)) & 7; };
      occurs[((three(y) << 6) | (three(y + 1) << 3) | three(y + 2)) ^ background] = true;
    }
  }
}

}  // namespace

std::optional<RuleRange> RuleRange::of(PatternRunner& runner) {
  const auto& table = runner.square_table();
  constexpr std::size_t kAllIsometries = 8;
  if (!table || !runner.is_on_plane() || runner.symmetries().size() != kAllIsometries)
    return std::nullopt;
  return RuleRange(runner);
}

void RuleRange::add_phase(const Pattern& phase) {
  // Under B0, a pattern holds the cells that differ from the background.
  const Background kind = runner_->automaton().background();
  const bool is_inverted =
      kind == Background::live || (kind == Background::alternating && phase.generation().bit(0));
  const unsigned background = is_inverted ? 0777 : 0;
  // With another fate for empty space, the same cells would mean another pattern.
  occurs_[0] = occurs_[background] = true;

  PaddedLeaves places;
  Reservation memory(runner_->memory());
  for_each_leaf_row(Tree::of(phase).root, [&](std::span<const PlacedLeaf> leaves) {
    runner_->check_in();
    memory.resize(static_cast<double>((places.size() + (4 * leaves.size())) * sizeof(PaddedLeaf)),
                  "finding the range of rules");
    for (const PlacedLeaf& leaf : leaves) add_leaf(leaf, places);
  });
  for (const auto& [place, rows] : places) mark_squares(rows, background, occurs_);
}

SquareTable RuleRange::needed_squares() const {
  const auto mirrored = [](unsigned square) {
    return ((square & 0007) << 6) | (square & 0070) | (square >> 6);
  };
  const auto transposed = [](unsigned square) {
    return (square & 0421) | ((square & 0042) << 2) | ((square & 0210) >> 2) |
           ((square & 0004) << 4) | ((square & 0100) >> 4);
  };
  SquareTable needed;
  for (unsigned square = 0; square < occurs_.size(); ++square) {
    if (!occurs_[square]) continue;
    // These two mirrors, taken in turn, reach all eight orientations.
    for (unsigned image = square, turn = 0; turn < 8; ++turn) {
      needed[image] = true;
      image = turn % 2 == 0 ? mirrored(image) : transposed(image);
    }
  }
  return needed;
}

std::string RuleRange::min_rule() const {
  return count_lists_on(*runner_->square_table() & needed_squares(), kMooreCells)->spelling();
}

std::string RuleRange::max_rule() const {
  return count_lists_on(*runner_->square_table() | ~needed_squares(), kMooreCells)->spelling();
}

}  // namespace gladder::life
