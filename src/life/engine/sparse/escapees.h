#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/sparse/ship.h"
#include "engine/sparse/tile_map.h"
#include "pattern/builder.h"

namespace gladder::life {

/// The spaceships that have left everything else behind, and so need no tiles.
///
/// Only two things can disturb a ship: light from the cells that are no ships, or from a meeting of
/// two. A review foresees the meetings, and puts a box around those cells and the ships that are
/// about to meet. A ship that flies away from it with a long lead is taken out of the tiles, since
/// light cannot reach it before the next review. One that has lost its lead goes back.
class Escapees {
 public:
  /// Whether ships can escape: on the plane, under a rule of two states that does not alternate.
  [[nodiscard]] static bool can_run(const Automaton& automaton);

  explicit Escapees(const Setup& setup) : runner_(setup), memory_(setup.memory) {}

  /// What a review did to the tiles.
  struct Changes {
    std::vector<TileId> emptied;
    bool has_added_cells = false;
  };

  [[nodiscard]] bool empty() const { return ships_.empty(); }
  /// Whether a review must come before the tiles run so many generations more.
  [[nodiscard]] bool is_due(int generations) const { return now_ + generations > safe_until_; }
  /// `awake` are the tiles that ran last. If it throws, the cells are as they were.
  Changes review(TileMap& tiles, int copy, std::span<const TileGroup> awake,
                 std::size_t awake_tiles);
  void advance(std::int64_t generations) { now_ += generations; }
  /// How long they can fly on without a review, once all the tiles sleep.
  [[nodiscard]] std::int64_t free_flight() const;

  [[nodiscard]] std::uint64_t population() const;
  /// Hands over the cells of each ship, and the place of their top left.
  void for_each_ship(const std::function<void(Position, const Plane&)>& visit) const;

 private:
  struct Escapee {
    Ship ship;
    std::int64_t first_meeting = Ship::kNever;
  };

  /// Adds the ships in a tile to `found`. Returns false if it holds anything else.
  bool find_ships(const TileMap& tiles, TileId tile, int copy, std::vector<Escapee>& found) const;
  /// Returns the box around all cells but the ships in `found`.
  Area survey(const TileMap& tiles, int copy, std::span<const TileGroup> awake,
              std::vector<Escapee>& found) const;
  void foresee_meetings(std::span<Escapee> found);
  /// Puts all but the first `flying` ships back into the tiles, and takes those that are leaving.
  Changes exchange(TileMap& tiles, int copy, std::size_t flying, std::span<const Escapee> leaving);

  WindowRunner runner_;
  Reservation memory_;
  std::vector<Escapee> ships_;
  std::int64_t now_ = 0;
  std::int64_t safe_until_ = kLeastLead;

  static constexpr std::int64_t kLeastLead = 128;
};

}  // namespace gladder::life
