#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "pattern/position.h"

namespace gladder::life {

/// A number for each place on an endless grid, 0 until it is set.
///
/// Places are used in neighbourhoods, so they are kept in squares of 8×8, and the last few squares
/// are remembered. Most lookups then neither hash nor search.
class PlaceTable {
 public:
  /// What a place can cost if it is alone in its square.
  static constexpr double kMostBytesPerPlace = 320;

  PlaceTable() = default;
  PlaceTable(const PlaceTable&) = delete;
  PlaceTable& operator=(const PlaceTable&) = delete;
  PlaceTable(PlaceTable&&) = default;
  PlaceTable& operator=(PlaceTable&&) = default;
  ~PlaceTable() = default;

  std::uint32_t& operator[](Position place) {
    const Position key = square_of(place);
    Recent& recent = recent_[(key.x & 1) + 2 * (key.y & 1)];
    if (recent.square == nullptr || recent.key != key) recent = {key, &squares_[key]};
    return (*recent.square)[index_of(place)];
  }

  /// Slower, but several threads may call it.
  [[nodiscard]] std::uint32_t find(Position place) const {
    const auto square = squares_.find(square_of(place));
    return square != squares_.end() ? square->second[index_of(place)] : 0;
  }

  [[nodiscard]] double bytes() const {
    return kMostBytesPerPlace * static_cast<double>(squares_.size());
  }

  /// Frees the squares in which all is 0.
  void trim() {
    std::erase_if(squares_, [](const auto& square) { return square.second == Square{}; });
    recent_ = {};
  }

 private:
  using Square = std::array<std::uint32_t, 64>;
  struct Recent {
    Position key;
    Square* square = nullptr;
  };

  static Position square_of(Position place) { return {place.x >> 3, place.y >> 3}; }
  static std::size_t index_of(Position place) { return (place.x & 7) + 8 * (place.y & 7); }

  std::unordered_map<Position, Square, PositionHash> squares_;
  std::array<Recent, 4> recent_;
};

}  // namespace gladder::life
