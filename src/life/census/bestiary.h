#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "census/object_splitter.h"
#include "engine/grid.h"

namespace gladder::life {

/// A cell of a dish: y in the high half and x in the low, so that reading order is number order.
using PackedCell = std::uint32_t;
constexpr PackedCell pack(std::int64_t x, std::int64_t y) {
  return static_cast<PackedCell>(y << 16 | x);
}
constexpr Position unpack(PackedCell cell) { return {cell & 0xffff, cell >> 16}; }

/// What a cluster of cells does on its own. Coordinates count from its first cell.
struct Species {
  /// Unset if it does not recur.
  std::optional<Cycle> cycle;
  /// Holds every phase, as it moves at the average velocity.
  Area wake;
  /// The objects that it consists of, by their numbers in the bestiary.
  std::vector<std::uint32_t> objects;
};

/// The clusters and objects that one thread has met, so that each is worked out once.
class Bestiary {
 public:
  explicit Bestiary(Lab& lab) : splitter_(lab) {}

  /// Null if no cluster of this shape has been studied. The cells may be in any order.
  [[nodiscard]] const Species* find(std::span<const PackedCell> cells);
  /// Studies it if need be, for up to `longest_period` generations.
  const Species& study(std::span<const PackedCell> cells, std::int64_t longest_period);
  /// Forgets the clusters if they are very many. No Species may be in use.
  void trim();

  /// The objects of any cells that recur within `period` generations.
  [[nodiscard]] std::vector<std::uint32_t> objects_in(const Cells& cells, std::int64_t period);
  [[nodiscard]] const std::string& apgcode(std::uint32_t object) const { return apgcodes_[object]; }

 private:
  struct KeyHash {
    std::size_t operator()(const std::vector<PackedCell>& key) const noexcept;
  };

  /// A shape that fits in 8×8, as most do, is one word.
  struct SmallShape {
    std::uint64_t cells = 0;
    const Species* species = nullptr;
  };

  /// Sets `key_` to the cells in order, counted from the first, and returns the first.
  PackedCell make_key(std::span<const PackedCell> cells);
  std::vector<std::uint32_t> objects_in(const Cycle& cycle);

  ObjectSplitter splitter_;
  std::vector<PackedCell> key_;
  std::unordered_map<std::vector<PackedCell>, Species, KeyHash> species_;
  /// A cache in front of `species_`, by hash.
  std::array<SmallShape, 1024> recent_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
  std::vector<std::string> apgcodes_;
};

}  // namespace gladder::life
