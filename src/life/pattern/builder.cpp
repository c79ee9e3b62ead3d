#include "pattern/builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "gladder/error.h"
#include "input_budget.h"
#include "pattern/bits.h"
#include "pattern/tree.h"
#include "platform/memory.h"

namespace gladder::life {
namespace {

/// A leaf of one plane with its share of the branches and of a builder's own records.
constexpr double kBytesPerLeaf = 400;

void refuse_if_too_many(double leaves) {
  // Small patterns, the usual ones, never pay for asking the system.
  if (leaves < 1e5) return;
  if (leaves < UINT32_MAX && leaves * kBytesPerLeaf < static_cast<double>(usable_memory())) return;
  throw LimitError(
      fmt::format("the pattern's cells need more than the {} of memory there is; "
                  "a large, regular pattern fits in a macrocell file",
                  describe_bytes(static_cast<double>(usable_memory()))));
}

/// Orders places so that each square of the quadtree is one run.
constexpr auto kZOrder = [](Position a, Position b) {
  const auto dx = static_cast<std::uint64_t>(a.x ^ b.x);
  const auto dy = static_cast<std::uint64_t>(a.y ^ b.y);
  const bool x_differs_higher = dy < dx && dy < (dx ^ dy);
  return x_differs_higher ? a.x < b.x : a.y < b.y;
};

}  // namespace

void LeafGrid::add(std::int64_t column, std::int64_t row, std::span<const Plane> planes) {
  if (interner_.is_futile()) interner_ = {};
  NodePtr leaf = interner_.leaf(planes);
  if (!leaf) return;
  refuse_if_too_many(static_cast<double>(entries_.size()));
  claim_append(entries_);
  claim_memory(kBytesPerLeaf + static_cast<double>(planes.size_bytes()));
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
      claim_memory(kBytesPerLeaf / 2);
      if (interner_.is_futile()) interner_ = {};
      entries_[parents++] = {parent, interner_.branch(std::move(quadrants))};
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

void Canvas::add_plane(Position leaf, int plane, std::uint32_t& number) {
  if (number == 0) {
    refuse_if_too_many(static_cast<double>(places_.size()));
    claim_append(places_);
    claim_memory(PlaceTable::kMostBytesPerPlace);
    places_.push_back(leaf);
    number = static_cast<std::uint32_t>(places_.size());
  }
  planes_.reserve(kMaxPlanes);
  if (plane >= std::ssize(planes_)) planes_.resize(plane + 1);
  claim_memory(1.1 * static_cast<double>((number - planes_[plane].size()) * sizeof(Plane)));
  planes_[plane].resize(number);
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
  refuse_if_too_many(static_cast<double>(length) / kLeafSide);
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
  LeafGrid grid;
  numbers_ = {};
  // Leaves are freed as they are copied, so that the cells are never held twice.
  for (const auto [x, y] : places_) {
    std::array<Plane, kMaxPlanes> leaf;
    for (std::size_t p = 0; p < planes_.size(); ++p) {
      leaf[p] = planes_[p].empty() ? Plane{} : planes_[p].front();
      if (!planes_[p].empty()) planes_[p].pop_front();
    }
    grid.add(x, y, std::span(leaf).first(planes_.size()));
  }
  return std::move(grid).finish(origin);
}

}  // namespace gladder::life
