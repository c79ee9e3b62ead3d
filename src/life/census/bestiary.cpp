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

std::size_t Bestiary::KeyHash::operator()(const std::vector<PackedCell>& key) const noexcept {
  std::uint64_t hash = 0;
  for (const PackedCell cell : key) hash = (hash + cell) * 0x9e3779b97f4a7c15;
  return hash >> 32;
}

PackedCell Bestiary::make_key(std::span<const PackedCell> cells) {
  key_.assign(cells.begin(), cells.end());
  std::ranges::sort(key_);
  const PackedCell first = key_[0];
  for (PackedCell& cell : key_) cell -= first;
  return first;
}

const Species* Bestiary::find(std::span<const PackedCell> cells) {
  const std::uint64_t word = as_word(cells);
  SmallShape& recent = recent_[mix(word, 0) % recent_.size()];
  if (word != 0 && recent.cells == word) return recent.species;
  make_key(cells);
  const auto known = species_.find(key_);
  if (known == species_.end()) return nullptr;
  recent = {word, &known->second};
  return recent.species;
}

const Species& Bestiary::study(std::span<const PackedCell> cells, std::int64_t longest_period) {
  if (const Species* const known = find(cells); known != nullptr && known->cycle) return *known;
  const PackedCell first = make_key(cells);
  Cells own;
  for (const PackedCell offset : key_) {
    const Position cell = unpack(first + offset);
    own.push_back({cell.x - unpack(first).x, cell.y - unpack(first).y});
  }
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
  if (species_.size() <= kMostSpecies) return;
  species_.clear();
  recent_ = {};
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
