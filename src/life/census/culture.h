#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/settling.h"
#include "census/ash_counter.h"
#include "census/dish.h"

namespace gladder::life {

/// Runs one soup after another in a dish: the fast way, which serves nearly all soups.
class Culture {
 public:
  Culture(const SquareTransition& rule, Bestiary& bestiary);

  /// Returns false if the soup outgrew the dish or had not settled within `most` generations.
  /// Otherwise adds its objects.
  bool run(std::span<const Position> soup, std::int64_t most, std::vector<std::uint32_t>& objects);

  /// The generations that the last soup ran for, which is no less than its lifespan.
  [[nodiscard]] std::int64_t time() const { return time_; }
  /// What it had become, with the soup at (0, 0).
  [[nodiscard]] Settled settled() const;

 private:
  /// A soup of 16×16 lies in the middle of a tile.
  static constexpr int kSoupCorner = Dish::kSide / 2 + 6;
  static constexpr int kLargestSoup = 32;

  /// Spaceships that were taken out of the dish, and are followed by arithmetic.
  struct Flight {
    const Species* species;
    Position first_cell;
    std::int64_t since;

    [[nodiscard]] const Recurrence& motion() const { return species->cycle->motion; }
    [[nodiscard]] Area wake_at(std::int64_t time) const;
    [[nodiscard]] Cells cells_at(std::int64_t time) const;
  };

  bool settle(std::int64_t most);
  void find_islands(Area tiles, std::vector<Area>& islands);
  void release_ships();
  [[nodiscard]] std::optional<Flight> as_flight(const Area& island);
  [[nodiscard]] bool is_clear(const Flight& flight, const Area& tiles) const;
  bool recall_ships();
  /// Also lists the islands.
  Area occupied_bounds();

  Dish dish_;
  Bestiary& bestiary_;
  AshCounter ash_counter_;
  std::int64_t time_ = 0;
  std::int64_t ash_period_ = 0;
  std::vector<Flight> flights_;

  std::vector<Area> islands_;
  std::vector<std::pair<Area, Flight>> leaving_;
  std::vector<std::uint64_t> shapes_seen_;
  std::vector<std::uint64_t> states_seen_;
  std::vector<PackedCell> cells_;
};

}  // namespace gladder::life
