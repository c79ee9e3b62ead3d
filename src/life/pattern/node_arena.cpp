#include "pattern/node_arena.h"

#include <atomic>
#include <new>
#include <utility>

#include "platform/pages.h"

namespace gladder::life {
namespace {

/// A glider should not hold a whole block, so the first few nodes are allocated alone.
constexpr std::size_t kBytesAlone = 1024;
/// A node in a small block has its offset there as its tag, in words.
constexpr std::size_t kWordBytes = 8;
constexpr NodeArena::Tag kInLargeBlock = 255;
constexpr std::size_t kSmallBlock = kInLargeBlock * kWordBytes;
/// A large block lies at a multiple of its size. It goes straight back to the system, so that a
/// large pattern leaves nothing behind in the heap of the program that uses us.
constexpr std::size_t kLargeBlock = std::size_t{256} << 10;
/// Stands in for the count of a block's nodes while it is being filled.
constexpr std::int64_t kStillFilling = std::int64_t{1} << 40;

}  // namespace

struct NodeArena::Block {
  void drop(std::int64_t count) {
    if (nodes.fetch_sub(count, std::memory_order_acq_rel) != count) return;
    const Reservation held = std::move(memory);
    this->~Block();
    if (held.size() >= kLargeBlock) {
      unmap_pages(this, kLargeBlock);
    } else {
      operator delete(this);
    }
  }

  Reservation memory;
  std::atomic<std::int64_t> nodes = kStillFilling;
};

NodeArena::NodeArena(MemoryBudget budget, std::string_view subject)
    : budget_(std::move(budget)), subject_(subject) {}

NodeArena NodeArena::prepaid(MemoryBudget budget) { return NodeArena(std::move(budget), ""); }

NodeArena::NodeArena(NodeArena&& other) noexcept
    : budget_(std::move(other.budget_)),
      subject_(std::move(other.subject_)),
      total_bytes_(other.total_bytes_) {
  other.retire_block();
}

NodeArena::Slot NodeArena::allocate(std::size_t bytes) {
  if (total_bytes_ < kBytesAlone) {
    total_bytes_ += bytes;
    return {operator new(bytes), kAlone};
  }
  if (bytes > static_cast<std::size_t>(end_ - next_)) start_block();
  ++nodes_in_block_;
  last_ = std::exchange(next_, next_ + bytes);
  if (block_->memory.size() >= kLargeBlock) return {last_, kInLargeBlock};
  return {last_, static_cast<Tag>((last_ - reinterpret_cast<char*>(block_)) / kWordBytes)};
}

void NodeArena::free(Slot slot) {
  if (slot.tag == kAlone) return operator delete(slot.address);
  const std::size_t offset = slot.tag == kInLargeBlock
                                 ? reinterpret_cast<std::uintptr_t>(slot.address) % kLargeBlock
                                 : slot.tag * kWordBytes;
  reinterpret_cast<Block*>(static_cast<char*>(slot.address) - offset)->drop(1);
}

void NodeArena::start_block() {
  retire_block();
  const bool is_large = total_bytes_ >= kLargeBlock;
  const std::size_t bytes = is_large ? kLargeBlock : kSmallBlock;
  Reservation memory(budget_);
  reserve(memory, static_cast<double>(bytes));
  void* const start = is_large ? map_pages(bytes, bytes) : operator new(bytes);
  block_ = new (start) Block{std::move(memory)};
  last_ = next_ = static_cast<char*>(start) + sizeof(Block);
  end_ = static_cast<char*>(start) + bytes;
  total_bytes_ += bytes;
}

void NodeArena::retire_block() {
  if (block_ == nullptr) return;
  std::exchange(block_, nullptr)->drop(kStillFilling - std::exchange(nodes_in_block_, 0));
  last_ = next_ = end_ = nullptr;
}

void NodeArena::reserve(Reservation& scratch, double bytes) const {
  if (subject_.empty()) {
    scratch.assign(static_cast<std::size_t>(bytes));
  } else {
    scratch.resize(bytes, subject_);
  }
}

void NodeArena::require_room(double bytes) const {
  if (!subject_.empty() && !budget_.allows(bytes)) budget_.refuse(subject_);
}

}  // namespace gladder::life
