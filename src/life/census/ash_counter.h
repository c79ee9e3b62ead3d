#pragma once

#include <cstdint>
#include <vector>

#include "census/ash_bitmap.h"
#include "objects/object_cache.h"

namespace gladder::life {

/// Counts the objects in a universe that has settled.
///
/// The envelope, which is the cells that are ever live, falls into clusters too far apart to share
/// a neighbour. Nearly every cluster is one that the cache knows.
class AshCounter {
 public:
  AshCounter(PatternRunner& runner, ObjectCache& cache);

  /// Leaves the universe as it is two generations later. Returns false if it does not recur within
  /// the even `period` after all.
  bool count(SoupUniverse& universe, std::int64_t period, std::vector<std::uint32_t>& objects);
  /// Call it when the cache has forgotten its shapes.
  void forget_shapes();

 private:
  struct KnownPatch {
    Patch cells;
    const Shape* shape = nullptr;
  };

  void add_to_envelope(const SoupUniverse& universe);
  bool trace_envelope(SoupUniverse& universe, std::int64_t period);
  /// Takes the cluster that has this cell out of both bitmaps.
  const Shape& take_cluster(const SoupUniverse& universe, PackedCell seed, std::int64_t period);
  /// The same for one that does not fit in a patch. It leaves the cells in `cluster_`.
  void take_large_cluster(PackedCell seed);

  PatternRunner& runner_;
  ObjectCache& cache_;
  /// In front of the cache, by hash.
  std::vector<KnownPatch> known_;
  /// Both are empty between calls.
  AshBitmap envelope_;
  AshBitmap phase_;
  std::vector<PackedCell> open_;
  std::vector<PackedCell> cluster_;
};

}  // namespace gladder::life
