// A spaceship that leaves would keep tiles awake for as long as the soup lives, so it is taken out.
// That is exact, not a guess: a spaceship stays out only while it is drawing away from the box of
// everything in the universe and from the other spaceships. If the box grows to threaten it, it is
// put back where it would have been.

#include "census/soup_runner.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <iterator>

namespace gladder::life {
namespace {

constexpr int kRoundLength = TilePlane::kMargin;
/// A look is a search for spaceships to take out.
constexpr int kGenerationsBetweenLooks = 48;
/// Ash of a short period falls asleep. Longer periods are rare, and are found by hashing.
constexpr int kGenerationsBetweenHashes = 4 * kGenerationsBetweenLooks;
constexpr int kGenerationsBetweenCheckIns = 16 * kGenerationsBetweenLooks;
/// What the universe puts to sleep recurs within this many generations.
constexpr int kSleepPeriod = 2 * kRoundLength;
constexpr std::size_t kLooksRemembered = 32;
/// The period of all the ash together can be long.
constexpr std::size_t kHashesRemembered = 512;
constexpr std::int64_t kLongestShipPeriod = kGenerationsBetweenLooks * kLooksRemembered;
/// A soup that covers more than this is likely to be exploding.
constexpr int kMostTiles = 600;
constexpr std::size_t kMostAwakeTiles = 200;
constexpr std::int64_t kLargestShipTiles = 10;
constexpr std::size_t kLargestShipCells = 200;
/// There are few shapes so small, and the glider is one, so they get a short run at first sight.
constexpr std::size_t kTinyShipCells = 5;
constexpr std::int64_t kLongestTinyPeriod = 64;

/// Things with this many empty cells between them share no neighbour.
constexpr int kSafeGap = 2;

Reservation reserve_for_universe(const MemoryBudget& budget, int planes) {
  // Two copies of the cells, and the ash counter's two bitmaps, with their margins.
  const double bytes_for_cell = 0.5 * (planes + 1);
  Reservation memory(budget);
  memory.resize(bytes_for_cell * SoupUniverse::kSide * SoupUniverse::kSide, "a census");
  return memory;
}

/// How many looks ago `value` was last seen, or 0. Remembers it.
std::int64_t looks_since(std::vector<std::uint64_t>& seen, std::size_t remembered,
                         std::uint64_t value) {
  const auto recent = std::span(seen).last(std::min(seen.size(), remembered));
  const auto found = std::find(recent.rbegin(), recent.rend(), value);
  const std::int64_t looks = found == recent.rend() ? 0 : found - recent.rbegin() + 1;
  seen.push_back(value);
  return looks;
}

}  // namespace

Track<Area> SoupRunner::EscapedShip::track_at(std::int64_t time) const {
  const std::int64_t x = first_cell.x + floor_div(motion().dx * (time - since), motion().period);
  const std::int64_t y = first_cell.y + floor_div(motion().dy * (time - since), motion().period);
  const Area& track = shape->track;
  return {{x + track.left, y + track.top, x + track.right + 1, y + track.bottom + 1}, motion()};
}

Cells SoupRunner::EscapedShip::cells_at(std::int64_t time) const {
  const std::int64_t laps = (time - since) / motion().period;
  return moved(shape->cycle->phases[(time - since) % motion().period],
               first_cell.x + laps * motion().dx, first_cell.y + laps * motion().dy);
}

SoupRunner::SoupRunner(PatternRunner& runner, ObjectCache& cache)
    : runner_(runner),
      memory_(reserve_for_universe(runner.memory(), runner.bit_rule()->planes)),
      universe_(*runner.bit_rule(), chosen_simd()),
      cache_(cache),
      ash_counter_(runner, cache) {}

void SoupRunner::start(const Soup& soup) {
  universe_.clear();
  escaped_.clear();
  shapes_seen_.clear();
  states_seen_.clear();
  time_ = 0;
  for (int y = 0; y < Soup::kSide; ++y) universe_.set({kSoupCorner, kSoupCorner + y}, soup.rows[y]);
  universe_.wake({kSoupCorner, kSoupCorner, kSoupCorner + Soup::kSide, kSoupCorner + Soup::kSide});
}

bool SoupRunner::run(const Soup& soup, std::int64_t most, std::vector<std::uint32_t>& objects) {
  start(soup);
  if (!settle(most) || !ash_counter_.count(universe_, ash_period_, objects)) return false;
  time_ += 2;
  for (const EscapedShip& ship : escaped_) {
    for (const Shape::Member& member : ship.shape->members) objects.push_back(member.object);
  }
  return true;
}

bool SoupRunner::settle(std::int64_t most) {
  while (time_ < most) {
    time_ += kRoundLength;
    if (!universe_.run_round({kRoundLength}) && !recall_ships()) return false;
    ash_period_ = kSleepPeriod;
    if (universe_.is_asleep()) return true;
    if (time_ % kGenerationsBetweenLooks != 0) continue;
    if (time_ % kGenerationsBetweenCheckIns == 0) {
      runner_.check_in();
      if (universe_.count_occupied() > kMostTiles || universe_.count_awake() > kMostAwakeTiles)
        return false;
    }
    if (time_ % kGenerationsBetweenHashes == 0) {
      ash_period_ = kGenerationsBetweenHashes *
                    looks_since(states_seen_, kHashesRemembered, universe_.hash_of_awake());
      if (ash_period_ > 0) return true;
    }
    release_ships();
  }
  return false;
}

/// Cuts along empty rows and columns of tiles for as long as there are any.
void SoupRunner::find_islands(Area tiles, std::vector<Area>& islands) {
  const std::uint64_t wanted = SoupUniverse::columns_of(tiles);
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  for (std::int64_t y = tiles.top; y < tiles.bottom; ++y) {
    const std::uint64_t occupied = universe_.occupied(y) & wanted;
    columns |= occupied;
    rows |= std::uint64_t{occupied != 0} << y;
  }
  if (rows == 0) return;
  const auto end_of_first_run = [](std::uint64_t bits) {
    return std::countr_one(bits | (bits - 1));
  };
  const Area box{std::countr_zero(columns), std::countr_zero(rows), 64 - std::countl_zero(columns),
                 64 - std::countl_zero(rows)};
  if (const int cut = end_of_first_run(columns); cut < box.right) {
    find_islands({box.left, box.top, cut, box.bottom}, islands);
    find_islands({cut, box.top, box.right, box.bottom}, islands);
  } else if (const int row_cut = end_of_first_run(rows); row_cut < box.bottom) {
    find_islands({box.left, box.top, box.right, row_cut}, islands);
    find_islands({box.left, row_cut, box.right, box.bottom}, islands);
  } else {
    islands.push_back(box);
  }
}

Area SoupRunner::occupied_bounds() {
  islands_.clear();
  find_islands(universe_.reach(), islands_);
  Area all;
  for (const Area& island : islands_) all = hull(all, island);
  return all;
}

void SoupRunner::release_ships() {
  occupied_bounds();
  // A lone spaceship is rare and can wait, and young soups are all one island.
  if (islands_.size() == 1 && time_ % (4 * kGenerationsBetweenLooks) != 0) return;
  Area limits;
  leaving_.clear();
  for (const Area& island : islands_) {
    if (const std::optional<EscapedShip> ship = as_escaped_ship(island)) {
      leaving_.emplace_back(island, *ship);
    } else {
      limits = hull(limits, island);
    }
  }
  // A spaceship that has to stay widens the limits, so the others are then checked again.
  for (auto candidate = leaving_.begin(); candidate != leaving_.end();) {
    const EscapedShip& ship = candidate->second;
    const Track<Area> track = ship.track_at(time_);
    const auto misses = [&](const EscapedShip& other) {
      return &other == &ship || stay_apart(track, other.track_at(time_), kSafeGap);
    };
    if (is_clear(ship, limits) && std::ranges::all_of(escaped_, misses) &&
        std::ranges::all_of(leaving_, misses, &std::pair<Area, EscapedShip>::second)) {
      ++candidate;
    } else {
      limits = hull(limits, candidate->first);
      leaving_.erase(candidate);
      candidate = leaving_.begin();
    }
  }
  for (const auto& [island, ship] : leaving_) {
    universe_.erase(island);
    escaped_.push_back(ship);
  }
  universe_.set_limits(limits);
}

std::optional<SoupRunner::EscapedShip> SoupRunner::as_escaped_ship(const Area& island) {
  if (std::max(island.right - island.left, island.bottom - island.top) > kLargestShipTiles ||
      !universe_.is_all_awake(island))
    return std::nullopt;
  cells_.clear();
  universe_.list_cells(island, cells_);
  if (cells_.empty() || cells_.size() > kLargestShipCells) return std::nullopt;
  // Running a shape on its own is slow, so that is done only for one that this soup has shown
  // before. Cached shapes wait too, so that no result depends on the soups that came earlier.
  const PackedCell first = std::ranges::min(cells_);
  std::uint64_t hash = 0;
  for (const PackedCell cell : cells_) hash += mix(cell - first, 0);
  const bool is_tiny = cells_.size() <= kTinyShipCells;
  if (!is_tiny && looks_since(shapes_seen_, kLooksRemembered, hash) == 0) return std::nullopt;

  const std::int64_t longest = is_tiny ? kLongestTinyPeriod : kLongestShipPeriod;
  const Shape& shape = cache_.identify(universe_.unpack(cells_), longest);
  if (!shape.recurs_within(longest) || !shape.cycle->motion.moves()) return std::nullopt;
  return EscapedShip{&shape, position_of(first), time_};
}

bool SoupRunner::is_clear(const EscapedShip& ship, const Area& tiles) const {
  // Cells can spread beyond the tiles for a round before that is noticed, and for another before
  // the spaceship is put back.
  const Track<Area> danger{SoupUniverse::cells_of(tiles).grown(2 * kRoundLength), {}};
  return tiles.empty() || stay_apart(ship.track_at(time_), danger, kSafeGap);
}

/// Widens the limits to hold all cells, and puts back the spaceships that are no longer safe.
/// Returns false if the cells, or a spaceship that must come back, leave the universe.
bool SoupRunner::recall_ships() {
  for (;;) {
    const Area limits = occupied_bounds();
    if (!limits.empty() && !SoupUniverse::kInnerTiles.contains(limits)) return false;
    universe_.set_limits(limits);
    const auto threatened = std::ranges::find_if(
        escaped_, [&](const EscapedShip& ship) { return !is_clear(ship, limits); });
    if (threatened == escaped_.end()) return true;
    const Area track = threatened->track_at(time_).box;
    if (!SoupUniverse::cells_of(SoupUniverse::kInnerTiles.grown(-1)).contains(track)) return false;
    for (const auto [x, y, state] : threatened->cells_at(time_)) universe_.set({x, y}, 1, state);
    universe_.wake(track);
    escaped_.erase(threatened);
    states_seen_.clear();
  }
}

Pattern SoupRunner::placed(const Cells& cells) const {
  return pattern_of(cells).shifted(-kSoupCorner, -kSoupCorner).with_generation(time_);
}

Pattern SoupRunner::replay(const Soup& soup, std::int64_t generation) {
  start(soup);
  settle(generation);
  Cells all = universe_.cells_in(SoupUniverse::kAllTiles);
  for (const EscapedShip& ship : escaped_)
    std::ranges::copy(ship.cells_at(time_), std::back_inserter(all));
  return placed(all);
}

Settled SoupRunner::settled() {
  Settled result{{{placed(universe_.cells_in(SoupUniverse::kAllTiles)), {ash_period_, 0, 0}}}};
  for (const EscapedShip& ship : escaped_) {
    const auto same = std::ranges::find(result.parts, ship.motion(), &RecurringPart::recurrence);
    if (same == result.parts.end()) {
      result.parts.push_back({placed(ship.cells_at(time_)), ship.motion()});
    } else {
      same->cells = same->cells | placed(ship.cells_at(time_));
    }
  }
  return result;
}

}  // namespace gladder::life
