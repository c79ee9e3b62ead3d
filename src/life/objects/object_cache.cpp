#include "objects/object_cache.h"

#include <algorithm>

#include "objects/splitter.h"

namespace gladder::life {
namespace {

Area track_box_of(const Cycle& cycle) {
  const auto [period, dx, dy] = cycle.motion;
  Area track;
  for (std::int64_t time = 0; time < period; ++time) {
    for (const LiveCell& cell : cycle.phases[time]) {
      track = {std::min(track.left, cell.x - ceil_div(dx * time, period)),
               std::min(track.top, cell.y - ceil_div(dy * time, period)),
               std::max(track.right, cell.x + 1 - floor_div(dx * time, period)),
               std::max(track.bottom, cell.y + 1 - floor_div(dy * time, period))};
    }
  }
  return track;
}

std::size_t bytes_of(const Cells& cells) {
  return (2 * sizeof(Cells)) + (cells.capacity() * sizeof(LiveCell));
}

}  // namespace

std::size_t ObjectCache::CellsHash::operator()(const Cells& cells) const {
  std::uint64_t hash = 0;
  for (const auto [x, y, state] : cells) {
    const auto word = static_cast<std::uint64_t>(x) + (static_cast<std::uint64_t>(y) << 24U);
    hash = (hash + (word << 8U) + state) * 0x9e3779b97f4a7c15;
  }
  return mix(hash, 0);
}

const Shape& ObjectCache::identify(const Cells& cells, std::int64_t longest_period) {
  key_.resize(cells.size());
  std::ranges::transform(cells, key_.begin(), [first = cells[0]](const LiveCell& cell) {
    return LiveCell{cell.x - first.x, cell.y - first.y, cell.state};
  });
  const auto [entry, is_new] = shapes_.try_emplace(key_);
  auto& [key, shape] = *entry;
  if (is_new) count_memory(sizeof shape + bytes_of(key));
  if (!shape.cycle && shape.searched < longest_period) learn(key, longest_period, shape);
  return shape;
}

void ObjectCache::learn(const Cells& cells, std::int64_t longest_period, Shape& shape) {
  // Lists are the quicker for the few generations in which most objects recur.
  constexpr std::int64_t kListedPeriod = 4;
  constexpr std::size_t kMostListedCells = 1000;
  std::optional<Cycle> cycle;
  if (shape.searched == 0 && cells.size() <= kMostListedCells)
    cycle = find_cycle(runner_, cells, kListedPeriod, is_odd_);
  if (!cycle) {
    if (const auto motion = find_recurrence(runner_, pattern(cells), longest_period))
      cycle = find_cycle(runner_, cells, motion->period, is_odd_);
  }
  Shape learnt{.cycle = {}, .track = {}, .members = {}, .searched = longest_period};
  if (cycle) {
    std::size_t bytes = 0;
    for (SplitObject& object : split_into_objects(runner_, *cycle)) {
      bytes += bytes_of(object.cells);
      learnt.members.push_back(
          {number_of(object.apgcode), object.recurrence, std::move(object.cells)});
    }
    if (cycle->motion.moves()) {
      learnt.track = track_box_of(*cycle);
    } else {
      cycle->phases = std::vector<Cells>();
    }
    for (const Cells& phase : cycle->phases) bytes += bytes_of(phase);
    count_memory(bytes);
    learnt.cycle = std::move(cycle);
  }
  shape = std::move(learnt);
}

void ObjectCache::count_memory(std::size_t more) {
  memory_.resize(static_cast<double>(memory_.size() + more), "remembering the objects");
}

Pattern ObjectCache::pattern(const Cells& cells) const {
  return pattern_of(cells).with_generation(is_odd_ ? 1 : 0);
}

bool ObjectCache::trim() {
  constexpr std::size_t kMostShapes = 100'000;
  // A small cache is worth its room even then.
  constexpr std::size_t kBytesAlwaysKept = std::size_t{1} << 20;
  const MemoryBudget& budget = memory_.budget();
  const bool is_short = memory_.size() > kBytesAlwaysKept && budget.used() > budget.limit() / 2;
  if (shapes_.size() <= kMostShapes && !is_short) return false;
  memory_.assign(0);
  shapes_.clear();
  return true;
}

std::uint32_t ObjectCache::number_of(const std::string& apgcode) {
  const auto [entry, is_new] = numbers_.try_emplace(apgcode, apgcodes_.size());
  if (is_new) apgcodes_.push_back(apgcode);
  return entry->second;
}

}  // namespace gladder::life
