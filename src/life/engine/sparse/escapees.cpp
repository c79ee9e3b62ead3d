#include "engine/sparse/escapees.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "engine/engines.h"
#include "pattern/bits.h"

namespace gladder::life {
namespace {

/// Each ship that is found is checked against every other, and a review cannot be interrupted.
constexpr std::size_t kMostFound = 1024;
constexpr std::size_t kMostShips = 16'384;

/// Calls `visit(place of a tile, row, bits)` for the cells of a ship.
template <class Visit>
void for_each_tile_row(const Ship::Phase& phase, int copy, Visit visit) {
  const std::int64_t left = phase.box.left - copy * TilePlane::kMargin;
  const std::int64_t top = phase.box.top - copy * TilePlane::kMargin;
  for (int y = 0; y < phase.box.bottom - phase.box.top; ++y) {
    Position place{floor_div(left, TilePlane::kSide), floor_div(top + y, TilePlane::kSide)};
    for (std::uint32_t bits = phase.row(y) << floor_mod(left, TilePlane::kSide); bits != 0;
         bits >>= TilePlane::kSide, ++place.x) {
      visit(place, static_cast<int>(floor_mod(top + y, TilePlane::kSide)),
            bits & TilePlane::kRowBits);
    }
  }
}

/// The cells that are joined to the one at (16, 16) by steps of at most two, in the middle 16×16.
WindowRunner::Rows island_in_middle(const WindowRunner::Rows& cells) {
  WindowRunner::Rows island{};
  island[16] = 1U << 16;
  for (bool grew = true; std::exchange(grew, false);) {
    for (int y = 8; y < 24; ++y) {
      std::uint32_t near =
          island[y - 2] | island[y - 1] | island[y] | island[y + 1] | island[y + 2];
      near |= near << 1 | near >> 1;
      near = (near | near << 1 | near >> 1) & cells[y] & 0xffff00;
      grew = grew || near != island[y];
      island[y] = near;
    }
  }
  return island;
}

/// The middle 16 rows of the window whose cell (16, 16) is at (x, y) in the tile at `place`.
WindowRunner::Rows window_around(const TileMap& tiles, Position place, int copy, int x, int y) {
  const int west = x < 8 ? -1 : 0;
  const int north = y < 8 ? -1 : 0;
  const TilePlane* planes[4];
  for (int i = 0; i < 4; ++i)
    planes[i] = tiles.planes(tiles.find({place.x + west + i % 2, place.y + north + i / 2}), copy);
  WindowRunner::Rows rows{};
  for (int row = 8; row < 24; ++row) {
    const int line = y - north * TilePlane::kSide + row - 16;
    const TilePlane* const* const pair = planes + line / TilePlane::kSide * 2;
    const std::uint64_t both =
        pair[0]->row(line % TilePlane::kSide) | std::uint64_t{pair[1]->row(line % TilePlane::kSide)}
                                                    << TilePlane::kSide;
    rows[row] = static_cast<std::uint32_t>(both << 16 >> (x - west * TilePlane::kSide));
  }
  return rows;
}

}  // namespace

bool Escapees::can_run(const Automaton& automaton) {
  return automaton.topology().edges() == Edges::plane && is_one_steady_plane(automaton);
}

bool Escapees::find_ships(const TileMap& tiles, TileId tile, int copy,
                          std::vector<Escapee>& found) const {
  const Area area = area_of_tile(tiles.place(tile), copy);
  TilePlane rest = *tiles.planes(tile, copy);
  for (int y = 0; y < TilePlane::kSide; ++y) {
    while (rest.row(y) != 0) {
      const int x = std::countr_zero(rest.row(y));
      const std::optional<Ship> ship =
          Ship::of(runner_, island_in_middle(window_around(tiles, tiles.place(tile), copy, x, y)),
                   {area.left + x - 16, area.top + y - 16}, now_);
      if (!ship) return false;
      found.push_back({*ship});
      for_each_tile_row(ship->at(now_), copy, [&](Position place, int row, std::uint32_t bits) {
        if (place == tiles.place(tile)) rest.row(row) &= ~bits;
      });
    }
  }
  return true;
}

Area Escapees::survey(const TileMap& tiles, int copy, std::span<const TileGroup> awake,
                      std::vector<Escapee>& found) const {
  std::vector<std::uint64_t> is_awake(tiles.end() / 64);
  for (const TileGroup& group : awake) is_awake[group.number] = group.tiles;
  // Those that sleep come first, since no ship need be looked for inside their box.
  Area rest;
  for (const bool awake_ones : {false, true}) {
    for (TileId tile = 1; tile < tiles.end(); ++tile) {
      if (((is_awake[tile / 64] >> tile % 64 & 1) != 0) != awake_ones) continue;
      const Area area = area_of_tile(tiles.place(tile), copy);
      if (rest.contains(area) || tiles.is_empty(tile, copy)) continue;
      const bool has_room = found.size() < kMostFound && ships_.size() < kMostShips;
      if (!awake_ones || !has_room || !find_ships(tiles, tile, copy, found))
        rest = hull(rest, area);
    }
  }
  std::erase_if(found, [&](const Escapee& one) { return rest.contains(one.ship.at(now_).box); });
  // A ship across two tiles has been found twice.
  const auto phase = [&](const Escapee& one) { return one.ship.at(now_); };
  std::ranges::sort(found, {}, [&](const Escapee& one) {
    return std::tuple(phase(one).box.left, phase(one).box.top, phase(one).cells);
  });
  found.erase(std::ranges::unique(found, {}, phase).begin(), found.end());
  return rest;
}

Escapees::Changes Escapees::review(TileMap& tiles, int copy, std::span<const TileGroup> awake,
                                   std::size_t awake_tiles) {
  std::vector<Escapee> found;
  Area rest = survey(tiles, copy, awake, found);
  foresee_meetings(found);

  // The lead sets the time between reviews, which should take a small share of it.
  const std::size_t effort = tiles.end() + (ships_.size() + found.size()) * (8 + found.size()) / 2;
  const auto least_lead = std::max<std::int64_t>(kLeastLead, 16 * effort / (awake_tiles + 16));
  std::int64_t safe_for = 2 * least_lead;
  for (const std::vector<Escapee>* const ships : {&ships_, &found}) {
    for (const Escapee& one : *ships) {
      if (one.first_meeting - now_ < kLeastLead) {
        rest = hull(rest, one.ship.at(now_).box);
      } else {
        safe_for = std::min(safe_for, one.first_meeting - now_);
      }
    }
  }
  // Moves those with such a lead to the front, and counts them.
  const auto keep_leaders = [&](std::vector<Escapee>& ships, std::int64_t least) {
    const auto behind = std::ranges::partition(ships, [&](const Escapee& one) {
      const std::int64_t lead = one.ship.lead_on(rest, now_);
      if (lead >= least) safe_for = std::min(safe_for, lead - 2);
      return lead >= least;
    });
    return ships.size() - behind.size();
  };
  const std::size_t flying = keep_leaders(ships_, kLeastLead / 2);
  found.resize(keep_leaders(found, least_lead));
  // Each needs room to be handed out as well, in leaves and branches of its own.
  constexpr double kBytesPerShip = 3 * sizeof(Escapee) + 1000;
  if (!memory_.try_resize(kBytesPerShip * static_cast<double>(ships_.size() + found.size())))
    found.clear();

  Changes changes = exchange(tiles, copy, flying, found);
  safe_until_ = now_ + safe_for;
  return changes;
}

void Escapees::foresee_meetings(std::span<Escapee> found) {
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const std::span<Escapee> others : {std::span(ships_), found.first(i)}) {
      for (Escapee& other : others) {
        const std::int64_t meeting = found[i].ship.meeting_with(other.ship, now_);
        if (meeting == Ship::kNever) continue;
        found[i].first_meeting = std::min(found[i].first_meeting, meeting);
        other.first_meeting = std::min(other.first_meeting, meeting);
      }
    }
  }
}

Escapees::Changes Escapees::exchange(TileMap& tiles, int copy, std::size_t flying,
                                     std::span<const Escapee> leaving) {
  // All that can throw comes first.
  ships_.reserve(std::bit_ceil(ships_.size() + leaving.size()));
  Changes changes{{}, flying < ships_.size()};
  changes.emptied.reserve(2 * Ship::kMostSide * leaving.size());
  const auto for_each_row = [&](std::span<const Escapee> ships, auto visit) {
    for (const Escapee& one : ships) for_each_tile_row(one.ship.at(now_), copy, visit);
  };
  const auto returning = std::span(ships_).subspan(flying);
  for_each_row(returning, [&](Position place, int, std::uint32_t) { tiles.obtain(place); });

  for_each_row(returning, [&](Position place, int row, std::uint32_t bits) {
    tiles.planes(tiles.find(place), copy)->row(row) |= bits;
  });
  for_each_row(leaving, [&](Position place, int row, std::uint32_t bits) {
    if (bits == 0) return;
    changes.emptied.push_back(tiles.find(place));
    tiles.planes(changes.emptied.back(), copy)->row(row) &= ~bits;
  });
  ships_.resize(flying);
  ships_.insert(ships_.end(), leaving.begin(), leaving.end());
  return changes;
}

std::int64_t Escapees::free_flight() const {
  // Until then their places fit 64 bits with room to spare.
  std::int64_t end = std::int64_t{1} << 56;
  for (const Escapee& one : ships_) end = std::min(end, one.first_meeting - kLeastLead);
  return std::max<std::int64_t>(end - now_, 0);
}

std::uint64_t Escapees::population() const {
  std::uint64_t count = 0;
  for (const Escapee& one : ships_) count += count_ones(one.ship.at(now_).cells);
  return count;
}

void Escapees::for_each_ship(const std::function<void(Position, const Plane&)>& visit) const {
  for (const Escapee& one : ships_) {
    const Ship::Phase phase = one.ship.at(now_);
    Plane rows{};
    for (int y = 0; y < phase.box.bottom - phase.box.top; ++y) rows[y] = phase.row(y);
    visit({phase.box.left, phase.box.top}, rows);
  }
}

}  // namespace gladder::life
