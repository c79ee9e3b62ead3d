#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "engine/kernel/window_kernel.h"

namespace gladder::life {

/// Some of 64 tiles with consecutive ids.
struct TileGroup {
  std::uint32_t number;
  std::uint64_t tiles;
};

/// The tiles that one thread has woken: a bit for each, and a byte for each group of them, so that
/// finding a few among millions takes no time to speak of.
class alignas(64) TileSet {
 public:
  /// Makes room for the ids below `end`.
  void reach(std::size_t end) {
    if (end <= 64 * groups_.size()) return;
    const std::size_t groups = (end / 512 + 1) * 8;
    touched_.resize(groups);
    groups_.resize(groups);
  }

  /// Without a branch, since whether a tile wakes cannot be predicted.
  class Adder {
   public:
    explicit Adder(TileSet& set) : groups_(set.groups_.data()), touched_(set.touched_.data()) {}
    void add_if(bool wanted, TileId tile) const {
      groups_[tile / 64] |= static_cast<std::uint64_t>(wanted) << tile % 64;
      touched_[tile / 64] = 1;
    }

   private:
    std::uint64_t* groups_;
    std::uint8_t* touched_;
  };

  /// Empties the set into `visit`, in order.
  template <class Visit>
  void drain(Visit visit) {
    for (std::size_t first = 0; first < touched_.size(); first += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &touched_[first], 8);
      if (eight == 0) continue;
      std::fill_n(&touched_[first], 8, 0);
      for (; eight != 0; eight &= eight - 1) {
        const auto number = static_cast<std::uint32_t>(first + std::countr_zero(eight) / 8);
        visit(TileGroup{number, std::exchange(groups_[number], 0)});
      }
    }
  }

  void add(TileGroup group) {
    groups_[group.number] |= group.tiles;
    touched_[group.number] = 1;
  }
  void take_over(TileSet& other) {
    other.drain([&](TileGroup group) { add(group); });
  }

  [[nodiscard]] bool has(TileId tile) const { return (groups_[tile / 64] >> tile % 64 & 1) != 0; }

 private:
  std::vector<std::uint64_t> groups_;
  std::vector<std::uint8_t> touched_;
};

}  // namespace gladder::life
