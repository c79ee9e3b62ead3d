#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/grid.h"
#include "objects/recurrence.h"

namespace gladder::life {

/// A cell of a universe: y in the high half and x in the low, so that reading order is number
/// order.
using PackedCell = std::uint32_t;
constexpr PackedCell pack(std::int64_t x, std::int64_t y) {
  return static_cast<PackedCell>(y << 16 | x);
}
constexpr Position unpack(PackedCell cell) { return {cell & 0xffff, cell >> 16}; }

/// What a cluster of cells does on its own. Coordinates count from its first cell.
struct Cluster {
  /// Unset if it does not recur.
  std::optional<Cycle> cycle;
  /// The box of its Track: gliding at the average velocity, it holds every phase.
  Area track;
  /// The objects that it consists of, by their numbers in the cache.
  std::vector<std::uint32_t> objects;
};

/// The clusters and objects that one thread has met, so that each is worked out once.
class ObjectCache {
 public:
  explicit ObjectCache(PatternRunner& runner) : runner_(runner), memory_(runner.memory()) {}

  /// Null if no cluster of this shape has been identified. The cells may be in any order.
  [[nodiscard]] const Cluster* find(std::span<const PackedCell> cells);
  /// Runs it if it is new, for up to `longest_period` generations.
  const Cluster& identify(std::span<const PackedCell> cells, std::int64_t longest_period);
  /// Forgets the clusters if they are very many, or memory is short. References to them then
  /// dangle.
  void trim();

  /// The objects of any cells that recur within `period` generations.
  [[nodiscard]] std::vector<std::uint32_t> objects_in(const Cells& cells, std::int64_t period);
  [[nodiscard]] const std::string& apgcode(std::uint32_t object) const { return apgcodes_[object]; }

 private:
  struct KeyHash {
    std::size_t operator()(const std::vector<PackedCell>& key) const noexcept;
  };

  /// Most shapes fit in 8×8 cells, which are the bits of one word.
  struct SmallShape {
    std::uint64_t cells = 0;
    const Cluster* cluster = nullptr;
  };

  /// Sets `key_` to the cells in order, counted from the first, and returns the first.
  PackedCell make_key(std::span<const PackedCell> cells);
  std::vector<std::uint32_t> objects_in(const Cycle& cycle);

  PatternRunner& runner_;
  /// For `clusters_`.
  Reservation memory_;
  std::vector<PackedCell> key_;
  std::unordered_map<std::vector<PackedCell>, Cluster, KeyHash> clusters_;
  /// A cache in front of `clusters_`, by hash.
  std::array<SmallShape, 1024> recent_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
  std::vector<std::string> apgcodes_;
};

}  // namespace gladder::life
