#include "census/object_cache.h"

#include <algorithm>

#include "objects/splitter.h"

namespace gladder::life {
namespace {

Area track_of(const Cycle& cycle) {
  const auto [period, dx, dy] = cycle.motion;
  Area track;
  for (std::int64_t time = 0; time < period; ++time) {
    for (const auto [x, y] : cycle.phases[time]) {
      track = {std::min(track.left, x - ceil_div(dx * time, period)),
               std::min(track.top, y - ceil_div(dy * time, period)),
               std::max(track.right, x + 1 - floor_div(dx * time, period)),
               std::max(track.bottom, y + 1 - floor_div(dy * time, period))};
    }
  }
  return track;
}

std::size_t bytes_of(const Cluster& cluster, std::size_t cells) {
  std::size_t bytes = (2 * sizeof cluster) + (cells * sizeof(PackedCell));
  if (!cluster.cycle) return bytes;
  for (const Cells& phase : cluster.cycle->phases)
    bytes += sizeof(Cells) + (phase.capacity() * sizeof(Position));
  return bytes;
}

/// The cells in the corner of an 8×8 square, or 0 if they do not fit.
std::uint64_t as_word(std::span<const PackedCell> cells) {
  PackedCell first = cells[0];
  PackedCell left = 0xffff;
  for (const PackedCell cell : cells) {
    first = std::min(first, cell);
    left = std::min(left, cell & 0xffff);
  }
  const PackedCell corner = (first & ~0xffffU) | left;
  std::uint64_t word = 0;
  PackedCell reach = 0;
  for (const PackedCell cell : cells) {
    const PackedCell offset = cell - corner;
    word |= std::uint64_t{1} << ((offset >> 13 | offset) & 63);
    reach |= offset;
  }
  return (reach & ~pack(7, 7)) == 0 ? word : 0;
}

}  // namespace

std::size_t ObjectCache::KeyHash::operator()(const std::vector<PackedCell>& key) const noexcept {
  std::uint64_t hash = 0;
  for (const PackedCell cell : key) hash = (hash + cell) * 0x9e3779b97f4a7c15;
  return hash >> 32;
}

PackedCell ObjectCache::make_key(std::span<const PackedCell> cells) {
  key_.assign(cells.begin(), cells.end());
  std::ranges::sort(key_);
  const PackedCell first = key_[0];
  for (PackedCell& cell : key_) cell -= first;
  return first;
}

const Cluster* ObjectCache::find(std::span<const PackedCell> cells) {
  const std::uint64_t word = as_word(cells);
  SmallShape& recent = recent_[mix(word, 0) % recent_.size()];
  if (word != 0 && recent.cells == word) return recent.cluster;
  make_key(cells);
  const auto known = clusters_.find(key_);
  if (known == clusters_.end()) return nullptr;
  recent = {word, &known->second};
  return recent.cluster;
}

const Cluster& ObjectCache::identify(std::span<const PackedCell> cells,
                                     std::int64_t longest_period) {
  if (const Cluster* const known = find(cells); known != nullptr && known->cycle) return *known;
  const PackedCell first = make_key(cells);
  Cells own;
  for (const PackedCell offset : key_) {
    const Position cell = unpack(first + offset);
    own.push_back({cell.x - unpack(first).x, cell.y - unpack(first).y});
  }
  Cluster cluster;
  cluster.cycle = find_cycle(runner_, own, longest_period);
  if (cluster.cycle) {
    cluster.track = track_of(*cluster.cycle);
    cluster.objects = objects_in(*cluster.cycle);
  }
  memory_.assign(memory_.size() + bytes_of(cluster, key_.size()));
  return clusters_[key_] = std::move(cluster);
}

void ObjectCache::trim() {
  constexpr std::size_t kMostClusters = 100'000;
  // A small cache is worth its room even then.
  constexpr std::size_t kBytesAlwaysKept = std::size_t{1} << 20;
  const MemoryBudget& budget = memory_.budget();
  const bool is_short = memory_.size() > kBytesAlwaysKept && budget.used() > budget.limit() / 2;
  if (clusters_.size() <= kMostClusters && !is_short) return;
  memory_.assign(0);
  clusters_.clear();
  recent_ = {};
}

std::vector<std::uint32_t> ObjectCache::objects_in(const Cells& cells, std::int64_t period) {
  return cells.empty() ? std::vector<std::uint32_t>()
                       : objects_in(find_cycle(runner_, cells, period).value());
}

std::vector<std::uint32_t> ObjectCache::objects_in(const Cycle& cycle) {
  std::vector<std::uint32_t> objects;
  for (const SplitObject& object : split_into_objects(runner_, cycle)) {
    const auto [entry, is_new] = numbers_.try_emplace(object.apgcode, apgcodes_.size());
    if (is_new) apgcodes_.push_back(object.apgcode);
    objects.push_back(entry->second);
  }
  return objects;
}

}  // namespace gladder::life
