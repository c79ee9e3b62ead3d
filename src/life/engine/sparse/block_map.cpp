#include "engine/sparse/block_map.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "engine/placement.h"

namespace gladder::life {

BlockMap::BlockMap(const Grid& grid, int planes, MemoryBound memory)
    : grid_(grid),
      planes_(planes),
      block_bytes_(sizeof(Block) + 2 * planes * sizeof(BlockPlane)),
      memory_(memory),
      empty_(block_bytes_) {
  static_assert(2 * sizeof(BlockPlane) % alignof(Block) == 0);
}

Block* BlockMap::find(Position place) const {
  const auto found = blocks_.find(place);
  return found != blocks_.end() ? found->second : nowhere();
}

Block* BlockMap::obtain(Position place) {
  if (Block* const known = find(place); known != nowhere()) return known;
  Block fresh;
  fresh.place = place;
  const Area whole{place.x * Block::kSide, place.y * Block::kSide, (place.x + 1) * Block::kSide,
                   (place.y + 1) * Block::kSide};
  if (grid_.contains(whole.grown(BlockPlane::kMargin))) {
    fresh.on_grid = kInnerTiles;
  } else {
    for (int row = 0; row < BlockPlane::kTiles; ++row) {
      for (int column = 0; column < BlockPlane::kTiles; ++column) {
        const Area tile = fresh.tile_area(column, row);
        if ((tile & grid_.area()).empty()) continue;
        fresh.on_grid |= tile_at(column, row);
        if (!grid_.contains(tile.grown(BlockPlane::kMargin))) fresh.at_edge |= tile_at(column, row);
      }
    }
    if (fresh.on_grid == 0) return nowhere();
  }

  if (spares_.empty()) add_spares();
  Block* const block = blocks_[place] = spares_.back();
  spares_.pop_back();
  new (block) Block(fresh);
  for (int i = 0; i < 9; ++i) block->around[i] = find({place.x + i % 3 - 1, place.y + i / 3 - 1});
  link(block, block);
  return block;
}

void BlockMap::link(Block* block, Block* replacement) {
  for (int i = 0; i < 9; ++i) {
    if (i != Block::kSelf && block->around[i] != nowhere())
      block->around[i]->around[8 - i] = replacement;
  }
}

void BlockMap::add_spares() {
  // Small patterns take small pages, and large ones whole huge pages.
  constexpr std::size_t kSmallChunk = std::size_t{128} << 10;
  constexpr std::size_t kLargeChunk = std::size_t{2} << 20;
  const std::size_t bytes = chunks_.size() < 4 ? kSmallChunk : kLargeChunk;
  // Room is kept for the Pattern that the blocks will become, with its drawing.
  const double leaves =
      static_cast<double>(blocks_.size()) * Block::kSide * Block::kSide / (kLeafSide * kLeafSide);
  if (!memory_.allows(static_cast<double>(bytes) + 1.5 * bytes_as_pattern(leaves, planes_))) {
    memory_.refuse("the pattern");
  }
  const Pages& chunk = chunks_.emplace_back(bytes);
  for (std::size_t i = bytes / block_bytes_; i-- > 0;) {
    spares_.push_back(reinterpret_cast<Block*>(chunk.as<char>() + i * block_bytes_));
  }
}

std::vector<Block*> BlockMap::all() const {
  std::vector<Block*> blocks;
  blocks.reserve(blocks_.size());
  for (const auto& [place, block] : blocks_) blocks.push_back(block);
  std::ranges::sort(blocks, {},
                    [](const Block* block) { return std::pair(block->place.y, block->place.x); });
  return blocks;
}

void BlockMap::recycle() {
  if (blocks_.size() < recycle_at_) return;
  spares_.reserve(spares_.size() + blocks_.size());
  std::erase_if(blocks_, [&](const auto& entry) {
    Block* const block = entry.second;
    if (block->awake != 0 ||
        std::memcmp(block + 1, nowhere() + 1, block_bytes_ - sizeof(Block)) != 0)
      return false;
    link(block, nowhere());
    spares_.push_back(block);
    return true;
  });
  recycle_at_ = blocks_.size() + blocks_.size() / 2 + 32;
}

}  // namespace gladder::life
