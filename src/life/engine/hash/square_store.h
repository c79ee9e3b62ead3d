#pragma once

// The squares that HashLife knows: each distinct one once, with what it last became.

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <span>

#include "engine/hash/record_table.h"
#include "engine/setup.h"

namespace gladder::life {

/// 0 is an empty square of any level. The top bit marks a leaf.
using SquareId = std::uint32_t;
inline constexpr SquareId kLeafBit = SquareId{1} << 31;

/// NW, NE, SW, SE.
using Four = std::array<SquareId, 4>;

/// What is remembered of a branch: its middle, some generations later.
struct Memo {
  /// Values of `stamp`. Higher ones stand for the shorter steps.
  static constexpr std::uint16_t kUnknown = 0;
  static constexpr std::uint16_t kInProgress = 1;
  static constexpr std::uint16_t kFullStep = 2;

  SquareId result = 0;
  std::uint16_t stamp = kUnknown;
  /// A bit for each of the last spans between collections in which the result was asked for again.
  std::uint16_t uses = 0;
};

class SquareStore {
 public:
  struct Cursors {
    RecordTable::Cursor branches;
    RecordTable::Cursor leaves;
  };

  /// `margin` is how many squares may still be added once `is_full` turns true.
  SquareStore(std::size_t leaf_words, std::size_t margin, const Setup& setup);

  [[nodiscard]] const Four& quadrants(SquareId branch) const {
    return *reinterpret_cast<const Four*>(branch_record(branch));
  }
  /// The quadrants of the square in the middle of four branches.
  [[nodiscard]] Four middle_of(const Four& parts) const {
    return {quadrants(parts[0])[3], quadrants(parts[1])[2], quadrants(parts[2])[1],
            quadrants(parts[3])[0]};
  }
  void prefetch(SquareId branch) const {
    __builtin_prefetch(branch_record(branch));
    __builtin_prefetch(branch_record(branch) + kBranchWords - 1);
  }
  [[nodiscard]] const std::uint64_t* cells(SquareId leaf) const {
    return leaves_.record(leaf & ~kLeafBit);
  }
  [[nodiscard]] Memo memo(SquareId branch) const {
    return std::bit_cast<Memo>(memo_word(branch).load(std::memory_order_acquire));
  }
  void remember(SquareId branch, Memo memo) {
    memo_word(branch).store(std::bit_cast<std::uint64_t>(memo), std::memory_order_release);
  }
  /// Marks a branch as in progress, unless another thread changed its memo from `seen` first.
  bool claim(SquareId branch, Memo seen) {
    auto expected = std::bit_cast<std::uint64_t>(seen);
    return memo_word(branch).compare_exchange_strong(
        expected, std::bit_cast<std::uint64_t>(Memo{.stamp = Memo::kInProgress}));
  }

  /// The ids of these squares, which are added if they are new.
  void find_branches(const Four* keys, std::span<SquareId> ids, Cursors& cursors, bool shared);
  void find_leaves(const std::uint64_t* keys, std::span<SquareId> ids, Cursors& cursors,
                   bool shared);
  /// For use by one thread alone.
  SquareId find_branch(const Four& parts, Cursors& cursors);

  /// How much of the fuller table is in use, from 0 to 1.
  [[nodiscard]] double fullness() const;
  [[nodiscard]] bool is_full() const { return is_full(branches_) || is_full(leaves_); }
  [[nodiscard]] std::size_t squares() const { return branches_.size() + leaves_.size(); }
  /// What it has reserved.
  [[nodiscard]] std::size_t bytes() const { return memory_.size(); }
  /// Whether the memory budget has ever kept the store from growing as it would.
  [[nodiscard]] bool has_met_limit() const { return has_met_limit_; }

  // The calls below are for one thread, and make every cursor invalid.

  /// Makes room if the memory budget allows. Ids stay as they are.
  bool grow();
  /// Drops all but the roots, the `working` squares with their results, and as many of the most
  /// used results as fit in `kept_share` of the store. Renumbers the roots.
  void collect(std::span<SquareId> roots, std::span<const SquareId> working, double kept_share);
  /// Gives back the room that is not in use.
  void shrink();

  /// The memory that a Pattern of `root` can take, and the making of it.
  [[nodiscard]] double bytes_as_pattern(SquareId root, int planes) const;

 private:
  static constexpr std::size_t kBranchWords = 3;

  [[nodiscard]] std::uint64_t* branch_record(SquareId branch) const {
    return branch_records_ + branch * kBranchWords;
  }
  [[nodiscard]] std::atomic_ref<std::uint64_t> memo_word(SquareId branch) const {
    return std::atomic_ref(branch_record(branch)[2]);
  }
  [[nodiscard]] bool is_full(const RecordTable& table) const {
    return table.size() + margin_ > table.capacity();
  }
  [[nodiscard]] double bytes_for(std::size_t branches, std::size_t leaves) const;
  void set_capacities(std::size_t branches, std::size_t leaves);

  RecordTable branches_;
  RecordTable leaves_;
  std::uint64_t* branch_records_ = nullptr;
  std::size_t leaf_words_;
  std::size_t margin_;
  Reservation memory_;
  bool has_met_limit_ = false;
};

}  // namespace gladder::life
