#include "pattern/builder.h"

#include <algorithm>
#include <bit>

#include "gladder/error.h"
#include "pattern/bits.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

/// Scratch memory is counted in steps of this, so that a small pattern never asks the budget.
constexpr double kScratchStep = 1 << 16;

/// Orders places so that each square of the quadtree is one run.
constexpr auto kZOrder = [](Position a, Position b) {
  const auto dx = static_cast<std::uint64_t>(a.x ^ b.x);
  const auto dy = static_cast<std::uint64_t>(a.y ^ b.y);
  const bool x_differs_higher = dy < dx && dy < (dx ^ dy);
  return x_differs_higher ? a.x < b.x : a.y < b.y;
};

}  // namespace

void LeafGrid::count_scratch(std::size_t entries) {
  const auto bytes = static_cast<double>(entries * sizeof(Entry) + interner_.bytes());
  if (bytes > static_cast<double>(scratch_.size()) + kScratchStep) arena_.reserve(scratch_, bytes);
}

void LeafGrid::expect(std::size_t leaves) {
  count_scratch(leaves);
  entries_.reserve(leaves);
}

void LeafGrid::add(std::int64_t column, std::int64_t row, std::span<const Plane> planes) {
  if (interner_.is_futile()) interner_ = {};
  NodePtr leaf = interner_.leaf(planes, &arena_);
  if (!leaf) return;
  count_scratch(entries_.size() < entries_.capacity() ? entries_.capacity() : 2 * entries_.size());
  entries_.push_back({{column, row}, std::move(leaf)});
}

Pattern LeafGrid::finish(const Point& origin) && {
  if (entries_.empty()) return {};
  Position least = entries_.front().place;
  for (const Entry& entry : entries_) {
    least = {std::min(least.x, entry.place.x), std::min(least.y, entry.place.y)};
  }
  for (Entry& entry : entries_) entry.place = {entry.place.x - least.x, entry.place.y - least.y};
  std::ranges::sort(entries_, kZOrder, &Entry::place);

  // Each round joins runs of siblings into their parents, which are then in order too.
  while (entries_.size() > 1) {
    std::size_t parents = 0;
    for (std::size_t i = 0; i < entries_.size();) {
      const auto parent_of = [](Position place) { return Position{place.x >> 1, place.y >> 1}; };
      const Position parent = parent_of(entries_[i].place);
      Quadrants quadrants;
      for (; i < entries_.size() && parent_of(entries_[i].place) == parent; ++i) {
        const Position place = entries_[i].place;
        quadrants[(place.x & 1) + 2 * (place.y & 1)] = std::move(entries_[i].node);
      }
      count_scratch(entries_.capacity());
      if (interner_.is_futile()) interner_ = {};
      entries_[parents++] = {parent, interner_.branch(std::move(quadrants), &arena_)};
    }
    entries_.resize(parents);
  }
  interner_ = {};
  return Tree::pattern(std::move(entries_.front().node), {origin.x + BigInt(least.x) * kLeafSide,
                                                          origin.y + BigInt(least.y) * kLeafSide});
}

inline Plane& Canvas::plane_at(Position leaf, int plane) {
  std::uint32_t& number = numbers_[leaf];
  if (number == 0 || plane >= std::ssize(planes_) || number > planes_[plane].size())
    add_plane(leaf, plane, number);
  return planes_[plane][number - 1];
}

double Canvas::scratch_bytes() const {
  std::size_t bytes = places_.capacity() * sizeof(Position);
  for (const PlaneList& list : planes_) bytes += list.bytes();
  return static_cast<double>(bytes) + numbers_.bytes();
}

void Canvas::add_plane(Position leaf, int plane, std::uint32_t& number) {
  if (number == 0) {
    if (places_.size() == UINT32_MAX) {
      throw LimitError("the pattern has too many cells to list; use a macrocell file");
    }
    places_.push_back(leaf);
    number = static_cast<std::uint32_t>(places_.size());
  }
  planes_.reserve(kMaxPlanes);
  if (plane >= std::ssize(planes_)) planes_.resize(plane + 1);
  const double bytes =
      scratch_bytes() + static_cast<double>((number - planes_[plane].size()) * sizeof(Plane));
  if (bytes > static_cast<double>(scratch_.size()) + kScratchStep) arena_.reserve(scratch_, bytes);
  planes_[plane].grow_to(number);
}

void Canvas::paint_aligned(Position leaf, int y, std::uint32_t bits, State state) {
  if (bits == 0) return;
  for (unsigned rest = state; rest != 0; rest &= rest - 1) {
    plane_at(leaf, std::countr_zero(rest))[y] |= bits;
  }
}

void Canvas::paint_bits(std::int64_t x, std::int64_t y, std::uint32_t bits, State state) {
  const Position leaf{x >> kLeafLevel, y >> kLeafLevel};
  const int row = static_cast<int>(y & (kLeafSide - 1));
  const std::uint64_t moved = std::uint64_t{bits} << (x & (kLeafSide - 1));
  paint_aligned(leaf, row, static_cast<std::uint32_t>(moved), state);
  paint_aligned({leaf.x + 1, leaf.y}, row, static_cast<std::uint32_t>(moved >> kLeafSide), state);
}

void Canvas::paint_rows(Position corner, std::span<const std::uint32_t> rows, int plane) {
  const auto shift = static_cast<int>(corner.x & (kLeafSide - 1));
  for (std::int64_t y = corner.y; !rows.empty();) {
    const auto top = static_cast<std::size_t>(y & (kLeafSide - 1));
    const auto part = rows.first(std::min(rows.size(), kLeafSide - top));
    std::uint64_t columns = 0;
    for (const std::uint64_t row : part) columns |= row << shift;
    for (int east = 0; east < 2; ++east) {
      if (static_cast<std::uint32_t>(columns >> east * kLeafSide) == 0) continue;
      Plane& target = plane_at({(corner.x >> kLeafLevel) + east, y >> kLeafLevel}, plane);
      for (std::size_t i = 0; i < part.size(); ++i)
        target[top + i] |= std::uint64_t{part[i]} << shift >> east * kLeafSide;
    }
    y += std::ssize(part);
    rows = rows.subspan(part.size());
  }
}

void Canvas::paint_run(std::int64_t x, std::int64_t y, std::int64_t length, State state) {
  if (state == 0) return;
  // A run that no budget could hold is refused at once. Other rows may have made its leaves
  // already.
  const std::int64_t unmade = (length / kLeafSide) - std::ssize(places_);
  if (unmade > kLeafSide) arena_.require_room(static_cast<double>(unmade) * sizeof(Plane));
  for (std::int64_t done = 0; done < length; done += kLeafSide) {
    paint_bits(x + done, y, static_cast<std::uint32_t>(low_bits(length - done)), state);
  }
}

void Canvas::paint_states(std::int64_t x, std::int64_t y, std::span<const State> states) {
  for (std::size_t done = 0; done < states.size(); done += kLeafSide) {
    std::array<State, kLeafSide> chunk{};
    std::copy_n(&states[done], std::min(chunk.size(), states.size() - done), chunk.begin());
    unsigned used_planes = 0;
    for (const State state : chunk) used_planes |= state;
    for (; used_planes != 0; used_planes &= used_planes - 1) {
      const int plane = std::countr_zero(used_planes);
      paint_bits(x + static_cast<std::int64_t>(done), y, pack_plane(chunk.data(), plane),
                 static_cast<State>(1U << plane));
    }
  }
}

Pattern Canvas::finish(const Point& origin) && {
  numbers_ = {};
  LeafGrid grid(std::move(arena_));
  grid.expect(places_.size());
  // Leaves are freed as they are copied, so that the cells are never held twice.
  for (std::size_t index = 0; index < places_.size(); ++index) {
    std::array<Plane, kMaxPlanes> leaf;
    for (std::size_t p = 0; p < planes_.size(); ++p) leaf[p] = planes_[p].take(index);
    scratch_.assign(std::min(scratch_.size(), static_cast<std::size_t>(scratch_bytes())));
    grid.add(places_[index].x, places_[index].y, std::span(leaf).first(planes_.size()));
  }
  return std::move(grid).finish(origin);
}

}  // namespace gladder::life
