// The sparse engine for rules on a 3×3 square.
//
// A round runs each awake tile for four generations, from one copy of the cells into the other,
// which held the round before last. A tile wakes only if a cell in its window differed from that.
// Otherwise the other copy already holds its next state, so whatever is empty, still, or of period
// 2, 4 or 8 is never touched. Nor are the spaceships that have escaped; see escapees.h.

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "engine/counted_stepper.h"
#include "engine/engines.h"
#include "engine/placement.h"
#include "engine/sparse/edge_tiles.h"
#include "engine/sparse/escapees.h"
#include "engine/sparse/tile_map.h"
#include "pattern/bits.h"
#include "pattern/block_sums.h"
#include "pattern/builder.h"

namespace gladder::life {
namespace {

class SparseBits final : public CountedStepper {
 public:
  explicit SparseBits(const Setup& setup)
      : CountedStepper(setup.memory),
        setup_(setup),
        whole_rule_(setup.automaton),
        rule_(whole_rule_),
        kernel_(WindowKernel::get(setup.simd)),
        grid_(setup.automaton.topology()),
        round_length_(grid_.ghosts_keep_pace() ? TilePlane::kMargin : 1),
        woken_(setup.threads.count()) {}

 private:
  static constexpr std::size_t kTilesInBatch = 64;
  /// Tiles in one item of work for a thread, and those that repay waking the threads.
  static constexpr std::size_t kTilesInItem = 64;
  static constexpr std::size_t kTilesWorthThreads = 200;
  static constexpr std::size_t kTilesBetweenPolls = 8000;
  static constexpr std::size_t kTilesInIdleRound = 16;

  /// What one thread has woken for the next round. Tiles that may not exist yet go by place.
  struct Woken {
    TileSet tiles;
    std::vector<Position> places;
  };

  void load_cells(const Pattern& pattern) override {
    rule_ = whole_rule_.up_to(pattern.highest_state());
    tiles_.emplace(grid_, rule_.planes, room_for_pattern_);
    if (Escapees::can_run(setup_.automaton)) escapees_.emplace(setup_);
    origin_ = local_origin(pattern, setup_.automaton.topology());
    copy_ = 0;
    odd_ = generation_is_odd();
    known_length_ = 0;
    for_each_placed_leaf(pattern, origin_,
                         [&](Position corner, const Node& leaf) { paint_leaf(corner, leaf); });
  }

  void paint_leaf(Position corner, const Node& leaf) {
    constexpr int kSide = TilePlane::kSide;
    const Area whole{corner.x, corner.y, corner.x + kLeafSide, corner.y + kLeafSide};
    for (std::int64_t y = floor_div(whole.top, kSide); y * kSide < whole.bottom; ++y) {
      for (std::int64_t x = floor_div(whole.left, kSide); x * kSide < whole.right; ++x) {
        const Area tile = area_of_tile({x, y}, 0);
        const Area part = tile & whole;
        // From bit 32 on, so that the shift is never negative.
        const std::int64_t shift = kLeafSide + tile.left - corner.x;
        TilePlane* planes = nullptr;
        for (std::size_t p = 0; p < leaf.planes().size(); ++p) {
          for (std::int64_t line = part.top; line < part.bottom; ++line) {
            const std::uint64_t row = std::uint64_t{leaf.planes()[p][line - corner.y]} << kLeafSide;
            const auto bits = static_cast<std::uint32_t>(row >> shift) & TilePlane::kRowBits;
            if (planes == nullptr && bits == 0) continue;
            if (planes == nullptr) planes = tiles_->planes(tiles_->obtain({x, y}), 0);
            planes[p].row(static_cast<int>(line - tile.top)) |= bits;
          }
        }
      }
    }
  }

  std::optional<std::uint64_t> population() override {
    std::uint64_t count = escapees_ ? escapees_->population() : 0;
    for (TileId tile = 1; tile < tiles_->end(); ++tile) {
      const TilePlane* const planes = tiles_->planes(tile, copy_);
      auto live = std::bit_cast<RowPairs>(planes->words);
      for (int p = 1; p < rule_.planes; ++p) {
        const auto more = std::bit_cast<RowPairs>(planes[p].words);
        for (std::size_t i = 0; i < live.size(); ++i) live[i] |= more[i];
      }
      count += count_ones(live);
    }
    return count;
  }

  void make_room_to_run() override {
    room_for_pattern_.resize(tiles_->bytes_as_pattern(), "the pattern");
  }

  Pattern cells(NodeArena arena) override {
    Canvas canvas(std::move(arena));
    for (TileId tile = 1; tile < tiles_->end(); ++tile) {
      if (tiles_->is_empty(tile, copy_)) continue;
      const Area area = area_of_tile(tiles_->place(tile), copy_);
      for (int p = 0; p < rule_.planes; ++p) {
        const Plane rows = rows_of(tiles_->planes(tile, copy_)[p]);
        canvas.paint_rows({area.left, area.top}, std::span(rows).first(TilePlane::kSide), p);
      }
    }
    if (escapees_)
      escapees_->for_each_ship(
          [&](Position corner, const Plane& rows) { canvas.paint_rows(corner, rows, 0); });
    return std::move(canvas).finish(origin_);
  }

  bool add_cells_to(BlockSums& sums) override {
    const std::optional<Position> origin = sums.place_of(origin_);
    if (!origin) return false;
    for (TileId tile = 1; tile < tiles_->end(); ++tile) {
      const Area area = area_of_tile(tiles_->place(tile), copy_);
      const Position corner{origin->x + area.left, origin->y + area.top};
      if (sums.sees_leaf_at(corner)) sums.add(corner, rows_of(*tiles_->planes(tile, copy_)));
    }
    if (escapees_) {
      escapees_->for_each_ship([&](Position corner, const Plane& rows) {
        sums.add({origin->x + corner.x, origin->y + corner.y}, rows);
      });
    }
    return true;
  }

  static Plane rows_of(const TilePlane& tile) {
    Plane rows{};
#pragma GCC unroll 24
    for (int y = 0; y < TilePlane::kSide; ++y) rows[y] = tile.row(y);
    return rows;
  }

  std::int64_t run_some(std::int64_t most, const std::function<bool()>& /*go_on*/) override {
    if (escapees_ && is_asleep()) {
      const std::int64_t flight = std::min(most, escapees_->free_flight()) / kRepeat * kRepeat;
      escapees_->advance(flight);
      if (flight > 0) return flight;
    }
    std::int64_t done = 0;
    for (std::size_t tiles = 0; tiles < kTilesBetweenPolls && done < most;) {
      const auto generations = static_cast<int>(std::min<std::int64_t>(round_length_, most - done));
      try {
        tiles += run_round(generations) + kTilesInIdleRound;
      } catch (...) {
        // The rounds so far must be counted first; the next call meets the same failure.
        if (done == 0) throw;
        break;
      }
      done += generations;
    }
    return done;
  }

  [[nodiscard]] bool is_asleep() const {
    return known_length_ == round_length_ && awake_tiles_ == 0;
  }
  [[nodiscard]] bool is_repeating() const override {
    return is_asleep() && (!escapees_ || escapees_->empty());
  }

  /// Returns whether it changed any tile.
  bool review_escapees() {
    // Should this fail, the next round wakes every tile.
    const int known_length = std::exchange(known_length_, 0);
    const Escapees::Changes changes = escapees_->review(*tiles_, copy_, awake_, awake_tiles_);
    if (changes.has_added_cells) return true;
    for (const TileId tile : changes.emptied) wake_around(tile, 1 - copy_, woken_[0]);
    known_length_ = known_length;
    return !changes.emptied.empty();
  }

  /// Returns the number of tiles run. If it throws, the cells are as they were.
  std::size_t run_round(int generations) {
    const bool is_edited = escapees_ && escapees_->is_due(generations) && review_escapees();
    const bool first = std::exchange(known_length_, 0) != generations;
    if (first) wake_all_in_sight_of_cells();
    collect_woken();
    run_awake_tiles({generations, odd_});
    // The copy that was read is no result of a round, so it must be written over.
    for (std::size_t i = 0; (first || is_edited) && i < awake_.size(); ++i)
      woken_[0].tiles.add(awake_[i]);
    copy_ = 1 - copy_;
    odd_ = odd_ != (generations % 2 == 1);
    known_length_ = generations;
    if (escapees_) escapees_->advance(generations);
    return awake_tiles_;
  }

  /// Empties the other copy, which is then right for all tiles that are left asleep.
  void wake_all_in_sight_of_cells() {
    std::ranges::fill(woken_, Woken{});
    woken_[0].tiles.reach(tiles_->end());
    for (TileId tile = 1; tile < tiles_->end(); ++tile) {
      std::fill_n(tiles_->planes(tile, 1 - copy_), rule_.planes, TilePlane{});
      if (!tiles_->is_empty(tile, copy_)) wake_around(tile, 1 - copy_, woken_[0]);
    }
  }

  /// Wakes all that can see what a round from this copy writes to a tile.
  void wake_around(TileId tile, int from_copy, Woken& woken) const {
    wake(tiles_->jobs(from_copy)[tile], {true, true, true, true}, from_copy, woken);
    if ((tiles_->at_edge(tile / 64) >> tile % 64 & 1) != 0)
      edge_tiles(from_copy).add_tiles_seen(tile, woken.places);
  }

  [[gnu::always_inline]] void wake(const TileJob& job, std::array<bool, 4> is_seen, int from_copy,
                                   Woken& woken) const {
    const TileSet::Adder set(woken.tiles);
    unsigned missing = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const TileId tile = job[i];
      set.add_if(is_seen[i], tile);
      if (i > 0) missing |= static_cast<unsigned>(tile < static_cast<TileId>(is_seen[i])) << i;
    }
    for (; missing != 0; missing &= missing - 1) {
      woken.places.push_back(
          place_in_job(tiles_->place(job[0]), from_copy, std::countr_zero(missing)));
    }
  }

  [[nodiscard]] EdgeTiles edge_tiles(int from_copy) const {
    return {*tiles_, grid_, rule_, kernel_, from_copy, round_length_};
  }

  /// Lists the woken tiles in the order of their memory, and cuts the list into items of work.
  void collect_woken() {
    const auto sources = std::span(woken_).first(was_shared_ ? woken_.size() : 1);
    for (Woken& woken : sources) {
      for (const Position place : woken.places) {
        const TileId tile = tiles_->obtain(place);
        woken.tiles.reach(tiles_->end());
        TileSet::Adder(woken.tiles).add_if(true, tile);
      }
      woken.places.clear();
    }
    woken_[0].tiles.reach(tiles_->end());
    for (Woken& woken : sources.subspan(1))
      woken.tiles.drain([&](TileGroup group) { woken_[0].tiles.add(group); });

    awake_.clear();
    item_starts_.clear();
    awake_tiles_ = 0;
    woken_[0].tiles.drain([&](TileGroup group) {
      if (group.number == 0) group.tiles &= ~(std::uint64_t{1} << TileMap::kNowhere);
      if (awake_tiles_ >= item_starts_.size() * kTilesInItem) item_starts_.push_back(awake_.size());
      awake_.push_back(group);
      awake_tiles_ += count_ones(group.tiles);
    });
    item_starts_.push_back(awake_.size());
    tiles_->recycle(awake_);
  }

  void run_awake_tiles(Stride stride) {
    was_shared_ = awake_tiles_ >= kTilesWorthThreads && woken_.size() > 1;
    if (!was_shared_) {
      run_groups(awake_, stride, woken_[0]);
      return;
    }
    for (Woken& woken : woken_) woken.tiles.reach(tiles_->end());
    setup_.threads.for_each(item_starts_.size() - 1, [&](std::size_t item, int worker) {
      run_groups({awake_.data() + item_starts_[item], awake_.data() + item_starts_[item + 1]},
                 stride, woken_[worker]);
    });
  }

  void run_groups(std::span<const TileGroup> groups, Stride stride, Woken& woken) const {
    const int copy = copy_;
    const TileJob* const all_jobs = tiles_->jobs(copy);
    std::array<TileJob, kTilesInBatch + 64> jobs;
    std::array<TileChange, kTilesInBatch + 64> changes;
    for (auto group = groups.begin(); group != groups.end();) {
      std::size_t count = 0;
      for (; group != groups.end() && count < kTilesInBatch; ++group) {
        const TileId first = 64 * group->number;
        const std::uint64_t at_edge = tiles_->at_edge(group->number);
        for (std::uint64_t rest = group->tiles & ~at_edge; rest != 0; rest &= rest - 1)
          jobs[count++] = all_jobs[first + std::countr_zero(rest)];
        for (std::uint64_t rest = group->tiles & at_edge; rest != 0; rest &= rest - 1) {
          const TileId tile = first + std::countr_zero(rest);
          if (edge_tiles(copy).run(tile, stride)) wake_around(tile, copy, woken);
        }
      }
      kernel_.step_tiles(rule_, stride,
                         {tiles_->planes(0, 0), copy, {jobs.data(), count}, changes.data()});
      for (std::size_t i = 0; i < count; ++i) wake(jobs[i], changes[i].is_seen(copy), copy, woken);
    }
  }

  Setup setup_;
  BitRule whole_rule_;
  /// For the states that the loaded cells can reach.
  BitRule rule_;
  const WindowKernel& kernel_;
  Grid grid_;
  int round_length_;

  std::optional<TileMap> tiles_;
  std::optional<Escapees> escapees_;
  Point origin_;
  int copy_ = 0;  // The one that holds the current cells.
  bool odd_ = false;

  /// The length of the last round, or 0 if it failed. Tiles sleep only through rounds of one
  /// length.
  int known_length_ = 0;
  std::vector<Woken> woken_;  // By worker.
  bool was_shared_ = false;
  std::vector<TileGroup> awake_;
  std::vector<std::size_t> item_starts_;
  std::size_t awake_tiles_ = 0;
};

}  // namespace

std::unique_ptr<Stepper> make_sparse_bits(const Setup& setup) {
  return std::make_unique<SparseBits>(setup);
}

}  // namespace gladder::life
