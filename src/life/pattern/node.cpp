#include "pattern/node.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>

#include "gladder/error.h"
#include "mix.h"
#include "pattern/bits.h"
#include "pattern/node_arena.h"

namespace gladder::life {
namespace {

/// Narrows the candidates a bit at a time, from the highest.
State highest_state_in(std::span<const Plane> planes) {
  Plane candidates;
  candidates.fill(~0U);
  unsigned state = 0;
  for (std::size_t bit = planes.size(); bit-- > 0;) {
    Plane narrowed;
    std::uint32_t any = 0;
    for (int y = 0; y < kLeafSide; ++y) any |= narrowed[y] = candidates[y] & planes[bit][y];
    if (any == 0) continue;
    candidates = narrowed;
    state |= 1U << bit;
  }
  return static_cast<State>(state);
}

constexpr std::uint32_t kInUse = 1U << 31;

bool same_content(const Node& a, const Node& b) {
  if (a.hash() != b.hash() || a.level() != b.level()) return false;
  return a.is_leaf() ? std::ranges::equal(a.planes(), b.planes()) : a.quadrants() == b.quadrants();
}

}  // namespace

Node* Node::create(std::size_t content_bytes, NodeArena* arena) {
  const std::size_t bytes = sizeof(Node) + content_bytes;
  const NodeArena::Slot slot = arena != nullptr
                                   ? arena->allocate(bytes)
                                   : NodeArena::Slot{operator new(bytes), NodeArena::kAlone};
  auto* const node = new (slot.address) Node;
  node->arena_tag_ = slot.tag;
  return node;
}

std::uint64_t Node::hash_of(std::span<const Plane> planes) {
  std::uint64_t hash = 0;
  for (const Plane& plane : planes) {
    const auto words = std::bit_cast<RowPairs>(plane);
    for (std::size_t i = 0; i < words.size(); i += 2) hash = mix(hash + words[i], words[i + 1]);
  }
  return hash;
}

std::uint64_t Node::hash_of(const std::array<std::uint64_t, 4>& parts, int level) {
  return mix(mix(parts[0], parts[1]) + level, mix(parts[2], parts[3]));
}

NodePtr Node::adopt(const Node* node) {
  NodePtr pointer;
  pointer.node_ = node;
  return pointer;
}

NodePtr Node::share(const Node* node) {
  if (node != nullptr) node->references_.fetch_add(1, std::memory_order_relaxed);
  return adopt(node);
}

NodePtr Node::leaf(std::span<const Plane> planes, NodeArena* arena) {
  const State highest = highest_state_in(planes);
  if (highest == 0) return {};
  planes = planes.first(std::bit_width(highest));

  Node* const node = create(planes.size_bytes(), arena);
  std::memcpy(static_cast<void*>(node + 1), planes.data(), planes.size_bytes());
  node->highest_state_ = highest;
  RowPairs live{};
  for (const Plane& plane : planes) {
    const auto words = std::bit_cast<RowPairs>(plane);
    for (std::size_t i = 0; i < words.size(); ++i) live[i] |= words[i];
  }
  node->hash_ = hash_of(planes);
  node->population_ = count_ones(live);
  return adopt(node);
}

NodePtr Node::branch(Quadrants quadrants, NodeArena* arena) {
  int level = 0;
  State highest = 0;
  std::uint64_t population = 0;
  std::array<std::uint64_t, 4> hashes{};
  for (std::size_t i = 0; i < 4; ++i) {
    if (!quadrants[i]) continue;
    level = quadrants[i]->level_ + 1;
    highest = std::max(highest, quadrants[i]->highest_state_);
    population += quadrants[i]->population_;
    hashes[i] = quadrants[i]->hash_;
  }
  if (level == 0) return {};
  if (level > kMaxLevel) {
    throw LimitError(fmt::format("the pattern would be more than 2^{} cells wide", kMaxLevel));
  }

  Node* const node = create(sizeof(Quadrants), arena);
  new (static_cast<void*>(node + 1)) Quadrants(std::move(quadrants));
  node->level_ = static_cast<std::uint16_t>(level);
  node->highest_state_ = highest;
  node->population_ = std::min(population, kManyCells);
  node->hash_ = hash_of(hashes, level);
  return adopt(node);
}

void Node::destroy() const {
  if (!is_leaf()) std::destroy_at(&quadrants());
  NodeArena::free({const_cast<Node*>(this), arena_tag_});
}

std::uint32_t Node::live_row(int y) const {
  std::uint32_t live = 0;
  for (const Plane& plane : planes()) live |= plane[y];
  return live;
}

State Node::state_at(int x, int y) const {
  unsigned state = 0;
  int bit = 0;
  for (const Plane& plane : planes()) state |= ((plane[y] >> x) & 1U) << bit++;
  return static_cast<State>(state);
}

std::span<const Plane> without_empty_planes(std::span<const Plane> planes) {
  while (!planes.empty() && planes.back() == Plane{}) planes = planes.first(planes.size() - 1);
  return planes;
}

NodePtr Interner::intern(NodePtr node, NodeArena* arena) {
  if (!node) return node;
  if (4 * kept_.size() >= 3 * slots_.size()) grow();
  const std::uint32_t hash = static_cast<std::uint32_t>(node->hash()) | kInUse;
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  for (; hashes_[slot] != 0; slot = (slot + 1) & mask) {
    if (hashes_[slot] == hash && same_content(*slots_[slot], *node)) {
      ++found_;
      node = {};
      if (arena != nullptr) arena->reuse_last();
      return Node::share(slots_[slot]);
    }
  }

  hashes_[slot] = hash;
  slots_[slot] = node.get();
  return kept_.emplace_back(std::move(node));
}

void Interner::grow() {
  const std::size_t size = std::max<std::size_t>(32, 2 * slots_.size());
  std::vector<const Node*> slots(size);
  std::vector<std::uint32_t> hashes(size);
  for (std::size_t old = 0; old < slots_.size(); ++old) {
    if (hashes_[old] == 0) continue;
    std::size_t slot = hashes_[old] & (size - 1);
    while (hashes[slot] != 0) slot = (slot + 1) & (size - 1);
    hashes[slot] = hashes_[old];
    slots[slot] = slots_[old];
  }
  slots_ = std::move(slots);
  hashes_ = std::move(hashes);
}

}  // namespace gladder::life
