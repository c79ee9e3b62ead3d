#include "census/bestiary.h"

#include <algorithm>

namespace gladder::life {
namespace {

Area wake_of(const Cycle& cycle) {
  const auto [period, dx, dy] = cycle.motion;
  Area wake;
  for (std::int64_t time = 0; time < period; ++time) {
    for (const auto [x, y] : cycle.phases[time]) {
      wake = {std::min(wake.left, x - ceil_div(dx * time, period)),
              std::min(wake.top, y - ceil_div(dy * time, period)),
              std::max(wake.right, x + 1 - floor_div(dx * time, period)),
              std::max(wake.bottom, y + 1 - floor_div(dy * time, period))};
    }
  }
  return wake;
}

}  // namespace

std::size_t Bestiary::KeyHash::operator()(const std::vector<PackedCell>& key) const noexcept {
  std::uint64_t hash = 0;
  for (const PackedCell cell : key) hash = (hash + cell) * 0x9e3779b97f4a7c15;
  return hash >> 32;
}

const Species* Bestiary::find(std::span<const PackedCell> cells) {
  key_.resize(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) key_[i] = cells[i] - cells[0];
  const auto known = species_.find(key_);
  return known != species_.end() ? &known->second : nullptr;
}

const Species& Bestiary::study(std::span<const PackedCell> cells, std::int64_t longest_period) {
  if (const Species* const known = find(cells); known != nullptr && known->cycle) return *known;
  const Position first = unpack(cells[0]);
  Cells own;
  for (const PackedCell cell : cells)
    own.push_back({unpack(cell).x - first.x, unpack(cell).y - first.y});
  Species species;
  species.cycle = splitter_.find_cycle(own, longest_period);
  if (species.cycle) {
    species.wake = wake_of(*species.cycle);
    species.objects = objects_in(*species.cycle);
  }
  return species_[key_] = std::move(species);
}

void Bestiary::trim() {
  constexpr std::size_t kMostSpecies = 100'000;
  if (species_.size() > kMostSpecies) species_.clear();
}

std::vector<std::uint32_t> Bestiary::objects_in(const Cells& cells, std::int64_t period) {
  return cells.empty() ? std::vector<std::uint32_t>()
                       : objects_in(splitter_.find_cycle(cells, period).value());
}

std::vector<std::uint32_t> Bestiary::objects_in(const Cycle& cycle) {
  std::vector<std::uint32_t> objects;
  for (const std::string& code : splitter_.split(cycle)) {
    const auto [entry, is_new] = numbers_.try_emplace(code, apgcodes_.size());
    if (is_new) apgcodes_.push_back(code);
    objects.push_back(entry->second);
  }
  return objects;
}

}  // namespace gladder::life
