// A spaceship that leaves would keep tiles awake for as long as the soup lives, so it is taken out.
// That is exact, not a guess: a spaceship stays out only while it is drawing away from the box of
// everything in the dish and from the other spaceships. If the box grows to threaten it, it is put
// back where it would have been.

#include "census/culture.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "census/soups.h"
#include "pattern/node.h"

namespace gladder::life {
namespace {

constexpr int kRoundLength = TilePlane::kMargin;
constexpr int kGenerationsBetweenLooks = 48;
/// Few soups end with longer periods than those that sleep, so that is checked less often.
constexpr int kGenerationsBetweenHashes = 2 * kGenerationsBetweenLooks;
/// What the dish puts to sleep recurs within this many generations.
constexpr int kSleepPeriod = 2 * kRoundLength;
constexpr std::size_t kLooksRemembered = 32;
constexpr std::int64_t kLongestShipPeriod = kGenerationsBetweenLooks * kLooksRemembered;
constexpr std::int64_t kLargestShipTiles = 10;
constexpr std::size_t kLargestShipCells = 200;
/// There are few shapes so small, and the glider is one, so they get a short study at first sight.
constexpr std::size_t kTinyShipCells = 5;
constexpr std::int64_t kLongestTinyPeriod = 64;

/// Whether two boxes, with room between them for their neighbours, are apart and not closing.
bool stay_apart(const Area& a, const Recurrence& of_a, const Area& b, const Recurrence& of_b) {
  const std::int64_t across = of_b.dx * of_a.period - of_a.dx * of_b.period;
  const std::int64_t down = of_b.dy * of_a.period - of_a.dy * of_b.period;
  return (a.right + 2 <= b.left && across >= 0) || (b.right + 2 <= a.left && across <= 0) ||
         (a.bottom + 2 <= b.top && down >= 0) || (b.bottom + 2 <= a.top && down <= 0);
}

/// How many looks ago `value` was last seen, or 0. Remembers it.
std::int64_t looks_since(std::vector<std::uint64_t>& seen, std::uint64_t value) {
  const auto recent = std::span(seen).last(std::min(seen.size(), kLooksRemembered));
  const auto found = std::find(recent.rbegin(), recent.rend(), value);
  const std::int64_t looks = found == recent.rend() ? 0 : found - recent.rbegin() + 1;
  seen.push_back(value);
  return looks;
}

}  // namespace

Area Culture::Flight::wake_at(std::int64_t time) const {
  const std::int64_t x = first_cell.x + floor_div(motion().dx * (time - since), motion().period);
  const std::int64_t y = first_cell.y + floor_div(motion().dy * (time - since), motion().period);
  const Area& wake = species->wake;
  return {x + wake.left, y + wake.top, x + wake.right + 1, y + wake.bottom + 1};
}

Cells Culture::Flight::cells_at(std::int64_t time) const {
  const std::int64_t laps = (time - since) / motion().period;
  Cells cells = species->cycle->phases[(time - since) % motion().period];
  for (Position& cell : cells)
    cell = {cell.x + first_cell.x + laps * motion().dx, cell.y + first_cell.y + laps * motion().dy};
  return cells;
}

Culture::Culture(const SquareTransition& rule, Bestiary& bestiary)
    : dish_(rule, chosen_simd()), bestiary_(bestiary), ash_counter_(bestiary) {}

bool Culture::run(std::span<const Position> soup, std::int64_t most,
                  std::vector<std::uint32_t>& objects) {
  dish_.clear();
  bestiary_.trim();
  flights_.clear();
  shapes_seen_.clear();
  states_seen_.clear();
  time_ = 0;
  Plane rows{};
  for (const auto [x, y] : soup) rows[y] |= 1U << x;
  for (int y = 0; y < kLargestSoup; ++y) dish_.set({kSoupCorner, kSoupCorner + y}, rows[y]);
  dish_.wake({kSoupCorner, kSoupCorner, kSoupCorner + kLargestSoup, kSoupCorner + kLargestSoup});

  if (!settle(most) || !ash_counter_.count(dish_, ash_period_, objects)) return false;
  for (const Flight& flight : flights_)
    objects.insert(objects.end(), flight.species->objects.begin(), flight.species->objects.end());
  return true;
}

bool Culture::settle(std::int64_t most) {
  while (time_ < most) {
    time_ += kRoundLength;
    if (!dish_.run_round(kRoundLength) && !recall_ships()) return false;
    ash_period_ = kSleepPeriod;
    if (dish_.is_asleep()) return true;
    if (time_ % kGenerationsBetweenLooks != 0) continue;
    if (time_ % kGenerationsBetweenHashes == 0) {
      ash_period_ = kGenerationsBetweenHashes * looks_since(states_seen_, dish_.hash_of_awake());
      if (ash_period_ > 0) return true;
    }
    release_ships();
  }
  return false;
}

/// Cuts along empty rows and columns of tiles for as long as there are any.
void Culture::find_islands(Area tiles, std::vector<Area>& islands) {
  const std::uint64_t wanted = Dish::columns_of(tiles);
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  for (std::int64_t y = tiles.top; y < tiles.bottom; ++y) {
    const std::uint64_t occupied = dish_.occupied(y) & wanted;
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

Area Culture::occupied_bounds() {
  islands_.clear();
  find_islands(dish_.reach(), islands_);
  Area all;
  for (const Area& island : islands_) all = hull(all, island);
  return all;
}

void Culture::release_ships() {
  occupied_bounds();
  // A lone spaceship is rare and can wait, and young soups are all one island.
  if (islands_.size() == 1 && time_ % (4 * kGenerationsBetweenLooks) != 0) return;
  Area fence;
  leaving_.clear();
  for (const Area& island : islands_) {
    if (const std::optional<Flight> flight = as_flight(island)) {
      leaving_.emplace_back(island, *flight);
    } else {
      fence = hull(fence, island);
    }
  }
  // One that has to stay widens the fence, and that may keep others in.
  for (auto ship = leaving_.begin(); ship != leaving_.end();) {
    const Flight& flight = ship->second;
    const Area wake = flight.wake_at(time_);
    const auto misses = [&](const Flight& other) {
      return &other == &flight ||
             stay_apart(wake, flight.motion(), other.wake_at(time_), other.motion());
    };
    if (is_clear(flight, fence) && std::ranges::all_of(flights_, misses) &&
        std::ranges::all_of(leaving_, misses, &std::pair<Area, Flight>::second)) {
      ++ship;
    } else {
      fence = hull(fence, ship->first);
      leaving_.erase(ship);
      ship = leaving_.begin();
    }
  }
  for (const auto& [island, flight] : leaving_) {
    dish_.erase(island);
    flights_.push_back(flight);
  }
  dish_.set_fence(fence);
}

std::optional<Culture::Flight> Culture::as_flight(const Area& island) {
  if (std::max(island.right - island.left, island.bottom - island.top) > kLargestShipTiles ||
      !dish_.is_all_awake(island))
    return std::nullopt;
  cells_.clear();
  dish_.list_cells(island, cells_);
  if (cells_.empty() || cells_.size() > kLargestShipCells) return std::nullopt;
  // Studying a shape is slow, so it waits until the shape has come back. The wait is the same for a
  // shape that is known, so that no result depends on the soups that came before.
  const PackedCell first = std::ranges::min(cells_);
  std::uint64_t shape = 0;
  for (const PackedCell cell : cells_) shape += mix(cell - first, 0);
  const bool is_tiny = cells_.size() <= kTinyShipCells;
  if (!is_tiny && looks_since(shapes_seen_, shape) == 0) return std::nullopt;

  const Species* species = bestiary_.find(cells_);
  if (species == nullptr)
    species = &bestiary_.study(cells_, is_tiny ? kLongestTinyPeriod : kLongestShipPeriod);
  if (!species->cycle || !species->cycle->motion.moves()) return std::nullopt;
  return Flight{species, unpack(first), time_};
}

bool Culture::is_clear(const Flight& flight, const Area& tiles) const {
  // The dish is seen once a round, and cells can stray from the tiles in between, twice over before
  // a spaceship is put back.
  return tiles.empty() || stay_apart(flight.wake_at(time_), flight.motion(),
                                     Dish::cells_of(tiles).grown(2 * kRoundLength), {});
}

/// Moves the fence. Returns false if the cells, or a spaceship that must come back, leave the dish.
bool Culture::recall_ships() {
  for (;;) {
    const Area fence = occupied_bounds();
    if (!fence.empty() && !Dish::kInnerTiles.contains(fence)) return false;
    dish_.set_fence(fence);
    const auto threatened = std::ranges::find_if(
        flights_, [&](const Flight& flight) { return !is_clear(flight, fence); });
    if (threatened == flights_.end()) return true;
    const Area wake = threatened->wake_at(time_);
    if (!Dish::cells_of(Dish::kInnerTiles.grown(-1)).contains(wake)) return false;
    for (const Position cell : threatened->cells_at(time_)) dish_.set(cell, 1);
    dish_.wake(wake);
    flights_.erase(threatened);
    states_seen_.clear();
  }
}

Settled Culture::settled() const {
  const auto placed = [&](const Cells& cells) {
    return pattern_of(cells).shifted(-kSoupCorner, -kSoupCorner).with_generation(time_);
  };
  Cells ash;
  for (const PackedCell cell : ash_counter_.cells()) ash.push_back(unpack(cell));
  Settled result{{{placed(ash), {ash_period_, 0, 0}}}};
  for (const Flight& flight : flights_) {
    const auto same = std::ranges::find(result.parts, flight.motion(), &Settled::Part::recurrence);
    if (same == result.parts.end()) {
      result.parts.push_back({placed(flight.cells_at(time_)), flight.motion()});
    } else {
      same->cells = same->cells | placed(flight.cells_at(time_));
    }
  }
  return result;
}

}  // namespace gladder::life
