// The sparse engine for rules on a 3×3 square.
//
// A round runs each awake tile for four generations, from one copy of the cells into the other,
// which held the round before last. A tile wakes only if a cell in its window differed from that.
// Otherwise the other copy already holds its next state, so whatever is empty, still, or of period
// 2, 4 or 8 is never touched.

#include <bit>
#include <vector>

#include "engine/counted_stepper.h"
#include "engine/engines.h"
#include "engine/placement.h"
#include "engine/sparse/block_map.h"
#include "engine/sparse/edge_tiles.h"
#include "pattern/bits.h"
#include "pattern/builder.h"

namespace gladder::life {
namespace {

/// The baseline CPU has no instruction for this, and the library's function is a call.
constexpr std::size_t count_of(TileSet tiles) {
  tiles -= tiles >> 1 & 0x5555555555555555;
  tiles = (tiles & 0x3333333333333333) + (tiles >> 2 & 0x3333333333333333);
  return ((tiles + (tiles >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

class SparseBits final : public CountedStepper {
 public:
  explicit SparseBits(const Setup& setup)
      : setup_(setup),
        rule_(std::get<SquareTransition>(transition_of(setup.rule)), setup.topology.is_literal()),
        kernel_(WindowKernel::get(setup.simd)),
        grid_(setup.topology),
        round_length_(grid_.ghosts_keep_pace() ? BlockPlane::kMargin : 1),
        woken_across_edges_(setup.threads.count()) {}

 private:
  /// Blocks in one item of work for a thread, and the tiles that repay waking the threads.
  static constexpr std::size_t kBlocksPerItem = 16;
  static constexpr std::size_t kTilesWorthThreads = 600;

  static constexpr std::size_t kTilesBetweenPolls = 2000;

  void load_cells(const Pattern& pattern) override {
    blocks_.emplace(grid_, rule_.planes, setup_.memory);
    origin_ = local_origin(pattern, setup_.topology);
    owed_ = 0;
    odd_ = generation_is_odd();
    sleep_is_known_ = false;
    for_each_placed_leaf(pattern, origin_,
                         [&](Position corner, const Node& leaf) { paint_leaf(corner, leaf); });
  }

  void paint_leaf(Position corner, const Node& leaf) {
    constexpr int kTile = BlockPlane::kTileSide;
    for (std::int64_t tile = floor_div(corner.x, kTile); tile * kTile < corner.x + kLeafSide;
         ++tile) {
      const auto column = static_cast<int>(floor_mod(tile, BlockPlane::kTiles));
      // From bit 32 on, so that the shift is never negative.
      const std::int64_t shift = kLeafSide + tile * kTile - corner.x - BlockPlane::kMargin;
      for (std::int64_t y = corner.y; y < corner.y + kLeafSide;) {
        const Position place{floor_div(tile, BlockPlane::kTiles), floor_div(y, Block::kSide)};
        Block* block = nullptr;
        for (; y < std::min(corner.y + kLeafSide, (place.y + 1) * Block::kSide); ++y) {
          const int index = BlockPlane::index(column, static_cast<int>(y - place.y * Block::kSide));
          for (std::size_t p = 0; p < leaf.planes().size(); ++p) {
            const std::uint64_t row = std::uint64_t{leaf.planes()[p][y - corner.y]} << kLeafSide;
            const auto bits = static_cast<std::uint32_t>(row >> shift) & BlockPlane::kTileBits;
            if (bits == 0) continue;
            if (block == nullptr) block = blocks_->obtain(place);
            block->planes(copy_, rule_.planes)[p].words[index] |= bits;
          }
        }
      }
    }
  }

  Pattern cells() override {
    if (owed_ > 0) {
      // A short round moves even the tiles that are asleep.
      sleep_is_known_ = false;
      run_round(owed_);
      owed_ = 0;
    }
    Canvas canvas;
    for (Block* const block : blocks_->all()) {
      for (int p = 0; p < rule_.planes; ++p) {
        const BlockPlane& plane = block->planes(copy_, rule_.planes)[p];
        for (int y = 0; y < Block::kSide; ++y) {
          for (int column = 0; column < BlockPlane::kTiles; ++column) {
            const std::uint32_t bits =
                plane.words[BlockPlane::index(column, y)] >> BlockPlane::kMargin;
            if (bits == 0) continue;
            const Area tile = block->tile_area(column, 0);
            canvas.paint_bits(tile.left, tile.top + y, bits, static_cast<State>(1U << p));
          }
        }
      }
    }
    return std::move(canvas).finish(origin_);
  }

  /// Generations short of a round are owed until someone looks, since a short round wakes all.
  std::int64_t run_some(std::int64_t most, const std::function<bool()>& /*go_on*/) override {
    std::int64_t done = 0;

    for (std::size_t tiles = 0; tiles < kTilesBetweenPolls && done < most;) {
      const int wanted = round_length_ - owed_;
      if (most - done < wanted) {
        owed_ += static_cast<int>(most - done);
        return most;
      }
      try {
        tiles += run_round(round_length_) + kBlocksPerItem;
      } catch (...) {
        // The rounds so far must be counted first; the next call meets the same failure.
        if (done == 0) throw;
        break;
      }
      owed_ = 0;
      done += wanted;
    }
    return done;
  }

  [[nodiscard]] bool is_repeating() const override { return sleep_is_known_ && awake_tiles_ == 0; }

  /// Returns the number of tiles run. If it throws, the cells are as they were.
  std::size_t run_round(int generations) {
    const bool first = !sleep_is_known_;
    if (first) find_occupied_tiles();
    sleep_is_known_ = false;
    deliver_wakes();
    blocks_->recycle();
    run_awake_tiles(generations);
    // A rule that alternates may rest for one generation and still move in the next.
    for (std::size_t i = 0; first && i < awake_.size(); ++i) affected_[i] |= awake_[i]->awake;
    if (generations == round_length_) sleep_is_known_ = true;
    odd_ = odd_ != (generations % 2 == 1);
    return awake_tiles_;
  }

  /// Runs no generations into an empty copy, which marks the tiles that have any cell in sight.
  void find_occupied_tiles() {
    awake_ = blocks_->all();
    for (Block* const block : awake_) {
      std::fill_n(block->planes(1 - copy_, rule_.planes), rule_.planes, BlockPlane{});
      block->awake = block->on_grid;
    }
    awake_tiles_ = awake_.size() * std::popcount(kInnerTiles);
    run_awake_tiles(0);
  }

  void run_awake_tiles(int generations) {
    affected_.resize(awake_.size());
    for (auto& tiles : woken_across_edges_) tiles.clear();
    const Stride stride{generations, odd_};

    const std::size_t items = (awake_.size() + kBlocksPerItem - 1) / kBlocksPerItem;
    if (awake_tiles_ < kTilesWorthThreads || setup_.threads.count() == 1) {
      for (std::size_t item = 0; item < items; ++item) run_blocks(item * kBlocksPerItem, stride, 0);
    } else {
      setup_.threads.for_each(items, [&](std::size_t item, int worker) {
        run_blocks(item * kBlocksPerItem, stride, worker);
      });
    }
    copy_ = 1 - copy_;
  }

  void run_blocks(std::size_t first, Stride stride, int worker) {
    const std::span blocks =
        std::span(awake_).subspan(first, std::min(kBlocksPerItem, awake_.size() - first));
    const int copy = copy_;
    const int planes = rule_.planes;

    std::array<BlockJob, kBlocksPerItem> jobs;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      Block& block = *blocks[i];
#pragma GCC unroll 9
      for (int j = 0; j < 9; ++j) jobs[i].around[j] = block.around[j]->planes(copy, planes);
      jobs[i].out = block.planes(1 - copy, planes);
      jobs[i].tiles = block.awake & ~block.at_edge;
    }
    kernel_.step_tiles(rule_, stride, std::span(jobs).first(blocks.size()));
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      affected_[first + i] = jobs[i].affected;
      if ((blocks[i]->awake & blocks[i]->at_edge) == 0) continue;
      const EdgeTiles edge{*blocks_, grid_, rule_, kernel_, copy, round_length_};
      affected_[first + i] |= edge.run(*blocks[i], stride, woken_across_edges_[worker]);
    }
  }

  /// Turns what the last round affected into the list of blocks to run. Those that stay awake keep
  /// their order, and so their thread.
  void deliver_wakes() {
    ran_.swap(awake_);
    awake_.clear();
    awake_tiles_ = 0;
    for (std::size_t i = 0; i < ran_.size(); ++i) {
      ran_[i]->awake = 0;
      wake(ran_[i], affected_[i]);
    }
    for (std::size_t i = 0; i < ran_.size(); ++i) wake_neighbours(*ran_[i], affected_[i]);
    for (const auto& tiles : woken_across_edges_) {
      for (const auto [x, y] : tiles) {
        constexpr int kTiles = BlockPlane::kTiles;
        wake(blocks_->obtain({floor_div(x, kTiles), floor_div(y, kTiles)}),
             tile_at(static_cast<int>(floor_mod(x, kTiles)),
                     static_cast<int>(floor_mod(y, kTiles))));
      }
    }
  }

  void wake_neighbours(Block& block, TileSet affected) {
    for_each_neighbour_in(affected, [&](int dx, int dy, TileSet tiles) {
      Block* neighbour = block.around[Block::kSelf + 3 * dy + dx];
      if (neighbour == blocks_->nowhere())
        neighbour = blocks_->obtain({block.place.x + dx, block.place.y + dy});
      wake(neighbour, tiles);
    });
  }

  void wake(Block* block, TileSet tiles) {
    tiles &= block->on_grid & ~block->awake;
    if (tiles == 0) return;
    if (block->awake == 0) awake_.push_back(block);
    block->awake |= tiles;
    awake_tiles_ += count_of(tiles);
  }

  Setup setup_;
  BitRule rule_;
  const WindowKernel& kernel_;
  Grid grid_;
  int round_length_;

  std::optional<BlockMap> blocks_;
  Point origin_;
  int copy_ = 0;  // The one that holds the current cells.
  bool odd_ = false;
  int owed_ = 0;

  /// False until a whole round has run, and after a short or failed one.
  bool sleep_is_known_ = false;
  std::vector<Block*> awake_;
  std::vector<Block*> ran_;
  std::vector<TileSet> affected_;                          // By the block in `awake_`.
  std::vector<std::vector<Position>> woken_across_edges_;  // Tiles, by worker.
  std::size_t awake_tiles_ = 0;
};

}  // namespace

std::unique_ptr<Stepper> make_sparse_bits(const Setup& setup) {
  return std::make_unique<SparseBits>(setup);
}

}  // namespace gladder::life
