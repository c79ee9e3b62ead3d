#pragma once

// The quadtree behind Pattern. Nodes are immutable and reference-counted, so any number of patterns
// and threads can share them with no store to lock or collect. A null pointer is an empty square of
// any size, and no node is ever empty.

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "gladder/life/geometry.h"

namespace gladder::life {

/// A node of level k is a square of side 2^k.
inline constexpr int kLeafLevel = 5;
inline constexpr int kLeafSide = 1 << kLeafLevel;
/// Walks recurse once for each level, so the depth is bounded.
inline constexpr int kMaxLevel = 4096;
inline constexpr int kMaxPlanes = 8;

/// One bit of the state of each cell in a leaf: bit x of word y.
using Plane = std::array<std::uint32_t, kLeafSide>;

class Node;
class NodeArena;

class NodePtr {
 public:
  NodePtr() = default;
  NodePtr(const NodePtr& other) noexcept;
  NodePtr(NodePtr&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  NodePtr& operator=(NodePtr other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~NodePtr();

  [[nodiscard]] const Node* get() const { return node_; }
  const Node* operator->() const { return node_; }
  const Node& operator*() const { return *node_; }
  explicit operator bool() const { return node_ != nullptr; }
  friend bool operator==(const NodePtr&, const NodePtr&) = default;

 private:
  friend Node;
  const Node* node_ = nullptr;
};

/// NW, NE, SW, SE: bit 0 of the index is east, bit 1 is south.
using Quadrants = std::array<NodePtr, 4>;

class Node {
 public:
  /// `population()` saturates at this value.
  static constexpr std::uint64_t kManyCells = std::uint64_t{1} << 61;

  /// Lowest bit first. Null if no cell is live. Without an arena, no budget counts the node.
  [[nodiscard]] static NodePtr leaf(std::span<const Plane> planes, NodeArena* arena = nullptr);
  /// Null if all four are. Throws LimitError beyond kMaxLevel.
  [[nodiscard]] static NodePtr branch(Quadrants quadrants, NodeArena* arena = nullptr);
  /// Another reference to a node that is alive, or null.
  [[nodiscard]] static NodePtr share(const Node* node);

  /// What `hash` would give for a node of this content.
  [[nodiscard]] static std::uint64_t hash_of(std::span<const Plane> planes);
  [[nodiscard]] static std::uint64_t hash_of(const std::array<std::uint64_t, 4>& parts, int level);

  [[nodiscard]] int level() const { return level_; }
  [[nodiscard]] bool is_leaf() const { return level_ == kLeafLevel; }
  [[nodiscard]] State highest_state() const { return highest_state_; }
  [[nodiscard]] std::uint64_t population() const { return population_; }
  /// Of the content: equal for equal squares, whoever built them.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  /// False if only one parent refers to this node, so that a walk need not remember it.
  [[nodiscard]] bool is_shared() const { return references_.load(std::memory_order_relaxed) > 1; }

  /// Of a leaf: as many planes as its highest state has bits.
  [[nodiscard]] std::span<const Plane> planes() const {
    return {reinterpret_cast<const Plane*>(this + 1),
            static_cast<std::size_t>(std::bit_width(highest_state_))};
  }
  /// Of a leaf: which cells in a row are live.
  [[nodiscard]] std::uint32_t live_row(int y) const;
  /// Of a leaf.
  [[nodiscard]] State state_at(int x, int y) const;
  /// Of a branch.
  [[nodiscard]] const Quadrants& quadrants() const {
    return *reinterpret_cast<const Quadrants*>(this + 1);
  }

 private:
  friend NodePtr;

  Node() = default;
  static Node* create(std::size_t content_bytes, NodeArena* arena);
  static NodePtr adopt(const Node* node);
  void destroy() const;

  mutable std::atomic<std::uint32_t> references_ = 1;
  std::uint16_t level_ = kLeafLevel;
  State highest_state_ = 0;
  std::uint8_t arena_tag_ = 0;
  std::uint64_t population_ = 0;
  std::uint64_t hash_ = 0;
  // The planes or the quadrants follow in the same allocation.
};

inline NodePtr::NodePtr(const NodePtr& other) noexcept : node_(other.node_) {
  if (node_ != nullptr) node_->references_.fetch_add(1, std::memory_order_relaxed);
}

inline NodePtr::~NodePtr() {
  if (node_ != nullptr && node_->references_.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    node_->destroy();
  }
}

inline const Node* quadrant_of(const Node* node, int index) {
  return node != nullptr ? node->quadrants()[index].get() : nullptr;
}

/// The planes up to the last that has a live cell, which are those that a leaf keeps.
[[nodiscard]] std::span<const Plane> without_empty_planes(std::span<const Plane> planes);

/// Makes nodes, returning the same one for the same content. Equal branches are recognised if their
/// quadrants came from this interner too.
class Interner {
 public:
  [[nodiscard]] NodePtr leaf(std::span<const Plane> planes, NodeArena* arena = nullptr) {
    return intern(Node::leaf(planes, arena), arena);
  }
  [[nodiscard]] NodePtr branch(Quadrants quadrants, NodeArena* arena = nullptr) {
    return intern(Node::branch(std::move(quadrants), arena), arena);
  }
  /// The memory of its tables, and what they need as they next grow.
  [[nodiscard]] std::size_t bytes() const { return 48 * slots_.size(); }
  /// Whether it has outgrown the cache, though next to nothing has come twice.
  [[nodiscard]] bool is_futile() const {
    return kept_.size() > 24'000 && found_ < kept_.size() / 16;
  }

 private:
  NodePtr intern(NodePtr node, NodeArena* arena);
  void grow();

  /// Some of the hash is kept beside each node, so that a probe or a move need not visit it.
  std::vector<const Node*> slots_;
  std::vector<std::uint32_t> hashes_;
  std::vector<NodePtr> kept_;
  std::size_t found_ = 0;
};

}  // namespace gladder::life
