#pragma once

#include <cstdint>
#include <vector>

#include "census/ash_counter.h"
#include "census/soup_universe.h"
#include "census/soups.h"
#include "objects/settling.h"
#include "objects/track.h"

namespace gladder::life {

/// Runs one soup after another in a SoupUniverse: the fast way, which serves nearly all soups.
class SoupRunner {
 public:
  /// The rule must have a BitRule.
  SoupRunner(PatternRunner& runner, ObjectCache& cache);

  /// Returns false if the soup outgrew the universe or had not settled within `most` generations.
  /// Otherwise adds its objects.
  bool run(const Soup& soup, std::int64_t most, std::vector<std::uint32_t>& objects);

  /// The generations that the last soup ran for, which is no less than its lifespan.
  [[nodiscard]] std::int64_t time() const { return time_; }
  /// What it had become, with the soup at (0, 0).
  [[nodiscard]] Settled settled();

  /// Call it when the cache has forgotten its shapes.
  void forget_shapes() { ash_counter_.forget_shapes(); }

  /// Runs a soup again that `run` has taken, to about `generation`, which the result holds exactly.
  [[nodiscard]] Pattern replay(const Soup& soup, std::int64_t generation);

 private:
  /// A soup of 16×16 lies in the middle of a tile.
  static constexpr int kSoupCorner = SoupUniverse::kSide / 2 + 6;

  /// A spaceship, or a few together, taken out of the universe and followed by arithmetic.
  struct EscapedShip {
    const Shape* shape;
    Position first_cell;
    std::int64_t since;

    [[nodiscard]] const Recurrence& motion() const { return shape->cycle->motion; }
    [[nodiscard]] Track<Area> track_at(std::int64_t time) const;
    [[nodiscard]] Cells cells_at(std::int64_t time) const;
  };

  void start(const Soup& soup);
  bool settle(std::int64_t most);
  /// As a pattern of the present generation, with the soup at (0, 0).
  [[nodiscard]] Pattern placed(const Cells& cells) const;
  void find_islands(Area tiles, std::vector<Area>& islands);
  void release_ships();
  [[nodiscard]] std::optional<EscapedShip> as_escaped_ship(const Area& island);
  [[nodiscard]] bool is_clear(const EscapedShip& ship, const Area& tiles) const;
  bool recall_ships();
  /// The tiles that hold all cells. It fills `islands_` on the way.
  Area occupied_bounds();

  PatternRunner& runner_;
  Reservation memory_;
  SoupUniverse universe_;
  ObjectCache& cache_;
  AshCounter ash_counter_;
  std::int64_t time_ = 0;
  std::int64_t ash_period_ = 0;
  std::vector<EscapedShip> escaped_;

  std::vector<Area> islands_;
  std::vector<std::pair<Area, EscapedShip>> leaving_;
  std::vector<std::uint64_t> shapes_seen_;
  std::vector<std::uint64_t> states_seen_;
  std::vector<PackedCell> cells_;
};

}  // namespace gladder::life
