#include "census/ash_counter.h"

#include <algorithm>

namespace gladder::life {
namespace {

constexpr std::size_t kKnownPatches = 2048;
/// Where a cluster's first cell is put in its patch. Most of the cluster lies below.
constexpr int kSeedX = 7;
constexpr int kSeedY = 4;

std::size_t slot_of(const Patch& patch) {
  const auto [a, b, c, d] = patch.words;
  return mix(a + (3 * b), c + (3 * d)) % kKnownPatches;
}

}  // namespace

AshCounter::AshCounter(PatternRunner& runner, ObjectCache& cache)
    : runner_(runner), cache_(cache), known_(kKnownPatches) {}

void AshCounter::forget_shapes() { std::ranges::fill(known_, KnownPatch()); }

void AshCounter::add_to_envelope(const SoupUniverse& universe) {
  universe.for_each_tile(SoupUniverse::kAllTiles,
                         [&](PackedCell corner, const auto& rows) { envelope_.add(corner, rows); });
}

/// Leaves out the phase at which it ends.
bool AshCounter::trace_envelope(SoupUniverse& universe, std::int64_t period) {
  const auto run_two = [&] {
    universe.run_round({1, false});
    add_to_envelope(universe);
    universe.run_round({1, true});
  };
  universe.restart();
  run_two();
  if (universe.is_asleep()) return true;
  const Cells first = universe.cells_in(SoupUniverse::kAllTiles);
  for (std::int64_t time = 0; time < period; time += 2) {
    runner_.check_in();
    add_to_envelope(universe);
    run_two();
    if (universe.cells_in(SoupUniverse::kAllTiles) == first) return true;
  }
  envelope_ = {};
  return false;
}

void AshCounter::take_large_cluster(PackedCell seed) {
  const Patch around = Patch::of_cell(2, 2).grown();
  for (open_.assign(1, seed); !open_.empty();) {
    const PackedCell corner = open_.back() - pack(2, 2);
    open_.pop_back();
    (envelope_.patch_at(corner) & around).list(corner, open_);
    (phase_.patch_at(corner) & around).list(corner, cluster_);
    envelope_.erase(corner, around);
    phase_.erase(corner, around);
  }
}

const Shape& AshCounter::take_cluster(const SoupUniverse& universe, PackedCell seed,
                                      std::int64_t period) {
  const auto identify = [&]() -> const Shape& {
    return cache_.identify(universe.unpack(cluster_), period);
  };
  const PackedCell corner = seed - pack(kSeedX, kSeedY);
  const Patch envelope = envelope_.patch_at(corner);
  Patch cluster = Patch::of_cell(kSeedX, kSeedY).grown() & envelope;
  for (Patch before; cluster != before;) {
    before = cluster;
    cluster = cluster.grown() & envelope;
  }
  cluster_.clear();
  if (!cluster.is_clear_of_rim()) {
    take_large_cluster(seed);
    return identify();
  }

  const Patch cells = phase_.patch_at(corner) & cluster;
  envelope_.erase(corner, cluster);
  phase_.erase(corner, cluster);
  // A patch does not tell states apart.
  KnownPatch& known = known_[slot_of(cells)];
  if (known.cells != cells || !universe.has_two_states()) {
    cells.list(corner, cluster_);
    known = {cells, &identify()};
  }
  return *known.shape;
}

bool AshCounter::count(SoupUniverse& universe, std::int64_t period,
                       std::vector<std::uint32_t>& objects) {
  if (!trace_envelope(universe, period)) return false;
  universe.for_each_tile(SoupUniverse::kAllTiles, [&](PackedCell corner, const auto& rows) {
    envelope_.add(corner, rows);
    phase_.add(corner, rows);
  });
  universe.for_each_corner(SoupUniverse::kAllTiles, [&](PackedCell corner) {
    while (const PackedCell seed = phase_.find_near(corner)) {
      for (const Shape::Member& member : take_cluster(universe, seed, period).members)
        objects.push_back(member.object);
    }
  });
  return true;
}

}  // namespace gladder::life
