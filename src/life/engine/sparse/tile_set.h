#pragma once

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

/// The tiles that one thread has woken. Each has a byte, which is set without being read, and so
/// has each group, so that finding a few tiles among millions takes no time to speak of.
class alignas(64) TileSet {
  /// Unlike a plain byte, a store of this cannot be taken to change anything else.
  enum class Flag : std::uint8_t { clear, set };

 public:
  /// Makes room for the ids below `end`.
  void reach(std::size_t end) {
    if (end <= tiles_.size()) return;
    const std::size_t groups = (end / 512 + 1) * 8;
    touched_.resize(groups);
    whole_groups_.resize(groups);
    tiles_.resize(64 * groups);
  }

  /// Without a branch, since whether a tile wakes cannot be predicted: if not, it adds tile 0.
  class Adder {
   public:
    explicit Adder(TileSet& set) : tiles_(set.tiles_.data()), touched_(set.touched_.data()) {}
    void add_if(bool wanted, TileId tile) const {
      tile &= 0 - static_cast<TileId>(wanted);
      tiles_[tile] = touched_[tile / 64] = Flag::set;
    }

   private:
    Flag* tiles_;
    Flag* touched_;
  };

  void add(TileGroup group) {
    whole_groups_[group.number] |= group.tiles;
    touched_[group.number] = Flag::set;
  }

  /// Empties the set into `visit`, in order.
  template <class Visit>
  void drain(Visit visit) {
    for (std::size_t first = 0; first < touched_.size(); first += 8) {
      for (std::uint64_t eight = take_eight(&touched_[first]); eight != 0; eight &= eight - 1) {
        const auto number = static_cast<std::uint32_t>(first + std::countr_zero(eight) / 8);
        std::uint64_t tiles = std::exchange(whole_groups_[number], 0);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 64; i += 8)
          tiles |= take_eight(&tiles_[64 * std::size_t{number} + i]) * kBytesToBits >> 56 << i;
        visit(TileGroup{number, tiles});
      }
    }
  }

 private:
  static constexpr std::uint64_t kBytesToBits = 0x0102040810204080;

  static std::uint64_t take_eight(Flag* flags) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, flags, 8);
    std::memset(flags, 0, 8);
    return eight;
  }

  std::vector<Flag> tiles_;
  std::vector<Flag> touched_;
  std::vector<std::uint64_t> whole_groups_;
};

}  // namespace gladder::life
