#pragma once

// Seeing a tree as the square whose top-left cell lies anywhere, without copying it.
//
// Such a square lies across four of the tree's own squares of its size. Each of its quadrants lies
// across four of the next size down, at an offset that depends on the level alone. So a part of it
// is named by a group of four nodes, and a group that recurs need be worked out only once.

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "mix.h"
#include "pattern/tree.h"

namespace gladder::life {

class Realignment {
 public:
  /// NW, NE, SW, SE. Those that the part does not touch are null.
  using Group = std::array<const Node*, 4>;
  using LeafPlanes = std::array<Plane, kMaxPlanes>;

  struct GroupHash {
    std::size_t operator()(const Group& nodes) const noexcept {
      const auto address = [&](int i) { return reinterpret_cast<std::uintptr_t>(nodes[i]); };
      return mix(mix(address(0), address(1)), mix(address(2), address(3)));
    }
  };

  /// Remembering the groups of lower levels would take a good share of the tree's own memory.
  static constexpr int kLowestLevelWorthRemembering = kLeafLevel + 2;

  /// The square of side 2^level whose top-left cell is `corner`. The tree must outlive it.
  Realignment(const Tree& tree, const Point& corner, int level);

  [[nodiscard]] Group whole() const;
  /// Whether each part of this level is simply the first node of its group.
  [[nodiscard]] bool is_aligned(int level) const { return axes_below_[level] == 0; }
  /// The group for one quadrant of the part that `group` names at `level`.
  [[nodiscard]] Group quadrant(const Group& group, int level, int index) const;
  /// The cells of a part of the leaves' level, in `storage`.
  [[nodiscard]] std::span<const Plane> cut_leaf(const Group& group, LeafPlanes& storage) const;

  /// Computes a value for the square, from the bottom up. `Result{}` is that of an empty part.
  /// `folder` has `node(const Node&)` for a part that the tree has as it is, `leaf(planes)`, and
  /// `branch(four results, level)`.
  template <class Folder>
  [[nodiscard]] auto fold(Folder& folder,
                          int lowest_remembered = kLowestLevelWorthRemembering) const;

 private:
  [[nodiscard]] Group trimmed(Group group, int level) const;

  int level_;
  Quadrants around_;
  std::vector<int> halves_;            // By bit: which axes have it set in the offset.
  std::vector<int> axes_below_ = {0};  // By level: which axes have any lower bit set.
  int leaf_x_ = 0;
  int leaf_y_ = 0;
};

template <class Folder>
auto Realignment::fold(Folder& folder, int lowest_remembered) const {
  using Result = decltype(folder.leaf({}));
  std::unordered_map<Group, Result, GroupHash> done;
  LeafPlanes storage;
  const auto visit = [&](const auto& self, const Group& group, int level) -> Result {
    if (group == Group{}) return {};
    if (is_aligned(level)) return folder.node(*group[0]);
    if (level == kLeafLevel) return folder.leaf(cut_leaf(group, storage));
    const bool is_remembered = level >= lowest_remembered;
    if (const auto known = is_remembered ? done.find(group) : done.end(); known != done.end()) {
      return known->second;
    }
    std::array<Result, 4> parts{};
    for (int i = 0; i < 4; ++i) parts[i] = self(self, quadrant(group, level, i), level - 1);
    Result result = folder.branch(std::move(parts), level);
    if (is_remembered) done[group] = result;
    return result;
  };
  return visit(visit, whole(), level_);
}

/// Equal for patterns that differ only in place. It may change between versions.
[[nodiscard]] std::uint64_t hash_of_shape(const Pattern& pattern, const Box& bounds);

}  // namespace gladder::life
